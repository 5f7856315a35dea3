core_sources += files('gain-drive.c', 'gain-evaluate.c', 'gain-guess.c', 'gain-levels.c', 'gain-samples.c', 'gain-simulation.c')
core_sources += files('gain-system-failure.c', 'gain-system.c')
if have_dynamics
  core_sources += files('gain-cvodes-newton.c', 'gain-cvodes-vector.c', 'gain-flow.c')
else
  core_sources += files('gain-flow-absent.c')
endif
core_sources += files('gain-trace-record.c', 'gain-trace-thin.c', 'gain-trace.c')
