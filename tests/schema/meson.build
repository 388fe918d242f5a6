test_areas += {
  'schema': {
    'sources': files(
      '../../samples/scene/world.c',
      'test_compile.c',
      'test_export.c',
      'test_export_scene.c',
      'test_import.c',
      'test_infer.c',
      'test_limits.c',
      'test_names.c',
      'test_patterns.c',
      'test_project.c',
      'test_query.c',
      'test_validate_parsed.c',
      'test_types.c',
      'test_unions.c',
      'validation.c',
    ),
  },
}
