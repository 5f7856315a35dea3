/* From what was typed in the card editor to an edit. All is read before anything is changed. */
#include "widgets/gain-card-editor-private.h"

#include "document/gain-readout.h"
#include "model/gain-error.h"
#include "model/gain-number-private.h"

#include <glib/gi18n.h>

typedef struct
{
  GainCardEditor *editor;
  GainDesign *design;
  GtkEditable *entry; /* the one being read or applied */

  GainInterval range;
  double tolerance;
  GainPort *ports; /* by row */
} Form;

static bool
is_blank (GtkEditable *entry)
{
  const char *text = gtk_editable_get_text (entry);

  return text[strspn (text, " \t")] == '\0';
}

static bool
read_number (Form *form, GtkEditable *entry, double *value, GError **error)
{
  g_autofree char *text = gain_numbers_from_typed (gtk_editable_get_text (entry));

  form->entry = entry;
  if (gain_number_parse (text, value))
    return true;

  if (is_blank (entry))
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_PARSE, _ ("A number is needed here"));
  else
    g_set_error (error, GAIN_ERROR, GAIN_ERROR_PARSE, _ ("“%s” is not a finite number"),
                 gtk_editable_get_text (entry));
  return false;
}

/* A blank leaves the port unwired. A name may have spaces round it, so it is first tried as it is. */
static bool
read_source (Form *form, GtkEditable *entry, GainPartId *from, GError **error)
{
  g_autofree char *name = g_strdup (gtk_editable_get_text (entry));

  form->entry = entry;
  *from = gain_design_find_net (form->design, name);
  if (*from == GAIN_NO_PART)
    *from = gain_design_find_net (form->design, g_strstrip (name));
  if (*from != GAIN_NO_PART || is_blank (entry))
    return true;

  g_set_error (error, GAIN_ERROR, GAIN_ERROR_PARSE, _ ("No net is named “%s”"), name);
  return false;
}

static bool
read_range (Form *form, GError **error)
{
  GainCardEditor *editor = form->editor;
  double low;
  double high;

  if (!read_number (form, editor->minimum, &low, error)
      || !read_number (form, editor->maximum != NULL ? editor->maximum : editor->minimum, &high, error))
    return false;

  form->range = (GainInterval){ low, high };
  if (low > high)
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_PARSE, _ ("The maximum is below the minimum"));
  return low <= high;
}

static bool
read_tolerance (Form *form, GError **error)
{
  if (is_blank (form->editor->tolerance))
    return true;
  if (!read_number (form, form->editor->tolerance, &form->tolerance, error))
    return false;

  if (form->tolerance < 0)
    g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_PARSE, _ ("A tolerance cannot be negative"));
  return form->tolerance >= 0;
}

static bool
read_form (Form *form, GError **error)
{
  GainCardEditor *editor = form->editor;

  if ((editor->minimum != NULL && !read_range (form, error))
      || (editor->tolerance != NULL && !read_tolerance (form, error)))
    return false;

  for (guint i = 0; i < editor->rows->len; i++)
    {
      const GainPortRow *row = &g_array_index (editor->rows, GainPortRow, i);

      if (!row->removed
          && (!read_source (form, row->source, &form->ports[i].from, error)
              || (row->weight != NULL && !read_number (form, row->weight, &form->ports[i].weight, error))))
        return false;
    }

  return true;
}

static const GainPart *
get_part (const Form *form)
{
  return gain_design_get_part (form->design, form->editor->part);
}

static bool
write_fields (Form *form, GError **error)
{
  GainCardEditor *editor = form->editor;
  g_autofree char *name = g_strdup (gtk_editable_get_text (editor->part_name));

  form->entry = editor->part_name;
  if (!g_str_equal (name, get_part (form)->id)
      && !gain_design_rename (form->design, editor->part, g_strstrip (name), error))
    return false;

  form->entry = editor->minimum != NULL ? editor->minimum : editor->tolerance;
  if (editor->minimum != NULL && get_part (form)->kind == GAIN_CELL_INTEGRATE)
    return gain_design_set_initial (form->design, editor->part, form->range.low, error);
  if (editor->minimum != NULL)
    return gain_design_set_range (form->design, editor->part, form->range, error);

  return editor->tolerance == NULL
         || gain_design_set_tolerance (form->design, editor->part, form->tolerance, error);
}

static bool
write_ports (Form *form, GError **error)
{
  GainCardEditor *editor = form->editor;

  for (guint i = 0; i < editor->rows->len; i++)
    {
      GainPortRow *row = &g_array_index (editor->rows, GainPortRow, i);

      if (row->removed)
        continue;

      row->port = MIN (row->port, get_part (form)->n_ports);
      form->entry = row->weight;
      if (row->port == get_part (form)->n_ports
          || get_part (form)->ports[row->port].from != form->ports[i].from)
        gain_design_connect (form->design, editor->part, row->port, form->ports[i].from);
      if (row->weight != NULL
          && !gain_design_set_weight (form->design, editor->part, row->port, form->ports[i].weight, error))
        return false;
    }

  /* From the last, so that the others keep their numbers. */
  for (guint i = editor->rows->len; i-- > 0;)
    {
      const GainPortRow *row = &g_array_index (editor->rows, GainPortRow, i);

      if (row->removed && row->port < editor->n_ports)
        gain_design_remove_term (form->design, editor->part, row->port);
    }

  return true;
}

bool
gain_card_editor_apply (GainCardEditor *self, GtkEditable **faulty, GError **error)
{
  g_autofree GainPort *ports = g_new0 (GainPort, self->rows->len);
  Form form = { .editor = self, .design = gain_document_get_design (self->document), .ports = ports };
  bool applied = read_form (&form, error);

  if (applied)
    {
      gain_document_begin_edit (self->document, _ ("Edit"), self->merge_key);
      applied = write_fields (&form, error) && write_ports (&form, error);
      if (applied)
        g_signal_emit_by_name (self, "applying");
      gain_document_end_edit (self->document);
    }

  *faulty = form.entry;
  return applied;
}
