if host_machine.system() == 'windows'
  subdir_done()
endif

os_tests = files(
  'sandbox.c',
  'test_devices.c',
  'test_documents.c',
  'test_links.c',
  'test_permissions.c',
  'test_reading.c',
  'test_saving.c',
)

# faults.c stands in for these calls, under the names that glibc gives them on 64-bit systems.
wrapped_calls = '''
  close faccessat fchmod fchown fremovexattr fstat64 fsync getxattr open64 openat64 read readlink
  renameat stat64 unlinkat write
'''.split()
wrap_args = []
if cc.has_header_symbol('stdio.h', '__GLIBC__') and cc.sizeof('long') == 8
  os_tests += files('faults.c', 'test_faults.c')
  foreach call : wrapped_calls
    wrap_args += '-Wl,--wrap=' + call
  endforeach
endif

test_areas += {
  'os': {
    'sources': os_tests,
    'c_args': ['-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE'],
    'dependencies': declare_dependency(link_args: wrap_args),
  },
}
