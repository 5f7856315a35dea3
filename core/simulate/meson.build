core_sources += files('gain-evaluate.c', 'gain-levels.c', 'gain-samples.c', 'gain-simulation.c')
