# Shared with the fuzzers, which need no Criterion. Only the library's branches are to guide them.
oracles = static_library(
  'oracles',
  'check_edits.c',
  'check_format.c',
  'check_paths.c',
  'check_reading.c',
  'check_vectors.c',
  'documents.c',
  'edit_steps.c',
  'history_steps.c',
  'model.c',
  'model_read.c',
  'oracles.c',
  'spares.c',
  c_args: get_option('fuzz') ? '-fno-sanitize=fuzzer-no-link' : [],
  include_directories: support_include,
  dependencies: valkor_internal_dep,
  build_by_default: false,
)

test_areas += {
  'properties': {
    'sources': files('test_allocation.c', 'test_properties.c', 'test_regressions.c'),
    'dependencies': declare_dependency(link_with: oracles),
  },
}
