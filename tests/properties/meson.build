# Shared with the fuzzers, which need no Criterion.
oracles = static_library(
  'oracles',
  'check_edits.c',
  'documents.c',
  'edit_steps.c',
  'model.c',
  'model_read.c',
  'oracles.c',
  include_directories: support_include,
  dependencies: valkor_internal_dep,
  build_by_default: false,
)
