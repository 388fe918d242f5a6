test_areas += {
  'write': {
    'sources': files(
      'test_format.c',
      'test_headings.c',
      'test_manner.c',
      'test_pack.c',
      'test_save.c',
      'test_write.c',
    ) + test_document_sources,
  },
}
