test_areas += {
  'check': {
    'sources': files(
      'test_dialect.c',
      'test_ignore.c',
      'test_keys.c',
      'test_limits.c',
      'test_recovery.c',
      'test_syntax.c',
      'test_thousands.c',
      'test_warnings.c',
      'test_written.c',
    ),
  },
}
