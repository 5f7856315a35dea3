test(
  'includes',
  executable('test-includes', 'test-includes.c', dependencies: gio_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'project',
)
