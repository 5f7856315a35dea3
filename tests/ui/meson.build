glib_testing_dep = dependency('glib-testing-0')
with_display = find_program('with-display')

driver_dep = declare_dependency(
  link_with: static_library(
    'driver',
    'support/canvas-driver.c',
    'support/driver-file-dialog.c',
    'support/driver-find.c',
    'support/driver-input.c',
    'support/driver-leaks.c',
    'support/driver.c',
    dependencies: ui_dep.partial_dependency(compile_args: true, includes: true),
  ),
  include_directories: 'support',
  dependencies: [ui_dep, dependency('gtk4-x11'), dependency('x11')],
)

# Each name is a program, from test-NAME.c. These need no display.
foreach name : ['document', 'editing', 'wording']
  program = executable(f'test-ui-@name@', f'document/test-@name@.c', dependencies: [ui_dep, glib_testing_dep])
  test(f'document/@name@', program, env: test_env, protocol: 'tap', suite: 'ui', timeout: 300)
endforeach

dragging = executable(
  'test-ui-dragging',
  'document/test-dragging.c',
  dependencies: ui_dep,
  link_args: '-Wl,--wrap=gain_solve_with_progress,--wrap=gain_design_compile,--wrap=gain_design_to_xml,--wrap=gain_trace_new',
  override_options: 'b_lto=false',
)
test('document/dragging', dragging, env: test_env, protocol: 'tap', suite: 'ui', timeout: 600)

# These drive the real window, each on a display of its own.
foreach name : ['canvas', 'explain', 'export', 'files', 'gestures', 'source', 'window'] + (have_dynamics ? ['scope'] : [])
  program = executable(f'test-ui-@name@', f'widgets/test-@name@.c', dependencies: driver_dep)
  test(f'widgets/@name@', with_display, args: program, env: test_env, protocol: 'tap', suite: 'ui', timeout: 600)
endforeach

# The same, with the command line at hand to compare with.
foreach name, folder : {'big-one': 'tasks', 'few-bits': 'tasks', 'from-nothing': 'tasks', 'my-chip': 'tasks', 'my-data': 'tasks', 'levels': 'widgets'}
  program = executable(
    f'test-ui-@name@',
    [folder / f'test-@name@.c', 'support/run-cli.c'],
    c_args: '-DCLI_PATH="@0@"'.format(cli.full_path()),
    dependencies: driver_dep,
  )
  test(f'@folder@/@name@', with_display, args: program, depends: cli, env: test_env, protocol: 'tap', suite: 'ui', timeout: 600)
endforeach

# This one also starts the program itself, to kill it.
bad_luck = executable(
  'test-ui-bad-luck',
  'tasks/test-bad-luck.c',
  c_args: '-DGAINSTAGE_PROGRAM="@0@"'.format(gui.full_path()),
  dependencies: driver_dep,
)
test('tasks/bad-luck', with_display, args: bad_luck, depends: gui, env: test_env, protocol: 'tap', suite: 'ui', timeout: 600)

# For build-aux/screenshots.
executable('take-screenshots', 'take-screenshots.c', dependencies: driver_dep)

if have_dynamics
  decay = executable('test-ui-decay', 'tasks/test-decay.c', dependencies: driver_dep)
  test('tasks/decay', with_display, args: decay, env: test_env, protocol: 'tap', suite: 'ui', timeout: 600)
endif
