test_areas += {'explore': {'sources': files('test_cursor.c', 'test_explorer.c') + test_document_sources}}
