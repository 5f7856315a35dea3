foreach name : ['gettext', 'includes']
  program = executable(f'test-@name@', f'test-@name@.c', 'sources.c', dependencies: gio_dep)
  test(name, program, env: test_env, protocol: 'tap', suite: 'project', timeout: 120)
endforeach

test(
  'manual',
  import('python').find_installation(),
  args: ['-B', files('manual/test_manual.py'), cli] + (have_dynamics ? [] : ['--without=dynamics']),
  env: test_env,
  protocol: 'tap',
  suite: 'project',
  timeout: 300,
)
