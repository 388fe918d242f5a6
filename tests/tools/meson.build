# These run the real programs, through the shell, `patch` and `git`.
test_areas += {
  'tools': {
    'sources': files(
      'shell.c',
      'test_binary.c',
      'test_diff.c',
      'test_files.c',
      'test_flags.c',
      'test_foreign_files.c',
      'test_git.c',
      'test_hook.c',
      'test_limits.c',
      'test_output.c',
      'test_project.c',
      'test_report_formats.c',
      'test_schemas.c',
      'test_vlk.c',
      'test_vlk_diff_merge.c',
      'test_vlk_get_set.c',
      'test_vlkcheck.c',
      'test_vlkfmt.c',
    ),
    'dependencies': [tool_dep],
    'depends': [vlk, vlkfmt, vlkcheck],
  },
}
