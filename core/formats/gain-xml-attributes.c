#include "formats/gain-xml-state-private.h"
#include "model/gain-names-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum
{
  FIELD_NAME,
  FIELD_PREFIX,
  FIELD_URI,
  FIELD_VALUE,
  FIELD_VALUE_END,
  N_FIELDS,
};

void
gain_xml_load_attributes (GainXmlReader *self, const char *element, int n_attributes, const xmlChar **fields)
{
  GainXmlAttributes *attributes = &self->attributes;

  attributes->element = element;
  attributes->missing = NULL;
  g_array_set_size (attributes->given, 0);
  g_ptr_array_set_size (attributes->absent, 0);
  g_string_truncate (attributes->values, 0);

  for (int i = 0; i < n_attributes; i++, fields += N_FIELDS)
    {
      GainXmlAttribute attribute = { (const char *) fields[FIELD_NAME], attributes->values->len };

      /* Such as xsi:schemaLocation and xml:lang, which are not ours to judge. */
      if (fields[FIELD_PREFIX] != NULL)
        continue;
      g_array_append_val (attributes->given, attribute);
      g_string_append_len (attributes->values, (const char *) fields[FIELD_VALUE],
                           fields[FIELD_VALUE_END] - fields[FIELD_VALUE]);
      g_string_append_c (attributes->values, '\0');
    }
}

void
gain_xml_refuse_unused_attributes (GainXmlReader *self)
{
  const GainXmlAttributes *attributes = &self->attributes;

  for (guint i = 0; i < attributes->given->len; i++)
    {
      const GainXmlAttribute *attribute = &g_array_index (attributes->given, GainXmlAttribute, i);
      const char *meant;

      if (attribute->used)
        continue;
      meant = gain_names_suggest ((const char *const *) attributes->absent->pdata, attributes->absent->len,
                                  attribute->name);
      /* The misspelling is the cause, and the missing attribute only its effect. */
      if (meant != NULL && g_strcmp0 (meant, attributes->missing) == 0)
        g_clear_error (&self->error);

      if (meant != NULL)
        gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("<%s> has no attribute “%s”; did you mean “%s”?"),
                       attributes->element, attribute->name, meant);
      else
        gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("<%s> has no attribute “%s”"), attributes->element,
                       attribute->name);
    }
}

const char *
gain_xml_optional_string (GainXmlReader *self, const char *name)
{
  GainXmlAttributes *attributes = &self->attributes;

  for (guint i = 0; i < attributes->given->len; i++)
    {
      GainXmlAttribute *attribute = &g_array_index (attributes->given, GainXmlAttribute, i);

      if (attribute->name[0] == name[0] && strcmp (attribute->name, name) == 0)
        {
          attribute->used = true;
          return attributes->values->str + attribute->value_offset;
        }
    }
  g_ptr_array_add (attributes->absent, (char *) name);
  return NULL;
}

/* After a getter has given nothing: if the attribute was there and bad, that fault stands. */
static void
report_missing (GainXmlReader *self, const char *name)
{
  if (gain_xml_failed (self))
    return;
  self->attributes.missing = name;
  gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("<%s> needs the attribute “%s”"), self->attributes.element, name);
}

static bool
report_bad_number (GainXmlReader *self, const char *name, const char *text)
{
  g_autofree char *cause = gain_number_explain (text);

  /* Translators: an attribute, its element, and what is wrong with its value. */
  gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("%s of <%s>: %s"), name, self->attributes.element, cause);
  return false;
}

bool
gain_xml_optional_number (GainXmlReader *self, const char *name, double *value)
{
  const char *text = gain_xml_optional_string (self, name);

  return text != NULL && (gain_number_parse (text, value) || report_bad_number (self, name, text));
}

bool
gain_xml_optional_bound (GainXmlReader *self, const char *name, double *value)
{
  const char *text = gain_xml_optional_string (self, name);

  return text != NULL && (gain_number_parse_bound (text, value) || report_bad_number (self, name, text));
}

bool
gain_xml_optional_int (GainXmlReader *self, const char *name, int *value)
{
  const char *text = gain_xml_optional_string (self, name);

  return text != NULL && (gain_number_parse_int (text, value) || report_bad_number (self, name, text));
}

bool
gain_xml_optional_boolean (GainXmlReader *self, const char *name, bool *value)
{
  g_autofree char *word = g_strdup (gain_xml_optional_string (self, name));

  if (word == NULL)
    return false;
  g_strstrip (word);

  bool is_true = g_ascii_strcasecmp (word, "true") == 0 || g_str_equal (word, "1");

  if (!is_true && g_ascii_strcasecmp (word, "false") != 0 && !g_str_equal (word, "0"))
    {
      gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("%s of <%s>: “%s” is neither “true” nor “false”"), name,
                     self->attributes.element, word);
      return false;
    }
  *value = is_true;
  return true;
}

const char *
gain_xml_string (GainXmlReader *self, const char *name)
{
  const char *text = gain_xml_optional_string (self, name);

  if (text == NULL)
    report_missing (self, name);
  return text != NULL ? text : "";
}

double
gain_xml_number (GainXmlReader *self, const char *name)
{
  double value = 0;

  if (!gain_xml_optional_number (self, name, &value))
    report_missing (self, name);
  return value;
}

double
gain_xml_bound (GainXmlReader *self, const char *name)
{
  double value = 0;

  if (!gain_xml_optional_bound (self, name, &value))
    report_missing (self, name);
  return value;
}

int
gain_xml_int (GainXmlReader *self, const char *name)
{
  int value = 0;

  if (!gain_xml_optional_int (self, name, &value))
    report_missing (self, name);
  return value;
}

void
gain_xml_check_version (GainXmlReader *self)
{
  const char *text = gain_xml_optional_string (self, "version");
  int version;

  if (text != NULL && !(gain_number_parse_int (text, &version) && version == 1))
    gain_xml_fail (self, GAIN_ERROR_UNSUPPORTED,
                   _ ("this <%s> has the version “%s”, and only version 1 can be read"),
                   self->attributes.element, text);
}
