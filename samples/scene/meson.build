sample_scene = executable(
  'sample-scene',
  'main.c',
  'print.c',
  'quicksave.c',
  'world.c',
  dependencies: valkor_static_dep,
)

if add_languages('cpp', native: false, required: false)
  sample_scene_cpp = executable(
    'sample-scene-cpp',
    'cpp/main.cpp',
    'print.c',
    override_options: ['cpp_std=c++17', 'cpp_eh=none', 'cpp_rtti=false'],
    dependencies: valkor_static_dep,
  )
endif
