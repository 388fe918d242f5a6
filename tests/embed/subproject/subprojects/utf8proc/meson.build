# Stands in for a game's own copy of utf8proc, under the name that Meson's WrapDB gives it.
project('utf8proc', 'c')

system_copy = meson.get_compiler('c').find_library('utf8proc')
meson.override_dependency('utf8proc', declare_dependency(dependencies: system_copy))
