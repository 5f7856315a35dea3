/* Takes the manual's pictures, light and dark, into the folder that it is given. */

#include "driver.h"

#include <stdlib.h>

static void
shoot (GainWindow *window, const char *folder, const char *name)
{
  g_autofree char *light = g_strdup_printf ("%s/%s.png", folder, name);
  g_autofree char *dark = g_strdup_printf ("%s/%s-dark.png", folder, name);

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_FORCE_DARK);
  driver_screenshot (window, dark);
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), ADW_COLOR_SCHEME_FORCE_LIGHT);
  driver_screenshot (window, light);
}

static void
shoot_tuning (const char *folder)
{
  GainWindow *window = driver_new_window (1360, 820);

  driver_click ("crossfade");
  driver_wait_until_solved (window);
  driver_click ("dac.bits/less");
  driver_click ("lens_error");
  driver_click_net (window, "mix");
  driver_wait_until_solved (window);
  shoot (window, folder, "window");
  driver_close_windows ();
}

static void
shoot_problems (const char *folder)
{
  GainWindow *window = driver_new_window (1024, 700);

  driver_find ("spike");
  shoot (window, folder, "welcome");
  driver_click ("spike");
  driver_choose ("target_menu", "sky130-fpaa");
  driver_choose ("mode_menu", "Uniform");
  driver_wait_until_solved (window);
  driver_click ("lens_headroom");
  driver_click ("problem_list/GtkLabel");
  shoot (window, folder, "problems");
  driver_close_windows ();
}

static void
shoot_scope (const char *folder)
{
  GainWindow *window = driver_new_window (1360, 820);
  GainDocument *document = gain_window_get_document (window);

  driver_click ("lorenz");
  driver_wait_until_solved (window);
  driver_click ("target_toggle");
  driver_click ("show_phase");
  gain_document_probe_at_time (document, 6);
  driver_click ("scope_zoom_in");
  driver_click ("probe_fold/GtkLabel");
  driver_wait_until (gain_document_get_probe (document) != NULL);
  shoot (window, folder, "scope");
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  if (argc != 2)
    {
      g_printerr ("Usage: %s FOLDER\n", argv[0]);
      return EXIT_FAILURE;
    }
  driver_init ();
  shoot_tuning (argv[1]);
  shoot_problems (argv[1]);
  shoot_scope (argv[1]);
  return EXIT_SUCCESS;
}
