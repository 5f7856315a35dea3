has_solver = import('fs').size('../core/solver/meson.build') > 0
if has_solver
cli = executable(
  'gainstage-cli',
  files('cli-check.c', 'cli-export.c', 'cli-problem.c', 'cli-simulate.c', 'cli-solve.c', 'cli.c', 'gainstage-cli.c'),
  dependencies: core_dep,
  install: true,
)
endif

if get_option('gui') and has_solver
  executable('gainstage', 'gainstage.c', dependencies: ui_dep, install: true)
endif
