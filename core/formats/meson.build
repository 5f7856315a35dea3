core_sources += files(
  'gain-c-header.c',
  'gain-claims-xml-read.c',
  'gain-claims-xml-write.c',
  'gain-code-text.c',
  'gain-csv.c',
  'gain-export.c',
  'gain-file.c',
  'gain-json.c',
  'gain-outcomes-csv.c',
  'gain-outcomes-json.c',
  'gain-problem-names.c',
  'gain-quantized-xml-read.c',
  'gain-quantized-xml-write.c',
  'gain-report-outcomes.c',
  'gain-report-schedule.c',
  'gain-report-simulation.c',
  'gain-samples-csv-read.c',
  'gain-samples-csv-write.c',
  'gain-schedule-json.c',
  'gain-schedule-xml.c',
  'gain-simulation-json.c',
  'gain-text.c',
)

core_sources += files(
  'gain-design-xml-layout.c',
  'gain-design-xml-read.c',
  'gain-design-xml-write.c',
  'gain-netlist-xml.c',
  'gain-setup-xml.c',
  'gain-spice-bench.c',
  'gain-spice.c',
  'gain-table-csv.c',
  'gain-target-names.c',
  'gain-target-xml.c',
  'gain-xml-attributes.c',
  'gain-xml-patch.c',
  'gain-xml-reader.c',
  'gain-xml-scan.c',
  'gain-xml-writer.c',
)
core_sources += gnome.compile_resources(
  'gain-targets-resource',
  'targets.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'targets',
  c_name: 'gain_targets',
)

core_sources += files(
  'gain-formula-fold.c',
  'gain-formula-operators.c',
  'gain-formula.c',
)
