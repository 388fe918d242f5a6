test_areas += {'stack': {'sources': files('test_stack.c') + test_document_sources}}
