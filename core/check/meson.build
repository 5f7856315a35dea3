core_sources += files(
  'gain-check-box.c',
  'gain-check-cells.c',
  'gain-check-claim.c',
  'gain-check-form.c',
  'gain-check-pass.c',
  'gain-check-proof.c',
  'gain-check-refute.c',
  'gain-check-rules.c',
  'gain-check-select.c',
  'gain-check-source.c',
  'gain-check.c',
)
