/* The targets of data/targets, which are compiled into the library. */
#include "formats/gain-target-xml.h"
#include "formats/gain-targets-resource.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "/org/gainstage/Gainstage/targets/"

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/**
 * gain_target_list_names:
 *
 * Returns: (transfer full) (array zero-terminated=1): the names of the built-in targets, sorted
 */
char **
gain_target_list_names (void)
{
  char **names = g_resource_enumerate_children (gain_targets_get_resource (), FOLDER,
                                                G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  qsort ((void *) names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

/**
 * gain_target_new_from_name:
 * @name: one of gain_target_list_names(), such as %GAIN_DEFAULT_TARGET
 * @error: set to %GAIN_ERROR_NOT_FOUND if it is none of them
 *
 * Returns: (transfer full): the built-in target, or %NULL
 */
GainTarget *
gain_target_new_from_name (const char *name, GError **error)
{
  g_auto (GStrv) names = gain_target_list_names ();
  g_autofree char *path = NULL;
  g_autoptr (GBytes) xml = NULL;

  g_return_val_if_fail (name != NULL, NULL);

  if (!g_strv_contains ((const char *const *) names, name))
    {
      g_autofree char *list = g_strjoinv (", ", names);

      g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND,
                   _("no target is named “%s”; the built-in targets are %s"), name, list);
      return NULL;
    }

  path = g_strconcat (FOLDER, name, NULL);
  xml = g_resource_lookup_data (gain_targets_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  return xml != NULL ? gain_target_new_from_bytes (xml, name, error) : NULL;
}
