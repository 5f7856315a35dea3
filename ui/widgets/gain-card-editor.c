#include "widgets/gain-card-editor-private.h"

#include "document/gain-readout.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define PAGE_ROWS 64

G_DEFINE_FINAL_TYPE (GainCardEditor, gain_card_editor, GTK_TYPE_POPOVER)

static const GainPart *
get_part (GainCardEditor *self)
{
  return gain_design_get_part (gain_document_get_design (self->document), self->part);
}

static bool
has_terms (const GainPart *part)
{
  return !part->is_output && (part->kind == GAIN_CELL_SUM || part->kind == GAIN_CELL_INTEGRATE);
}

static void
on_changed (GainCardEditor *self)
{
  self->changed = true;
  if (self->faulty != NULL)
    gtk_widget_remove_css_class (g_steal_pointer (&self->faulty), "error");
  gain_label_take_text (self->part_error, NULL);
}

static void
on_apply (GainCardEditor *self)
{
  g_autoptr (GError) error = NULL;
  GtkEditable *faulty;

  if (!self->changed || gain_card_editor_apply (self, &faulty, &error))
    {
      gtk_popover_popdown (GTK_POPOVER (self));
      return;
    }

  on_changed (self);
  self->faulty = GTK_WIDGET (faulty);
  gtk_widget_add_css_class (self->faulty, "error");
  gain_label_take_text (self->part_error, g_strdup (error->message));
  gtk_widget_grab_focus (self->faulty);
}

/* The form no longer describes a part that something else has edited, as an undo does. */
static void
on_design_changed (GainCardEditor *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self))
      && (get_part (self) == NULL || get_part (self)->n_ports != self->n_ports))
    gtk_popover_popdown (GTK_POPOVER (self));
}

static GtkEditable *
new_entry (GainCardEditor *self, const char *name, const char *label, const char *text)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "name", name, "text", text, "width-chars", 9,
                                   "max-width-chars", 9, "hexpand", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  g_signal_connect_object (entry, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "activate", G_CALLBACK (on_apply), self, G_CONNECT_SWAPPED);
  return GTK_EDITABLE (entry);
}

static GtkEditable *
new_number_entry (GainCardEditor *self, const char *name, const char *label, double value)
{
  g_autofree char *text = gain_number_to_typed (value);
  GtkEditable *entry = new_entry (self, name, label, text);

  gtk_entry_set_input_purpose (GTK_ENTRY (entry), GTK_INPUT_PURPOSE_NUMBER);
  return entry;
}

static void
add_field (GainCardEditor *self, const char *label, GtkEditable *entry)
{
  GtkWidget *caption = g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL);

  gtk_grid_attach_next_to (self->fields, caption, NULL, GTK_POS_BOTTOM, 1, 1);
  gtk_grid_attach_next_to (self->fields, GTK_WIDGET (entry), caption, GTK_POS_RIGHT, 1, 1);
}

static GtkEditable *
add_number_field (GainCardEditor *self, const char *name, const char *label, double value)
{
  GtkEditable *entry = new_number_entry (self, name, label, value);

  add_field (self, label, entry);
  return entry;
}

static GtkEditable *
new_source_entry (GainCardEditor *self, guint port, const char *label, GainPartId from)
{
  const GainPart *source =
      from != GAIN_NO_PART ? gain_design_get_part (gain_document_get_design (self->document), from) : NULL;
  g_autofree char *name = g_strdup_printf ("operand%u", port);
  GtkEditable *entry = new_entry (self, name, label, source != NULL ? source->id : "");

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("Net’s name"));
  return entry;
}

static const char *
operand_label (const GainPart *part, guint port)
{
  if (part->n_ports == 1)
    return _ ("From");
  if (part->kind == GAIN_CELL_DIV)
    return port == 0 ? _ ("Dividend") : _ ("Divisor");
  if (part->kind != GAIN_CELL_SELECT)
    return port == 0 ? _ ("First") : _ ("Second");
  if (port == GAIN_SELECT_TEST)
    return _ ("Test");

  return port == GAIN_SELECT_NEGATIVE ? _ ("If negative") : _ ("Otherwise");
}

static void
add_operand_fields (GainCardEditor *self, const GainPart *part, guint port)
{
  const char *label = operand_label (part, port);
  GainPortRow row = { .port = port, .source = new_source_entry (self, port, label, part->ports[port].from) };

  add_field (self, label, row.source);
  if (!part->is_output && gain_cell_info (part->kind)->weighted)
    row.weight = add_number_field (self, "weight0", _ ("Weight"), part->ports[port].weight);
  g_array_append_val (self->rows, row);
}

/* A cell keeps at least one term. */
static void
update_term_buttons (GainCardEditor *self)
{
  guint n_terms = self->n_ports;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const GainPortRow *row = &g_array_index (self->rows, GainPortRow, i);

      n_terms += (row->port >= self->n_ports) - row->removed;
    }
  for (guint i = 0; i < self->rows->len; i++)
    gtk_widget_set_sensitive (g_array_index (self->rows, GainPortRow, i).remove, n_terms > 1);
  gtk_widget_set_visible (self->more_terms, self->next_port < self->n_ports);
}

static void
on_remove_term (GainCardEditor *self, GtkWidget *button)
{
  gtk_widget_grab_focus (self->add_term);
  for (guint i = 0; i < self->rows->len; i++)
    {
      GainPortRow *row = &g_array_index (self->rows, GainPortRow, i);

      if (row->remove != button)
        continue;
      row->removed = true;
      gtk_widget_hide (GTK_WIDGET (row->source));
      gtk_widget_hide (GTK_WIDGET (row->weight));
      gtk_widget_hide (button);
    }
  update_term_buttons (self);
  on_changed (self);
}

static GainPortRow
add_term_row (GainCardEditor *self, guint port, GainPort term)
{
  g_autofree char *weight_name = g_strdup_printf ("weight%u", port);
  g_autofree char *source_label = g_strdup_printf (_ ("Net of term %u"), port + 1);
  g_autofree char *weight_label = g_strdup_printf (_ ("Weight of term %u"), port + 1);
  GainPortRow row = {
    .port = port,
    .source = new_source_entry (self, port, source_label, term.from),
    .weight = new_number_entry (self, weight_name, weight_label, term.weight),
    .remove = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "has-frame", FALSE,
                            "tooltip-text", _ ("Remove Term"), NULL),
  };
  int line = (int) self->rows->len + 1;

  gtk_accessible_update_property (GTK_ACCESSIBLE (row.remove), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Remove Term"), -1);
  g_signal_connect_object (row.remove, "clicked", G_CALLBACK (on_remove_term), self, G_CONNECT_SWAPPED);
  gtk_grid_attach (self->ports, GTK_WIDGET (row.source), 0, line, 1, 1);
  gtk_grid_attach (self->ports, GTK_WIDGET (row.weight), 1, line, 1, 1);
  gtk_grid_attach (self->ports, row.remove, 2, line, 1, 1);
  g_array_append_val (self->rows, row);
  return row;
}

static void
add_page_of_terms (GainCardEditor *self)
{
  for (guint end = MIN (self->next_port + PAGE_ROWS, self->n_ports); self->next_port < end; self->next_port++)
    add_term_row (self, self->next_port, get_part (self)->ports[self->next_port]);
  update_term_buttons (self);
}

static void
on_add_term (GainCardEditor *self)
{
  guint port = self->n_ports;

  for (guint i = 0; i < self->rows->len; i++)
    port = MAX (port, g_array_index (self->rows, GainPortRow, i).port + 1);
  gtk_widget_grab_focus (GTK_WIDGET (add_term_row (self, port, (GainPort){ GAIN_NO_PART, 1 }).source));
  update_term_buttons (self);
  on_changed (self);
}

static void
fill (GainCardEditor *self, const GainPart *part)
{
  gtk_label_set_text (self->heading, part->is_output ? _ ("Output") : _ (gain_cell_info (part->kind)->title));
  self->part_name = new_entry (self, "part_name", _ ("Name"), part->id);
  add_field (self, _ ("Name"), self->part_name);

  gtk_widget_set_visible (self->ports_scroller, has_terms (part));
  gtk_widget_set_visible (self->add_term, has_terms (part));
  if (has_terms (part))
    add_page_of_terms (self);
  for (guint port = 0; !has_terms (part) && port < part->n_ports; port++)
    add_operand_fields (self, part, port);

  if (part->is_output)
    {
      self->tolerance =
          add_number_field (self, "tolerance", _ ("Tolerance"), part->tolerance > 0 ? part->tolerance : NAN);
      gtk_entry_set_placeholder_text (GTK_ENTRY (self->tolerance), _ ("None"));
    }
  else if (part->kind == GAIN_CELL_CONST)
    self->minimum = add_number_field (self, "value", _ ("Value"), part->range.low);
  else if (part->kind == GAIN_CELL_INTEGRATE)
    self->minimum = add_number_field (self, "initial", _ ("Initial value"), part->range.low);
  else if (part->kind == GAIN_CELL_INPUT)
    {
      self->minimum = add_number_field (self, "minimum", _ ("Minimum"), part->range.low);
      self->maximum = add_number_field (self, "maximum", _ ("Maximum"), part->range.high);
    }
}

static void
gain_card_editor_show (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (gain_card_editor_parent_class)->show (widget);
  gtk_widget_grab_focus (GAIN_CARD_EDITOR (widget)->first_focus);
}

static void
gain_card_editor_finalize (GObject *object)
{
  GainCardEditor *self = GAIN_CARD_EDITOR (object);

  g_array_unref (self->rows);
  g_free (self->merge_key);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (gain_card_editor_parent_class)->finalize (object);
}

static void
gain_card_editor_class_init (GainCardEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_card_editor_finalize;
  widget_class->show = gain_card_editor_show;
  g_signal_new ("applying", GAIN_TYPE_CARD_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-card-editor.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, heading);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, fields);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, ports);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, ports_scroller);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, more_terms);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, add_term);
  gtk_widget_class_bind_template_child (widget_class, GainCardEditor, part_error);
  gtk_widget_class_bind_template_callback (widget_class, add_page_of_terms);
  gtk_widget_class_bind_template_callback (widget_class, on_add_term);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
}

static void
gain_card_editor_init (GainCardEditor *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (GainPortRow));
  self->merge_key = g_uuid_string_random ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
gain_card_editor_new (GainDocument *document, GainPartId part, guint port)
{
  GainCardEditor *self = g_object_new (GAIN_TYPE_CARD_EDITOR, NULL);

  self->document = g_object_ref (document);
  self->part = part;
  self->n_ports = get_part (self)->n_ports;
  self->next_port = port < self->n_ports ? port - port % PAGE_ROWS : 0;
  fill (self, get_part (self));

  self->first_focus = GTK_WIDGET (self->part_name);
  if (port < self->n_ports && g_array_index (self->rows, GainPortRow, port % PAGE_ROWS).weight != NULL)
    self->first_focus = GTK_WIDGET (g_array_index (self->rows, GainPortRow, port % PAGE_ROWS).weight);

  g_signal_connect_object (document, "design-changed", G_CALLBACK (on_design_changed), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
