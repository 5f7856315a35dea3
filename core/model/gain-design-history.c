/* Undo and redo. A step holds the other version of each thing that it touched, so both are one exchange. */
#include "model/gain-design-state-private.h"

typedef struct
{
  GainPartId part;
  GainRecord *other; /* NULL where the part is absent */
} Edit;

typedef struct
{
  char *label;
  char *merge_key;
  guint64 serial;
  guint64 revision; /* of the state after it */
  GainChanges changes;
  GArray *edits; /* of Edit, each part once */
  GainDesignHeader *other_header;
} Step;

struct GainHistory
{
  GPtrArray *steps;
  guint n_done;
  guint64 clock; /* gives serial numbers and revisions */
  bool sealed;

  /* Between begin and end. The step is made by the first change, so one without any costs no redo. */
  guint depth;
  char *label;
  char *merge_key;
  Step *open;
  GainChanges changes;
};

static void
step_free (gpointer data)
{
  Step *step = data;

  for (guint i = 0; i < step->edits->len; i++)
    gain_record_unref (g_array_index (step->edits, Edit, i).other);
  g_array_unref (step->edits);
  if (step->other_header != NULL)
    {
      g_free (step->other_header->description);
      gain_setup_clear (&step->other_header->setup);
      g_free (step->other_header);
    }
  g_free (step->label);
  g_free (step->merge_key);
  g_free (step);
}

GainHistory *
gain_history_new (void)
{
  GainHistory *self = g_new0 (GainHistory, 1);

  self->steps = g_ptr_array_new_with_free_func (step_free);
  return self;
}

void
gain_history_free (GainHistory *self)
{
  g_ptr_array_unref (self->steps);
  g_free (self->label);
  g_free (self->merge_key);
  g_free (self);
}

static Step *
last_done (const GainHistory *self)
{
  return self->n_done > 0 ? g_ptr_array_index (self->steps, self->n_done - 1) : NULL;
}

static Step *
first_undone (const GainHistory *self)
{
  return self->n_done < self->steps->len ? g_ptr_array_index (self->steps, self->n_done) : NULL;
}

static Step *
open_step (GainHistory *self, GainChanges changes)
{
  Step *step = last_done (self);

  g_assert (self->depth > 0);

  self->changes |= changes;
  if (self->open != NULL)
    return self->open;

  if (step == NULL || self->sealed || self->merge_key == NULL
      || g_strcmp0 (step->merge_key, self->merge_key) != 0)
    {
      step = g_new0 (Step, 1);
      step->label = g_strdup (self->label);
      step->merge_key = g_strdup (self->merge_key);
      step->serial = ++self->clock;
      step->edits = g_array_new (FALSE, FALSE, sizeof (Edit));
      g_ptr_array_set_size (self->steps, (int) self->n_done++);
      g_ptr_array_add (self->steps, step);
    }
  self->sealed = false;
  self->open = step;
  return step;
}

void
gain_design_begin (GainDesign *self, const char *label, const char *merge_key)
{
  GainHistory *history = self->history;

  if (history->depth++ > 0)
    return;
  history->label = g_strdup (label != NULL ? label : "");
  history->merge_key = g_strdup (merge_key);
  history->changes = 0;
}

GainChanges
gain_design_end (GainDesign *self)
{
  GainHistory *history = self->history;

  g_return_val_if_fail (history->depth > 0, 0);

  if (--history->depth > 0)
    return 0;
  if (history->open != NULL)
    {
      history->open->changes |= history->changes;
      history->open->revision = ++history->clock;
    }
  history->open = NULL;
  g_clear_pointer (&history->label, g_free);
  g_clear_pointer (&history->merge_key, g_free);
  return history->changes;
}

GainRecord *
gain_design_change_part (GainDesign *self, GainPartId part, GainChanges changes)
{
  Step *step = open_step (self->history, changes);
  GainRecord *record = gain_design_record (self, part);
  Edit edit = { part, record };

  if (record->step == step->serial)
    return record;
  g_array_append_val (step->edits, edit);
  record = gain_record_copy (record);
  record->step = step->serial;
  g_ptr_array_index (self->records, part) = record;
  return record;
}

GainDesignHeader *
gain_design_change_header (GainDesign *self, GainChanges changes)
{
  Step *step = open_step (self->history, changes);

  if (step->other_header == NULL)
    {
      step->other_header = g_new0 (GainDesignHeader, 1);
      step->other_header->description = g_strdup (self->header.description);
      gain_setup_copy (&step->other_header->setup, &self->header.setup);
      step->other_header->run = self->header.run;
    }
  return &self->header;
}

static GainChanges
changes_of_presence (const GainRecord *record)
{
  return GAIN_CHANGED_FORMULA | (record->part.placed ? GAIN_CHANGED_LAYOUT : 0);
}

GainPartId
gain_design_insert_part (GainDesign *self, GainRecord *record)
{
  Step *step = open_step (self->history, changes_of_presence (record));
  Edit edit = { gain_design_append (self, record), NULL };

  record->step = step->serial;
  g_array_append_val (step->edits, edit);
  gain_design_wire_waiting_ports (self, edit.part);
  return edit.part;
}

void
gain_design_drop_part (GainDesign *self, GainPartId part)
{
  GainRecord *record =
      gain_design_change_part (self, part, changes_of_presence (gain_design_record (self, part)));

  gain_design_unindex (self, part);
  g_ptr_array_index (self->records, part) = NULL;
  gain_record_unref (record);
}

/* Parts may have traded names, so all the old names go before any new one comes. */
static GainChanges
exchange (GainDesign *self, Step *step)
{
  for (guint i = 0; i < step->edits->len; i++)
    {
      Edit *edit = &g_array_index (step->edits, Edit, i);
      GainRecord *present = gain_design_record (self, edit->part);

      gain_design_unindex (self, edit->part);
      g_ptr_array_index (self->records, edit->part) = edit->other;
      edit->other = present;
    }
  for (guint i = 0; i < step->edits->len; i++)
    gain_design_index (self, g_array_index (step->edits, Edit, i).part);

  if (step->other_header != NULL)
    {
      GainDesignHeader present = self->header;

      self->header = *step->other_header;
      *step->other_header = present;
    }
  gain_design_seal (self);
  return step->changes;
}

GainChanges
gain_design_undo (GainDesign *self)
{
  Step *step = last_done (self->history);

  g_return_val_if_fail (self->history->depth == 0, 0);

  if (step == NULL)
    return 0;
  self->history->n_done--;
  return exchange (self, step);
}

GainChanges
gain_design_redo (GainDesign *self)
{
  Step *step = first_undone (self->history);

  g_return_val_if_fail (self->history->depth == 0, 0);

  if (step == NULL)
    return 0;
  self->history->n_done++;
  return exchange (self, step);
}

const char *
gain_design_peek_undo (const GainDesign *self)
{
  const Step *step = last_done (self->history);

  return step != NULL ? step->label : NULL;
}

const char *
gain_design_peek_redo (const GainDesign *self)
{
  const Step *step = first_undone (self->history);

  return step != NULL ? step->label : NULL;
}

guint64
gain_design_get_revision (const GainDesign *self)
{
  const Step *step = last_done (self->history);

  return step != NULL ? step->revision : 0;
}

void
gain_design_seal (GainDesign *self)
{
  self->history->sealed = true;
}
