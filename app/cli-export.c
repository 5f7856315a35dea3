#include "cli.h"

#include "formats/gain-export-private.h"

#include <glib/gi18n.h>

static char *
describe_formats (void)
{
  GString *text = g_string_new (_ ("Formats:"));
  guint n_formats;
  const GainExportFormat *formats = gain_export_formats (&n_formats);

  for (guint i = 0; i < n_formats; i++)
    g_string_append_printf (text, "\n  %-9s %s", formats[i].name, _ (formats[i].summary));
  g_string_append_c (text, '\n');
  return g_string_free (text, FALSE);
}

static const GainExportFormat *
choose_format (const char *name, GError **error)
{
  g_autoptr (GError) unknown = NULL;

  if (name == NULL)
    {
      g_auto (GStrv) names = gain_export_list_formats ();
      g_autofree char *list = g_strjoinv (", ", names);

      cli_usage_error (error, _ ("--format is needed; the formats are: %s"), list);
      return NULL;
    }

  const GainExportFormat *format = gain_export_find_format (name, &unknown);

  if (format == NULL)
    cli_usage_error (error, "%s", unknown->message);
  return format;
}

CliStatus
cli_export (char **argv, GError **error)
{
  g_autofree char *format_name = NULL;
  g_autofree char *lens = NULL;
  g_autofree char *output = NULL;
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, &format_name, N_ ("What to write"), N_ ("FORMAT") },
    { "lens", 0, 0, G_OPTION_ARG_FILENAME, &lens, N_ ("What a picture shows"), N_ ("LENS") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force, N_ ("Write it even if the schedule is not legal"), NULL },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Where to write it; the standard output by default"), N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *description = describe_formats ();
  g_autoptr (GOptionContext) context =
      cli_context_new (_ ("SCHEDULE"), _ ("Writes a schedule in another format."), description);

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);
  const GainExportFormat *format = path != NULL ? choose_format (format_name, error) : NULL;

  if (format == NULL || !cli_protect_input (output, path, error))
    return CLI_FAILED;

  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_file (path, error);

  if (schedule == NULL)
    return CLI_FAILED;
  if (!gain_schedule_is_legal (schedule))
    {
      if (format->needs_legal && !force)
        {
          cli_complain (
              _ ("The schedule is not legal, so nothing was written. Add --force to write it anyway."));
          return CLI_REJECTED;
        }
      cli_complain (_ ("Warning: the schedule is not legal."));
    }

  GBytes *contents = gain_schedule_export (schedule, format->name, lens,
                                           force ? GAIN_EXPORT_FORCE : GAIN_EXPORT_DEFAULT, error);

  if (contents == NULL)
    g_prefix_error (error, "%s: ", path);
  return contents != NULL && cli_write (output, contents, error) ? CLI_DONE : CLI_FAILED;
}
