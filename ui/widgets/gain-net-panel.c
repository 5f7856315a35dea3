#include "widgets/gain-net-panel.h"

#include "document/gain-readout.h"

#include <glib/gi18n.h>

/* A sum that breaks the fan-in may have any number of terms, and rows are not cheap. */
#define WEIGHTS_PER_PAGE 64

struct _GainNetPanel
{
  GainPanel parent_instance;

  GtkLabel *net_title;
  GtkWidget *hint;
  GtkWidget *facts;
  GtkLabel *kind;
  GtkLabel *value_range;
  GtkLabel *volt_range;
  GtkLabel *headroom;
  GtkLabel *exponent;
  GtkLabel *held_by;
  GtkLabel *reference;
  GtkWidget *weight_table;
  GtkListBox *weights;
  GtkWidget *more_weights;

  guint max_weights;
};

G_DEFINE_FINAL_TYPE (GainNetPanel, gain_net_panel, GAIN_TYPE_PANEL)

static char *
describe_range (const char *format, double low, double high)
{
  return g_strdup_printf (format, gain_readout (low, 4, GAIN_ROUND_DOWN).text,
                          gain_readout (high, 4, GAIN_ROUND_UP).text);
}

static char *
describe_headroom (const GainSchedule *schedule, guint net)
{
  double headroom_db = gain_schedule_headroom_db (schedule, net);

  if (headroom_db < 0)
    return g_strdup_printf (_("%s dB over the rails"), gain_readout (-headroom_db, 3, GAIN_ROUND_UP).text);
  return g_strdup_printf (_("%s dB"), gain_readout_tenths (headroom_db).text);
}

static void
show_facts (GainNetPanel *self, const GainSchedule *schedule, guint net)
{
  const GainProgram *program = schedule->program;
  GainInterval swing = schedule->swings[net];
  int scale_log2 = program->scale_log2[net];
  double reference_volts = program->reference_volts[net];
  char *reference = NULL;

  if (reference_volts > 0)
    reference = g_strdup_printf (_("%s V"), gain_readout (reference_volts, 6, GAIN_ROUND_NEAREST).text);

  gtk_label_set_text (self->kind, _(gain_cell_info (program->circuit->nets[net].kind)->title));
  gain_label_take_text (self->value_range, describe_range (_("%s to %s"), ldexp (swing.low, -scale_log2),
                                                              ldexp (swing.high, -scale_log2)));
  gain_label_take_text (self->volt_range, describe_range (_("%s to %s V"), swing.low, swing.high));
  gain_label_take_text (self->headroom, describe_headroom (schedule, net));
  gain_widget_set_css_class (self->headroom, "error", gain_schedule_headroom_db (schedule, net) < 0);
  gtk_label_set_text (self->exponent, gain_readout (scale_log2, 6, GAIN_ROUND_NEAREST).text);
  gain_label_take_text (self->held_by, gain_hold_describe (schedule->holds[net], program->circuit));
  gain_label_take_text (self->reference, reference);
}

static void
add_weight_row (GainNetPanel *self, const char *title, guint net, double ideal, int code, double realized)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL);
  g_autofree char *tooltip = g_strdup_printf (_("%s: ideal %s, code %d, realized %s"), title,
                                                 gain_readout (ideal, 12, GAIN_ROUND_NEAREST).text, code,
                                                 gain_readout (realized, 12, GAIN_ROUND_NEAREST).text);

  gtk_box_append (box, gain_label_new (title, 0, NULL));
  gtk_box_append (box, gain_label_new (gain_readout (ideal, 4, GAIN_ROUND_NEAREST).text, 1, "numeric"));
  gtk_box_append (box, gain_label_new (gain_readout (code, 10, GAIN_ROUND_NEAREST).text, 1, "numeric"));
  gtk_box_append (box, gain_label_new (gain_readout (realized, 4, GAIN_ROUND_NEAREST).text, 1, "numeric"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (box), tooltip);
  gtk_list_box_append (self->weights, gain_net_row_new (GTK_WIDGET (box), net));
}

static void
show_weights (GainNetPanel *self, const GainProgram *program, guint net)
{
  const GainNetlist *circuit = program->circuit;
  const GainNet *cell = &circuit->nets[net];
  guint n_weights = gain_cell_info (cell->kind)->weighted ? cell->n_operands : 0;

  if (cell->kind == GAIN_CELL_CONST)
    add_weight_row (self, cell->id, GAIN_NO_NET, cell->range.low, program->level_codes[net],
                    gain_program_realized_const (program, net));

  for (guint slot = cell->first; slot < cell->first + MIN (n_weights, self->max_weights); slot++)
    add_weight_row (self, circuit->nets[circuit->operands[slot]].id, circuit->operands[slot],
                    circuit->weights[slot], program->codes[slot],
                    gain_program_realized_weight (program, net, slot));

  gtk_widget_set_visible (self->weight_table, n_weights > 0 || cell->kind == GAIN_CELL_CONST);
  gtk_widget_set_visible (self->more_weights, n_weights > self->max_weights);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainNetPanel *self = GAIN_NET_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  guint net = gain_document_get_selected_net (document);

  gain_list_box_clear (self->weights);
  gtk_widget_set_visible (self->hint, net == GAIN_NO_NET);
  gtk_widget_set_visible (self->facts, net != GAIN_NO_NET && schedule != NULL);
  if (net == GAIN_NO_NET)
    {
      gtk_label_set_text (self->net_title, _("Net"));
      return;
    }

  gain_label_take_text (self->net_title,
                        g_strdup_printf (_("Net %s"), gain_document_get_netlist (document)->nets[net].id));
  if (schedule != NULL)
    {
      show_facts (self, schedule, net);
      show_weights (self, schedule->program, net);
    }
}

static void
update_selection (GainPanel *panel, GainDocument *document)
{
  GAIN_NET_PANEL (panel)->max_weights = WEIGHTS_PER_PAGE;
  update (panel, document);
}

static void
show_more_weights (GtkWidget *widget, const char *action, GVariant *unused)
{
  GAIN_NET_PANEL (widget)->max_weights *= 2;
  update (GAIN_PANEL (widget), gain_panel_get_document (widget));
}

static void
on_row_activated (GainNetPanel *self, GtkListBoxRow *row)
{
  gain_document_go_to_net (gain_panel_get_document (self), gain_net_row_get_net (row));
}

static void
gain_net_panel_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update_selection, "selected-net", NULL);
  gain_panel_watch (panel, update, "schedule", NULL);
}

static void
gain_net_panel_class_init (GainNetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_net_panel_attach;

  gtk_widget_class_install_action (widget_class, "net.more-weights", NULL, show_more_weights);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-net-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, net_title);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, facts);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, kind);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, value_range);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, volt_range);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, headroom);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, exponent);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, held_by);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, reference);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, weight_table);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, weights);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, more_weights);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
gain_net_panel_init (GainNetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
