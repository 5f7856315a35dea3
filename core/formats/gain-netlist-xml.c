#include "formats/gain-netlist-xml-private.h"

#include "formats/gain-file-private.h"
#include "formats/gain-setup-xml-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GainNetlistBuilder *builder;
  char *description;
  GainSetup setup;
  guint setup_line;
  GainNetlist **result;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  gain_netlist_builder_free (reading->builder);
  g_free (reading->description);
  gain_setup_clear (&reading->setup);
  g_free (reading);
}

/* A file that has passed a limit is not read to its end. */
static void
stop_at_fault (GainXmlReader *reader, const GainNetlistBuilder *builder)
{
  GError *error = NULL;

  if (!gain_netlist_builder_check (builder, &error))
    gain_xml_take_error (reader, error);
}

static double
read_weight (GainXmlReader *reader)
{
  double weight = 1;

  gain_xml_optional_number (reader, "weight", &weight);
  return weight;
}

static bool
read_term (GainXmlReader *reader, const char *element, gpointer builder)
{
  const char *from;

  if (!g_str_equal (element, "term"))
    return false;
  from = gain_xml_string (reader, "from");
  gain_netlist_builder_set_line (builder, gain_xml_get_line (reader));
  gain_netlist_builder_add_operand (builder, from, read_weight (reader));
  stop_at_fault (reader, builder);
  return true;
}

void
gain_netlist_xml_read_operands (GainXmlReader *reader,
                                GainNetlistBuilder *builder,
                                GainCellKind kind,
                                double weight)
{
  for (const char *const *name = gain_cell_info (kind)->operand_attributes; *name != NULL; name++)
    gain_netlist_builder_add_operand (builder, gain_xml_string (reader, *name), weight);
}

static void
read_net (GainXmlReader *reader, GainNetlistBuilder *builder, GainCellKind kind)
{
  static const GainXmlHandler terms = { read_term };
  const char *id = gain_xml_string (reader, "id");
  int pin_log2;

  if (kind == GAIN_CELL_INPUT)
    {
      double min = gain_xml_number (reader, "min");

      gain_netlist_builder_add_input (builder, id, min, gain_xml_number (reader, "max"));
    }
  else if (kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (builder, id, gain_xml_number (reader, "value"));
  else if (kind == GAIN_CELL_INTEGRATE)
    {
      double initial = 0;

      gain_xml_optional_number (reader, "initial", &initial);
      gain_netlist_builder_add_integrator (builder, id, initial);
    }
  else
    gain_netlist_builder_add_cell (builder, id, kind);

  gain_netlist_xml_read_operands (reader, builder, kind, kind == GAIN_CELL_GAIN ? read_weight (reader) : 1);
  if (gain_xml_optional_int (reader, "pin-log2", &pin_log2))
    gain_netlist_builder_pin (builder, pin_log2);
  if (gain_cell_has_terms (kind))
    gain_xml_descend (reader, &terms, builder);
}

double
gain_netlist_xml_read_tolerance (GainXmlReader *reader, const char *id)
{
  double tolerance = 0;

  if (gain_xml_optional_number (reader, "tolerance", &tolerance) && tolerance <= 0)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("the tolerance of output “%s” must be above zero"), id);
  return tolerance;
}

static void
read_output (GainXmlReader *reader, GainNetlistBuilder *builder)
{
  const char *id = gain_xml_string (reader, "id");
  const char *from = gain_xml_string (reader, "from");

  gain_netlist_builder_add_output (builder, id, from, gain_netlist_xml_read_tolerance (reader, id));
}

/* In a GainRun zero is no bound, but in a file it is a mistake. */
static void
read_time_scale (GainXmlReader *reader, const char *name, double *seconds)
{
  if (gain_xml_optional_number (reader, name, seconds) && *seconds == 0)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("“%s” must be above zero; leave it out for no bound"),
                   name);
}

GainRun
gain_netlist_xml_read_run (GainXmlReader *reader)
{
  GainRun run = { .duration = gain_xml_number (reader, "duration") };
  g_autofree char *fault = NULL;

  run.horizon = run.duration;
  gain_xml_optional_number (reader, "horizon", &run.horizon);
  read_time_scale (reader, "min-time-scale", &run.min_time_scale);
  read_time_scale (reader, "max-time-scale", &run.max_time_scale);
  fault = gain_run_find_fault (&run);
  if (fault != NULL)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, "%s", fault);
  return run;
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *reading = data;
  GainCellKind kind;

  gain_netlist_builder_set_line (reading->builder, gain_xml_get_line (reader));
  if (gain_cell_kind_from_element (element, &kind))
    read_net (reader, reading->builder, kind);
  else if (g_str_equal (element, "output"))
    read_output (reader, reading->builder);
  else if (g_str_equal (element, "run"))
    gain_netlist_builder_set_run (reading->builder, gain_netlist_xml_read_run (reader));
  else if (g_str_equal (element, "description"))
    gain_xml_collect_text (reader, &reading->description);
  else if (g_str_equal (element, "setup"))
    gain_setup_xml_read (reader, &reading->setup, &reading->setup_line);
  else if (g_str_equal (element, "layout"))
    gain_xml_skip_content (reader);
  else
    return false;
  stop_at_fault (reader, reading->builder);
  return true;
}

static void
finish_reading (GainXmlReader *reader, gpointer data)
{
  Reading *reading = data;
  g_auto (GStrv) warnings = gain_xml_take_warnings (reader);
  GError *error = NULL;

  gain_netlist_builder_set_line (reading->builder, gain_xml_get_line (reader));
  gain_netlist_builder_set_description (reading->builder, reading->description);
  gain_netlist_builder_add_warnings (reading->builder, (const char *const *) warnings);

  g_clear_pointer (reading->result, gain_netlist_unref);
  *reading->result = gain_netlist_builder_finish (reading->builder, &error);
  if (error == NULL)
    {
      gain_setup_copy (&(*reading->result)->setup, &reading->setup);
      return;
    }

  /* A misspelt element shows only as the net or the term that is then missing. */
  if (warnings[0] != NULL)
    {
      g_autofree char *cause = error->message;

      error->message = g_strconcat (cause, "\n", warnings[0], NULL);
    }
  gain_xml_take_error (reader, error);
}

void
gain_netlist_xml_read (GainXmlReader *reader, GainNetlist **result)
{
  static const GainXmlHandler content = { read_child, finish_reading, reading_free };
  Reading *reading = g_new0 (Reading, 1);

  reading->builder = gain_netlist_builder_new_limited (gain_xml_get_file (reader));
  reading->result = result;
  gain_xml_check_version (reader);
  gain_netlist_builder_set_name (reading->builder, gain_xml_optional_string (reader, "name"));
  gain_xml_descend (reader, &content, reading);
}

static void
read_root (GainXmlReader *reader, gpointer result)
{
  gain_netlist_xml_read (reader, result);
}

/**
 * gain_netlist_new_from_bytes:
 * @xml: a netlist's file, in any encoding that it declares
 * @file_name: what to call it in messages
 * @error: set to `file:line: cause` if it is not a valid netlist
 *
 * Returns: (transfer full): the netlist, or %NULL
 */
GainNetlist *
gain_netlist_new_from_bytes (GBytes *xml, const char *file_name, GError **error)
{
  g_autoptr (GainNetlist) netlist = NULL;

  g_return_val_if_fail (xml != NULL && file_name != NULL, NULL);

  return gain_xml_read (xml, file_name, "netlist", read_root, (gpointer) &netlist, error)
             ? g_steal_pointer (&netlist)
             : NULL;
}

/**
 * gain_netlist_new_from_file:
 * @path: (type filename): a netlist's file
 * @error: set in the domain %G_FILE_ERROR if it cannot be read, and else as by gain_netlist_new_from_bytes()
 *
 * Returns: (transfer full): the netlist, or %NULL
 */
GainNetlist *
gain_netlist_new_from_file (const char *path, GError **error)
{
  g_autoptr (GBytes) xml = NULL;
  g_autofree char *file_name = NULL;

  g_return_val_if_fail (path != NULL, NULL);

  xml = gain_file_load (path, error);
  file_name = g_filename_display_name (path);
  return xml != NULL ? gain_netlist_new_from_bytes (xml, file_name, error) : NULL;
}

void
gain_netlist_xml_open_net (GainXmlWriter *writer, const GainNetlist *netlist, const GainNet *net)
{
  const GainCellInfo *info = gain_cell_info (net->kind);

  gain_xml_open (writer, info->element);
  gain_xml_put_string (writer, "id", net->id);
  for (guint i = 0; info->operand_attributes[i] != NULL; i++)
    gain_xml_put_string (writer, info->operand_attributes[i],
                         netlist->nets[gain_net_operand (netlist, net, i)].id);
}

static void
write_terms (GainXmlWriter *writer, const GainNetlist *netlist, const GainNet *net)
{
  for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
    {
      gain_xml_open (writer, "term");
      gain_xml_put_string (writer, "from", netlist->nets[netlist->operands[slot]].id);
      gain_xml_put_number (writer, "weight", netlist->weights[slot]);
      gain_xml_close (writer);
    }
}

static void
write_net (GainXmlWriter *writer, const GainNetlist *netlist, const GainNet *net)
{
  gain_netlist_xml_open_net (writer, netlist, net);
  if (net->kind == GAIN_CELL_INPUT)
    {
      gain_xml_put_number (writer, "min", net->range.low);
      gain_xml_put_number (writer, "max", net->range.high);
    }
  else if (net->kind == GAIN_CELL_CONST)
    gain_xml_put_number (writer, "value", net->range.low);
  else if (net->kind == GAIN_CELL_INTEGRATE)
    gain_xml_put_number (writer, "initial", net->range.low);
  else if (net->kind == GAIN_CELL_GAIN)
    gain_xml_put_number (writer, "weight", netlist->weights[net->first]);

  if (net->pinned)
    gain_xml_put_int (writer, "pin-log2", net->pin_log2);
  if (gain_cell_has_terms (net->kind))
    write_terms (writer, netlist, net);
  gain_xml_close (writer);
}

static void
write_output (GainXmlWriter *writer, const GainNetlist *netlist, const GainOutput *output)
{
  gain_xml_open (writer, "output");
  gain_xml_put_string (writer, "id", output->id);
  gain_xml_put_string (writer, "from", netlist->nets[output->net].id);
  if (output->tolerance > 0)
    gain_xml_put_number (writer, "tolerance", output->tolerance);
  gain_xml_close (writer);
}

void
gain_netlist_xml_write_run (GainXmlWriter *writer, const GainRun *run)
{
  gain_xml_open (writer, "run");
  gain_xml_put_number (writer, "duration", run->duration);
  if (run->horizon != run->duration)
    gain_xml_put_number (writer, "horizon", run->horizon);
  if (run->min_time_scale != 0)
    gain_xml_put_number (writer, "min-time-scale", run->min_time_scale);
  if (run->max_time_scale != 0)
    gain_xml_put_number (writer, "max-time-scale", run->max_time_scale);
  gain_xml_close (writer);
}

void
gain_netlist_xml_write (GainXmlWriter *writer, const GainNetlist *netlist)
{
  gain_xml_open (writer, "netlist");
  gain_xml_put_int (writer, "version", 1);
  if (netlist->name[0] != '\0')
    gain_xml_put_string (writer, "name", netlist->name);
  gain_xml_put_text_element (writer, "description", netlist->description);
  if (gain_netlist_is_dynamic (netlist))
    gain_netlist_xml_write_run (writer, &netlist->run);
  for (guint i = 0; i < netlist->n_nets; i++)
    write_net (writer, netlist, &netlist->nets[netlist->file_order[i]]);
  for (guint i = 0; i < netlist->n_outputs; i++)
    write_output (writer, netlist, &netlist->outputs[i]);
  gain_xml_close (writer);
}

/**
 * gain_netlist_to_xml:
 * @self: a netlist
 *
 * Returns: (transfer full): a file, in UTF-8, that reads back to an equal netlist
 */
GBytes *
gain_netlist_to_xml (const GainNetlist *self)
{
  GainXmlWriter *writer;

  g_return_val_if_fail (self != NULL, NULL);

  writer = gain_xml_writer_new ();
  gain_netlist_xml_write (writer, self);
  return gain_xml_writer_finish (writer);
}
