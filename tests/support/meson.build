support_static = static_library(
  'gainstage-test-support',
  files('gain-test-random.c', 'gain-test.c', 'scratch-folder.c', 'solving.c', 'worked-schedule.c'),
  dependencies: core_dep.partial_dependency(compile_args: true, includes: true),
)

support_dep = declare_dependency(link_with: support_static, include_directories: '.', dependencies: core_dep)
