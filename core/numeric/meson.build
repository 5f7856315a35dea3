core_sources += files('gain-interval.c')
