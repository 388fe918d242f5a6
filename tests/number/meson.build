number_area = {
  'sources': files(
    'test_locale.c',
    'test_long_decimal.c',
    'test_portable.c',
    'test_print.c',
    'test_read.c',
    'test_short_decimal.c',
  ),
  'dependencies': m_dep,
}

localedef = find_program('localedef', required: false)
if localedef.found() and fs.exists('/usr/share/i18n/locales/de_DE') and not meson.is_cross_build()
  comma_locale = custom_target(
    output: 'comma_locale',
    command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-15', '@OUTPUT@'],
    build_by_default: true,
  )
  number_area += {
    'c_args': '-DLOCALE_FOLDER="@0@"'.format(meson.current_build_dir()),
    'depends': comma_locale,
  }
endif

test_areas += {'number': number_area}

all_floats = executable(
  'all-floats',
  'all_floats.c',
  include_directories: support_include,
  dependencies: [valkor_internal_dep, m_dep],
)
test('float-sample', all_floats, args: '2000000')

make_powers = executable('make-powers', 'make_powers.c', dependencies: valkor_internal_dep)
test('powers-current', make_powers, args: files('../../src/number/powers.c'))
