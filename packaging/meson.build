# The CMake package. Meson's own module for this would need CMake wherever Valkor is built.
libdir = get_option('libdir')
libdir_to_prefix = []
foreach _ : libdir.split('/')
  libdir_to_prefix += '..'
endforeach

includedir = get_option('includedir')
if host_machine.system() != 'windows'
  shared_file = fs.name(valkor_shared.full_path())
else
  shared_file = cc.get_argument_syntax() == 'msvc' ? 'valkor.lib' : 'libvalkor.dll.a'
endif

foreach name : ['valkor-config.cmake', 'valkor-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'POINTER_SIZE': cc.sizeof('void *'),
      'LIBDIR_TO_PREFIX': '/'.join(libdir_to_prefix),
      'INCLUDEDIR': fs.is_absolute(libdir) ? get_option('prefix') / includedir : includedir,
      'SHARED_LIBRARY': shared_file,
      'DEPENDENCIES': 'utf8proc',
      'IS_BUNDLED': utf8proc_dep.type_name() == 'internal' ? 'TRUE' : 'FALSE',
    },
    install_dir: libdir / 'cmake/valkor',
  )
endforeach

# Man pages and shell completion. Making them means running the tools.
if (
  not builds_tools
  or meson.is_cross_build()
  or host_machine.system() == 'windows'
  or get_option('b_sanitize') != 'none'
)
  subdir_done()
endif

from_help = find_program('from_help.sh')
datadir = get_option('datadir')
helps = {
  'man': ['@0@.1', get_option('mandir') / 'man1'],
  'bash': ['@0@.bash', datadir / 'bash-completion/completions'],
  'zsh': ['_@0@', datadir / 'zsh/site-functions'],
  'fish': ['@0@.fish', datadir / 'fish/vendor_completions.d'],
}
foreach tool : [vlkfmt, vlkcheck, vlk]
  foreach kind, place : helps
    custom_target(
      output: place[0].format(tool.name()),
      command: [from_help, kind, tool],
      depend_files: ['read_help.awk', 'write_@0@.awk'.format(kind)],
      capture: true,
      install: true,
      install_dir: place[1],
    )
  endforeach
endforeach
