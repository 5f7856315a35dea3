core_include = include_directories('.')
gio_dep = dependency('gio-2.0', version: '>= 2.74')
core_deps = [
  gio_dep,
  dependency('libxml-2.0', version: '>= 2.9'),
  dependency('pangocairo'),
  dependency('cairo', version: '>= 1.16'),
  cc.find_library('m', required: false),
]
if have_dynamics
  # From version 7 on, its core is a library of its own.
  core_deps += [cvodes_dep, cc.find_library('sundials_core', required: false)]
endif

# A folder uses only those before it.
core_sources = []
core_generated = []
subdir('numeric')
subdir('model')
subdir('simulate')
subdir('analysis')
subdir('solver')
subdir('check')
subdir('drawing')
subdir('formats')

core_static = static_library(
  'gainstage-core',
  core_sources,
  core_generated,
  c_args: '-DG_LOG_DOMAIN="Gainstage"',
  dependencies: core_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

# The programs and the tests also use what is private, so they link the objects themselves.
core_dep = declare_dependency(link_whole: core_static, include_directories: core_include, dependencies: core_deps)

libgainstage = shared_library(
  'gainstage',
  'gainstage.c',
  link_whole: core_static,
  dependencies: core_deps,
  link_args: '-Wl,--version-script=' + (meson.current_source_dir() / 'libgainstage.map'),
  link_depends: 'libgainstage.map',
  version: '0.1.0',
  install: true,
)
installed_targets += libgainstage

public_headers = [
  'check/gain-check.h',
  'formats/gain-equations.h',
  'formats/gain-export.h',
  'formats/gain-fpcore.h',
  'formats/gain-netlist-xml.h',
  'formats/gain-onnx.h',
  'formats/gain-schedule-json.h',
  'formats/gain-schedule-xml.h',
  'formats/gain-target-xml.h',
  'gainstage.h',
  'model/gain-error.h',
  'model/gain-netlist.h',
  'model/gain-outcome.h',
  'model/gain-quant.h',
  'model/gain-schedule.h',
  'model/gain-sweep.h',
  'model/gain-target.h',
  'simulate/gain-simulation.h',
  'simulate/gain-trace.h',
  'solver/gain-fewest-bits.h',
  'solver/gain-solve.h',
  'solver/gain-sweep-run.h',
]
install_headers(public_headers, subdir: 'gainstage', preserve_path: true)

import('pkgconfig').generate(
  libgainstage,
  name: 'Gainstage',
  filebase: 'gainstage',
  description: 'Scales analog-computer netlists, with proven ranges and error budgets',
  requires: gio_dep,
  subdirs: 'gainstage',
)

introspection = get_option('introspection').require(
  get_option('b_sanitize') == 'none',
  error_message: 'an interpreter cannot load a library that was built with sanitizers',
).disable_auto_if(meson.is_cross_build())
have_introspection = (
  find_program('g-ir-scanner', required: introspection).found()
  and dependency('gobject-introspection-1.0', required: introspection).found()
)
if have_introspection
  installed_targets += gnome.generate_gir(
    libgainstage,
    sources: [public_headers, core_sources],
    namespace: 'Gainstage',
    nsversion: '1.0',
    identifier_prefix: 'Gain',
    symbol_prefix: 'gain',
    includes: 'Gio-2.0',
    header: 'gainstage.h',
    export_packages: 'gainstage',
    extra_args: ['--quiet', '--warn-all'],
    fatal_warnings: get_option('werror'),
    install: true,
  )
endif
