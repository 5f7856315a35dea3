catalogues = []
if find_program('msgfmt', required: false).found()
  catalogues = i18n.gettext(
    'gainstage',
    preset: 'glib',
    args: ['--add-location=file', '--copyright-holder=The Gainstage authors'],
  )[0]
endif
installed_targets += catalogues
meson.add_devenv({'GAINSTAGE_LOCALEDIR': meson.current_build_dir()})
