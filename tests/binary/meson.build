test_areas += {
  'binary': {
    'sources': files('test_damage.c', 'test_lossless.c', 'twins.c'),
  },
}
