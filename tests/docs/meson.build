test('promises', find_program('promises.sh'), args: meson.project_source_root())

# docs/internals.md says what the examples in the manual must do.
if host_machine.system() == 'windows' or not add_languages('cpp', native: false, required: false)
  subdir_done()
endif

sanitizers = get_option('b_sanitize')
test(
  'docs',
  find_program('examples.sh'),
  args: [meson.project_source_root(), valkor_shared, vlkcheck],
  env: {
    'CC': ' '.join(cc.cmd_array()),
    'CXX': ' '.join(meson.get_compiler('cpp').cmd_array()),
    'SANITIZE': sanitizers == 'none' ? '' : '-fsanitize=' + sanitizers,
  },
  depends: [vlkfmt, vlk],
  timeout: 300,
)
