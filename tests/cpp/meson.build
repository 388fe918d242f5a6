# The C++ headers. Criterion needs exceptions; the manual's examples and the scene sample are built
# without them. Binding is slow to compile, so it is tested here only as C++17 and without RTTI, and
# `./dev cpp` has the other combinations.
if not add_languages('cpp', native: false, required: false)
  subdir_done()
endif
cxx = meson.get_compiler('cpp')

binding_tests = files('test_objects.cpp', 'test_standard.cpp')
if cxx.has_header('glm/glm.hpp', required: get_option('tests'))
  binding_tests += files('test_classes.cpp')
endif

foreach name, standard : {'cpp': 'c++17', 'cpp20': 'c++20'}
  test(
    name,
    executable(
      'test-' + name,
      'test_header.cpp',
      name == 'cpp' ? binding_tests : [],
      test_support_sources,
      cpp_args: cxx.get_supported_arguments('-Wshadow', '-Wconversion'),
      override_options: ['cpp_std=' + standard, 'cpp_rtti=false'],
      include_directories: support_include,
      dependencies: [valkor_internal_dep, criterion_dep.as_system()],
    ),
  )
endforeach

test(
  'cpp-mistakes',
  find_program('mistakes.sh'),
  args: [meson.project_source_root(), cxx.cmd_array(), '-std=c++17'],
  timeout: 120,
)
test(
  'cpp-sample',
  find_program('sample.sh'),
  args: [meson.project_source_root() / 'samples/scene', sample_scene, sample_scene_cpp],
)
