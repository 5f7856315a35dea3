/* A design's parts, and finding them. */
#include "model/gain-design-state-private.h"

#define STRING_BLOCK_BYTES 4096

GainRecord *
gain_record_new (const GainPart *part)
{
  GainRecord *self = g_rc_box_new0 (GainRecord);

  self->part = *part;
  self->part.n_ports = 0;
  self->part.ports = NULL;
  return self;
}

GainRecord *
gain_record_copy (const GainRecord *self)
{
  GainRecord *copy = g_rc_box_dup (sizeof *self, (gpointer) self);

  copy->capacity = self->part.n_ports;
  copy->ports = g_memdup2 (self->ports, copy->capacity * sizeof (GainPort));
  copy->origins = g_memdup2 (self->origins, copy->capacity * sizeof (GainPortOrigin));
  copy->part.ports = copy->ports;
  return copy;
}

GainRecord *
gain_record_ref (GainRecord *self)
{
  return g_rc_box_acquire (self);
}

static void
record_clear (gpointer data)
{
  GainRecord *self = data;

  g_free (self->ports);
  g_free (self->origins);
}

void
gain_record_unref (gpointer record)
{
  if (record != NULL)
    g_rc_box_release_full (record, record_clear);
}

void
gain_record_add_port (GainRecord *self, GainPort port, GainPortOrigin origin)
{
  if (self->part.n_ports == self->capacity)
    {
      self->capacity = MAX (2, 2 * self->capacity);
      self->ports = g_renew (GainPort, self->ports, self->capacity);
      self->origins = g_renew (GainPortOrigin, self->origins, self->capacity);
      self->part.ports = self->ports;
    }
  self->ports[self->part.n_ports] = port;
  self->origins[self->part.n_ports++] = origin;
}

GainDesign *
gain_design_new (const char *name)
{
  GainDesign *self = g_rc_box_new0 (GainDesign);

  self->strings = g_string_chunk_new (STRING_BLOCK_BYTES);
  self->name = gain_design_keep (self, name != NULL ? name : "");
  self->file = self->name;
  self->warnings = g_new0 (char *, 1);
  self->header.description = g_strdup ("");
  self->records = g_ptr_array_new_with_free_func (gain_record_unref);
  self->ids[false] = g_hash_table_new (g_str_hash, g_str_equal);
  self->ids[true] = g_hash_table_new (g_str_hash, g_str_equal);
  self->next_number = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->missing = g_hash_table_new (g_str_hash, g_str_equal);
  self->history = gain_history_new ();
  return self;
}

static void
design_clear (gpointer data)
{
  GainDesign *self = data;

  if (self->source != NULL && self->original == NULL)
    self->free_source (self->source);
  gain_history_free (self->history);
  g_hash_table_unref (self->missing);
  g_hash_table_unref (self->next_number);
  g_hash_table_unref (self->ids[false]);
  g_hash_table_unref (self->ids[true]);
  g_ptr_array_unref (self->records);
  gain_setup_clear (&self->header.setup);
  g_free (self->header.description);
  g_strfreev (self->warnings);
  g_string_chunk_free (self->strings);
  gain_design_free (self->original);
}

void
gain_design_free (GainDesign *self)
{
  if (self != NULL)
    g_rc_box_release_full (self, design_clear);
}

/* The step that made a record may be joined by a later one, which would change it under the copy. */
static GainRecord *
share_record (GainRecord *record)
{
  GainRecord *copy;

  if (record == NULL)
    return NULL;
  if (record->step == 0)
    return gain_record_ref (record);
  copy = gain_record_copy (record);
  copy->step = G_MAXUINT64;
  return copy;
}

GainDesign *
gain_design_copy (GainDesign *self)
{
  GainDesign *copy = gain_design_new (self->name);
  GHashTableIter iter;
  gpointer name;

  copy->original = g_rc_box_acquire (self);
  copy->file = self->file;
  copy->source = self->source;
  g_free (copy->header.description);
  copy->header.description = g_strdup (self->header.description);
  gain_setup_copy (&copy->header.setup, &self->header.setup);
  copy->header.run = self->header.run;
  copy->run_line = self->run_line;
  for (GainPartId part = 0; part < self->records->len; part++)
    gain_design_append (copy, share_record (gain_design_record (self, part)));
  for (g_hash_table_iter_init (&iter, self->missing); g_hash_table_iter_next (&iter, &name, NULL);)
    g_hash_table_add (copy->missing, name);
  return copy;
}

const char *
gain_design_keep (GainDesign *self, const char *text)
{
  return g_string_chunk_insert (self->strings, text);
}

const char *
gain_design_get_name (const GainDesign *self)
{
  return self->name;
}

const char *
gain_design_get_description (const GainDesign *self)
{
  return self->header.description;
}

const GainSetup *
gain_design_get_setup (const GainDesign *self)
{
  return &self->header.setup;
}

const GainRun *
gain_design_get_run (const GainDesign *self)
{
  return self->header.run.duration != 0 ? &self->header.run : NULL;
}

bool
gain_design_has_integrators (const GainDesign *self)
{
  for (GainPartId id = 0; id < self->records->len; id++)
    {
      const GainPart *part = gain_design_get_part (self, id);

      if (part != NULL && gain_part_is (part, GAIN_CELL_INTEGRATE))
        return true;
    }
  return false;
}

const char *const *
gain_design_get_warnings (const GainDesign *self)
{
  return (const char *const *) self->warnings;
}

guint
gain_design_get_id_limit (const GainDesign *self)
{
  return self->records->len;
}

const GainPart *
gain_design_get_part (const GainDesign *self, GainPartId part)
{
  const GainRecord *record = gain_design_record (self, part);

  return record != NULL ? &record->part : NULL;
}

GainPartId
gain_design_find (const GainDesign *self, const char *id, bool is_output)
{
  guint entry = id != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (self->ids[is_output], id)) : 0;

  return entry > 0 ? entry - 1 : GAIN_NO_PART;
}

GainPartId
gain_design_find_net (const GainDesign *self, const char *id)
{
  return gain_design_find (self, id, false);
}

GainPartId
gain_design_find_output (const GainDesign *self, const char *id)
{
  return gain_design_find (self, id, true);
}

const char *
gain_design_get_port_name (const GainDesign *self, const GainRecord *record, guint port)
{
  const GainRecord *from = gain_design_record (self, record->ports[port].from);

  if (from != NULL)
    return from->part.id;
  return record->origins[port].missing != NULL ? record->origins[port].missing : "";
}

void
gain_design_index (GainDesign *self, GainPartId part)
{
  const GainPart *fields = gain_design_get_part (self, part);

  if (fields != NULL)
    g_hash_table_insert (self->ids[fields->is_output], (char *) fields->id, GUINT_TO_POINTER (part + 1));
}

void
gain_design_unindex (GainDesign *self, GainPartId part)
{
  const GainPart *fields = gain_design_get_part (self, part);

  if (fields == NULL)
    return;
  g_hash_table_remove (self->ids[fields->is_output], fields->id);
  g_hash_table_remove_all (self->next_number);
}

const char *
gain_design_make_id (GainDesign *self, const char *stem, bool is_output)
{
  g_autoptr (GString) id = g_string_new (NULL);
  guint number = MAX (1, GPOINTER_TO_UINT (g_hash_table_lookup (self->next_number, stem)));

  do
    g_string_printf (id, "%s%u", stem, number++);
  while (g_hash_table_contains (self->ids[is_output], id->str)
         || g_hash_table_contains (self->missing, id->str));

  g_hash_table_insert (self->next_number, g_strdup (stem), GUINT_TO_POINTER (number));
  return gain_design_keep (self, id->str);
}

GainPartId
gain_design_append (GainDesign *self, GainRecord *record)
{
  g_ptr_array_add (self->records, record);
  gain_design_index (self, self->records->len - 1);
  return self->records->len - 1;
}

void
gain_design_wire_by_name (GainDesign *self)
{
  for (GainPartId part = 0; part < self->records->len; part++)
    {
      GainRecord *record = gain_design_record (self, part);

      for (guint port = 0; port < record->part.n_ports; port++)
        {
          const char *name = record->origins[port].missing;

          record->ports[port].from = gain_design_find_net (self, name);
          if (record->ports[port].from != GAIN_NO_PART || name[0] == '\0')
            record->origins[port].missing = NULL;
          else
            g_hash_table_add (self->missing, (char *) name);
        }
    }
}
