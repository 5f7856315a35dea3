# Each name is a program, from test-NAME.c in the folder that mirrors what it tests.
core_tests = {
  'numeric': [],

  'model': [],

  'simulate': ['simulation'],

  'analysis': [],

  'solver': [],

  'check': ['claims', 'pass', 'rules'],

  'drawing': ['find', 'layout', 'paint'],

  'formats': ['file', 'report', 'samples-csv', 'schedule-xml', 'text'],
}

foreach folder, names : core_tests
  foreach name : names
    program = executable(f'test-@folder@-@name@', folder / f'test-@name@.c', dependencies: support_dep)
    test(f'@folder@/@name@', program, env: test_env, protocol: 'tap', suite: 'core', timeout: 300)
  endforeach
endforeach
