test_areas += {
  'binary': {
    'sources': files(
      'test_damage.c',
      'test_loading.c',
      'test_lossless.c',
      'test_resources.c',
      'test_saves.c',
      'twins.c',
    ),
    'depends': sample_scene,
  },
}
