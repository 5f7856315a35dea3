cli = executable(
  'gainstage-cli',
  files(
    'cli-check.c',
    'cli-export.c',
    'cli-fewest-bits.c',
    'cli-import.c',
    'cli-problem.c',
    'cli-progress.c',
    'cli-simulate.c',
    'cli-solve.c',
    'cli-sweep.c',
    'cli.c',
    'gainstage-cli.c',
    'language.c',
  ),
  dependencies: core_dep,
  install: true,
)
installed_targets += cli

if get_option('gui')
  gui = executable('gainstage', 'gainstage.c', 'language.c', dependencies: ui_dep, install: true)
  installed_targets += gui
endif
