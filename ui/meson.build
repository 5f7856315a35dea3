gtk_deps = [
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

# So that a newer release neither warns of what it deprecates nor lets in what Debian 12 lacks.
ui_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

ui_sources = files(
  'document/gain-background-solver.c',
  'document/gain-document-edits.c',
  'document/gain-document-probe.c',
  'document/gain-document-selection.c',
  'document/gain-document-setup.c',
  'document/gain-document-solving.c',
  'document/gain-document.c',
  'document/gain-examples.c',
  'document/gain-inquiry.c',
  'document/gain-job.c',
  'document/gain-loader.c',
  'document/gain-net-table.c',
  'document/gain-net-wording.c',
  'document/gain-problem-list.c',
  'document/gain-readout.c',
  'document/gain-remedies.c',
  'document/gain-sampling.c',
  'document/gain-shares.c',
  'document/gain-verdict.c',
  'actions/gain-export-actions.c',
  'actions/gain-file-dialog.c',
  'actions/gain-open-actions.c',
  'actions/gain-target-actions.c',
  'actions/gain-view-actions.c',
  'widgets/gain-banner.c',
  'widgets/gain-budget-bar.c',
  'widgets/gain-budget-panel.c',
  'widgets/gain-canvas-content.c',
  'widgets/gain-canvas-input.c',
  'widgets/gain-canvas-view.c',
  'widgets/gain-canvas.c',
  'widgets/gain-drawer-tabs.c',
  'widgets/gain-fact.c',
  'widgets/gain-fewest-bits-panel.c',
  'widgets/gain-field.c',
  'widgets/gain-graph-panel.c',
  'widgets/gain-levels-panel.c',
  'widgets/gain-net-panel.c',
  'widgets/gain-nets-panel.c',
  'widgets/gain-option-row.c',
  'widgets/gain-panel.c',
  'widgets/gain-part-editor.c',
  'widgets/gain-pin-control.c',
  'widgets/gain-plot-view.c',
  'widgets/gain-probe-panel.c',
  'widgets/gain-problems-panel.c',
  'widgets/gain-problems-panel.c',
  'widgets/gain-rows.c',
  'widgets/gain-samples-panel.c',
  'widgets/gain-sweep-panel.c',
  'widgets/gain-sweep-row.c',
  'widgets/gain-target-saver.c',
  'widgets/gain-target-chooser.c',
  'widgets/gain-target-panel.c',
  'widgets/gain-weight-table.c',
  'widgets/gain-welcome-page.c',
  'widgets/gain-widget-utils.c',
  'widgets/gain-window.c',
  'gain-application.c',
)

ui_resources = gnome.compile_resources('gainstage-resources', 'gainstage.gresource.xml', source_dir: ['.', '../data'])

ui_static = static_library(
  'gainstage-ui',
  ui_sources,
  ui_resources,
  c_args: [ui_args, '-DG_LOG_DOMAIN="Gainstage"'],
  dependencies: [gtk_deps, core_dep.partial_dependency(compile_args: true, includes: true)],
)

# Whole, since nothing refers to the resources by a symbol.
ui_dep = declare_dependency(
  link_whole: ui_static,
  compile_args: ui_args,
  include_directories: '.',
  dependencies: [gtk_deps, core_dep],
)
