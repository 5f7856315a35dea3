shell_static = static_library(
  'gainstage-test-shell',
  'shell.c',
  c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
  dependencies: support_dep.partial_dependency(compile_args: true, includes: true),
)

foreach name : ['cli', 'limits', 'writing']
  program = executable(f'test-@name@', f'test-@name@.c', link_with: shell_static, dependencies: support_dep)
  test(name, program, depends: cli, env: test_env, protocol: 'tap', suite: 'app', timeout: 600)
endforeach

test(
  'german',
  executable(
    'test-german',
    'test-german.c',
    c_args: ['-DCLI_PATH="@0@"'.format(cli.full_path()), '-DCATALOGUES="@0@"'.format(meson.project_build_root() / 'po')],
    dependencies: support_dep,
  ),
  depends: [cli, catalogues],
  env: test_env,
  protocol: 'tap',
  suite: 'app',
  timeout: 120,
)
