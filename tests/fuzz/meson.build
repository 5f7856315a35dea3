# docs/fuzzing.md has the method.
readers_lib = static_library(
  'gainstage-fuzz-readers',
  files('exercise.c', 'readers.c'),
  dependencies: core_dep.partial_dependency(compile_args: true, includes: true),
)
test(
  'fuzz/corpus',
  executable('test-corpus', 'test-corpus.c', link_with: readers_lib, dependencies: core_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 300,
)

fuzzed_readers = ['netlist', 'target', 'schedule', 'equations', 'fpcore', 'onnx', 'csv']
foreach reader : get_option('fuzzers') ? fuzzed_readers : []
  executable(
    f'fuzz-@reader@',
    'fuzzer.c',
    c_args: f'-DFUZZ_READER="@reader@"',
    link_args: '-fsanitize=fuzzer',
    link_with: readers_lib,
    dependencies: core_dep,
  )
endforeach
