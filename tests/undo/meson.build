test_areas += {
  'undo': {'sources': files('test_cost.c', 'test_undo.c', 'test_whole_edits.c') + test_document_sources},
}
