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
  c_args: '-DG_LOG_DOMAIN="Gainstage"',
  dependencies: core_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

# The programs and the tests also use what is private, so they link the objects themselves.
core_dep = declare_dependency(link_whole: core_static, include_directories: core_include, dependencies: core_deps)

libgainstage = shared_library(
  'gainstage',
  link_whole: core_static,
  dependencies: core_deps,
  version: '0.1.0',
  install: true,
)

# A header is public unless its name says otherwise.
public_headers = run_command(
  'sh', '-c', 'cd "$1" && find * -name "*.h" ! -name "*-private.h"', 'sh', meson.current_source_dir(),
  check: true,
).stdout().split()
install_headers(public_headers, subdir: 'gainstage', preserve_path: true)

import('pkgconfig').generate(
  libgainstage,
  name: 'Gainstage',
  filebase: 'gainstage',
  description: 'Scales analog-computer netlists, with proven ranges and error budgets',
  requires: gio_dep,
  subdirs: 'gainstage',
)
