scan_comparisons = files('compare.c', 'compare_lanes.c', 'oracle.c', 'texts.c')

test_areas += {'scan': {'sources': [scan_comparisons, files('test_scan.c')]}}

# What ./dev cross runs on other processors.
executable(
  'compare-scanners',
  scan_comparisons,
  'cross_main.c',
  c_args: '-D_XOPEN_SOURCE=700',
  include_directories: support_include,
  dependencies: valkor_internal_dep,
  build_by_default: false,
)
