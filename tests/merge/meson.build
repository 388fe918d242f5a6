simulation_sources = files(
  'simulation/grid.c',
  'simulation/judge.c',
  'simulation/level.c',
  'simulation/mesh.c',
)

executable(
  'simulate',
  'simulation/main.c',
  simulation_sources,
  include_directories: support_include,
  dependencies: valkor_internal_dep,
  build_by_default: false,
)

test_areas += {
  'merge': {
    'sources': simulation_sources + files(
      'test_changes.c',
      'test_comments.c',
      'test_identity.c',
      'test_layout.c',
      'test_limits.c',
      'test_random.c',
      'test_values.c',
    ),
  },
}
