system_source = host_machine.system() == 'windows' ? 'system_windows.c' : 'system_posix.c'
# Without threads, as in WebAssembly, the main thread does all the work.
tool_threads = host_machine.system() == 'emscripten' ? [] : [threads_dep]

tool_parts = static_library(
  'tool-parts',
  files(
    'diff.c',
    'files.c',
    'flags.c',
    'glob.c',
    'held.c',
    'input.c',
    'machine_report.c',
    'output.c',
    'path.c',
    'path_map.c',
    'project.c',
    'report.c',
    'runner.c',
    'schemas.c',
    'settings.c',
    system_source,
  ),
  dependencies: [valkor_internal_dep, tool_threads],
)
tool_dep = declare_dependency(
  link_with: tool_parts,
  dependencies: [valkor_internal_dep, tool_threads],
)

vlkfmt = executable('vlkfmt', 'vlkfmt.c', dependencies: tool_dep, install: true)
vlkcheck = executable('vlkcheck', 'vlkcheck.c', dependencies: tool_dep, install: true)
subdir('lsp')
vlk = executable(
  'vlk',
  files(
    'formats.c',
    'lookup.c',
    'vlk.c',
    'vlk_convert.c',
    'vlk_diff.c',
    'vlk_get.c',
    'vlk_merge.c',
    'vlk_set.c',
    'vlk_infer.c',
  ),
  lsp_sources,
  dependencies: tool_dep,
  install: true,
)
