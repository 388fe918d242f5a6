sample_scene = executable(
  'sample-scene',
  'main.c',
  'print.c',
  'quicksave.c',
  'world.c',
  dependencies: valkor_static_dep,
)
