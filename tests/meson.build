# Each area is a folder whose meson.build declares one Criterion program, tests/test-AREA:
#
#   test_areas += {'scan': {'sources': files('test_lanes.c')}}
#
# An entry may also have 'dependencies', 'c_args', and 'depends' (targets that its tests run).
# Tests include "base/memory.h" from src and "support/random.h" from here, and find the
# repository at SOURCE_ROOT and the build folder at BUILD_ROOT.

support_include = include_directories('.')

subdir('embed')

if get_option('bench')
  subdir('bench')
endif

# A plain program rather than an area, so that it also runs under ThreadSanitizer.
explore_threads = executable(
  'explore-threads',
  'threads/explore_threads.c',
  c_args: '-D_XOPEN_SOURCE=700',
  include_directories: support_include,
  dependencies: [valkor_static_dep, threads_dep],
  build_by_default: false,
)

test_areas = {}

# Before Criterion is looked for, since the fuzzers and ./dev cross need parts of these.
subdir('properties')
subdir('scan')
subdir('cross')

criterion_dep = dependency('criterion', required: get_option('tests'))
if not criterion_dep.found()
  subdir_done()
endif

test('threads', explore_threads)

subdir('grammar')
subdir('support')
subdir('check')
subdir('bind')
subdir('live')
subdir('json')
subdir('merge')
subdir('undo')
subdir('update')
subdir('patch')
subdir('select')
subdir('binary')
subdir('schema')
subdir('tools')
subdir('editors')
subdir('base')
subdir('os')
subdir('hash')
subdir('number')
subdir('unicode')
subdir('read')
subdir('tree')
subdir('explore')
subdir('write')
subdir('threads')
subdir('docs')
subdir('cpp')

test_roots = [
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
]

# What docs/limits.md promises. A sanitizer pads every frame, so ./dev stack builds without one.
if get_option('b_sanitize') != 'none'
  small_stack = '-DSMALL_STACK_KIB=2048'
elif get_option('optimization') in ['2', '3', 's']
  small_stack = '-DSMALL_STACK_KIB=128'
else
  small_stack = '-DSMALL_STACK_KIB=512'
endif

# Under a sanitizer, optimising a test takes longer than running it, but for these long loops.
optimised_areas = ['number', 'properties', 'scan']

foreach name, area : test_areas
  is_optimised = get_option('b_sanitize') == 'none' or name in optimised_areas
  program = executable(
    'test-' + name,
    area['sources'],
    test_support_sources,
    c_args: ['-D_XOPEN_SOURCE=700', test_roots, small_stack, area.get('c_args', [])],
    override_options: is_optimised ? [] : ['optimization=0'],
    include_directories: support_include,
    dependencies: [
      valkor_internal_dep,
      criterion_dep.as_system(),
      threads_dep,
      area.get('dependencies', []),
    ],
  )
  test(name, program, depends: area.get('depends', []), timeout: 300)
endforeach
