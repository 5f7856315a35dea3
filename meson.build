project(
  'gainstage',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.gainstage.Gainstage'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

# SUNDIALS has no pkg-config file. This one library holds all the serial parts, and needs no MPI.
cvodes_dep = cc.find_library(
  'sundials_cvodes',
  has_headers: ['cvodes/cvodes.h', 'sundials/sundials_context.h'],
  required: get_option('dynamics'),
)
have_dynamics = cvodes_dep.found()

add_project_arguments(
  '-DGAIN_HAVE_CVODES=@0@'.format(have_dynamics.to_int()),
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="gainstage"',
  '-DGAIN_APP_ID="@0@"'.format(app_id),
  '-DGAIN_VERSION="@0@"'.format(meson.project_version()),
  '-DGAIN_LOCALEDIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  # The proofs count each rounding, and results must be the same bytes on every processor.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-Wformat=2',
    '-Wno-format-nonliteral',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-psabi',
    '-Wno-unused-parameter',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

if get_option('fuzzers')
  add_project_arguments('-fsanitize=fuzzer-no-link', '-fno-sanitize-recover=all', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# What must be built before `meson install` can run, for the test that runs it.
installed_targets = []

subdir('data')
subdir('core')
if get_option('gui')
  subdir('ui')
endif
subdir('app')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
