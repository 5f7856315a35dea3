/* The application under test, its windows and its home. */
#include "driver.h"

#include "document/gain-examples.h"
#include "gain-settings.h"

#include <locale.h>

static GainApplication *application;

static gboolean
keep_waking (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

/* Without a compositor a shadow is a black frame. */
static void
remove_shadows (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (style, "popover > contents { box-shadow: none; border-radius: 0; }", -1);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void
driver_init (void)
{
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  application = gain_application_new ();
  g_application_register (G_APPLICATION (application), NULL, &error);
  g_assert_no_error (error);

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE,
                "gtk-font-name", "Cantarell 11", NULL);
  remove_shadows ();
  driver_watch_for_gtk_leaks ();
  /* So that a wait notices what wakes no source, such as its own deadline. */
  g_timeout_add (20, keep_waking, NULL);
}

GainApplication *
driver_get_application (void)
{
  return application;
}

int
driver_run_tests (void)
{
  int status = g_test_run ();

  driver_close_windows ();
  g_clear_object (&application);
  return status;
}

char *
driver_home_path (const char *name)
{
  return g_build_filename (g_get_home_dir (), name, NULL);
}

GFile *
driver_write_file (const char *name, const char *contents)
{
  g_autofree char *path = driver_home_path (name);

  g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return g_file_new_for_path (path);
}

/* Or a test would start with the panels that the one before had folded. */
static void
forget_settings (void)
{
  g_autoptr (GSettings) settings = gain_settings_new ();

  g_settings_reset (settings, "window-maximized");
  g_settings_reset (settings, "show-target");
  g_settings_reset (settings, "show-details");
}

GainWindow *
driver_new_window (int width, int height)
{
  GtkWindow *window;

  forget_settings ();
  window = GTK_WINDOW (gain_window_new (GTK_APPLICATION (application)));
  gtk_window_set_default_size (window, width, height);
  gtk_window_present (window);
  driver_wait_until (gtk_window_is_active (window));
  return GAIN_WINDOW (window);
}

void
driver_wait_until_solved (GainWindow *window)
{
  driver_wait_until (gain_document_get_state (gain_window_get_document (window)) == GAIN_STATE_DONE);
}

GainWindow *
driver_open (GFile *file)
{
  GainWindow *window = gain_application_open_file (application, file, driver_new_window (1024, 700));

  driver_wait_until_solved (window);
  return window;
}

GainWindow *
driver_open_example (const char *name)
{
  g_autoptr (GFile) file = gain_example_dup_file (name);

  return driver_open (file);
}

void
driver_close_windows (void)
{
  for (GList *windows; (windows = gtk_application_get_windows (GTK_APPLICATION (application))) != NULL;)
    gtk_window_destroy (windows->data);
}
