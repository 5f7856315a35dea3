test(
  'includes',
  executable('test-includes', 'test-includes.c', dependencies: gio_dep),
  env: test_env,
  protocol: 'tap',
  suite: 'project',
)

test(
  'manual',
  import('python').find_installation(),
  args: ['-B', files('manual/test_manual.py'), cli] + (have_dynamics ? [] : ['--without=dynamics']),
  env: test_env,
  protocol: 'tap',
  suite: 'project',
  timeout: 300,
)
