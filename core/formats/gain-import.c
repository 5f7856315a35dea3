#include "formats/gain-import-private.h"

#include "formats/gain-csv-private.h"
#include "formats/gain-equations.h"
#include "formats/gain-file-private.h"
#include "formats/gain-fpcore.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-onnx.h"
#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>

/* The tag of a model's first field, its IR version. */
#define ONNX_FIRST_BYTE 0x08

static gboolean
text_matches (GBytes *contents, const char *pattern)
{
  g_autofree char *text = gain_csv_decode (contents);

  return text != NULL && g_regex_match_simple (pattern, text, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0);
}

static gboolean
is_equations (GBytes *contents)
{
  return text_matches (contents, "^\\h*(input|output)\\h");
}

static gboolean
is_fpcore (GBytes *contents)
{
  return text_matches (contents, "^\\h*[(\\[]\\s*FPCore\\b");
}

static gboolean
is_onnx (GBytes *contents)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (contents, &size);

  return size > 0 && data[0] == ONNX_FIRST_BYTE;
}

static GainNetlist *
read_equations (const GainImport *import, GError **error)
{
  return gain_netlist_new_from_equations (import->contents, import->file_name, error);
}

static GainNetlist *
read_fpcore (const GainImport *import, GError **error)
{
  return gain_netlist_new_from_fpcore (import->contents, import->file_name, import->name, error);
}

static GainNetlist *
read_onnx (const GainImport *import, GError **error)
{
  return gain_netlist_new_from_onnx (import->contents, import->file_name, import->ranges,
                                     import->ranges_file_name, error);
}

/* clang-format off */
static const GainImportFormat formats[] = {
  { N_("Equations"), ".eq", is_equations, read_equations, NULL, NULL },
  { N_("FPCore"), ".fpcore", is_fpcore, read_fpcore, gain_fpcore_list_names, NULL },
  { N_("ONNX"), ".onnx", is_onnx, read_onnx, NULL, gain_onnx_list_inputs },
};
/* clang-format on */

const GainImportFormat *
gain_import_find_format (GBytes *contents, const char *file_name)
{
  g_autofree char *lower = g_ascii_strdown (file_name, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_has_suffix (lower, formats[i].suffix))
      return &formats[i];

  /* A netlist's description may hold anything. */
  if (g_str_has_suffix (lower, ".xml") || text_matches (contents, "\\A\\s*<"))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i].recognizes (contents))
      return &formats[i];
  return NULL;
}

GainNetlist *
gain_import_load_netlist (const char *path, GError **error)
{
  g_autoptr (GBytes) contents = gain_file_load (path, error);

  if (contents == NULL)
    return NULL;

  const GainImportFormat *format = gain_import_find_format (contents, path);

  if (format == NULL)
    return gain_netlist_new_from_bytes (contents, path, error);
  if (format->list_inputs == NULL)
    return format->read (&(GainImport){ .contents = contents, .file_name = path }, error);

  gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, path, 0,
                     _ ("%s gives its inputs no ranges; import the file with a table of them first"),
                     _ (format->title));
  return NULL;
}
