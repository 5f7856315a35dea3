#include "gain-settings.h"

/* Each is both a key and an action of the window. */
static const char *const folds[] = { "show-target", "show-details" };

static GSettingsSchema *
find_schema_in (const char *program_folder, const char *relative_folder)
{
  g_autofree char *folder = g_build_filename (program_folder, relative_folder, NULL);
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, GAIN_APP_ID, FALSE) : NULL;
}

/* The program's own comes first, in a build tree or under its prefix, since another version's may lack a key.
 */
static GSettingsSchema *
find_schema (void)
{
  static const char *const nearby[] = { "../data", "../../data", "../share/glib-2.0/schemas" };
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  GSettingsSchema *schema = NULL;

  for (guint i = 0; folder != NULL && schema == NULL && i < G_N_ELEMENTS (nearby); i++)
    schema = find_schema_in (folder, nearby[i]);
  if (schema == NULL && installed != NULL)
    schema = g_settings_schema_source_lookup (installed, GAIN_APP_ID, TRUE);
  return schema;
}

GSettings *
gain_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = find_schema ();

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

void
gain_settings_restore_window (GtkApplicationWindow *window)
{
  g_autoptr (GSettings) settings = gain_settings_new ();

  if (settings == NULL)
    return;
  gtk_window_set_default_size (GTK_WINDOW (window), g_settings_get_int (settings, "window-width"),
                               g_settings_get_int (settings, "window-height"));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (window));
  for (guint i = 0; i < G_N_ELEMENTS (folds); i++)
    {
      g_autoptr (GVariant) shown = g_settings_get_value (settings, folds[i]);

      g_action_group_change_action_state (G_ACTION_GROUP (window), folds[i], shown);
    }
}

void
gain_settings_remember_window (GtkApplicationWindow *window)
{
  g_autoptr (GSettings) settings = gain_settings_new ();
  int width;
  int height;

  if (settings == NULL)
    return;
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  g_settings_set_int (settings, "window-width", width);
  g_settings_set_int (settings, "window-height", height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (GTK_WINDOW (window)));
  for (guint i = 0; i < G_N_ELEMENTS (folds); i++)
    {
      g_autoptr (GVariant) shown = g_action_group_get_action_state (G_ACTION_GROUP (window), folds[i]);

      g_settings_set_value (settings, folds[i], shown);
    }
}
