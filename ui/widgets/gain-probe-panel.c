#include "widgets/gain-probe-panel.h"

#include "document/gain-readout.h"
#include "document/gain-verdict.h"
#include "simulate/gain-trace-private.h"
#include "widgets/gain-fact.h"
#include "widgets/gain-field.h"
#include "widgets/gain-probe-rows.h"
#include "widgets/gain-rows.h"

struct _GainProbePanel
{
  GainPanel parent_instance;

  GtkExpander *probe_fold;
  GtkSwitch *probe_switch;
  GtkWidget *content;
  GtkWidget *probe_worst;
  GtkWidget *probe_middle;
  GtkWidget *input_list;
  GtkListView *probe_inputs;
  GtkLabel *probe_complaint;
  GtkWidget *results;
  GainFact *probe_time;
  GtkListView *probe_outputs;
  GtkLabel *probe_note;

  GainRows *input_rows;
  GainRows *output_rows;
  GainNetlist *circuit;   /* whose inputs are listed, or NULL */
  double *inputs;         /* the last of that circuit, also while the probe is off; or NULL */
  GainSimulation *latest; /* likewise, and while a run is being simulated */
  gboolean updating;      /* the controls are being set from the document */
};

G_DEFINE_FINAL_TYPE (GainProbePanel, gain_probe_panel, GAIN_TYPE_PANEL)

static const GainNet *
get_input (GainProbePanel *self, guint input)
{
  return &self->circuit->nets[self->circuit->inputs[input]];
}

static double
get_middle (GainProbePanel *self, guint input)
{
  return get_input (self, input)->range.low / 2 + get_input (self, input)->range.high / 2;
}

static double
get_value (GainProbePanel *self, guint input)
{
  return self->inputs != NULL ? self->inputs[input] : get_middle (self, input);
}

static double *
dup_inputs (GainProbePanel *self, double (*get) (GainProbePanel *, guint))
{
  /* One more, since NULL would turn off the probe of a design without inputs. */
  double *inputs = g_new0 (double, self->circuit->n_inputs + 1);

  for (guint i = 0; i < self->circuit->n_inputs; i++)
    inputs[i] = get (self, i);
  return inputs;
}

static gboolean
takes_input (GainProbePanel *self)
{
  return !self->updating && self->circuit != NULL
         && self->circuit == gain_document_get_circuit (gain_panel_get_document (self));
}

static void
set_input (GainProbePanel *self, GainField *field, double value)
{
  guint64 input = gain_field_get_subject (field);
  g_autofree double *inputs = NULL;

  if (!takes_input (self) || input >= self->circuit->n_inputs)
    return;
  inputs = dup_inputs (self, get_value);
  inputs[input] = value;
  gain_document_set_probe (gain_panel_get_document (self), inputs);
}

static void
on_slid (GainProbePanel *self, GtkWidget *slider)
{
  set_input (self, GAIN_FIELD (gtk_widget_get_next_sibling (slider)),
             gtk_range_get_value (GTK_RANGE (slider)));
}

static void
on_typed (GainProbePanel *self, GainField *field)
{
  double value;

  if (gain_field_read_number (field, &value))
    set_input (self, field, value);
}

static void
go_to_inputs (GainProbePanel *self, double (*get) (GainProbePanel *, guint))
{
  g_autofree double *inputs = takes_input (self) ? dup_inputs (self, get) : NULL;

  if (inputs != NULL)
    gain_document_set_probe (gain_panel_get_document (self), inputs);
}

static void
on_middle (GainProbePanel *self)
{
  go_to_inputs (self, get_middle);
}

/* Of the chosen output, if it says where or when its worst error was found; else NULL. */
static const GainBudget *
get_searched_budget (GainDocument *document)
{
  const GainSchedule *schedule = gain_document_get_schedule (document);
  const GainBudget *budget =
      schedule != NULL ? &schedule->budgets[gain_document_get_output (document)] : NULL;

  return budget != NULL && (budget->worst_input != NULL || budget->worst_time > 0) ? budget : NULL;
}

static void
on_worst (GainProbePanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  const GainBudget *budget = get_searched_budget (document);

  if (budget == NULL)
    return;
  if (budget->worst_input != NULL)
    gain_document_set_probe (document, budget->worst_input);
  gain_document_probe_at_time (document, budget->worst_time);
}

static void
reveal (GainProbePanel *self)
{
  gtk_expander_set_expanded (self->probe_fold, TRUE);
  gain_widget_scroll_into_sight (GTK_WIDGET (self));
}

static void
on_switched (GainProbePanel *self)
{
  if (self->updating)
    return;
  if (!gtk_switch_get_active (self->probe_switch))
    {
      gain_document_set_probe (gain_panel_get_document (self), NULL);
      return;
    }
  go_to_inputs (self, get_value);
  reveal (self);
}

static GtkWidget *
input_row_new (gpointer owner)
{
  return gain_probe_input_row_new (GAIN_PROBE_PANEL (owner)->probe_complaint, G_CALLBACK (on_slid),
                                   G_CALLBACK (on_typed), owner);
}

static void
fill_input_row (gpointer owner, GtkWidget *row, guint input)
{
  GainProbePanel *self = owner;
  gboolean was_updating = self->updating;

  self->updating = TRUE;
  gain_probe_input_row_fill (row, input, get_input (self, input), get_value (self, input));
  self->updating = was_updating;
}

static void
fill_output_row (gpointer owner, GtkWidget *row, guint output)
{
  GainProbePanel *self = owner;

  gain_probe_output_row_fill (row, output, self->circuit->outputs[output].id, self->latest);
}

static void
show_content (GainProbePanel *self, GainDocument *document)
{
  GainSimulation *probe = gain_document_get_probe (document);
  guint n_inputs = self->circuit != NULL ? self->circuit->n_inputs : 0;
  gboolean has_run = self->circuit != NULL && gain_netlist_is_dynamic (self->circuit);
  gboolean awaits_run = has_run && gain_document_get_trace (document) == NULL
                        && gain_document_get_trace_failure (document) == NULL;
  gboolean has_results = self->circuit != NULL && self->latest != NULL && gain_document_is_probing (document)
                         && (probe != NULL || awaits_run);

  gain_rows_update (self->input_rows, n_inputs);
  gain_rows_update (self->output_rows, has_results ? self->circuit->n_outputs : 0);
  gtk_widget_set_visible (self->input_list, n_inputs > 0);
  gtk_widget_set_visible (self->probe_middle, n_inputs > 0);
  gtk_widget_set_visible (self->results, has_results);
  gain_widget_set_css_class (self->results, "outdated", awaits_run);
  gain_fact_take_text (
      self->probe_time,
      has_run ? g_strdup (gain_readout (gain_document_get_time (document), 5, GAIN_ROUND_NEAREST).text)
              : NULL);
  gtk_widget_set_sensitive (self->probe_worst, get_searched_budget (document) != NULL);
  gain_label_take_text (
      self->probe_note,
      probe != NULL ? gain_verdict_describe_probe (probe, gain_document_get_selected_net (document)) : NULL);
}

static void
follow (GainProbePanel *self, GainDocument *document)
{
  GainSimulation *probe = gain_document_get_probe (document);
  GainNetlist *circuit = gain_document_get_circuit (document);

  if (gain_document_is_probing (document) || circuit != self->circuit)
    {
      g_free (self->inputs);
      self->inputs = gain_document_dup_probe_inputs (document);
    }
  if (probe != NULL || circuit != self->circuit)
    {
      g_clear_pointer (&self->latest, gain_simulation_unref);
      g_clear_pointer (&self->circuit, gain_netlist_unref);
      self->latest = probe != NULL ? gain_simulation_ref (probe) : NULL;
      self->circuit = circuit != NULL ? gain_netlist_ref (circuit) : NULL;
    }
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainProbePanel *self = GAIN_PROBE_PANEL (panel);
  gboolean solved = gain_document_get_schedule (document) != NULL;

  /* Until an edit is solved the controls stay as they were, dimmed. */
  if (!solved && gain_document_get_state (document) == GAIN_STATE_SOLVING && self->circuit != NULL)
    return;

  follow (self, document);
  self->updating = TRUE;
  gtk_switch_set_active (self->probe_switch, solved && gain_document_is_probing (document));
  gtk_widget_set_sensitive (GTK_WIDGET (self->probe_switch), solved);
  gtk_widget_set_sensitive (self->content, solved);
  if (gtk_widget_get_mapped (self->content))
    show_content (self, document);
  else
    {
      gain_rows_update (self->input_rows, 0);
      gain_rows_update (self->output_rows, 0);
    }
  self->updating = FALSE;
}

static void
on_content_mapped (GainProbePanel *self)
{
  update (GAIN_PANEL (self), gain_panel_get_document (self));
}

/* A path is lit when the user asks for a witness. */
static void
reveal_witness (GainPanel *panel, GainDocument *document)
{
  if (gain_document_get_lit_path (document) != NULL && gain_document_get_probe (document) != NULL)
    reveal (GAIN_PROBE_PANEL (panel));
}

static void
gain_probe_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainProbePanel *self = GAIN_PROBE_PANEL (panel);

  self->input_rows = gain_rows_show_in (self->probe_inputs, input_row_new, fill_input_row, self);
  self->output_rows =
      gain_rows_show_in (self->probe_outputs, gain_probe_output_row_new, fill_output_row, self);
  g_signal_connect_object (self->content, "map", G_CALLBACK (on_content_mapped), self, G_CONNECT_SWAPPED);
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update, "probe", "schedule", "state", "output", "selected-net", NULL);
  gain_panel_watch (panel, reveal_witness, "lit-path", NULL);
}

static void
gain_probe_panel_finalize (GObject *object)
{
  g_free (GAIN_PROBE_PANEL (object)->inputs);
  g_clear_pointer (&GAIN_PROBE_PANEL (object)->latest, gain_simulation_unref);
  g_clear_pointer (&GAIN_PROBE_PANEL (object)->circuit, gain_netlist_unref);
  G_OBJECT_CLASS (gain_probe_panel_parent_class)->finalize (object);
}

static void
gain_probe_panel_class_init (GainProbePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_probe_panel_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_probe_panel_attach;

  g_type_ensure (GAIN_TYPE_FACT);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-probe-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_fold);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_switch);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, content);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_worst);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_middle);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, input_list);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_time);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_inputs);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_complaint);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, results);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_outputs);
  gtk_widget_class_bind_template_child (widget_class, GainProbePanel, probe_note);
  gtk_widget_class_bind_template_callback (widget_class, on_middle);
  gtk_widget_class_bind_template_callback (widget_class, on_switched);
  gtk_widget_class_bind_template_callback (widget_class, on_worst);
}

static void
gain_probe_panel_init (GainProbePanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
