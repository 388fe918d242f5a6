test_areas += {
  'base': {'sources': files('test_fixed_memory.c', 'test_memory.c', 'test_message.c')},
}
