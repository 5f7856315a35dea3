#include "formats/gain-design-source-private.h"
#include "formats/gain-netlist-xml-private.h"
#include "formats/gain-setup-xml-private.h"
#include "model/gain-number-private.h"

typedef struct
{
  const GainDesign *design;
  const GainDesignSource *source;
  GainXmlPatch *patch;
} Saving;

static const char *const *
port_attributes (const GainPart *part)
{
  static const char *const of_output[] = { "from", NULL };

  return part->is_output ? of_output : gain_cell_info (part->kind)->operand_attributes;
}

static void
write_term (const GainDesign *design, GainXmlWriter *writer, const GainRecord *record, guint port)
{
  gain_xml_open (writer, "term");
  gain_xml_put_string (writer, "from", gain_design_get_port_name (design, record, port));
  gain_xml_put_number (writer, "weight", record->ports[port].weight);
  gain_xml_close (writer);
}

static void
write_part (const GainDesign *design, GainXmlWriter *writer, const GainRecord *record)
{
  const GainPart *part = &record->part;
  const char *const *attributes = port_attributes (part);

  gain_xml_open (writer, part->is_output ? "output" : gain_cell_info (part->kind)->element);
  gain_xml_put_string (writer, "id", part->id);
  for (guint port = 0; attributes[port] != NULL; port++)
    gain_xml_put_string (writer, attributes[port], gain_design_get_port_name (design, record, port));

  if (gain_part_is (part, GAIN_CELL_INPUT))
    {
      gain_xml_put_number (writer, "min", part->range.low);
      gain_xml_put_number (writer, "max", part->range.high);
    }
  else if (gain_part_is (part, GAIN_CELL_CONST))
    gain_xml_put_number (writer, "value", part->range.low);
  else if (gain_part_is (part, GAIN_CELL_INTEGRATE))
    gain_xml_put_number (writer, "initial", part->range.low);
  else if (gain_part_is (part, GAIN_CELL_GAIN))
    gain_xml_put_number (writer, "weight", part->ports[0].weight);
  if (part->tolerance > 0)
    gain_xml_put_number (writer, "tolerance", part->tolerance);
  if (part->pinned)
    gain_xml_put_int (writer, "pin-log2", part->pin_log2);

  for (guint port = 0; gain_part_has_terms (part) && port < part->n_ports; port++)
    write_term (design, writer, record, port);
  gain_xml_close (writer);
}

void
gain_design_patch_number (
    GainXmlPatch *patch, const GainXmlNode *node, const char *name, double saved, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (value != saved)
    gain_xml_patch_set (patch, node, name, gain_number_format (text, value));
}

static const char *
saved_port_name (const GainDesignSource *source, const GainRecord *saved, guint port)
{
  if (saved->ports[port].from != GAIN_NO_PART)
    return ((const GainRecord *) g_ptr_array_index (source->records, saved->ports[port].from))->part.id;
  return saved->origins[port].missing != NULL ? saved->origins[port].missing : "";
}

static void
patch_port (const Saving *self,
            const GainXmlNode *node,
            const char *attribute,
            const GainRecord *saved,
            guint saved_port,
            const GainRecord *record,
            guint port)
{
  const char *name = gain_design_get_port_name (self->design, record, port);

  if (!g_str_equal (name, saved_port_name (self->source, saved, saved_port)))
    gain_xml_patch_set (self->patch, node, attribute, name);
  gain_design_patch_number (self->patch, node, "weight", saved->ports[saved_port].weight,
                            record->ports[port].weight);
}

/* Terms are never reordered, and new ones come last. */
static void
patch_terms (const Saving *self, GainXmlNode *cell, const GainRecord *saved, const GainRecord *record)
{
  GainXmlWriter *added;
  guint saved_port = 0;
  guint port = 0;

  for (const GainXmlNode *node = cell->first_child; node != NULL; node = node->next)
    {
      if (!gain_xml_node_is (node, "term"))
        continue;
      if (port < record->part.n_ports && record->origins[port].term == saved_port + 1)
        patch_port (self, node, "from", saved, saved_port, record, port++);
      else
        gain_xml_patch_remove (self->patch, node);
      saved_port++;
    }

  if (port == record->part.n_ports)
    return;
  added = gain_xml_writer_new ();
  for (; port < record->part.n_ports; port++)
    write_term (self->design, added, record, port);
  gain_xml_patch_insert (self->patch, cell, cell->last_child, added);
}

/* For an attribute that is left out where it is zero. */
static void
patch_unless_zero (GainXmlPatch *patch, const GainXmlNode *node, const char *name, double saved, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (value != saved)
    gain_xml_patch_set (patch, node, name, value != 0 ? gain_number_format (text, value) : NULL);
}

static void
patch_values (GainXmlPatch *patch, const GainXmlNode *node, const GainPart *saved, const GainPart *part)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!g_str_equal (saved->id, part->id))
    gain_xml_patch_set (patch, node, "id", part->id);
  if (gain_part_is (part, GAIN_CELL_INPUT))
    {
      gain_design_patch_number (patch, node, "min", saved->range.low, part->range.low);
      gain_design_patch_number (patch, node, "max", saved->range.high, part->range.high);
    }
  else
    gain_design_patch_number (patch, node, gain_part_is (part, GAIN_CELL_INTEGRATE) ? "initial" : "value",
                              saved->range.low, part->range.low);

  patch_unless_zero (patch, node, "tolerance", saved->tolerance, part->tolerance);
  if (part->pinned != saved->pinned || part->pin_log2 != saved->pin_log2)
    gain_xml_patch_set (patch, node, "pin-log2",
                        part->pinned ? gain_number_format (text, part->pin_log2) : NULL);
}

static void
patch_part (const Saving *self, GainXmlNode *node, const GainRecord *saved, const GainRecord *record)
{
  const char *const *attributes = port_attributes (&saved->part);

  if (record == NULL)
    {
      gain_xml_patch_remove (self->patch, node);
      return;
    }
  if (record->part.kind != saved->part.kind)
    {
      GainXmlWriter *writer = gain_xml_writer_new ();

      write_part (self->design, writer, record);
      gain_xml_patch_replace (self->patch, node, writer);
      return;
    }

  for (guint port = 0; attributes[port] != NULL; port++)
    patch_port (self, node, attributes[port], saved, port, record, port);
  patch_values (self->patch, node, &saved->part, &record->part);
  if (gain_part_has_terms (&record->part))
    patch_terms (self, node, saved, record);
}

static bool
is_part (const GainXmlNode *node)
{
  for (guint kind = 0; kind < GAIN_N_CELL_KINDS; kind++)
    if (gain_xml_node_is (node, gain_cell_info ((GainCellKind) kind)->element))
      return true;
  return gain_xml_node_is (node, "output");
}

static void
insert_new_parts (const Saving *self, GainXmlNode *root, const GainXmlNode *after, bool outputs)
{
  GainXmlWriter *added = gain_xml_writer_new ();

  for (GainPartId part = self->source->records->len; part < self->design->records->len; part++)
    {
      const GainRecord *record = gain_design_record (self->design, part);

      if (record != NULL && record->part.is_output == outputs)
        write_part (self->design, added, record);
    }
  gain_xml_patch_insert (self->patch, root, after, added);
}

/* New nets follow the last net, and new outputs the last output. */
static void
patch_parts (const Saving *self, GainXmlNode *root)
{
  const GainXmlNode *run = gain_xml_node_find (root, "run");
  const GainXmlNode *last_net = run != NULL ? run : gain_xml_node_find (root, "description");
  const GainXmlNode *last_output = NULL;
  GainPartId part = 0;

  for (GainXmlNode *node = root->first_child; node != NULL && part < self->source->records->len;
       node = node->next)
    if (is_part (node))
      {
        const GainRecord *saved = g_ptr_array_index (self->source->records, part);

        patch_part (self, node, saved, gain_design_record (self->design, part++));
        if (saved->part.is_output)
          last_output = node;
        else
          last_net = node;
      }
  insert_new_parts (self, root, last_net, false);
  insert_new_parts (self, root, last_output != NULL ? last_output : last_net, true);
}

/* A horizon that the file leaves out follows the duration, and one that it states does not. */
static void
patch_horizon (GainXmlPatch *patch, const GainXmlNode *node, const GainRun *saved, const GainRun *run)
{
  const char *start, *quote, *end;
  bool is_stated = gain_xml_scan_attribute (node, "horizon", &start, &quote, &end);

  gain_design_patch_number (patch, node, "horizon", is_stated ? saved->horizon : run->duration, run->horizon);
}

static void
patch_run (GainXmlPatch *patch, GainXmlNode *root, const GainRun *saved, const GainRun *run)
{
  const GainXmlNode *node = gain_xml_node_find (root, "run");

  if (node == NULL && run != NULL)
    {
      GainXmlWriter *added = gain_xml_writer_new ();

      gain_netlist_xml_write_run (added, run);
      gain_xml_patch_insert (patch, root, gain_xml_node_find (root, "description"), added);
    }
  else if (node != NULL && run == NULL)
    gain_xml_patch_remove (patch, node);
  else if (node != NULL)
    {
      gain_design_patch_number (patch, node, "duration", saved->duration, run->duration);
      patch_horizon (patch, node, saved, run);
      patch_unless_zero (patch, node, "min-time-scale", saved->min_time_scale, run->min_time_scale);
      patch_unless_zero (patch, node, "max-time-scale", saved->max_time_scale, run->max_time_scale);
    }
}

static GBytes *
patch_source (const GainDesign *design, const GainDesignSource *source)
{
  Saving saving = { design, source, gain_xml_patch_new (source->text) };
  GainXmlNode *root = gain_xml_patch_get_root (saving.patch);

  if (!g_str_equal (design->header.description, source->header.description))
    gain_xml_patch_set_text (saving.patch, root, "description", design->header.description);
  patch_run (saving.patch, root, &source->header.run, gain_design_get_run (design));
  patch_parts (&saving, root);
  gain_setup_xml_patch (saving.patch, root, &source->header.setup, &design->header.setup);
  gain_design_patch_layout (design, source->cards, saving.patch, root);
  return gain_xml_patch_finish (saving.patch);
}

/* A C string of the bytes, which it takes. */
static char *
take_text (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  char *text = g_strndup (data, size);

  g_bytes_unref (bytes);
  return text;
}

static char *
write_empty_netlist (const char *name)
{
  GainXmlWriter *writer = gain_xml_writer_new ();

  gain_xml_open (writer, "netlist");
  gain_xml_put_int (writer, "version", 1);
  if (name[0] != '\0')
    gain_xml_put_string (writer, "name", name);
  gain_xml_close (writer);
  return take_text (gain_xml_writer_finish (writer));
}

/* A design without a file is an empty one to which everything was added. */
static GBytes *
write_afresh (const GainDesign *design)
{
  g_autofree char *text = write_empty_netlist (design->name);
  g_autoptr (GPtrArray) records = g_ptr_array_new ();
  g_autoptr (GArray) cards = g_array_new (FALSE, FALSE, sizeof (GainSavedCard));

  return patch_source (design, &(GainDesignSource){ text, { .description = "" }, records, cards });
}

GBytes *
gain_design_to_xml (const GainDesign *self)
{
  return self->source != NULL ? patch_source (self, self->source) : write_afresh (self);
}

char *
gain_design_copy_parts (const GainDesign *self, const GainPartId *parts, guint n_parts)
{
  g_autoptr (GainDesign) extract = gain_design_extract (self, parts, n_parts);

  return take_text (gain_design_to_xml (extract));
}
