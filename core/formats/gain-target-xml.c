#include "formats/gain-target-xml-private.h"

#include "formats/gain-file-private.h"
#include "model/gain-error-private.h"
#include "model/gain-target-option-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  GainTarget *draft;
  const GainTargetOption *options;
  guint n_options;
  guint *lines; /* by option: where its element is, or 0 */
  GainTarget **result;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  gain_target_unref (reading->draft);
  g_free (reading->lines);
  g_free (reading);
}

static const char *
attribute_of (const GainTargetOption *option)
{
  return strchr (option->name, '.') + 1;
}

static char *
dup_element_of (const GainTargetOption *option)
{
  return g_strndup (option->name, strcspn (option->name, "."));
}

static bool
belongs_to (const GainTargetOption *option, const char *element)
{
  return g_str_has_prefix (option->name, element) && option->name[strlen (element)] == '.';
}

static void
read_option (GainXmlReader *reader, GainTarget *draft, const GainTargetOption *option)
{
  const char *attribute = attribute_of (option);
  const char *text = option->fallback != NULL ? gain_xml_optional_string (reader, attribute)
                                              : gain_xml_string (reader, attribute);
  g_autoptr (GError) error = NULL;

  if (text == NULL)
    return;
  /* A file lists the only cells that exist, so there an empty list means none, and no list means all. */
  if (option->type == GAIN_OPTION_KINDS && text[strspn (text, " ")] == '\0')
    text = "const";
  if (!gain_target_option_parse (option, draft, text, &error))
    gain_xml_fail (reader, GAIN_ERROR_INVALID, "%s", error->message);
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *reading = data;
  bool known = g_str_equal (element, "description");

  if (known)
    gain_xml_collect_text (reader, &reading->draft->description);

  for (guint i = 0; i < reading->n_options; i++)
    if (belongs_to (&reading->options[i], element))
      {
        if (reading->lines[i] != 0)
          gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("there are two <%s> elements; the first is on line %u"),
                         element, reading->lines[i]);
        reading->lines[i] = gain_xml_get_line (reader);
        read_option (reader, reading->draft, &reading->options[i]);
        known = true;
      }
  return known;
}

static void
finish_reading (GainXmlReader *reader, gpointer data)
{
  Reading *reading = data;
  const GainTargetOption *culprit;
  g_autoptr (GError) cause = NULL;

  for (guint i = 0; i < reading->n_options; i++)
    if (reading->lines[i] == 0 && reading->options[i].fallback == NULL)
      {
        g_autofree char *element = dup_element_of (&reading->options[i]);

        gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("<target> needs the element <%s>"), element);
        return;
      }

  if (!gain_target_settle (reading->draft, &culprit, &cause))
    {
      GError *error = NULL;

      gain_error_set_at (&error, GAIN_ERROR_INVALID, gain_xml_get_file (reader),
                         reading->lines[culprit - reading->options], "%s", cause->message);
      gain_xml_take_error (reader, error);
      return;
    }

  g_strfreev (reading->draft->warnings);
  reading->draft->warnings = gain_xml_take_warnings (reader);
  g_clear_pointer (reading->result, gain_target_unref);
  *reading->result = gain_target_ref (reading->draft);
}

void
gain_target_xml_read (GainXmlReader *reader, GainTarget **result)
{
  static const GainXmlHandler content = { read_child, finish_reading, reading_free };
  Reading *reading = g_new0 (Reading, 1);
  const char *name = gain_xml_optional_string (reader, "name");
  const char *mode = gain_xml_optional_string (reader, "mode");

  reading->draft = gain_target_new_draft (name != NULL ? name : "custom");
  reading->options = gain_target_options (&reading->n_options);
  reading->lines = g_new0 (guint, reading->n_options);
  reading->result = result;

  gain_xml_check_version (reader);
  if (mode != NULL && !gain_mode_from_string (mode, &reading->draft->mode))
    gain_xml_fail (reader, GAIN_ERROR_PARSE,
                   _ ("“%s” is not a mode; the modes are uniform, per-net and per-channel"), mode);
  gain_xml_descend (reader, &content, reading);
}

static void
read_root (GainXmlReader *reader, gpointer result)
{
  gain_target_xml_read (reader, result);
}

/**
 * gain_target_new_from_bytes:
 * @xml: a target's file, in any encoding that it declares
 * @file_name: what to call it in messages
 * @error: set to `file:line: cause` if it is not a valid target
 *
 * Returns: (transfer full): the target, or %NULL
 */
GainTarget *
gain_target_new_from_bytes (GBytes *xml, const char *file_name, GError **error)
{
  g_autoptr (GainTarget) target = NULL;

  g_return_val_if_fail (xml != NULL && file_name != NULL, NULL);

  return gain_xml_read (xml, file_name, "target", read_root, (gpointer) &target, error)
             ? g_steal_pointer (&target)
             : NULL;
}

/**
 * gain_target_new_from_file:
 * @path: (type filename): a target's file
 * @error: set in the domain %G_FILE_ERROR if it cannot be read, and else as by gain_target_new_from_bytes()
 *
 * Returns: (transfer full): the target, or %NULL
 */
GainTarget *
gain_target_new_from_file (const char *path, GError **error)
{
  g_autoptr (GBytes) xml = NULL;
  g_autofree char *file_name = NULL;

  g_return_val_if_fail (path != NULL, NULL);

  xml = gain_file_load (path, error);
  file_name = g_filename_display_name (path);
  return xml != NULL ? gain_target_new_from_bytes (xml, file_name, error) : NULL;
}

static void
write_option (GainXmlWriter *writer, const GainTarget *target, const GainTargetOption *option)
{
  g_autofree char *text = gain_target_option_format (option, target);

  if (option->type != GAIN_OPTION_KINDS || text[0] != '\0')
    gain_xml_put_string (writer, attribute_of (option), text);
}

void
gain_target_xml_write (GainXmlWriter *writer, const GainTarget *target)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  gain_xml_open (writer, "target");
  gain_xml_put_int (writer, "version", 1);
  gain_xml_put_string (writer, "name", target->name);
  gain_xml_put_string (writer, "mode", gain_mode_to_string (target->mode));
  gain_xml_put_text_element (writer, "description", target->description);

  for (guint i = 0; i < n_options;)
    {
      g_autofree char *element = dup_element_of (&options[i]);

      gain_xml_open (writer, element);
      for (; i < n_options && belongs_to (&options[i], element); i++)
        write_option (writer, target, &options[i]);
      gain_xml_close (writer);
    }
  gain_xml_close (writer);
}

/**
 * gain_target_to_xml:
 * @self: a target
 *
 * Returns: (transfer full): a file, in UTF-8, that reads back to an equal target
 */
GBytes *
gain_target_to_xml (const GainTarget *self)
{
  GainXmlWriter *writer;

  g_return_val_if_fail (self != NULL, NULL);

  writer = gain_xml_writer_new ();
  gain_target_xml_write (writer, self);
  return gain_xml_writer_finish (writer);
}
