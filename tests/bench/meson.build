add_languages('cpp', native: false)

yyjson_dep = dependency('yyjson', required: false, method: 'pkg-config', include_type: 'system')

# A walk takes up to 4% more or less by where it starts, which any change to the library would move.
aligned_functions = '-falign-functions=64'

executable(
  'bench',
  'chart.cpp',
  'cjson_side.c',
  'inputs.cpp',
  'main.cpp',
  'measure_json.cpp',
  'measure_schema.cpp',
  'measure_binary.cpp',
  'measure_bind.cpp',
  'measure_classes.cpp',
  'measure_compile.cpp',
  'measure_spawn.cpp',
  'measure_project.cpp',
  'measure_text.cpp',
  'measure_tools.cpp',
  'msgpack_side.c',
  'race.cpp',
  'rapidjson_side.cpp',
  'simdjson_side.cpp',
  'valkor_side.c',
  'workloads.cpp',
  yyjson_dep.found() ? ['yyjson_side.c'] : [],
  c_args: aligned_functions,
  cpp_args: [
    aligned_functions,
    '-DNDEBUG',
    '-DTOOLS_DIR="@0@"'.format(meson.project_build_root() / 'src/tools'),
    '-DINCLUDE_DIR="@0@"'.format(meson.project_source_root() / 'include'),
    '-DCOMPILER="@0@"'.format(meson.get_compiler('cpp').cmd_array()[-1]),
    '-Wshadow',
    '-Wconversion',
    yyjson_dep.found() ? ['-DHAVE_YYJSON'] : [],
  ],
  include_directories: support_include,
  dependencies: [
    valkor_static_dep,
    dependency('simdjson', include_type: 'system'),
    yyjson_dep,
    dependency('RapidJSON', include_type: 'system'),
    dependency('nlohmann_json', include_type: 'system'),
    dependency('libcjson', include_type: 'system'),
    dependency('msgpack', 'msgpack-c', include_type: 'system'),
  ],
  override_options: ['cpp_std=c++17', 'b_lto=false'],
)
