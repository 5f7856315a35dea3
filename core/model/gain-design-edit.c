/* The edits that a user makes one at a time. Each leaves the history alone if it changes nothing. */
#include "model/gain-design-state-private.h"

#include "model/gain-storable-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define NEW_SUM_TERMS 2
#define NEW_RUN_DURATION 10

static GainPartId
add_part (GainDesign *self, GainPart fields, const char *stem, guint n_ports)
{
  GainRecord *record;

  fields.id = gain_design_make_id (self, stem, fields.is_output);
  record = gain_record_new (&fields);
  for (guint i = 0; i < n_ports; i++)
    gain_record_add_port (record, (GainPort){ GAIN_NO_PART, 1 }, (GainPortOrigin){ 0 });
  return gain_design_insert_part (self, record);
}

void
gain_design_change_run (GainDesign *self, GainRun run)
{
  if (!gain_run_equal (&run, &self->header.run))
    gain_design_change_header (self, GAIN_CHANGED_FORMULA)->run = run;
}

void
gain_design_ensure_run (GainDesign *self, const GainRun *wanted)
{
  if (gain_design_get_run (self) == NULL)
    gain_design_change_run (self, wanted != NULL ? *wanted : (GainRun){ NEW_RUN_DURATION, NEW_RUN_DURATION });
}

GainPartId
gain_design_add_cell (GainDesign *self, GainCellKind kind)
{
  const GainCellInfo *info = gain_cell_info (kind);
  GainPart fields = { .kind = kind };
  guint n_ports = g_strv_length ((char **) info->operand_attributes);

  if (kind == GAIN_CELL_INPUT)
    fields.range = (GainInterval){ -1, 1 };
  else if (kind == GAIN_CELL_CONST)
    fields.range = gain_interval_point (1);
  else if (kind == GAIN_CELL_SUM)
    n_ports = NEW_SUM_TERMS;
  else if (kind == GAIN_CELL_INTEGRATE)
    {
      n_ports = 1;
      gain_design_ensure_run (self, NULL);
    }
  return add_part (self, fields, info->element, n_ports);
}

GainPartId
gain_design_add_output (GainDesign *self)
{
  return add_part (self, (GainPart){ .is_output = true }, "output", 1);
}

void
gain_design_remove (GainDesign *self, const GainPartId *parts, guint n_parts)
{
  bool had_integrators = gain_design_has_integrators (self);

  for (guint i = 0; i < n_parts; i++)
    if (gain_design_record (self, parts[i]) != NULL)
      gain_design_drop_part (self, parts[i]);
  if (had_integrators && !gain_design_has_integrators (self))
    gain_design_change_run (self, (GainRun){ 0 });

  for (GainPartId part = 0; part < self->records->len; part++)
    {
      const GainRecord *record = gain_design_record (self, part);

      for (guint port = 0; record != NULL && port < record->part.n_ports; port++)
        if (record->ports[port].from != GAIN_NO_PART
            && gain_design_record (self, record->ports[port].from) == NULL)
          gain_design_connect (self, part, port, GAIN_NO_PART);
    }
}

void
gain_design_connect (GainDesign *self, GainPartId part, guint port, GainPartId from)
{
  const GainRecord *present = gain_design_record (self, part);
  const GainPart *source = gain_design_get_part (self, from);
  GainRecord *record;

  g_return_if_fail (present != NULL);
  g_return_if_fail (port < present->part.n_ports + gain_part_has_terms (&present->part));
  g_return_if_fail (from == GAIN_NO_PART || (source != NULL && !source->is_output));

  if (port < present->part.n_ports && present->ports[port].from == from
      && present->origins[port].missing == NULL)
    return;

  record = gain_design_change_part (self, part, GAIN_CHANGED_FORMULA);
  if (port == record->part.n_ports)
    gain_record_add_port (record, (GainPort){ .weight = 1 }, (GainPortOrigin){ 0 });
  record->ports[port].from = from;
  record->origins[port].missing = NULL;
}

/* A file would wire them when it is next read, so the design does at once. */
void
gain_design_wire_waiting_ports (GainDesign *self, GainPartId part)
{
  const GainPart *net = gain_design_get_part (self, part);
  const char *id = net->id;

  if (net->is_output || !g_hash_table_contains (self->missing, id))
    return;

  for (GainPartId reader = 0; reader < self->records->len; reader++)
    {
      const GainRecord *record = gain_design_record (self, reader);

      for (guint port = 0; record != NULL && port < record->part.n_ports; port++)
        if (g_strcmp0 (record->origins[port].missing, id) == 0)
          gain_design_connect (self, reader, port, part);
    }
}

void
gain_design_remove_term (GainDesign *self, GainPartId part, guint port)
{
  const GainPart *cell = gain_design_get_part (self, part);
  GainRecord *record;

  g_return_if_fail (cell != NULL && gain_part_has_terms (cell) && port < cell->n_ports);

  record = gain_design_change_part (self, part, GAIN_CHANGED_FORMULA);
  record->part.n_ports--;
  for (guint i = port; i < record->part.n_ports; i++)
    {
      record->ports[i] = record->ports[i + 1];
      record->origins[i] = record->origins[i + 1];
    }
}

void
gain_design_set_pin (GainDesign *self, GainPartId part, bool pinned, int pin_log2)
{
  const GainPart *present = gain_design_get_part (self, part);
  GainRecord *record;

  g_return_if_fail (present != NULL && !present->is_output);

  pin_log2 = pinned ? CLAMP (pin_log2, -GAIN_MAX_LOG2, GAIN_MAX_LOG2) : 0;
  if (present->pinned == pinned && present->pin_log2 == pin_log2)
    return;
  record = gain_design_change_part (self, part, GAIN_CHANGED_FORMULA);
  record->part.pinned = pinned;
  record->part.pin_log2 = pin_log2;
}

static void
set_place (GainDesign *self, GainPartId part, bool placed, double x, double y)
{
  const GainPart *present = gain_design_get_part (self, part);
  GainRecord *record;

  if (present == NULL || (present->placed == placed && present->x == x && present->y == y))
    return;
  record = gain_design_change_part (self, part, GAIN_CHANGED_LAYOUT);
  record->part.placed = placed;
  record->part.x = x;
  record->part.y = y;
}

void
gain_design_place (GainDesign *self, GainPartId part, double x, double y)
{
  g_return_if_fail (isfinite (x) && isfinite (y));

  set_place (self, part, true, x, y);
}

void
gain_design_clear_layout (GainDesign *self)
{
  for (GainPartId part = 0; part < self->records->len; part++)
    set_place (self, part, false, 0, 0);
}

void
gain_design_set_setup (GainDesign *self, const GainSetup *setup)
{
  GainSetup copy;

  gain_setup_copy (&copy, setup);
  if (gain_setup_equal (&copy, &self->header.setup))
    {
      gain_setup_clear (&copy);
      return;
    }
  gain_setup_clear (&gain_design_change_header (self, GAIN_CHANGED_SETUP)->setup);
  self->header.setup = copy;
}

static bool
refuse (GError **error, const char *sentence)
{
  g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_INVALID, sentence);
  return false;
}

bool
gain_design_rename (GainDesign *self, GainPartId part, const char *id, GError **error)
{
  const GainPart *present = gain_design_get_part (self, part);

  g_return_val_if_fail (present != NULL && id != NULL, false);

  if (g_str_equal (id, present->id))
    return true;
  if (id[0] == '\0')
    return refuse (error, _ ("A name may not be empty"));
  if (!gain_storable_allows_text (id))
    return refuse (error, _ ("A name may not hold control characters"));
  if (gain_design_find (self, id, present->is_output) != GAIN_NO_PART)
    {
      g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                   present->is_output ? _ ("Another output is named “%s”") : _ ("Another net is named “%s”"),
                   id);
      return false;
    }

  gain_design_unindex (self, part);
  gain_design_change_part (self, part, GAIN_CHANGED_FORMULA)->part.id = gain_design_keep (self, id);
  gain_design_index (self, part);
  gain_design_wire_waiting_ports (self, part);
  return true;
}

bool
gain_design_set_range (GainDesign *self, GainPartId part, GainInterval range, GError **error)
{
  const GainPart *present = gain_design_get_part (self, part);

  g_return_val_if_fail (present != NULL, false);

  if (!gain_part_is (present, GAIN_CELL_INPUT) && !gain_part_is (present, GAIN_CELL_CONST))
    return refuse (error, _ ("Only an input or a constant has a declared range"));
  if (!isfinite (range.low) || !isfinite (range.high))
    return refuse (error, _ ("The value must be a finite number"));
  if (range.low > range.high)
    return refuse (error, _ ("The minimum may not be above the maximum"));
  if (present->kind == GAIN_CELL_CONST && range.low != range.high)
    return refuse (error, _ ("A constant has a single value"));

  if (range.low != present->range.low || range.high != present->range.high)
    gain_design_change_part (self, part, GAIN_CHANGED_FORMULA)->part.range = range;
  return true;
}

bool
gain_design_set_initial (GainDesign *self, GainPartId part, double initial, GError **error)
{
  const GainPart *present = gain_design_get_part (self, part);

  g_return_val_if_fail (present != NULL, false);

  if (!gain_part_is (present, GAIN_CELL_INTEGRATE))
    return refuse (error, _ ("Only an integrator has an initial value"));
  if (!isfinite (initial))
    return refuse (error, _ ("The value must be a finite number"));

  if (initial != present->range.low)
    gain_design_change_part (self, part, GAIN_CHANGED_FORMULA)->part.range = gain_interval_point (initial);
  return true;
}

/* The faults of a run are worded to follow a file's name and line. */
static bool
refuse_cause (GError **error, const char *cause)
{
  g_autoptr (GString) sentence = g_string_new (g_utf8_next_char (cause));

  g_string_prepend_unichar (sentence, g_unichar_totitle (g_utf8_get_char (cause)));
  return refuse (error, sentence->str);
}

bool
gain_design_set_run (GainDesign *self, GainRun run, GError **error)
{
  g_autofree char *fault = gain_run_find_fault (&run);

  if (fault != NULL)
    return refuse_cause (error, fault);
  gain_design_change_run (self, run);
  return true;
}

bool
gain_design_set_weight (GainDesign *self, GainPartId part, guint port, double weight, GError **error)
{
  const GainPart *present = gain_design_get_part (self, part);

  g_return_val_if_fail (present != NULL && port < present->n_ports, false);

  if (present->is_output || !gain_cell_info (present->kind)->weighted)
    return refuse (error, _ ("Only a sum, a gain or an integrator has weights"));
  if (!isfinite (weight))
    return refuse (error, _ ("The value must be a finite number"));

  if (weight != present->ports[port].weight)
    gain_design_change_part (self, part, GAIN_CHANGED_FORMULA)->ports[port].weight = weight;
  return true;
}

bool
gain_design_set_tolerance (GainDesign *self, GainPartId part, double tolerance, GError **error)
{
  const GainPart *present = gain_design_get_part (self, part);

  g_return_val_if_fail (present != NULL, false);

  if (!present->is_output)
    return refuse (error, _ ("Only an output has a tolerance"));
  if (!isfinite (tolerance) || tolerance < 0)
    return refuse (error, _ ("A tolerance must be above zero"));

  if (tolerance != present->tolerance)
    gain_design_change_part (self, part, GAIN_CHANGED_FORMULA)->part.tolerance = tolerance;
  return true;
}
