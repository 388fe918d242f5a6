system_source = host_machine.system() == 'windows' ? 'cli/system_windows.c' : 'cli/system_posix.c'
# Without threads, as in WebAssembly, the main thread does all the work.
tool_threads = host_machine.system() == 'emscripten' ? [] : [threads_dep]

tool_parts = static_library(
  'tool-parts',
  files(
    'cli/flags.c',
    'cli/glob.c',
    'cli/output.c',
    'cli/path.c',
    'cli/string_list.c',
    'fmt/line_match.c',
    'fmt/unified_diff.c',
    'project/files.c',
    'project/foreign.c',
    'project/input.c',
    'project/members.c',
    'project/project.c',
    'project/project_file.c',
    'project/rewrite.c',
    'project/runner.c',
    'project/schemas.c',
    'project/settings.c',
    'report/machine_report.c',
    'report/pending.c',
    'report/text_report.c',
    system_source,
  ),
  dependencies: [valkor_internal_dep, tool_threads],
)
tool_dep = declare_dependency(
  link_with: tool_parts,
  dependencies: [valkor_internal_dep, tool_threads],
)

vlkfmt = executable(
  'vlkfmt',
  files('fmt/main.c'),
  dependencies: tool_dep,
  install: true,
)
vlkcheck = executable(
  'vlkcheck',
  files('check/first_pass.c', 'check/main.c', 'check/unused_patterns.c'),
  dependencies: tool_dep,
  install: true,
)
subdir('lsp')
vlk = executable(
  'vlk',
  files(
    'commands/add.c',
    'commands/assign.c',
    'commands/batch.c',
    'commands/convert.c',
    'commands/diff.c',
    'commands/formats.c',
    'commands/get.c',
    'commands/infer.c',
    'commands/init.c',
    'commands/lookup.c',
    'commands/main.c',
    'commands/merge.c',
    'commands/patch.c',
    'commands/path_edit.c',
    'commands/rename.c',
    'commands/rm.c',
    'commands/set.c',
    'commands/update.c',
  ),
  lsp_sources,
  dependencies: tool_dep,
  install: true,
)
