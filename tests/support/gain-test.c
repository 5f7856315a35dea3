#include "gain-test.h"

#include "formats/gain-equations.h"
#include "model/gain-target-option-private.h"

GainNetlist *
gain_test_netlist (const char *cells_xml)
{
  char *xml = g_strconcat ("<netlist version='1' name='test'>", cells_xml, "</netlist>", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (xml, strlen (xml));
  g_autoptr (GError) error = NULL;
  GainNetlist *netlist = gain_netlist_new_from_bytes (bytes, "test.xml", &error);

  g_assert_no_error (error);
  return netlist;
}

GainNetlist *
gain_test_equations (const char *equations)
{
  g_autoptr (GBytes) bytes = g_bytes_new (equations, strlen (equations));
  g_autoptr (GError) error = NULL;
  GainNetlist *netlist = gain_netlist_new_from_equations (bytes, "test.eq", &error);

  g_assert_no_error (error);
  return netlist;
}

GainTarget *
gain_test_target (const char *name, const char *setting, ...)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainTarget) built_in = gain_target_new_from_name (name, &error);
  g_autoptr (GPtrArray) settings = g_ptr_array_new ();
  GainTarget *target;
  va_list more;

  g_assert_no_error (error);

  va_start (more, setting);
  for (; setting != NULL; setting = va_arg (more, const char *))
    g_ptr_array_add (settings, (char *) setting);
  va_end (more);
  g_ptr_array_add (settings, NULL);

  target = gain_target_with_settings (built_in, (const char *const *) settings->pdata, &error);
  g_assert_no_error (error);
  return target;
}

guint
gain_test_net (const GainNetlist *netlist, const char *id)
{
  guint net = gain_netlist_find_net (netlist, id);

  g_assert_cmpuint (net, !=, GAIN_NO_NET);
  return net;
}

char *
gain_test_bytes_to_text (GBytes *bytes)
{
  char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_bytes_unref (bytes);
  return text;
}
