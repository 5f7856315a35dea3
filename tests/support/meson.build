support_static = static_library(
  'gainstage-test-support',
  files('gain-linear-runs.c', 'gain-test-random.c', 'gain-test-systems.c', 'gain-test.c', 'plain-schedule.c', 'scratch-folder.c', 'solving.c', 'transient.c', 'worked-schedule.c'),
  dependencies: core_dep.partial_dependency(compile_args: true, includes: true),
)

# The tests read JSON with a parser that is not ours.
support_dep = declare_dependency(
  link_with: support_static,
  include_directories: '.',
  dependencies: [core_dep, dependency('json-glib-1.0', version: '>= 1.6')],
)
