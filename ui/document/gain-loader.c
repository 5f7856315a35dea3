#include "document/gain-loader.h"

#include "formats/gain-file-private.h"
#include "formats/gain-target-xml.h"
#include "model/gain-limits-private.h"

#include <errno.h>

GBytes *
gain_load_stream (GInputStream *stream, const char *name, GCancellable *cancellable, GError **error)
{
  g_autoptr (GByteArray) contents = g_byte_array_new ();
  guint8 block[16384];
  gssize n_read;

  while ((n_read = g_input_stream_read (stream, block, sizeof block, cancellable, error)) > 0)
    {
      if (contents->len + n_read > (gssize) GAIN_MAX_FILE_MIB << 20)
        {
          gain_file_set_load_error (error, name, EFBIG);
          return NULL;
        }
      g_byte_array_append (contents, block, (guint) n_read);
    }
  return n_read == 0 ? g_byte_array_free_to_bytes (g_steal_pointer (&contents)) : NULL;
}

GBytes *
gain_load_bytes (GFile *file, GCancellable *cancellable, GError **error)
{
  if (g_file_is_native (file))
    return gain_file_load (g_file_peek_path (file), error);

  g_autofree char *name = gain_file_dup_short_name (file);
  g_autoptr (GFileInputStream) stream = g_file_read (file, cancellable, error);

  return stream != NULL ? gain_load_stream (G_INPUT_STREAM (stream), name, cancellable, error) : NULL;
}

char *
gain_file_dup_short_name (GFile *file)
{
  g_autofree char *basename = g_file_get_basename (file);

  return basename != NULL ? g_filename_display_name (basename) : g_file_get_parse_name (file);
}

GainTarget *
gain_load_target (GFile *file, GError **error)
{
  g_autofree char *name = gain_file_dup_short_name (file);
  g_autoptr (GBytes) xml = NULL;

  if (g_file_is_native (file))
    return gain_target_new_from_file (g_file_peek_path (file), error);

  xml = gain_load_bytes (file, NULL, error);
  return xml != NULL ? gain_target_new_from_bytes (xml, name, error) : NULL;
}
