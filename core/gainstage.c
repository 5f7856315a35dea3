/* Only in the shared library: the programs link the objects themselves, and name the translations in main().
 */
#include <glib/gi18n-lib.h>

/* The library has no function that must be called first, so it finds its translations as it is loaded. */
__attribute__ ((constructor)) static void
bind_translations (void)
{
  bindtextdomain (GETTEXT_PACKAGE, GAIN_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}
