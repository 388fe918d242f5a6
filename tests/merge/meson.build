test_areas += {
  'merge': {
    'sources': files(
      'test_changes.c',
      'test_comments.c',
      'test_layout.c',
      'test_limits.c',
      'test_random.c',
      'test_values.c',
    ),
  },
}
