test_areas += {
  'bind': {
    'sources': files(
      'rig.c',
      'test_inspect.c',
      'test_limits.c',
      'test_links.c',
      'test_lists.c',
      'test_load.c',
      'test_operations.c',
      'test_overrides.c',
      'test_run_time.c',
      'test_paths.c',
      'test_sample.c',
      'test_save.c',
      'test_tables.c',
    ),
    'depends': sample_scene,
  },
}

compile_checks = find_program('compile_checks.sh')
test('bind-c99', compile_checks, args: [meson.project_source_root(), cc.cmd_array(), '-std=c99'])
if add_languages('cpp', native: false, required: false)
  cxx = meson.get_compiler('cpp').cmd_array()
  test('bind-c++', compile_checks, args: [meson.project_source_root(), cxx, '-std=c++11', '-xc++'])
endif
