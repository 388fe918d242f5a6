project('valkor', 'c', version: '0.1.0', meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

utf8proc = dependency('libutf8proc')
includes = include_directories('include', 'src')

sources = []
foreach name : import('fs').read('src/sources.txt').split()
  sources += files('src' / name)
endforeach

valkor_static = static_library('valkor', sources, include_directories: includes, dependencies: utf8proc)
