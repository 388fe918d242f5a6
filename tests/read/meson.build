test_areas += {
  'read': {
    'sources': files(
      'test_bad_input.c',
      'test_long_text.c',
      'test_read.c',
      'test_shortcuts.c',
      'test_tokens.c',
    )
    + test_document_sources,
  },
}
