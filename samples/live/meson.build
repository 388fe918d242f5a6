sample_live = executable('sample-live', 'main.c', dependencies: valkor_static_dep)
