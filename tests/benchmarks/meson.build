# `meson test --benchmark --verbose` runs them; docs/performance.md has the method.
benchmark_lib = static_library(
  'gainstage-benchmark',
  files('by-hand.c', 'gappa.c', 'graphviz.c', 'layered.c', 'measure.c', 'shapes.c'),
  dependencies: support_dep.partial_dependency(compile_args: true, includes: true),
)
benchmark_dep = declare_dependency(link_with: benchmark_lib, include_directories: '.', dependencies: support_dep)

examples_folder = meson.project_source_root() / 'data' / 'examples'
benchmark_arguments = {'frames': [], 'growth': [cli], 'layout': [examples_folder], 'quality': [examples_folder], 'speed': [cli]}
if have_dynamics
  benchmark_arguments += {'dynamics': [cli, examples_folder]}
endif
foreach name, arguments : benchmark_arguments
  benchmark(name, executable(f'bench-@name@', f'bench-@name@.c', dependencies: benchmark_dep), args: arguments, timeout: 1800)
endforeach
