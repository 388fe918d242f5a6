tree_tests = files(
  'test_comments.c',
  'test_copy.c',
  'test_edits.c',
  'test_keys.c',
  'test_memory.c',
  'test_paths.c',
  'test_scale.c',
  'test_values.c',
)
test_areas += {'tree': {'sources': tree_tests + test_document_sources}}
