program = executable(
  'test-released',
  'test-released.c',
  c_args: '-DRELEASED_FOLDER="@0@"'.format(meson.current_source_dir()),
  dependencies: support_dep,
)
test('released', program, env: test_env, protocol: 'tap', suite: 'core', timeout: 300)
