#include "cli.h"

#include "cli-progress.h"
#include "formats/gain-file-private.h"
#include "formats/gain-text-private.h"
#include "model/gain-limits-private.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define MAX_WARNINGS 20

GOptionContext *
cli_context_new (const char *operand, const char *summary, const char *description)
{
  GOptionContext *context = g_option_context_new (operand);

  g_option_context_set_summary (context, summary);
  g_option_context_set_description (context, description);
  /* GLib's own --help loses what the locale cannot spell, and does not notice a failed write. */
  g_option_context_set_help_enabled (context, FALSE);
  return context;
}

G_NORETURN static void
show_help (GOptionContext *context)
{
  char *help = g_option_context_get_help (context, TRUE, NULL);
  g_autoptr (GError) error = NULL;

  if (cli_write (NULL, g_bytes_new_take (help, strlen (help)), &error))
    exit (CLI_DONE);
  cli_complain (error->message);
  exit (CLI_FAILED);
}

char *
cli_context_parse (GOptionContext *context, char **argv, GError **error)
{
  g_auto (GStrv) arguments = g_strdupv (argv);
  g_auto (GStrv) files = NULL;
  gboolean help = FALSE;
  const GOptionEntry entries[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &help, N_ ("Show this help") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &arguments, error))
    return NULL;
  if (help)
    show_help (context);

  if (files == NULL)
    cli_usage_error (error, "%s", _ ("no file is named"));
  else if (files[1] != NULL)
    cli_usage_error (error, _ ("it takes one file, and “%s” is a second"), files[1]);
  else
    return g_strdup (files[0]);
  return NULL;
}

bool
cli_usage_error (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return false;
}

bool
cli_protect_input (const char *output, const char *input, GError **error)
{
  if (output == NULL || input == NULL || g_str_equal (output, "-") || !gain_file_is_same (output, input))
    return true;
  return cli_usage_error (error, _ ("writing to “%s” would destroy an input; name another file"), output);
}

/* A pipe or a device may wait for ever, so Ctrl+C must get through. */
static bool
may_block (const char *path)
{
  return gain_file_is_stdout (path)
         || (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR));
}

bool
cli_write (const char *path, GBytes *contents, GError **error)
{
  g_autoptr (GBytes) owned = contents;

  if (path == NULL || may_block (path))
    return gain_file_save (path != NULL ? path : "-", owned, error);

  cli_hold_interrupts ();
  bool is_saved = gain_file_save (path, owned, error);
  cli_release_interrupts ();
  return is_saved;
}

bool
cli_write_xml (const char *path, GBytes *xml, GError **error)
{
  if (g_bytes_get_size (xml) > (gsize) GAIN_MAX_FILE_MIB << 20)
    {
      g_autofree char *warning = g_strdup_printf (
          _ ("Warning: the result is larger than the limit of %d MiB, so Gainstage cannot read it back."),
          GAIN_MAX_FILE_MIB);

      cli_complain (warning);
    }
  return cli_write (path, xml, error);
}

bool
cli_write_report (const char *output, GBytes *report, GError **error)
{
  if (output == NULL || !gain_file_is_stdout (output))
    return cli_write (NULL, report, error);
  return cli_write ("/dev/stderr", report, error);
}

void
cli_write_aside (GBytes *contents)
{
  g_autoptr (GBytes) owned = contents;

  fwrite (g_bytes_get_data (owned, NULL), 1, g_bytes_get_size (owned), stderr);
}

void
cli_complain (const char *message)
{
  g_auto (GStrv) lines = g_strsplit (message, "\n", -1);
  GString *text = g_string_new (NULL);

  for (char **line = lines; *line != NULL; line++)
    gain_text_line (text, 0, "%s", *line);
  cli_write_aside (g_string_free_to_bytes (text));
}

void
cli_show_warnings (const char *const *warnings)
{
  guint count = g_strv_length ((char **) warnings);
  guint n_shown = MIN (count, MAX_WARNINGS);

  for (guint i = 0; i < n_shown; i++)
    cli_complain (warnings[i]);
  if (n_shown < count)
    {
      g_autofree char *rest = g_strdup_printf (
          ngettext ("There is %u more warning.", "There are %u more warnings.", count - n_shown),
          count - n_shown);

      cli_complain (rest);
    }
}
