test_areas += {
  'read': {
    'sources': files(
      'test_bad_input.c',
      'test_fast_path.c',
      'test_long_text.c',
      'test_read.c',
      'test_tokens.c',
    )
    + test_document_sources,
  },
}
