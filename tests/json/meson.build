test_areas += {'json': {'sources': files('test_jsonc.c', 'test_limits.c', 'test_read.c', 'test_write.c')}}
