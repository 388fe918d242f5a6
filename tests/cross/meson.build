# Plain programs, since Criterion is not to be had on the platforms that ./dev cross builds for.
executable(
  'cross-api',
  'api.c',
  'api_bind.c',
  'api_formats.c',
  'api_numbers.c',
  'transcript.c',
  include_directories: support_include,
  dependencies: valkor_static_dep,
  build_by_default: false,
)

if host_machine.system() == 'windows'
  executable('windows-files', 'windows_files.c', dependencies: valkor_static_dep, build_by_default: false)
endif
