# Each NAME here is fuzz_NAME.c, built as fuzz/fuzz-NAME.
fuzz_targets = [
  'bind',
  'binary',
  'edits',
  'format',
  'json',
  'merge',
  'number',
  'schema',
  'parser',
  'patch',
  'paths',
  'tokens',
]

foreach name : fuzz_targets
  executable(
    'fuzz-' + name,
    'fuzz_@0@.c'.format(name),
    name == 'binary' ? files('../tests/binary/comparison.c') : [],
    include_directories: support_include,
    dependencies: valkor_internal_dep,
    link_with: oracles,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
