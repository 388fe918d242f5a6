test_areas += {
  'unicode': {
    'sources': files('test_excerpt.c', 'test_invisible.c', 'test_skeleton.c', 'test_suggest.c'),
  },
}
