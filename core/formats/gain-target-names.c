/* Targets by name: those of data/targets, which are compiled into the library, and then the user's own. */
#include "formats/gain-file-private.h"
#include "formats/gain-target-xml-private.h"
#include "formats/gain-targets-resource.h"
#include "model/gain-target-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "/org/gainstage/Gainstage/targets/"
#define SUFFIX ".xml"
#define MAX_FILE_NAME_BYTES 200 /* leaves room for the suffix of a file that is being saved */
#define PRIVATE_FOLDER_MODE 0700

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char **
list_built_in (void)
{
  char **names = g_resource_enumerate_children (gain_targets_get_resource (), FOLDER,
                                                G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  qsort ((void *) names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

bool
gain_target_is_built_in (const char *name)
{
  g_auto (GStrv) names = list_built_in ();

  return g_strv_contains ((const char *const *) names, name);
}

static char *
dup_user_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "gainstage", "targets", NULL);
}

/* Escaped as in a URI, so that no name leads out of the folder or hides its file. */
static char *
dup_file_name (const char *name)
{
  bool hidden = name[0] == '.';
  g_autofree char *escaped = g_uri_escape_string (name + hidden, " +,()", TRUE);

  return g_strconcat (hidden ? "%2E" : "", escaped, SUFFIX, NULL);
}

char *
gain_target_dup_user_path (const char *name)
{
  g_autofree char *folder = dup_user_folder ();
  g_autofree char *file_name = dup_file_name (name);

  return g_build_filename (folder, file_name, NULL);
}

/* The name whose file this is, or NULL. */
static char *
dup_name_of_file (const char *file_name)
{
  g_autofree char *name = NULL;
  g_autofree char *expected = NULL;

  if (!g_str_has_suffix (file_name, SUFFIX))
    return NULL;
  name = g_uri_unescape_segment (file_name, file_name + strlen (file_name) - strlen (SUFFIX), NULL);
  if (name == NULL || name[0] == '\0' || !g_utf8_validate (name, -1, NULL))
    return NULL;
  expected = dup_file_name (name);
  return g_str_equal (expected, file_name) ? g_steal_pointer (&name) : NULL;
}

/**
 * gain_target_list_names:
 *
 * Returns: (transfer full) (array zero-terminated=1): the names of the built-in targets, sorted, and then
 *   those of the user's own, sorted
 */
char **
gain_target_list_names (void)
{
  g_auto (GStrv) built_in = list_built_in ();
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *folder = dup_user_folder ();
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint n_built_in = g_strv_length (built_in);
  const char *file_name;
  char **names;

  g_strv_builder_addv (builder, (const char **) built_in);
  while (files != NULL && (file_name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *name = dup_name_of_file (file_name);

      if (name != NULL && !g_strv_contains ((const char *const *) built_in, name))
        g_strv_builder_add (builder, name);
    }

  names = g_strv_builder_end (builder);
  qsort ((void *) (names + n_built_in), g_strv_length (names) - n_built_in, sizeof *names, compare_names);
  return names;
}

static GainTarget *
load_built_in (const char *name, GError **error)
{
  g_autofree char *path = g_strconcat (FOLDER, name, NULL);
  g_autoptr (GBytes) xml =
      g_resource_lookup_data (gain_targets_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

  return xml != NULL ? gain_target_new_from_bytes (xml, name, error) : NULL;
}

/* A file that was copied or renamed by hand goes by its new name. */
static GainTarget *
load_own (const char *name, GError **error)
{
  g_autofree char *path = gain_target_dup_user_path (name);
  GainTarget *target = gain_target_new_from_file (path, error);

  if (target != NULL)
    {
      g_free (target->name);
      target->name = g_strdup (name);
    }
  return target;
}

/**
 * gain_target_new_from_name:
 * @name: one of gain_target_list_names(), such as %GAIN_DEFAULT_TARGET
 * @error: set to %GAIN_ERROR_NOT_FOUND if it is none of them, and else as by gain_target_new_from_file()
 *
 * Returns: (transfer full): the built-in target of that name, or else the user's own, or %NULL
 */
GainTarget *
gain_target_new_from_name (const char *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  g_autofree char *list = NULL;

  g_return_val_if_fail (name != NULL, NULL);

  if (gain_target_is_built_in (name))
    return load_built_in (name, error);
  names = gain_target_list_names ();
  if (g_strv_contains ((const char *const *) names, name))
    return load_own (name, error);

  list = g_strjoinv (", ", names);
  g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND, _ ("no target is named “%s”; the targets are %s"),
               name, list);
  return NULL;
}

static bool
is_printable (const char *text)
{
  if (!g_utf8_validate (text, -1, NULL))
    return false;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (g_unichar_iscntrl (g_utf8_get_char (text)))
      return false;
  return true;
}

static bool
check_name (const char *name, GError **error)
{
  g_autofree char *file_name = dup_file_name (name);

  if (name[strspn (name, " ")] == '\0')
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID, _ ("A name may not be empty"));
  else if (!is_printable (name))
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID, _ ("A name may not hold control characters"));
  else if (strlen (file_name) > MAX_FILE_NAME_BYTES)
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID, _ ("The name is too long"));
  else if (gain_target_is_built_in (name))
    g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID, _ ("“%s” is the name of a built-in target"), name);
  else
    return true;
  return false;
}

static bool
make_user_folder (GError **error)
{
  g_autofree char *folder = dup_user_folder ();
  g_autofree char *shown = g_filename_display_name (folder);
  int fault = g_mkdir_with_parents (folder, PRIVATE_FOLDER_MODE) == 0 ? 0 : errno;

  if (fault != 0)
    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (fault), "%s: %s", shown, g_strerror (fault));
  return fault == 0;
}

/**
 * gain_target_save_as:
 * @self: a target
 * @name: what to call it; any text but the name of a built-in target
 * @saved: (out) (optional) (transfer full): the target under its new name
 * @error: set to %GAIN_ERROR_INVALID if the name will not do, or in the domain %G_FILE_ERROR
 *
 * Stores @self among the user's own targets, in `$XDG_DATA_HOME/gainstage/targets`, where
 * gain_target_new_from_name() finds it. One of that name is replaced, at once or not at all.
 *
 * Returns: whether it was stored
 */
gboolean
gain_target_save_as (const GainTarget *self, const char *name, GainTarget **saved, GError **error)
{
  g_autofree char *path = NULL;
  g_autoptr (GBytes) xml = NULL;
  g_autoptr (GainTarget) copy = NULL;
  GainTarget renamed;

  g_return_val_if_fail (self != NULL && name != NULL, FALSE);

  if (!check_name (name, error) || !make_user_folder (error))
    return FALSE;

  renamed = *self;
  renamed.name = (char *) name;
  xml = gain_target_to_xml (&renamed);
  path = gain_target_dup_user_path (name);
  copy = gain_target_new_from_bytes (xml, name, error);
  if (copy == NULL || !gain_file_save (path, xml, error))
    return FALSE;
  if (saved != NULL)
    *saved = g_steal_pointer (&copy);
  return TRUE;
}
