core_sources += files('gain-heap.c', 'gain-interval.c', 'gain-lattice.c', 'gain-stepper.c', 'gain-vector.c')
