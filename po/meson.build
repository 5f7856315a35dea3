i18n.gettext('gainstage', preset: 'glib', args: ['--add-location=file', '--copyright-holder=The Gainstage authors'])
