#include "widgets/gain-weight-table.h"

#include "document/gain-readout.h"
#include "widgets/gain-field.h"
#include "widgets/gain-rows.h"

#include <glib/gi18n.h>

struct _GainWeightTable
{
  GainPanel parent_instance;

  GtkListView *weights;
  GtkLabel *weight_complaint;

  GainRows *rows;
  GainPartId part; /* GAIN_NO_PART to show the circuit's own terms, which cannot be edited */
  guint net;
};

G_DEFINE_FINAL_TYPE (GainWeightTable, gain_weight_table, GAIN_TYPE_PANEL)

typedef struct
{
  const char *from; /* NULL while it is unwired */
  double ideal;
  double code; /* these two are NaN where the schedule has no such term */
  double realized;
} Term;

static const GainPart *
get_part (GainWeightTable *self, GainPartId part)
{
  const GainDesign *design = gain_document_get_design (gain_panel_get_document (self));

  return design != NULL && part != GAIN_NO_PART ? gain_design_get_part (design, part) : NULL;
}

static Term
get_circuit_term (GainWeightTable *self, guint position)
{
  const GainSchedule *schedule = gain_document_get_schedule (gain_panel_get_document (self));
  const GainNetlist *circuit = schedule != NULL ? schedule->program->circuit : NULL;
  guint slot;

  if (circuit == NULL || self->net >= circuit->n_nets || position >= circuit->nets[self->net].n_operands)
    return (Term){ NULL, NAN, NAN, NAN };
  slot = circuit->nets[self->net].first + position;
  return (Term){ circuit->nets[circuit->operands[slot]].id, circuit->weights[slot],
                 schedule->program->codes[slot],
                 gain_program_realized_weight (schedule->program, self->net, slot) };
}

static Term
get_term (GainWeightTable *self, guint position)
{
  const GainPart *part = get_part (self, self->part);
  Term built = get_circuit_term (self, position);
  const GainPart *from;
  Term drawn;

  if (part == NULL || position >= part->n_ports)
    return built;
  from = get_part (self, part->ports[position].from);
  drawn = (Term){ from != NULL ? from->id : NULL, part->ports[position].weight, NAN, NAN };
  /* They differ after a rewrite, and until an edit has been solved. */
  return g_strcmp0 (drawn.from, built.from) == 0 && drawn.ideal == built.ideal ? built : drawn;
}

static guint
get_position (GainField *ideal)
{
  return (guint) (gain_field_get_subject (ideal) & G_MAXUINT32);
}

static void
on_from_clicked (GainWeightTable *self, GtkWidget *button)
{
  GainDocument *document = gain_panel_get_document (self);
  guint position = get_position (GAIN_FIELD (gtk_widget_get_next_sibling (button)));
  const GainPart *part = get_part (self, self->part);

  if (part != NULL)
    gain_document_go_to_part (document, part->ports[position].from);
  else
    gain_document_go_to_net (
        document, gain_netlist_get_operand (gain_document_get_circuit (document), self->net, position));
}

static void
on_weight_commit (GainWeightTable *self, GainField *field)
{
  GainDocument *document = gain_panel_get_document (self);
  GainPartId id = (GainPartId) (gain_field_get_subject (field) >> 32);
  const GainPart *part = get_part (self, id);
  g_autoptr (GError) error = NULL;
  double weight;

  if (part == NULL || get_position (field) >= part->n_ports || !gain_field_read_number (field, &weight))
    return;
  if (!gain_design_set_weight (gain_document_begin_edit (document, _ ("Change Weight"), NULL), id,
                               get_position (field), weight, &error))
    gain_field_refuse (field, error->message);
  gain_document_end_edit (document);
}

static GtkWidget *
row_new (gpointer owner)
{
  GainWeightTable *self = owner;
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL);
  GtkWidget *from =
      g_object_new (GTK_TYPE_BUTTON, "child", gain_cell_label_new (0), "has-frame", FALSE, NULL);
  GtkWidget *ideal =
      g_object_new (GAIN_TYPE_FIELD, "name", "weight", "complaint", self->weight_complaint, NULL);

  gtk_widget_add_css_class (from, "net-link");
  g_signal_connect_swapped (from, "clicked", G_CALLBACK (on_from_clicked), self);
  g_signal_connect_swapped (ideal, "commit", G_CALLBACK (on_weight_commit), self);
  gtk_box_append (row, from);
  gtk_box_append (row, ideal);
  gtk_box_append (row, gain_cell_label_new (1));
  gtk_box_append (row, gain_cell_label_new (1));
  return GTK_WIDGET (row);
}

static void
fill_row (gpointer owner, GtkWidget *row, guint position)
{
  GainWeightTable *self = owner;
  Term term = get_term (self, position);
  GtkWidget *from = gtk_widget_get_first_child (row);
  GtkWidget *ideal = gtk_widget_get_next_sibling (from);
  GtkWidget *code = gtk_widget_get_next_sibling (ideal);
  const char *name = term.from != NULL ? term.from : _ ("unwired");
  g_autofree char *title = g_strdup_printf (_ ("Weight of %s"), name);
  g_autofree char *tooltip = g_strdup_printf (_ ("%s: ideal %s, code %s, realized %s"), name,
                                              gain_readout (term.ideal, 12, GAIN_ROUND_NEAREST).text,
                                              gain_readout (term.code, 10, GAIN_ROUND_NEAREST).text,
                                              gain_readout (term.realized, 12, GAIN_ROUND_NEAREST).text);

  gain_label_update (gtk_button_get_child (GTK_BUTTON (from)), name);
  gtk_widget_set_sensitive (from, term.from != NULL);
  gain_field_show_number (GAIN_FIELD (ideal), (guint64) self->part << 32 | position, term.ideal);
  gtk_editable_set_editable (GTK_EDITABLE (ideal), self->part != GAIN_NO_PART);
  gtk_accessible_update_property (GTK_ACCESSIBLE (ideal), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gain_label_update (code, gain_readout (term.code, 10, GAIN_ROUND_NEAREST).text);
  gain_label_update (gtk_widget_get_last_child (row),
                     gain_readout (term.realized, 4, GAIN_ROUND_NEAREST).text);
  gtk_widget_set_tooltip_text (row, tooltip);
}

static guint
count_terms (GainWeightTable *self)
{
  const GainPart *part = get_part (self, self->part);
  const GainNet *cell;

  if (part != NULL)
    return !part->is_output && gain_cell_info (part->kind)->weighted ? part->n_ports : 0;
  if (self->net == GAIN_NO_NET)
    return 0;
  cell = &gain_document_get_circuit (gain_panel_get_document (self))->nets[self->net];
  return gain_cell_info (cell->kind)->weighted ? cell->n_operands : 0;
}

void
gain_weight_table_show (GainWeightTable *self, GainPartId part, guint net)
{
  if (part != self->part)
    gain_label_take_text (self->weight_complaint, NULL);
  self->part = part;
  self->net = net;
  gtk_widget_set_visible (GTK_WIDGET (self), count_terms (self) > 0);
  gain_rows_update (self->rows, count_terms (self));
}

static void
gain_weight_table_attach (GainPanel *panel, GainDocument *document)
{
  GainWeightTable *self = GAIN_WEIGHT_TABLE (panel);

  self->rows = gain_rows_show_in (self->weights, row_new, fill_row, self);
}

static void
gain_weight_table_class_init (GainWeightTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_weight_table_attach;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-weight-table.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainWeightTable, weights);
  gtk_widget_class_bind_template_child (widget_class, GainWeightTable, weight_complaint);
}

static void
gain_weight_table_init (GainWeightTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
