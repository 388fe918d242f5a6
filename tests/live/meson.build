test_areas += {
  'live': {
    'sources': files(
      '../bind/rig.c',
      'live_rig.c',
      'test_history.c',
      'test_memory.c',
      'test_model.c',
      'test_prefabs.c',
      'test_reload.c',
      'test_sample.c',
    ),
    'depends': sample_live,
  },
}
