test_areas += {'update': {'sources': files('test_update.c', '../support/documents.c')}}
