#include "gain-application.h"

#include <glib/gi18n.h>

struct _GainApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (GainApplication, gain_application, ADW_TYPE_APPLICATION)

/* help-overlay.ui shows these, and those of the panels' own templates. */
static const struct
{
  const char *action;
  const char *accelerator;
} shortcuts[] = {
  { "app.new-window", "<Control>n" },       { "app.quit", "<Control>q" },
  { "window.close", "<Control>w" },         { "win.open", "<Control>o" },
  { "win.export::schedule", "<Control>e" }, { "win.export::quantized", "<Control><Shift>e" },
  { "win.lens::exponent", "<Alt>1" },       { "win.lens::headroom", "<Alt>2" },
  { "win.lens::error", "<Alt>3" },          { "win.show-target", "F9" },
  { "win.show-details", "<Shift>F9" },      { "win.show-drawer", "<Control>F9" },
};

GainWindow *
gain_application_open_file (GainApplication *self, GFile *file, GainWindow *origin)
{
  GainWindow *window = origin;

  if (origin == NULL || !gain_window_is_vacant (origin))
    {
      window = gain_window_new (GTK_APPLICATION (self));
      if (origin != NULL)
        gain_document_inherit_setup (gain_window_get_document (window), gain_window_get_document (origin));
    }
  gain_window_load (window, file);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
on_new_window (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_present (GTK_WINDOW (gain_window_new (self)));
}

static void
on_about (GSimpleAction *action, GVariant *unused, gpointer self)
{
  adw_show_about_window (gtk_application_get_active_window (self), "application-name",
                         _("Gainstage"), "application-icon", GAIN_APP_ID, "version", GAIN_VERSION,
                            "license-type", GTK_LICENSE_MIT_X11, "comments",
                            _("Scales analog-computer netlists, proves that nothing clips, and says where the error comes from."),
                               "translator-credits", _("translator-credits"), NULL);
}

/* Window by window, so that each may object. */
static void
on_quit (GSimpleAction *action, GVariant *unused, gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy (gtk_application_get_windows (self));

  for (GList *link = windows; link != NULL; link = link->next)
    g_object_ref (link->data);
  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static void
gain_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "new-window", on_new_window },
    { "about", on_about },
    { "quit", on_quit },
  };

  G_APPLICATION_CLASS (gain_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (GAIN_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           (const char *[]){ shortcuts[i].accelerator, NULL });
}

static void
gain_application_activate (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  gtk_window_present (window != NULL ? window : GTK_WINDOW (gain_window_new (GTK_APPLICATION (application))));
}

static void
gain_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    {
      GtkWindow *active = gtk_application_get_active_window (GTK_APPLICATION (application));

      gain_application_open_file (GAIN_APPLICATION (application), files[i],
                                  GAIN_IS_WINDOW (active) ? GAIN_WINDOW (active) : NULL);
    }
}

static void
gain_application_class_init (GainApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = gain_application_startup;
  application_class->activate = gain_application_activate;
  application_class->open = gain_application_open;
}

static void
gain_application_init (GainApplication *self)
{
}

GainApplication *
gain_application_new (void)
{
  return g_object_new (GAIN_TYPE_APPLICATION, "application-id", GAIN_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
