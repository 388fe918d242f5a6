# Stands in for a game's own copy of xxHash. The header is the system's.
project('xxhash', version: '0.8.1')

meson.override_dependency('libxxhash', declare_dependency())
