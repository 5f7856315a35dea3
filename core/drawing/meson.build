core_sources += files(
  'gain-palette.c',
)
