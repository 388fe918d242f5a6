test_areas += {'select': {'sources': files('test_select.c') + test_document_sources}}
