#include "gain-application.h"
#include "language.h"

#include <glib/gi18n.h>
#include <stdlib.h>

/* Anything but −1 ends the program with that status. */
static int
on_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("gainstage %s\n", GAIN_VERSION);
  return EXIT_SUCCESS;
}

int
main (int argc, char **argv)
{
  g_autoptr (GApplication) application = NULL;

  language_set_up ();
  g_set_application_name (_ ("Gainstage"));

  application = G_APPLICATION (gain_application_new ());
  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_set_option_context_summary (application, _ ("Opens each netlist in a window of its own."));
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Print the version"), NULL);
  g_signal_connect (application, "handle-local-options", G_CALLBACK (on_local_options), NULL);
  return g_application_run (application, argc, argv);
}
