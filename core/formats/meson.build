core_sources += files('gain-file.c')

core_sources += files(
  'gain-netlist-xml.c',
  'gain-target-builtin.c',
  'gain-target-xml.c',
  'gain-xml-attributes.c',
  'gain-xml-reader.c',
  'gain-xml-writer.c',
)
core_sources += gnome.compile_resources(
  'gain-targets-resource',
  'targets.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'targets',
  c_name: 'gain_targets',
)
