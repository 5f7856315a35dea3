datadir = get_option('datadir')

install_subdir('examples', install_dir: datadir / 'gainstage')
install_subdir('targets', install_dir: datadir / 'gainstage')
install_subdir('schemas', install_dir: datadir / 'gainstage')
install_man('man/gainstage-cli.1')

if get_option('gui')
  install_man('man/gainstage.1')
  installed_targets += i18n.merge_file(
    input: f'@app_id@.desktop.in',
    output: f'@app_id@.desktop',
    type: 'desktop',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'applications',
  )
  installed_targets += i18n.merge_file(
    input: f'@app_id@.metainfo.xml.in',
    output: f'@app_id@.metainfo.xml',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'metainfo',
  )
  installed_targets += i18n.merge_file(
    input: f'@app_id@.mime.xml.in',
    output: f'@app_id@.xml',
    po_dir: '../po',
    install: true,
    install_dir: datadir / 'mime/packages',
  )
  install_data(f'@app_id@.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
  # For the programs in the build tree.
  compiled_schemas = gnome.compile_schemas(depend_files: f'@app_id@.gschema.xml')
  install_subdir('icons/hicolor', install_dir: datadir / 'icons')

  # A missing tool only leaves a cache stale, which is no reason to refuse the build.
  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
