#include "gain-application.h"

#include "document/gain-examples.h"
#include "formats/gain-file-private.h"
#include "gain-settings.h"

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
  { "app.new-design", "<Control>n" },
  { "app.new-window", "<Control><Shift>n" },
  { "win.save", "<Control>s" },
  { "win.save-as", "<Control><Shift>s" },
  { "win.undo", "<Control>z" },
  { "win.redo", "<Control><Shift>z" },
  { "app.quit", "<Control>q" },
  { "window.close", "<Control>w" },
  { "win.open", "<Control>o" },
  { "win.export::schedule", "<Control>e" },
  { "win.export::quantized", "<Control><Shift>e" },
  { "win.lens::exponent", "<Alt>1" },
  { "win.lens::headroom", "<Alt>2" },
  { "win.lens::error", "<Alt>3" },
  { "win.show-target", "F9" },
  { "win.show-details", "<Shift>F9" },
  { "win.show-drawer", "<Control>F9" },
};

static GainWindow *
active_window (GainApplication *self)
{
  GtkWindow *active = gtk_application_get_active_window (GTK_APPLICATION (self));

  return GAIN_IS_WINDOW (active) ? GAIN_WINDOW (active) : NULL;
}

GainWindow *
gain_application_get_vacant_window (GainApplication *self, GainWindow *origin)
{
  GainWindow *window;

  if (origin != NULL && gain_window_is_vacant (origin))
    return origin;
  window = gain_window_new (GTK_APPLICATION (self));
  if (origin != NULL)
    gain_document_inherit_setup (gain_window_get_document (window), gain_window_get_document (origin));
  return window;
}

static gboolean
shows_file (GainWindow *window, GFile *file)
{
  GFile *shown = gain_storage_get_file (gain_window_get_storage (window));

  if (shown == NULL)
    return FALSE;
  return g_file_equal (shown, file)
         || (g_file_is_native (shown) && g_file_is_native (file)
             && gain_file_is_same (g_file_peek_path (shown), g_file_peek_path (file)));
}

/* An example is a template, of which there may be any number of copies. */
static GainWindow *
find_window (GainApplication *self, GFile *file)
{
  if (gain_file_is_example (file))
    return NULL;
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link != NULL; link = link->next)
    if (GAIN_IS_WINDOW (link->data) && shows_file (link->data, file))
      return link->data;
  return NULL;
}

GainWindow *
gain_application_open_file (GainApplication *self, GFile *file, GainWindow *origin)
{
  GainWindow *window = find_window (self, file);

  if (window == NULL)
    {
      window = gain_application_get_vacant_window (self, origin);
      gain_window_load (window, file);
    }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static void
recover_drafts (GainApplication *self)
{
  g_autoptr (GPtrArray) drafts = gain_recovery_claim_orphans ();

  for (guint i = 0; i < drafts->len; i++)
    {
      GainWindow *window = gain_application_get_vacant_window (self, active_window (self));

      gain_window_recover (window, g_ptr_array_index (drafts, i));
      gtk_window_present (GTK_WINDOW (window));
    }
}

static void
on_new_design (GSimpleAction *action, GVariant *unused, gpointer self)
{
  GainWindow *window = gain_application_get_vacant_window (self, active_window (self));

  gain_window_start_design (window);
  gtk_window_present (GTK_WINDOW (window));
}

static void
on_new_from_equations (GSimpleAction *action, GVariant *unused, gpointer self)
{
  GainWindow *window = gain_application_get_vacant_window (self, active_window (self));

  gain_window_start_equations (window);
  gtk_window_present (GTK_WINDOW (window));
}

static void
on_new_window (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_present (GTK_WINDOW (gain_window_new (self)));
}

static void
on_about (GSimpleAction *action, GVariant *unused, gpointer self)
{
  adw_show_about_window (
      gtk_application_get_active_window (self), "application-name", _ ("Gainstage"), "application-icon",
      GAIN_APP_ID, "version", GAIN_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
      _ ("Scales analog-computer netlists, proves that nothing clips, and says where the error comes from."),
      "translator-credits", _ ("translator-credits"), NULL);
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
add_style_action (GApplication *application)
{
  AdwStyleManager *styles = adw_style_manager_get_default ();
  g_autoptr (GPropertyAction) action = g_property_action_new ("color-scheme", styles, "color-scheme");
  g_autoptr (GSettings) settings = gain_settings_new ();

  g_action_map_add_action (G_ACTION_MAP (application), G_ACTION (action));
  if (settings != NULL)
    g_settings_bind (settings, "color-scheme", styles, "color-scheme", G_SETTINGS_BIND_DEFAULT);
}

static void
gain_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "new-design", on_new_design },
    { "new-from-equations", on_new_from_equations },
    { "new-window", on_new_window },
    { "about", on_about },
    { "quit", on_quit },
  };

  G_APPLICATION_CLASS (gain_application_parent_class)->startup (application);

  gtk_window_set_default_icon_name (GAIN_APP_ID);
  add_style_action (application);
  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries), application);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           (const char *[]){ shortcuts[i].accelerator, NULL });
}

static void
gain_application_activate (GApplication *application)
{
  GtkWindow *window;

  recover_drafts (GAIN_APPLICATION (application));
  window = gtk_application_get_active_window (GTK_APPLICATION (application));
  gtk_window_present (window != NULL ? window : GTK_WINDOW (gain_window_new (GTK_APPLICATION (application))));
}

static void
gain_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  GainApplication *self = GAIN_APPLICATION (application);

  /* First, so that a file with a draft opens with its edits. */
  recover_drafts (self);
  for (int i = 0; i < n_files; i++)
    gain_application_open_file (self, files[i], active_window (self));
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
