add_languages('cpp', native: false)

executable(
  'bench',
  'chart.cpp',
  'cjson_side.c',
  'main.cpp',
  'measure_schema.cpp',
  'measure_binary.cpp',
  'measure_bind.cpp',
  'measure_text.cpp',
  'measure_tools.cpp',
  'msgpack_side.c',
  'race.cpp',
  'rapidjson_side.cpp',
  'simdjson_side.cpp',
  'valkor_side.c',
  'workloads.cpp',
  cpp_args: [
    '-DNDEBUG',
    '-DTOOLS_DIR="@0@"'.format(meson.project_build_root() / 'src/tools'),
    '-Wshadow',
    '-Wconversion',
  ],
  include_directories: support_include,
  dependencies: [
    valkor_static_dep,
    dependency('simdjson', include_type: 'system'),
    dependency('RapidJSON', include_type: 'system'),
    dependency('libcjson', include_type: 'system'),
    dependency('msgpack', 'msgpack-c', include_type: 'system'),
  ],
  override_options: ['cpp_std=c++17', 'b_lto=false'],
)
