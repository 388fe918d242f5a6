project(
  'valkor',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'],
)

fs = import('fs')
cc = meson.get_compiler('c')

warnings = [
  '-Wshadow',
  '-Wconversion',
  '-Wcast-qual',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Werror=switch', # a new member of an enum must be handled wherever the others are
]
if host_machine.system() == 'windows'
  warnings += '-Wno-float-conversion' # MinGW's own isnan and isinf set it off
endif
add_project_arguments(cc.get_supported_arguments(warnings), language: 'c')
if get_option('optimization') == 'g'
  # Under gcc -Og, xxHash 0.8.1 does not compile with its forced inlining.
  add_project_arguments('-DXXH_NO_INLINE_HINTS=1', language: 'c')
endif
# Only when tests are asked for by name. Finding Criterion installed must not make a library abort.
if get_option('tests').enabled() or get_option('fuzz')
  add_project_arguments('-DVLK_ASSERTIONS', language: 'c')
endif
if get_option('fuzz')
  # Tracing comparisons, UBSan's own among them, would take more than half of the time.
  add_project_arguments(
    '-fsanitize=fuzzer-no-link',
    '-fno-sanitize-coverage=trace-cmp',
    language: 'c',
  )
endif

public_include = include_directories('include')
private_include = include_directories('include', 'src')

# The first name is pkg-config's, and the second that of the subproject in Meson's WrapDB.
# A wheel must run where utf8proc is not installed.
builds_wheel = get_option('wheel')
utf8proc_dep = dependency('libutf8proc', 'utf8proc', kwargs: builds_wheel ? {'static': true} : {})
if host_machine.system() == 'windows'
  # Without this, utf8proc.h asks for a DLL. With it, the calls link to either kind of library.
  add_project_arguments('-DUTF8PROC_STATIC', language: 'c')
endif
# Only its header is used.
xxhash_dep = dependency('libxxhash', version: '>=0.8.0').partial_dependency(
  compile_args: true,
  includes: true,
)
m_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')

subdir('src')

# For users, and for whatever here keeps to the public interface.
valkor_static_dep = declare_dependency(
  include_directories: public_include,
  link_with: valkor_static,
)
valkor_shared_dep = declare_dependency(
  include_directories: public_include,
  link_with: valkor_shared,
)
valkor_dep = get_option('default_library') == 'shared' ? valkor_shared_dep : valkor_static_dep
meson.override_dependency('valkor', valkor_dep)

# For the tools, tests and fuzzers, which also see the headers under src.
valkor_internal_dep = declare_dependency(
  include_directories: private_include,
  link_with: valkor_static,
  dependencies: [utf8proc_dep, xxhash_dep, m_dep],
)

builds_tools = get_option('tools').disable_auto_if(meson.is_subproject()).allowed()
if builds_tools
  subdir('src/tools')
endif
if builds_wheel
  subdir('python')
  subdir_done()
endif

install_subdir('include/valkor', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  valkor_shared,
  name: 'valkor',
  description: 'Reads, explores, edits and writes .vlk documents',
  libraries_private: [utf8proc_dep, m_dep],
)
subdir('packaging')

if builds_tools and not meson.is_subproject()
  subdir('samples')
  subdir('tests')
  if get_option('fuzz')
    subdir('fuzz')
  endif
endif
