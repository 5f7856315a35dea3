# Each name is a program, from test-NAME.c in the folder that mirrors what it tests.
core_tests = {
  'numeric': ['affine', 'interval', 'vector'],

  'model': ['number', 'quant'],

  'simulate': ['drive', 'simulation'],

  'solver': ['cores', 'exhaustive', 'numbers', 'properties', 'rewrite', 'rewrite-properties', 'schedule', 'soundness', 'sweep'],

  'check': ['claims', 'integrators', 'linear', 'origins', 'pass', 'rules'],

  'drawing': ['arrange', 'find', 'layout', 'loops', 'paint', 'plot', 'plot-trace', 'views'],

  'formats': ['design-run', 'design-setup', 'design-xml', 'equations', 'equations-dynamics', 'export', 'file', 'fpcore', 'netlist-xml', 'pictures', 'onnx', 'report', 'samples-csv', 'schedule-run', 'schedule-xml', 'schemas', 'target-xml', 'text'],
}

# These need CVODES.
dynamic_tests = {
  'simulate': ['flow', 'trace'],

  'solver': ['dynamics', 'dynamics-properties'],

  'check': ['dynamics'],

  'drawing': [],

  'formats': ['runs'],
}
foreach folder, names : have_dynamics ? dynamic_tests : {}
  core_tests += {folder: core_tests[folder] + names}
endforeach

mpfr_dep = dependency('mpfr')
extra_deps = {'affine': mpfr_dep, 'interval': mpfr_dep, 'vector': mpfr_dep, 'quant': dependency('dl')}
extra_deps += {'onnx': declare_dependency(sources: onnx_schema[1])}
quant_consumer = shared_module('quant-consumer', 'model/quant-consumer.c')
test_env.set('GAIN_QUANT_CONSUMER', quant_consumer.full_path())

foreach folder, names : core_tests
  foreach name : names
    program = executable(f'test-@folder@-@name@', folder / f'test-@name@.c', dependencies: [support_dep, extra_deps.get(name, [])])
    test(f'@folder@/@name@', program, env: test_env, depends: quant_consumer, protocol: 'tap', suite: 'core', timeout: 900)
  endforeach
endforeach

# build-aux/test-threads runs it, under ThreadSanitizer.
executable('test-solver-threads', 'solver/test-threads.c', dependencies: support_dep, build_by_default: false)
