#include "document/gain-design-file.h"

#include "document/gain-loader.h"
#include "formats/gain-design-xml-private.h"
#include "formats/gain-file-private.h"

void
gain_reading_free (GainReading *self)
{
  g_free (self->checksum);
  g_clear_pointer (&self->design, gain_design_free);
  g_clear_error (&self->error);
  g_free (self);
}

static void
read_in_thread (GTask *task, gpointer file, gpointer known_checksum, GCancellable *cancellable)
{
  GainReading *reading = g_new0 (GainReading, 1);
  gboolean native = g_file_is_native (file);
  g_autofree char *name = native ? g_file_get_parse_name (file) : gain_file_dup_short_name (file);
  g_autoptr (GBytes) xml = gain_load_bytes (file, cancellable, &reading->error);

  if (xml != NULL)
    reading->checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, xml);
  if (xml != NULL && g_strcmp0 (reading->checksum, known_checksum) != 0)
    reading->design = gain_design_new_from_bytes (xml, name, &reading->error);
  g_task_return_pointer (task, reading, (GDestroyNotify) gain_reading_free);
}

void
gain_design_file_read_async (GFile *file,
                             const char *known_checksum,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer data)
{
  g_autoptr (GTask) task = g_task_new (file, cancellable, callback, data);

  g_task_set_source_tag (task, gain_design_file_read_async);
  g_task_set_task_data (task, g_strdup (known_checksum), g_free);
  g_task_run_in_thread (task, read_in_thread);
}

GainReading *
gain_design_file_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

/* Elsewhere than on a local disk, GIO too writes beside the file and then renames. */
static gboolean
replace (GFile *file, GBytes *contents, GError **error)
{
  if (g_file_is_native (file))
    return gain_file_save (g_file_peek_path (file), contents, error);
  return g_file_replace_contents (file, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), NULL,
                                  FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

static void
write_in_thread (GTask *task, gpointer file, gpointer copy, GCancellable *cancellable)
{
  g_autoptr (GBytes) xml = gain_design_to_xml (copy);
  GError *error = NULL;

  if (replace (file, xml, &error))
    g_task_return_pointer (task, g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, xml), g_free);
  else
    g_task_return_error (task, error);
}

void
gain_design_file_write_async (GFile *file, GainDesign *copy, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (file, NULL, callback, data);

  g_task_set_source_tag (task, gain_design_file_write_async);
  g_task_set_task_data (task, copy, NULL);
  g_task_run_in_thread (task, write_in_thread);
}

char *
gain_design_file_write_finish (GAsyncResult *result, GError **error)
{
  /* Not with the task, which either thread may be the last to hold. */
  gain_design_free (g_task_get_task_data (G_TASK (result)));
  return g_task_propagate_pointer (G_TASK (result), error);
}
