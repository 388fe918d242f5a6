# Unsafe floating-point flags only do harm when optimising, so these are always optimised.
fast_math_flags = {
  'fast_math': ['-ffast-math', '-fno-finite-math-only'],
  'associative': ['-fassociative-math', '-freciprocal-math', '-fno-signed-zeros', '-fno-trapping-math'],
}
fast_math_readers = []
foreach name, flags : fast_math_flags
  fast_math_readers += static_library(
    'read-' + name,
    'fast_math_reader.c',
    c_args: [cc.get_supported_arguments(flags, '-O2'), '-DREADER=read_with_' + name],
    dependencies: valkor_internal_dep.partial_dependency(includes: true),
  )
endforeach

test_areas += {
  'binary': {
    'sources': files(
      'test_damage.c',
      'test_editing.c',
      'test_floating_point.c',
      'test_loading.c',
      'test_lossless.c',
      'test_number_fit.c',
      'test_resources.c',
      'test_saves.c',
      'comparison.c',
    ),
    'dependencies': declare_dependency(link_with: fast_math_readers),
    'depends': sample_scene,
  },
}
