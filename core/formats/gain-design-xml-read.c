#include "formats/gain-design-source-private.h"
#include "formats/gain-netlist-xml-private.h"
#include "formats/gain-setup-xml-private.h"
#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct
{
  GainDesign *design;
  GainDesignSource *source;
  GainRecord *cell; /* whose terms are being read */
  guint setup_line;
  char *encoding; /* NULL for UTF-8 */
} Reading;

static void
source_free (gpointer data)
{
  GainDesignSource *source = data;

  g_free (source->text);
  g_free (source->header.description);
  gain_setup_clear (&source->header.setup);
  g_clear_pointer (&source->records, g_ptr_array_unref);
  g_array_unref (source->cards);
  g_free (source);
}

static void
read_port (GainXmlReader *reader, GainDesign *design, GainRecord *record, const char *attribute)
{
  GainPort port = { GAIN_NO_PART, 1 };
  GainPortOrigin origin = { gain_design_keep (design, gain_xml_string (reader, attribute)),
                            record->part.n_ports + 1 };

  if (!record->part.is_output && gain_cell_info (record->part.kind)->weighted)
    gain_xml_optional_number (reader, "weight", &port.weight);
  gain_record_add_port (record, port, origin);
}

static bool
read_term (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *reading = data;

  if (!g_str_equal (element, "term"))
    return false;
  read_port (reader, reading->design, reading->cell, "from");
  return true;
}

static GainRecord *
start_part (GainXmlReader *reader, GainDesign *design, GainPart fields)
{
  GainRecord *record;

  fields.id = gain_design_keep (design, gain_xml_string (reader, "id"));
  record = gain_record_new (&fields);
  record->line = gain_xml_get_line (reader);
  gain_design_append (design, record);
  return record;
}

static void
read_net (GainXmlReader *reader, Reading *reading, GainCellKind kind)
{
  static const GainXmlHandler terms = { read_term };
  GainRecord *record = start_part (reader, reading->design, (GainPart){ .kind = kind });

  if (kind == GAIN_CELL_INPUT)
    {
      record->part.range.low = gain_xml_number (reader, "min");
      record->part.range.high = gain_xml_number (reader, "max");
    }
  else if (kind == GAIN_CELL_CONST)
    record->part.range = gain_interval_point (gain_xml_number (reader, "value"));
  else if (kind == GAIN_CELL_INTEGRATE
           && gain_xml_optional_number (reader, "initial", &record->part.range.low))
    record->part.range.high = record->part.range.low;

  for (const char *const *name = gain_cell_info (kind)->operand_attributes; *name != NULL; name++)
    read_port (reader, reading->design, record, *name);
  record->part.pinned = gain_xml_optional_int (reader, "pin-log2", &record->part.pin_log2);
  if (!gain_cell_has_terms (kind))
    return;
  reading->cell = record;
  gain_xml_descend (reader, &terms, reading);
}

static void
read_output (GainXmlReader *reader, GainDesign *design)
{
  GainRecord *record = start_part (reader, design, (GainPart){ .is_output = true });

  read_port (reader, design, record, "from");
  record->part.tolerance = gain_netlist_xml_read_tolerance (reader, record->part.id);
}

static void
read_run (GainXmlReader *reader, GainDesign *design)
{
  if (gain_design_get_run (design) != NULL)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("a netlist has only one run"));
  design->header.run = gain_netlist_xml_read_run (reader);
  design->run_line = gain_xml_get_line (reader);
}

static bool
read_card (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *reading = data;
  GainSavedCard card = { 0 };
  const char *output;

  if (!g_str_equal (element, "card"))
    return false;
  output = gain_xml_optional_string (reader, "output");
  card.is_output = output != NULL;
  card.id = gain_design_keep (reading->design, card.is_output ? output : gain_xml_string (reader, "net"));
  card.x = gain_xml_number (reader, "x");
  card.y = gain_xml_number (reader, "y");
  g_array_append_val (reading->source->cards, card);
  return true;
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  static const GainXmlHandler cards = { read_card };
  Reading *reading = data;
  GainCellKind kind;

  if (gain_cell_kind_from_element (element, &kind))
    read_net (reader, reading, kind);
  else if (g_str_equal (element, "output"))
    read_output (reader, reading->design);
  else if (g_str_equal (element, "run"))
    read_run (reader, reading->design);
  else if (g_str_equal (element, "description"))
    gain_xml_collect_text (reader, &reading->design->header.description);
  else if (g_str_equal (element, "setup"))
    gain_setup_xml_read (reader, &reading->design->header.setup, &reading->setup_line);
  else if (g_str_equal (element, "layout"))
    gain_xml_descend (reader, &cards, reading);
  else
    return false;
  return true;
}

static void
finish_reading (GainXmlReader *reader, gpointer data)
{
  Reading *reading = data;

  g_strfreev (reading->design->warnings);
  reading->design->warnings = gain_xml_take_warnings (reader);
}

static void
read_root (GainXmlReader *reader, gpointer data)
{
  static const GainXmlHandler content = { read_child, finish_reading };
  Reading *reading = data;
  const char *name = gain_xml_optional_string (reader, "name");

  gain_xml_check_version (reader);
  reading->design->name = gain_design_keep (reading->design, name != NULL ? name : "");
  reading->encoding = g_strdup (gain_xml_get_encoding (reader));
  gain_xml_descend (reader, &content, reading);
}

static void
place_cards (GainDesign *design, GArray *cards)
{
  for (guint i = 0; i < cards->len; i++)
    {
      GainSavedCard *card = &g_array_index (cards, GainSavedCard, i);
      GainRecord *record;

      card->part = gain_design_find (design, card->id, card->is_output);
      record = gain_design_record (design, card->part);
      if (record == NULL)
        continue;
      record->part.placed = true;
      record->part.x = card->x;
      record->part.y = card->y;
    }
}

/* A save is always in UTF-8, since a new name may have letters that the file's own encoding lacks. */
static char *
decode (GBytes *xml, const char *encoding)
{
  gsize size;
  const char *bytes = g_bytes_get_data (xml, &size);
  gsize mark_size = strlen (BYTE_ORDER_MARK);
  g_autofree char *text = NULL;
  g_autoptr (GRegex) declared = NULL;

  if (encoding == NULL)
    return g_strndup (bytes, size);
  if (size < mark_size || memcmp (bytes, BYTE_ORDER_MARK, mark_size) != 0)
    mark_size = 0;
  text = g_convert (bytes + mark_size, (gssize) (size - mark_size), "UTF-8", encoding, NULL, NULL, NULL);
  if (text == NULL || strstr (text, "netlist") == NULL)
    return NULL;

  mark_size = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  declared = g_regex_new ("\\A(\\s*<\\?xml\\s[^>]*?encoding\\s*=\\s*[\"'])[^\"']*", G_REGEX_RAW, 0, NULL);
  return g_regex_replace (declared, text + mark_size, -1, 0, "\\g<1>UTF-8", 0, NULL);
}

/* Our reader forgives spaces before the declaration, and others do not. */
static void
drop_spaces_before_declaration (char *text)
{
  if (g_str_has_prefix (text, BYTE_ORDER_MARK))
    text += strlen (BYTE_ORDER_MARK);
  if (g_str_has_prefix (text + strspn (text, " \t\r\n"), "<?xml"))
    g_strchug (text);
}

static bool
keep_source (Reading *reading, GBytes *xml, GError **error)
{
  GainDesign *design = reading->design;
  GainDesignSource *source = reading->source;

  source->text = decode (xml, reading->encoding);
  if (source->text == NULL)
    return gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, design->file, 1,
                              _ ("a file in the encoding %s cannot be edited"), reading->encoding);
  drop_spaces_before_declaration (source->text);

  source->header.description = g_strdup (design->header.description);
  gain_setup_copy (&source->header.setup, &design->header.setup);
  source->header.run = design->header.run;
  source->records = g_ptr_array_new_full (design->records->len, gain_record_unref);
  for (GainPartId part = 0; part < design->records->len; part++)
    g_ptr_array_add (source->records, gain_record_ref (gain_design_record (design, part)));
  return true;
}

GainDesign *
gain_design_new_from_bytes (GBytes *xml, const char *file_name, GError **error)
{
  g_autoptr (GainDesign) design = gain_design_new (NULL);
  Reading reading = { design, g_new0 (GainDesignSource, 1) };
  bool is_read;

  reading.source->cards = g_array_new (FALSE, FALSE, sizeof (GainSavedCard));
  design->file = gain_design_keep (design, file_name);
  design->source = reading.source;
  design->free_source = source_free;

  is_read = gain_xml_read (xml, file_name, "netlist", read_root, &reading, error)
            && keep_source (&reading, xml, error);
  g_free (reading.encoding);
  if (!is_read)
    return NULL;

  gain_design_wire_by_name (design);
  place_cards (design, reading.source->cards);
  return gain_design_check_values (design, error) ? g_steal_pointer (&design) : NULL;
}

GArray *
gain_design_paste (GainDesign *self, const char *text, double dx, double dy, GError **error)
{
  g_autoptr (GBytes) xml = g_bytes_new_static (text, strlen (text));
  g_autoptr (GainDesign) pasted = gain_design_new_from_bytes (xml, _ ("clipboard"), error);

  return pasted != NULL ? gain_design_merge (self, pasted, dx, dy) : NULL;
}
