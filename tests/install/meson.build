features = []
foreach feature, is_on : {'gui': get_option('gui'), 'dynamics': have_dynamics, 'introspection': have_introspection}
  features += is_on ? [feature] : []
endforeach

# Not test_env, which points the programs at the build tree.
test(
  'install',
  find_program('test-install'),
  args: [meson.project_build_root(), get_option('prefix'), get_option('libdir'), features],
  depends: installed_targets,
  env: {'SANITIZE': get_option('b_sanitize')},
  protocol: 'tap',
  suite: 'install',
  timeout: 300,
)
