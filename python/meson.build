# The wheel's package. The extension is named by hand, as Meson before 1.3 lacks `limited_api`.
python = import('python').find_installation(pure: false)
is_windows = host_machine.system() == 'windows'

shared_module(
  '_core',
  files(
    'extension/buffer.c',
    'extension/dicts.c',
    'extension/document.c',
    'extension/edit.c',
    'extension/findings.c',
    'extension/from_python.c',
    'extension/handle.c',
    'extension/module.c',
    'extension/parsed_to_python.c',
    'extension/project.c',
    'extension/to_python.c',
  ),
  name_prefix: '',
  name_suffix: is_windows ? 'pyd' : 'abi3.so',
  dependencies: [tool_dep, python.dependency().as_system()],
  c_args: cc.get_supported_arguments('-fno-plt'),
  # Another copy of the library may be loaded, as in a game that embeds Python.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: python.get_install_dir(subdir: 'valkor'),
)

python.install_sources(
  'valkor/__init__.py',
  'valkor/_core.pyi',
  'valkor/_document.py',
  'valkor/_errors.py',
  'valkor/_plain.py',
  'valkor/_respell.py',
  'valkor/_views.py',
  'valkor/py.typed',
  'valkor/sheet/__init__.py',
  'valkor/sheet/__main__.py',
  'valkor/sheet/cells.py',
  'valkor/sheet/command.py',
  'valkor/sheet/csv_file.py',
  'valkor/sheet/dates.py',
  'valkor/sheet/fields.py',
  'valkor/sheet/grid.py',
  'valkor/sheet/header.py',
  'valkor/sheet/importer.py',
  'valkor/sheet/numerals.py',
  'valkor/sheet/project.py',
  'valkor/sheet/records.py',
  'valkor/sheet/xlsx_file.py',
  preserve_path: true,
)
