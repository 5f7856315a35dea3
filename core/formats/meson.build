core_sources += files(
  'gain-c-header.c',
  'gain-claims-xml-read.c',
  'gain-claims-xml-write.c',
  'gain-code-text.c',
  'gain-csv.c',
  'gain-export.c',
  'gain-file.c',
  'gain-fpcore-evaluate.c',
  'gain-fpcore-operators.c',
  'gain-fpcore-ranges.c',
  'gain-fpcore.c',
  'gain-import.c',
  'gain-json.c',
  'gain-outcomes-csv.c',
  'gain-outcomes-json.c',
  'gain-pdf-budgets.c',
  'gain-pdf-figures.c',
  'gain-pdf-pages.c',
  'gain-pdf-run.c',
  'gain-pdf-tables.c',
  'gain-pdf.c',
  'gain-picture-files.c',
  'gain-picture.c',
  'gain-problem-names.c',
  'gain-quantized-xml-read.c',
  'gain-quantized-xml-write.c',
  'gain-report-origins.c',
  'gain-report-outcomes.c',
  'gain-report-run.c',
  'gain-report-schedule.c',
  'gain-report-simulation.c',
  'gain-samples-csv-read.c',
  'gain-samples-csv-write.c',
  'gain-schedule-json.c',
  'gain-schedule-xml.c',
  'gain-sexp.c',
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
  'gain-spice-transient.c',
  'gain-spice.c',
  'gain-table-csv.c',
  'gain-target-names.c',
  'gain-target-xml.c',
  'gain-xml-attributes.c',
  'gain-xml-input.c',
  'gain-xml-patch.c',
  'gain-xml-reader.c',
  'gain-xml-scan.c',
  'gain-xml-writer.c',
)
core_generated += gnome.compile_resources(
  'gain-targets-resource',
  'targets.gresource.xml',
  source_dir: meson.project_source_root() / 'data' / 'targets',
  c_name: 'gain_targets',
)

core_sources += files(
  'gain-equations-dynamics.c',
  'gain-equations-evaluate.c',
  'gain-equations-expression.c',
  'gain-equations-read.c',
  'gain-equations-scan.c',
  'gain-equations-statements.c',
  'gain-equations-write.c',
  'gain-formula-fold.c',
  'gain-formula-operators.c',
  'gain-formula.c',
)

# The parser that protoc-c writes is built apart, since the project's warnings are not its author's.
protobuf_c_dep = dependency('libprotobuf-c')
onnx_schema = custom_target(
  input: 'gain-onnx.proto',
  output: ['gain-onnx.pb-c.c', 'gain-onnx.pb-c.h'],
  command: [find_program('protoc-c'), '--proto_path=@CURRENT_SOURCE_DIR@', '--c_out=@OUTDIR@', '@INPUT@'],
)
onnx_parser = static_library(
  'gainstage-onnx-parser',
  onnx_schema,
  dependencies: protobuf_c_dep,
  gnu_symbol_visibility: 'hidden',
  override_options: ['warning_level=0', 'werror=false'],
  pic: true,
)
core_deps += [declare_dependency(link_with: onnx_parser), protobuf_c_dep]
core_generated += onnx_schema[1]
core_sources += files(
  'gain-onnx-circuit.c',
  'gain-onnx-layers.c',
  'gain-onnx-operators.c',
  'gain-onnx-quant.c',
  'gain-onnx-shapes.c',
  'gain-onnx-tensor.c',
  'gain-onnx.c',
  'gain-ranges-csv.c',
)
