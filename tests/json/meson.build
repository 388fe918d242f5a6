test_areas += {'json': {'sources': files('test_limits.c', 'test_read.c', 'test_write.c')}}
