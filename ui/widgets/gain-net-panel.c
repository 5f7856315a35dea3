#include "widgets/gain-net-panel.h"

#include "document/gain-net-wording.h"
#include "document/gain-readout.h"
#include "drawing/gain-figure-private.h"
#include "widgets/gain-fact.h"
#include "widgets/gain-part-editor.h"
#include "widgets/gain-pin-control.h"
#include "widgets/gain-weight-table.h"

#include <glib/gi18n.h>

struct _GainNetPanel
{
  GainPanel parent_instance;

  GtkLabel *net_title;
  GtkWidget *content;
  GtkWidget *hint;
  GainPartEditor *part_editor;
  GainPinControl *pin_control;
  GtkWidget *facts;
  GainFact *value_range;
  GainFact *volt_range;
  GainFact *headroom;
  GainFact *basis;
  GainFact *rate;
  GainFact *realized_initial;
  GainFact *realized;
  GainFact *reference;
  GainFact *origin;
  GainFact *zero_point;
  GainFact *held_by;
  GtkWidget *held_by_net;
  GtkLabel *holder_label;
  GainWeightTable *weight_table;

  GainPartId facts_part; /* whose facts are shown */
  guint holder;          /* the net that holds this one down, or GAIN_NO_NET */
};

G_DEFINE_FINAL_TYPE (GainNetPanel, gain_net_panel, GAIN_TYPE_PANEL)

static char *
describe_realized (const GainProgram *program, guint net, GainCellKind kind)
{
  if (program->circuit->nets[net].kind != kind)
    return NULL;
  return g_strdup_printf (
      _ ("%s, code %s"),
      gain_readout (gain_program_realized_const (program, net), 6, GAIN_ROUND_NEAREST).text,
      gain_readout (program->level_codes[net], 10, GAIN_ROUND_NEAREST).text);
}

static char *
describe_rate (const GainProgram *program, guint net)
{
  return program->rates[net] > 0 ? gain_figure_rate (program->rates[net]) : NULL;
}

static char *
describe_reference (const GainProgram *program, guint net)
{
  double volts = program->reference_volts[net];

  return volts > 0 ? g_strdup_printf (_ ("%s V"), gain_readout (volts, 6, GAIN_ROUND_NEAREST).text) : NULL;
}

static char *
describe_zero_point (const GainProgram *program, const GainPart *part, guint net)
{
  const GainNetlist *circuit = program->circuit;
  gboolean is_output = part != NULL && part->is_output;
  int code = !is_output && circuit->nets[net].kind == GAIN_CELL_INPUT ? program->level_codes[net] : 0;

  for (guint i = 0; is_output && i < circuit->n_outputs; i++)
    if (g_str_equal (circuit->outputs[i].id, part->id))
      code = program->output_zero_points[i];
  return code != 0 ? g_strdup (gain_readout (code, 10, GAIN_ROUND_NEAREST).text) : NULL;
}

static void
show_hold (GainNetPanel *self, const GainSchedule *schedule, guint net)
{
  GainHold hold = schedule->holds[net];
  g_autofree char *phrase = gain_hold_describe (hold, schedule->program->circuit);
  gboolean leads_on = hold.other < schedule->program->circuit->n_nets && hold.other != net;

  self->holder = leads_on ? hold.other : GAIN_NO_NET;
  gtk_label_set_text (self->holder_label, phrase);
  gtk_widget_set_visible (self->held_by_net, leads_on);
  gain_fact_take_text (self->held_by, leads_on ? NULL : g_steal_pointer (&phrase));
}

static void
show_facts (GainNetPanel *self, const GainSchedule *schedule, const GainPart *part, guint net)
{
  gain_fact_take_text (self->value_range, gain_net_describe_values (schedule, net));
  gain_fact_take_text (self->volt_range, gain_net_describe_volts (schedule, net));
  gain_fact_take_text (self->headroom, gain_net_describe_headroom (schedule, net));
  gain_widget_set_css_class (self->headroom, "error", gain_schedule_headroom_db (schedule, net) < 0);
  gain_fact_take_text (self->basis, schedule->simulated ? g_strdup (_ ("simulated")) : NULL);
  gain_fact_take_text (self->rate, describe_rate (schedule->program, net));
  gain_fact_take_text (self->realized_initial,
                       describe_realized (schedule->program, net, GAIN_CELL_INTEGRATE));
  gain_fact_take_text (self->realized, describe_realized (schedule->program, net, GAIN_CELL_CONST));
  gain_fact_take_text (self->reference, describe_reference (schedule->program, net));
  gain_fact_take_text (self->origin, gain_net_describe_origin (schedule, net));
  gain_fact_take_text (self->zero_point, describe_zero_point (schedule->program, part, net));
  show_hold (self, schedule, net);
}

static char *
describe_title (GainDocument *document, const GainPart *part, guint net)
{
  if (part != NULL)
    return g_strdup_printf (part->is_output ? _ ("Output %s") : _ ("Net %s"), part->id);
  if (net != GAIN_NO_NET)
    return g_strdup_printf (_ ("Net %s"), gain_document_get_circuit (document)->nets[net].id);
  return g_strdup (_ ("Net"));
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainNetPanel *self = GAIN_NET_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  const GainDesign *design = gain_document_get_design (document);
  GainPartId id = gain_document_get_selected_part (document);
  const GainPart *part = design != NULL && id != GAIN_NO_PART ? gain_design_get_part (design, id) : NULL;
  guint net =
      part != NULL ? gain_document_net_of_part (document, id) : gain_document_get_selected_net (document);
  gboolean is_output = part != NULL && part->is_output;
  gboolean shows_rewritten = schedule != NULL && schedule->origins != NULL && net != GAIN_NO_NET
                             && gain_document_get_show_rewritten (document);

  gain_label_take_text (self->net_title, describe_title (document, part, net));
  if (!gtk_widget_get_mapped (self->content))
    return;

  if (part == NULL)
    id = GAIN_NO_PART;
  gtk_widget_set_visible (self->hint, part == NULL && net == GAIN_NO_NET);
  gain_part_editor_show (self->part_editor, id);
  gain_pin_control_show (self->pin_control, is_output ? part->ports[0].from : id, net);
  gain_weight_table_show (self->weight_table, shows_rewritten ? GAIN_NO_PART : id,
                          is_output ? GAIN_NO_NET : net);
  /* Until an edit is solved the old figures stay, dimmed, so that the weights do not jump. */
  if (schedule == NULL && id == self->facts_part && gain_document_get_state (document) == GAIN_STATE_SOLVING)
    return;
  self->facts_part = id;
  gtk_widget_set_visible (self->facts, schedule != NULL && net != GAIN_NO_NET);
  if (schedule != NULL && net != GAIN_NO_NET)
    show_facts (self, schedule, part, net);
}

static void
refresh (GainNetPanel *self)
{
  update (GAIN_PANEL (self), gain_panel_get_document (self));
}

static void
on_selection_changed (GainNetPanel *self, GainDocument *document)
{
  GtkWidget *sidebar = gtk_widget_get_parent (GTK_WIDGET (self));

  update (GAIN_PANEL (self), document);
  /* A row of the sidebar that was just chosen stays under the pointer. */
  if (!gtk_widget_get_visible (self->hint)
      && (gtk_widget_get_state_flags (sidebar) & GTK_STATE_FLAG_FOCUS_WITHIN) == 0)
    gain_widget_scroll_into_sight (GTK_WIDGET (self));
}

static void
on_holder_clicked (GainNetPanel *self)
{
  GainDocument *document = gain_panel_get_document (self);

  if (gain_document_get_schedule (document) != NULL)
    gain_document_go_to_net (document, self->holder);
}

static void
gain_net_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainNetPanel *self = GAIN_NET_PANEL (panel);

  g_object_set (self->part_editor, "document", document, NULL);
  g_object_set (self->pin_control, "document", document, NULL);
  g_object_set (self->weight_table, "document", document, NULL);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "design-changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->content, "map", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update, "design", "schedule", "state", "selected-net", "show-rewritten", NULL);
}

static void
gain_net_panel_class_init (GainNetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_net_panel_attach;

  g_type_ensure (GAIN_TYPE_FACT);
  g_type_ensure (GAIN_TYPE_PART_EDITOR);
  g_type_ensure (GAIN_TYPE_PIN_CONTROL);
  g_type_ensure (GAIN_TYPE_WEIGHT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-net-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, net_title);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, content);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, part_editor);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, pin_control);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, facts);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, value_range);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, volt_range);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, headroom);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, basis);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, rate);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, realized_initial);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, realized);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, reference);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, origin);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, zero_point);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, held_by);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, held_by_net);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, holder_label);
  gtk_widget_class_bind_template_child (widget_class, GainNetPanel, weight_table);
  gtk_widget_class_bind_template_callback (widget_class, on_holder_clicked);
}

static void
gain_net_panel_init (GainNetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
