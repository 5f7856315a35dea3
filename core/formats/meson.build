core_sources += files('gain-file.c')
