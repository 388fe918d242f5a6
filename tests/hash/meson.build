test_areas += {'hash': {'sources': files('test_map.c')}}
