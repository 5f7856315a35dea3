#include "formats/gain-json-private.h"

#include "model/gain-number-private.h"

#include <string.h>

#define INDENT 2

struct GainJson
{
  GString *text;
  guint depth;
  bool has_members; /* of the innermost open object or array */
};

GainJson *
gain_json_new (void)
{
  GainJson *json = g_new0 (GainJson, 1);

  json->text = g_string_new (NULL);
  return json;
}

GBytes *
gain_json_free_to_bytes (GainJson *json)
{
  GString *text = json->text;

  g_free (json);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

static void
break_line (GainJson *json)
{
  gsize start = json->text->len;
  gsize n_spaces = (gsize) INDENT * json->depth;

  g_string_set_size (json->text, start + 1 + n_spaces);
  json->text->str[start] = '\n';
  memset (json->text->str + start + 1, ' ', n_spaces);
}

static void
append_quoted (GString *text, const char *value)
{
  g_autofree char *repaired = g_utf8_validate (value, -1, NULL) ? NULL : g_utf8_make_valid (value, -1);

  g_string_append_c (text, '"');
  for (const char *at = repaired != NULL ? repaired : value; *at != '\0'; at++)
    {
      if (*at == '"' || *at == '\\')
        g_string_append_c (text, '\\');
      if (g_ascii_iscntrl (*at))
        g_string_append_printf (text, "\\u%04x", (guint) *at);
      else
        g_string_append_c (text, *at);
    }
  g_string_append_c (text, '"');
}

/* Gives the text, ready for the member's value. */
static GString *
member (GainJson *json, const char *name)
{
  if (json->has_members)
    g_string_append_c (json->text, ',');
  if (json->depth > 0)
    break_line (json);
  if (name != NULL)
    {
      append_quoted (json->text, name);
      g_string_append (json->text, ": ");
    }
  json->has_members = true;
  return json->text;
}

static void
begin (GainJson *json, const char *name, char bracket)
{
  g_string_append_c (member (json, name), bracket);
  json->depth++;
  json->has_members = false;
}

static void
end (GainJson *json, char bracket)
{
  json->depth--;
  if (json->has_members)
    break_line (json);
  g_string_append_c (json->text, bracket);
  json->has_members = true;
}

void
gain_json_begin_object (GainJson *json, const char *name)
{
  begin (json, name, '{');
}

void
gain_json_end_object (GainJson *json)
{
  end (json, '}');
}

void
gain_json_begin_array (GainJson *json, const char *name)
{
  begin (json, name, '[');
}

void
gain_json_end_array (GainJson *json)
{
  end (json, ']');
}

void
gain_json_null (GainJson *json, const char *name)
{
  g_string_append (member (json, name), "null");
}

void
gain_json_string (GainJson *json, const char *name, const char *value)
{
  if (value != NULL)
    append_quoted (member (json, name), value);
  else
    gain_json_null (json, name);
}

void
gain_json_integer (GainJson *json, const char *name, gint64 value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, value);
  g_string_append (member (json, name), digits);
}

void
gain_json_boolean (GainJson *json, const char *name, bool value)
{
  g_string_append (member (json, name), value ? "true" : "false");
}

void
gain_json_number (GainJson *json, const char *name, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append (member (json, name), gain_number_format (digits, value));
  else
    gain_json_null (json, name);
}

void
gain_json_net (GainJson *json, const char *name, const GainNetlist *netlist, guint net)
{
  gain_json_string (json, name, net != GAIN_NO_NET ? netlist->nets[net].id : NULL);
}

void
gain_json_inputs (GainJson *json, const char *name, const GainNetlist *netlist, const double *inputs)
{
  if (inputs == NULL)
    {
      gain_json_null (json, name);
      return;
    }
  gain_json_begin_object (json, name);
  for (guint i = 0; i < netlist->n_inputs; i++)
    gain_json_number (json, netlist->nets[netlist->inputs[i]].id, inputs[i]);
  gain_json_end_object (json);
}
