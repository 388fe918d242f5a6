library_sources = files(fs.read('sources.txt').split())

library_settings = {
  'include_directories': private_include,
  'dependencies': [utf8proc_dep, xxhash_dep, m_dep],
  'gnu_symbol_visibility': 'hidden',
  'override_options': 'c_std=c11', # whatever a parent project uses
  'install': not builds_wheel, # a wheel has the library inside its extension
}
# Lets one public function inline another, even in position-independent code.
library_args = cc.get_supported_arguments('-fno-semantic-interposition')
if host_machine.system() == 'emscripten'
  library_args = [] # it takes the flag, and then warns of it in every file
endif

valkor_static = static_library(
  'valkor',
  library_sources,
  c_args: library_args,
  pic: true,
  kwargs: library_settings,
)

# Meson has no shared libraries for WebAssembly.
if host_machine.system() == 'emscripten'
  valkor_shared = valkor_static
  subdir_done()
endif

# Both libraries share their objects, except on Windows, where exports are marked when compiling.
if host_machine.system() == 'windows'
  shared_inputs = {'sources': library_sources, 'c_args': '-DVLK_BUILDING_SHARED'}
else
  shared_inputs = {'objects': valkor_static.extract_all_objects(recursive: false)}
endif

valkor_shared = shared_library(
  'valkor',
  version: meson.project_version(),
  soversion: meson.project_version().split('.')[0],
  # The second keeps the symbols of a static utf8proc from being exported.
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions', '-Wl,--exclude-libs,ALL'),
  kwargs: library_settings + shared_inputs,
)
