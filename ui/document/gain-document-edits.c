/* Edits, their undoing, and whether they are saved. */

#include "document/gain-document-private.h"

void
gain_document_update_netlist (GainDocument *self)
{
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_clear_pointer (&self->flaws, g_array_unref);
  self->netlist = gain_design_compile (self->design, &self->flaws);
  if (self->flaws == NULL)
    self->flaws = g_array_new (FALSE, FALSE, sizeof (GainFlaw));
  gain_document_notify (self, GAIN_PROP_NETLIST);
}

void
gain_document_update_modified (GainDocument *self)
{
  gboolean modified =
      self->differs_from_file || gain_design_get_revision (self->design) != self->saved_revision;

  if (self->modified == modified)
    return;
  self->modified = modified;
  gain_document_notify (self, GAIN_PROP_MODIFIED);
}

static void
follow_design (GainDocument *self, GainChanges changes)
{
  gboolean new_formula = (changes & GAIN_CHANGED_FORMULA) != 0;
  gboolean new_setup;

  if (changes == 0)
    return;

  gain_document_begin_change (self);
  new_setup = gain_document_update_setup (self);
  if (new_formula)
    gain_document_update_netlist (self);
  if (new_formula || new_setup)
    gain_document_solve_again (self);
  if (new_formula)
    gain_document_update_selection (self);
  gain_document_update_modified (self);
  g_signal_emit_by_name (self, "design-changed", changes);
  gain_document_end_change (self);
}

GainDesign *
gain_document_begin_edit (GainDocument *self, const char *label, const char *merge_key)
{
  g_return_val_if_fail (self->design != NULL, NULL);

  if (self->edit_depth++ == 0)
    gain_design_begin (self->design, label, merge_key);
  return self->design;
}

void
gain_document_end_edit (GainDocument *self)
{
  g_return_if_fail (self->edit_depth > 0);

  if (--self->edit_depth == 0)
    follow_design (self, gain_design_end (self->design));
}

void
gain_document_undo (GainDocument *self)
{
  if (self->design != NULL && self->edit_depth == 0 && gain_design_peek_undo (self->design) != NULL)
    follow_design (self, gain_design_undo (self->design));
}

void
gain_document_redo (GainDocument *self)
{
  if (self->design != NULL && self->edit_depth == 0 && gain_design_peek_redo (self->design) != NULL)
    follow_design (self, gain_design_redo (self->design));
}

gboolean
gain_document_get_modified (GainDocument *self)
{
  return self->modified;
}

void
gain_document_mark_saved (GainDocument *self, GFile *file, guint64 revision)
{
  gain_document_begin_change (self);
  if (g_set_object (&self->file, file))
    gain_document_notify (self, GAIN_PROP_FILE);
  self->saved_revision = revision;
  self->differs_from_file = FALSE;
  gain_document_update_modified (self);
  gain_document_end_change (self);
}

void
gain_document_mark_unsaved (GainDocument *self)
{
  self->differs_from_file = TRUE;
  gain_document_update_modified (self);
}

GainDesign *
gain_document_copy_design (GainDocument *self)
{
  GainDesign *copy = gain_design_copy (self->design);

  gain_design_begin (copy, "", NULL);
  gain_design_set_setup (copy, &self->setup);
  gain_design_end (copy);
  return copy;
}

GainDesign *
gain_document_get_design (GainDocument *self)
{
  return self->design;
}

GainNetlist *
gain_document_get_netlist (GainDocument *self)
{
  return self->netlist;
}

const GArray *
gain_document_get_flaws (GainDocument *self)
{
  return self->flaws;
}
