#include "cli.h"
#include "formats/gain-file-private.h"
#include "formats/gain-import-private.h"
#include "model/gain-error-private.h"

#include <glib/gi18n.h>

static const GainImportFormat *
choose_format (const GainImport *import, GError **error)
{
  const GainImportFormat *format = gain_import_find_format (import->contents, import->file_name);

  if (format == NULL)
    gain_error_set_at (error, GAIN_ERROR_PARSE, import->file_name, 0, "%s",
                       _ ("this is not equations, FPCore or ONNX; a netlist in XML needs no import"));
  else if (import->name != NULL && format->list_names == NULL)
    cli_usage_error (error, _ ("--name does not apply to %s"), _ (format->title));
  else if (import->ranges_file_name != NULL && format->list_inputs == NULL)
    cli_usage_error (error, _ ("--ranges does not apply to %s"), _ (format->title));
  else
    return format;
  return NULL;
}

static GainNetlist *
import_file (const char *path, const char *name, const char *ranges_path, GError **error)
{
  g_autoptr (GBytes) contents = gain_file_load (path, error);
  g_autoptr (GBytes) ranges = NULL;
  GainImport import = { contents, path, name, NULL, ranges_path };
  const GainImportFormat *format = contents != NULL ? choose_format (&import, error) : NULL;

  if (format == NULL)
    return NULL;
  if (ranges_path != NULL)
    {
      import.ranges = ranges = gain_file_load (ranges_path, error);
      if (ranges == NULL)
        return NULL;
    }
  return format->read (&import, error);
}

CliStatus
cli_import (char **argv, GError **error)
{
  g_autofree char *name = NULL;
  g_autofree char *ranges_path = NULL;
  g_autofree char *output = NULL;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "name", 0, 0, G_OPTION_ARG_FILENAME, &name,
      N_("Which formula to take from an FPCore file that has several"), N_("NAME") },
    { "ranges", 0, 0, G_OPTION_ARG_FILENAME, &ranges_path,
      N_("A table of ranges or of samples, for the inputs of an ONNX model"), N_("CSV") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_("Where to save the netlist; the standard output by default"), N_("NETLIST") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = cli_context_new (
      _("FILE"), _("Makes a netlist from equations, FPCore or an ONNX model."),
      _("The format is told by the suffix, .eq, .fpcore or .onnx, or else by the contents."));
  /* clang-format on */

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);

  g_autofree char *path = cli_context_parse (context, argv, error);

  if (path == NULL || !cli_protect_input (output, path, error)
      || !cli_protect_input (output, ranges_path, error))
    return CLI_FAILED;

  g_autoptr (GainNetlist) netlist = import_file (path, name, ranges_path, error);

  if (netlist == NULL)
    return CLI_FAILED;
  cli_show_warnings (gain_netlist_get_warnings (netlist));
  return cli_write_xml (output, gain_netlist_to_xml (netlist), error) ? CLI_DONE : CLI_FAILED;
}
