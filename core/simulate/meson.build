core_sources += files('gain-drive.c', 'gain-evaluate.c', 'gain-guess.c', 'gain-levels.c', 'gain-samples.c', 'gain-simulation.c')
