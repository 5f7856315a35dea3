#include "language.h"

#include <glib/gi18n.h>
#include <locale.h>

void
language_set_up (void)
{
  /* For a program that is not where it was meant to be installed, as in the build tree. */
  const char *folder = g_getenv ("GAINSTAGE_LOCALEDIR");

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder != NULL && *folder != '\0' ? folder : GAIN_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
