test_areas += {'update': {'sources': files('test_update.c') + test_document_sources}}
