#include "widgets/gain-part-editor.h"

#include "widgets/gain-fact.h"
#include "widgets/gain-field.h"

#include <glib/gi18n.h>

struct _GainPartEditor
{
  GainPanel parent_instance;

  GainFact *name_line;
  GainField *part_name;
  GtkWidget *range_line;
  GainField *range_min;
  GainField *range_max;
  GtkWidget *value_line;
  GainField *value;
  GtkWidget *initial_line;
  GainField *initial_value;
  GtkWidget *tolerance_line;
  GainField *tolerance;

  GainPartId part;
};

G_DEFINE_FINAL_TYPE (GainPartEditor, gain_part_editor, GAIN_TYPE_PANEL)

/* A field also commits when it is hidden, as when its part is deleted. */
static gboolean
is_for_shown_part (GainPartEditor *self, GainField *field)
{
  return self->part != GAIN_NO_PART && gain_field_get_subject (field) == self->part;
}

static GainDesign *
begin_edit (GainPartEditor *self, const char *label)
{
  return gain_document_begin_edit (gain_panel_get_document (self), label, NULL);
}

static void
end_edit (GainPartEditor *self, GainField *field, const GError *error)
{
  gain_document_end_edit (gain_panel_get_document (self));
  if (error != NULL)
    gain_field_refuse (field, error->message);
}

static void
on_name_commit (GainPartEditor *self, GainField *field)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (field))));
  g_autoptr (GError) error = NULL;

  if (!is_for_shown_part (self, field))
    return;
  gain_design_rename (begin_edit (self, _ ("Rename")), self->part, name, &error);
  end_edit (self, field, error);
}

/* Both ends are read, since one may have been refused only until the other had moved. */
static void
on_range_commit (GainPartEditor *self, GainField *field)
{
  g_autoptr (GError) error = NULL;
  GainInterval range;

  if (!is_for_shown_part (self, field) || !gain_field_read_number (self->range_min, &range.low)
      || !gain_field_read_number (self->range_max, &range.high))
    return;
  gain_design_set_range (begin_edit (self, _ ("Change Range")), self->part, range, &error);
  end_edit (self, field, error);
  if (error == NULL)
    gain_field_revert (field == self->range_min ? self->range_max : self->range_min);
}

static void
on_value_commit (GainPartEditor *self, GainField *field)
{
  g_autoptr (GError) error = NULL;
  double value;

  if (!is_for_shown_part (self, field) || !gain_field_read_number (field, &value))
    return;
  gain_design_set_range (begin_edit (self, _ ("Change Value")), self->part, gain_interval_point (value),
                         &error);
  end_edit (self, field, error);
}

static void
on_initial_commit (GainPartEditor *self, GainField *field)
{
  g_autoptr (GError) error = NULL;
  double initial;

  if (!is_for_shown_part (self, field) || !gain_field_read_number (field, &initial))
    return;
  gain_design_set_initial (begin_edit (self, _ ("Change Initial Value")), self->part, initial, &error);
  end_edit (self, field, error);
}

static void
on_tolerance_commit (GainPartEditor *self, GainField *field)
{
  gboolean is_empty = *gtk_editable_get_text (GTK_EDITABLE (field)) == '\0';
  g_autoptr (GError) error = NULL;
  double tolerance = 0;

  if (!is_for_shown_part (self, field) || (!is_empty && !gain_field_read_number (field, &tolerance)))
    return;
  gain_design_set_tolerance (begin_edit (self, _ ("Change Tolerance")), self->part, tolerance, &error);
  end_edit (self, field, error);
}

void
gain_part_editor_show (GainPartEditor *self, GainPartId part)
{
  const GainPart *shown;

  self->part = part;
  gtk_widget_set_visible (GTK_WIDGET (self), part != GAIN_NO_PART);
  if (part == GAIN_NO_PART)
    return;

  shown = gain_design_get_part (gain_document_get_design (gain_panel_get_document (self)), part);
  g_object_set (self->name_line, "title",
                shown->is_output ? _ ("Output") : _ (gain_cell_info (shown->kind)->title), NULL);
  gain_field_show (self->part_name, part, shown->id);
  gain_field_show_number (self->range_min, part, shown->range.low);
  gain_field_show_number (self->range_max, part, shown->range.high);
  gain_field_show_number (self->value, part, shown->range.low);
  gain_field_show_number (self->initial_value, part, shown->range.low);
  gain_field_show_number (self->tolerance, part, shown->tolerance > 0 ? shown->tolerance : NAN);

  gtk_widget_set_visible (self->range_line, !shown->is_output && shown->kind == GAIN_CELL_INPUT);
  gtk_widget_set_visible (self->value_line, !shown->is_output && shown->kind == GAIN_CELL_CONST);
  gtk_widget_set_visible (self->initial_line, !shown->is_output && shown->kind == GAIN_CELL_INTEGRATE);
  gtk_widget_set_visible (self->tolerance_line, shown->is_output);
}

static void
gain_part_editor_attach (GainPanel *panel, GainDocument *document)
{
  gain_part_editor_show (GAIN_PART_EDITOR (panel), GAIN_NO_PART);
}

static void
gain_part_editor_class_init (GainPartEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_part_editor_attach;

  g_type_ensure (GAIN_TYPE_FACT);
  g_type_ensure (GAIN_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-part-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, name_line);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, part_name);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, range_line);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, range_min);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, range_max);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, value_line);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, value);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, initial_line);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, initial_value);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, tolerance_line);
  gtk_widget_class_bind_template_child (widget_class, GainPartEditor, tolerance);
  gtk_widget_class_bind_template_callback (widget_class, on_name_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_range_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_value_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_initial_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_tolerance_commit);
}

static void
gain_part_editor_init (GainPartEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
