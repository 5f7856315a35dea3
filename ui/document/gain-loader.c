#include "document/gain-loader.h"

#include "formats/gain-file-private.h"
#include "formats/gain-target-xml.h"

GBytes *
gain_load_bytes (GFile *file, GCancellable *cancellable, GError **error)
{
  if (g_file_is_native (file))
    return gain_file_load (g_file_peek_path (file), error);
  return g_file_load_bytes (file, cancellable, NULL, error);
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

  xml = g_file_load_bytes (file, NULL, NULL, error);
  return xml != NULL ? gain_target_new_from_bytes (xml, name, error) : NULL;
}
