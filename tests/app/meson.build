test(
  'cli',
  executable('test-cli', 'test-cli.c', c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()), dependencies: support_dep),
  depends: cli,
  env: test_env,
  protocol: 'tap',
  suite: 'app',
  timeout: 300,
)
