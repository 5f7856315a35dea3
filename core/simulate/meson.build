core_sources += files('gain-evaluate.c')
