# valkor.hpp. Criterion needs exceptions; the manual's examples build the header without them.
if not add_languages('cpp', native: false, required: false)
  subdir_done()
endif

foreach name, standard : {'cpp': 'c++17', 'cpp20': 'c++20'}
  test(
    name,
    executable(
      'test-' + name,
      'test_header.cpp',
      test_support_sources,
      cpp_args: meson.get_compiler('cpp').get_supported_arguments('-Wshadow', '-Wconversion'),
      override_options: 'cpp_std=' + standard,
      include_directories: support_include,
      dependencies: [valkor_internal_dep, criterion_dep.as_system()],
    ),
  )
endforeach
