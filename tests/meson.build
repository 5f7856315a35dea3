test_env = environment()
test_env.set('G_TEST_SRCDIR', meson.current_source_dir())
test_env.set('G_TEST_BUILDDIR', meson.current_build_dir())
test_env.set('G_DEBUG', 'gc-friendly')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')
test_env.set('XDG_DATA_HOME', meson.current_build_dir() / 'data-home')
test_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + (meson.current_source_dir() / 'leaks.supp'))

# A locale with a decimal comma, compiled into the build directory so that the system needs none installed.
locales = meson.current_build_dir() / 'locales'
if not import('fs').exists(locales / 'de_DE.UTF-8/LC_NUMERIC')
  made = run_command('sh', '-c', 'mkdir -p "$1" && localedef -i de_DE -f UTF-8 "$1/de_DE.UTF-8"', 'sh', locales, check: false)
  if made.returncode() != 0
    warning('Could not compile de_DE.UTF-8, which the tests of decimal commas need:', made.stderr())
  endif
endif
test_env.set('LOCPATH', locales)

subdir('project')
subdir('support')
subdir('core')
subdir('app')
subdir('released')
subdir('install')
subdir('benchmarks')
subdir('fuzz')
if get_option('gui')
  subdir('ui')
endif
