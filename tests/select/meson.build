test_areas += {
  'select': {'sources': files('test_edit_memory.c', 'test_select.c') + test_document_sources},
}
