#include "document/gain-importer.h"

#include "document/gain-loader.h"
#include "formats/gain-csv-private.h"

#include <glib/gi18n.h>

gboolean
gain_file_is_for_import (GFile *file)
{
  g_autofree char *name = gain_file_dup_short_name (file);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);

  return gain_import_find_format (nothing, name) != NULL;
}

GainImporter *
gain_importer_new (GFile *file)
{
  GainImporter *self = g_rc_box_new0 (GainImporter);

  self->file = g_object_ref (file);
  return self;
}

static void
clear (gpointer data)
{
  GainImporter *self = data;

  g_object_unref (self->file);
  g_bytes_unref (self->contents);
  g_strfreev (self->names);
  g_strfreev (self->inputs);
  g_free (self->name);
  g_clear_object (&self->ranges_file);
  g_bytes_unref (self->ranges);
  g_clear_pointer (&self->design, gain_design_free);
  g_free (self->equations);
  g_strfreev (self->notes);
  g_clear_error (&self->error);
}

void
gain_importer_unref (GainImporter *self)
{
  g_rc_box_release_full (self, clear);
}

void
gain_importer_set_range (GainImporter *self, GainInterval range)
{
  GString *csv = g_string_new ("input,min,max\n");
  char low[G_ASCII_DTOSTR_BUF_SIZE];
  char high[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_dtostr (low, sizeof low, range.low);
  g_ascii_dtostr (high, sizeof high, range.high);
  for (guint i = 0; self->inputs[i] != NULL; i++)
    {
      gain_csv_append_text (csv, self->inputs[i]);
      g_string_append_printf (csv, ",%s,%s\n", low, high);
    }
  self->ranges = g_string_free_to_bytes (csv);
}

/* Returns whether nothing is wrong, and nothing is left to ask. */
static gboolean
examine (GainImporter *self, const char *file_name, GCancellable *cancellable)
{
  self->contents = gain_load_bytes (self->file, cancellable, &self->error);
  if (self->contents == NULL)
    return FALSE;
  self->format = gain_import_find_format (self->contents, file_name);
  if (self->format == NULL)
    {
      g_set_error (&self->error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("“%s” does not hold equations, FPCore or an ONNX model."), file_name);
      return FALSE;
    }
  if (self->format->list_inputs != NULL)
    {
      self->inputs = self->format->list_inputs (self->contents, file_name, &self->error);
      return self->inputs != NULL && self->inputs[0] == NULL;
    }
  if (self->format->list_names != NULL)
    {
      self->names = self->format->list_names (self->contents, file_name, &self->error);
      return self->names != NULL && g_strv_length (self->names) <= 1;
    }
  return TRUE;
}

static void
convert (GainImporter *self, const char *file_name)
{
  g_autofree char *ranges_name =
      self->ranges_file != NULL ? gain_file_dup_short_name (self->ranges_file) : g_strdup (_ ("the range"));
  GainImport import = { self->contents, file_name, self->name, self->ranges, ranges_name };
  g_autoptr (GainNetlist) netlist = self->format->read (&import, &self->error);

  if (netlist == NULL)
    return;
  self->design = gain_design_new_from_netlist (netlist);
  self->notes = g_strdupv (netlist->warnings);
  if (g_str_equal (self->format->suffix, ".eq"))
    self->equations = gain_csv_decode (self->contents);
}

static void
run (gpointer data, GainJob *job)
{
  GainImporter *self = data;
  GCancellable *cancellable = gain_job_get_cancellable (job);
  g_autofree char *file_name = gain_file_dup_short_name (self->file);

  if (self->contents == NULL && !examine (self, file_name, cancellable))
    return;
  if (self->ranges_file != NULL)
    self->ranges = gain_load_bytes (self->ranges_file, cancellable, &self->error);
  if (self->error == NULL)
    convert (self, file_name);
}

GainJob *
gain_importer_start (GainImporter *self, GainJobReport report, gpointer owner)
{
  return gain_job_start (run, g_rc_box_acquire (self), (GDestroyNotify) gain_importer_unref, report, owner);
}
