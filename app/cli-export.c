#include "cli.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  GBytes *(*write) (const GainSchedule *schedule, GError **error);
} Format;

static GBytes *
write_netlist (const GainSchedule *schedule, GError **error)
{
  g_autoptr (GainNetlist) realized = gain_schedule_realize (schedule, error);

  return realized != NULL ? gain_netlist_to_xml (realized) : NULL;
}

static GBytes *
write_json (const GainSchedule *schedule, GError **error)
{
  return gain_schedule_to_json (schedule);
}

static const Format formats[] = {
  { "netlist", write_netlist },
  { "json", write_json },
};

static const Format *
find_format (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      if (g_strcmp0 (formats[i].name, name) == 0)
        return &formats[i];
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", formats[i].name);
    }
  if (name == NULL)
    cli_usage_error (error, _("--format is needed; the formats are: %s"), names->str);
  else
    cli_usage_error (error, _("“%s” is not a format; the formats are: %s"), name, names->str);
  return NULL;
}

CliStatus
cli_export (char **argv, GError **error)
{
  g_autofree char *format_name = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, &format_name, N_("What to write"), N_("FORMAT") },
      { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
        N_("Where to write it; the standard output by default"), N_("FILE") }, G_OPTION_ENTRY_NULL,
      };
  g_autoptr (GOptionContext) context = cli_context_new (_("SCHEDULE"), _("Writes a schedule in another format."),
                      _("Formats:\n"
                           "  netlist  What the fabric really computes, with realized weights and constants\n"
                           "  json     The exponents, codes, ranges, budgets and problems\n"));

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);
  const Format *format = path != NULL ? find_format (format_name, error) : NULL;

  if (format == NULL || !cli_protect_input (output, path, error))
    return CLI_FAILED;

  g_autoptr (GainSchedule) schedule = gain_schedule_new_from_file (path, error);

  if (schedule == NULL)
    return CLI_FAILED;
  if (!gain_schedule_is_legal (schedule))
    cli_complain (_("Warning: the schedule is not legal."));

  GBytes *contents = format->write (schedule, error);

  if (contents == NULL)
    g_prefix_error (error, "%s: ", path);
  return contents != NULL && cli_write (output, contents, error) ? CLI_DONE : CLI_FAILED;
}
