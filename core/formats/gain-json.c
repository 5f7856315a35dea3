#include "formats/gain-json-private.h"

static JsonBuilder *
member (JsonBuilder *json, const char *name)
{
  return name != NULL ? json_builder_set_member_name (json, name) : json;
}

void
gain_json_begin_object (JsonBuilder *json, const char *name)
{
  json_builder_begin_object (member (json, name));
}

void
gain_json_begin_array (JsonBuilder *json, const char *name)
{
  json_builder_begin_array (member (json, name));
}

void
gain_json_string (JsonBuilder *json, const char *name, const char *value)
{
  json_builder_add_string_value (member (json, name), value);
}

void
gain_json_integer (JsonBuilder *json, const char *name, gint64 value)
{
  json_builder_add_int_value (member (json, name), value);
}

void
gain_json_boolean (JsonBuilder *json, const char *name, bool value)
{
  json_builder_add_boolean_value (member (json, name), value);
}

void
gain_json_number (JsonBuilder *json, const char *name, double value)
{
  if (isfinite (value))
    json_builder_add_double_value (member (json, name), value);
  else
    json_builder_add_null_value (member (json, name));
}

void
gain_json_net (JsonBuilder *json, const char *name, const GainNetlist *netlist, guint net)
{
  if (net != GAIN_NO_NET)
    gain_json_string (json, name, netlist->nets[net].id);
  else
    json_builder_add_null_value (member (json, name));
}

void
gain_json_inputs (JsonBuilder *json, const char *name, const GainNetlist *netlist, const double *inputs)
{
  if (inputs == NULL)
    {
      json_builder_add_null_value (member (json, name));
      return;
    }
  gain_json_begin_object (json, name);
  for (guint i = 0; i < netlist->n_inputs; i++)
    gain_json_number (json, netlist->nets[netlist->inputs[i]].id, inputs[i]);
  json_builder_end_object (json);
}

GBytes *
gain_json_to_bytes (JsonBuilder *json)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  g_autoptr (JsonNode) root = json_builder_get_root (json);
  GString *text = g_string_new (NULL);

  json_generator_set_pretty (generator, TRUE);
  json_generator_set_root (generator, root);
  json_generator_to_gstring (generator, text);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}
