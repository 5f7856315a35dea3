core_sources += files('gain-evaluate.c', 'gain-samples.c', 'gain-simulation.c')
