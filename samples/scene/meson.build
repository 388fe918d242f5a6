sample_scene = executable(
  'sample-scene',
  'main.c',
  'print.c',
  'world.c',
  dependencies: valkor_static_dep,
)
