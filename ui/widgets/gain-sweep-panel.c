#include "widgets/gain-sweep-panel.h"

#include "document/gain-inquiry.h"
#include "document/gain-job.h"
#include "solver/gain-sweep-run.h"
#include "widgets/gain-fewest-bits-panel.h"
#include "widgets/gain-plot-view.h"
#include "widgets/gain-sweep-row.h"

#include <glib/gi18n.h>

typedef struct
{
  GainInquiry inquiry;
  GainSweep *sweep;
} Run;

struct _GainSweepPanel
{
  GainPanel parent_instance;

  GainSweepRow *first_axis;
  GainSweepRow *second_axis;
  GtkWidget *run_sweep;
  GtkProgressBar *progress;
  GainPlotView *sweep_plot;
  GtkWidget *invitation;
  GtkLabel *sweep_status;
  GainFewestBitsPanel *fewest_bits;

  GainJob *job; /* of a Run; NULL before the first */
  gboolean is_outdated;
  GError *complaint; /* about what the user did last */
};

G_DEFINE_FINAL_TYPE (GainSweepPanel, gain_sweep_panel, GAIN_TYPE_PANEL)

static void
run_work (gpointer data, GainJob *job)
{
  const Run *run = data;

  gain_sweep_run (run->sweep, run->inquiry.mode, run->inquiry.flags, NULL, NULL, gain_job_note_progress, job,
                  gain_job_get_cancellable (job), NULL);
}

static void
run_free (gpointer data)
{
  Run *run = data;

  gain_inquiry_clear (&run->inquiry);
  gain_sweep_unref (run->sweep);
  g_free (run);
}

static char *
dup_progress (GainSweepPanel *self)
{
  const GainSweep *sweep = ((const Run *) gain_job_get_data (self->job))->sweep;
  guint n_solved = 0;

  for (guint point = 0; point < sweep->n_points; point++)
    n_solved += gain_sweep_get_outcome (sweep, point) != NULL;
  if (gain_job_is_running (self->job))
    return g_strdup_printf (_ ("Solving… %u of %u"), n_solved, sweep->n_points);
  if (n_solved < sweep->n_points)
    return g_strdup_printf (_ ("Stopped at %u of %u. Click a point to adopt it."), n_solved, sweep->n_points);
  return g_strdup (_ ("Click a point to adopt it."));
}

static char *
dup_status (GainSweepPanel *self)
{
  char *caption;

  if (self->complaint != NULL)
    return g_strdup (self->complaint->message);
  if (gain_document_get_netlist (gain_panel_get_document (self)) == NULL)
    return g_strdup (_ ("Finish the design to sweep it."));
  if (self->job == NULL)
    return g_strdup ("");
  if (self->is_outdated)
    return g_strdup (_ ("Out of date: the design has changed. Run it again."));
  caption = gain_plot_view_dup_caption (self->sweep_plot);
  return caption != NULL ? caption : dup_progress (self);
}

static void
show_status (GainSweepPanel *self)
{
  gain_label_take_text (self->sweep_status, dup_status (self));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->sweep_status), gtk_label_get_text (self->sweep_status));
  gain_widget_set_css_class (self->sweep_status, "error", self->complaint != NULL);
  gain_widget_set_css_class (self->sweep_status, "warning", self->complaint == NULL && self->is_outdated);
}

/* By name, since the sweep may be of an older netlist. */
static guint
find_output (const GainNetlist *swept, GainDocument *document)
{
  const GainNetlist *circuit = gain_document_get_circuit (document);
  guint chosen = gain_document_get_output (document);

  for (guint i = 0; circuit != NULL && chosen < circuit->n_outputs && i < swept->n_outputs; i++)
    if (g_str_equal (swept->outputs[i].id, circuit->outputs[chosen].id))
      return i;
  return 0;
}

static void
show_run (gpointer data)
{
  GainSweepPanel *self = data;
  GainDocument *document = gain_panel_get_document (self);
  const Run *run = self->job != NULL ? gain_job_get_data (self->job) : NULL;
  gboolean is_running = gain_job_is_running (self->job);
  GainPlot *plot = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (run != NULL)
    plot = gain_plot_new_sweep (run->sweep, find_output (run->inquiry.netlist, document),
                                gain_document_get_target (document));
  gain_plot_view_take_plot (self->sweep_plot, plot);
  gain_widget_set_css_class (self->sweep_plot, "outdated", self->is_outdated);
  gtk_widget_set_visible (self->invitation, run == NULL);
  gtk_button_set_label (GTK_BUTTON (self->run_sweep), is_running ? _ ("Stop") : _ ("Run"));
  gain_widget_set_css_class (self->run_sweep, "suggested-action",
                             run == NULL || (self->is_outdated && !is_running));
  gtk_widget_set_sensitive (self->run_sweep, is_running || gain_document_get_netlist (document) != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_running);
  gtk_progress_bar_set_fraction (self->progress, is_running ? gain_job_get_progress (self->job) : 0);
  show_status (self);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainSweepPanel *self = GAIN_SWEEP_PANEL (panel);
  const Run *run = self->job != NULL ? gain_job_get_data (self->job) : NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) && !gain_job_is_running (self->job))
    return;

  g_clear_error (&self->complaint);
  self->is_outdated = run != NULL && !gain_inquiry_is_current (&run->inquiry, document);
  /* The cores are better spent on the design as it is now. */
  if (self->is_outdated)
    gain_job_stop (self->job);
  show_run (self);
}

static void
on_map (GainPanel *panel)
{
  update (panel, gain_panel_get_document (panel));
}

static void
start (GtkWidget *widget, const char *action, GVariant *unused)
{
  GainSweepPanel *self = GAIN_SWEEP_PANEL (widget);
  GainDocument *document = gain_panel_get_document (self);
  GainNetlist *netlist = gain_document_get_netlist (document);
  g_autoptr (GainSweep) sweep =
      netlist != NULL ? gain_sweep_new (netlist, gain_document_get_target (document)) : NULL;

  g_clear_error (&self->complaint);
  if (sweep != NULL && gain_sweep_row_add_to (self->first_axis, sweep, &self->complaint)
      && gain_sweep_row_add_to (self->second_axis, sweep, &self->complaint))
    {
      Run *run = g_new (Run, 1);

      *run = (Run){ gain_inquiry_of (document), gain_sweep_ref (sweep) };
      for (guint axis = 0; axis < sweep->n_axes; axis++)
        run->inquiry.open_options[axis] = sweep->axes[axis].option->name;
      g_clear_pointer (&self->job, gain_job_free);
      self->job = gain_job_start (run_work, run, run_free, show_run, self);
      self->is_outdated = FALSE;
    }
  show_run (self);
}

/* One button does both, so that it keeps the focus. */
static void
on_run_clicked (GainSweepPanel *self)
{
  if (gain_job_is_running (self->job))
    gain_job_stop (self->job);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "sweep.run", NULL);
}

static void
on_point_activated (GainSweepPanel *self, guint point)
{
  const Run *run = gain_job_get_data (self->job);
  g_autoptr (GError) error = NULL;
  g_autoptr (GainTarget) target = gain_sweep_dup_target (run->sweep, point, &error);

  if (target != NULL)
    gain_inquiry_adopt (&run->inquiry, gain_panel_get_document (self), target, &error);
  g_clear_error (&self->complaint);
  self->complaint = g_steal_pointer (&error);
  show_status (self);
}

static void
gain_sweep_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainSweepPanel *self = GAIN_SWEEP_PANEL (panel);

  g_object_set (self->first_axis, "document", document, NULL);
  g_object_set (self->second_axis, "document", document, NULL);
  g_object_set (self->fewest_bits, "document", document, NULL);
  gain_sweep_row_set_up (self->first_axis, "dac.bits", FALSE);
  gain_sweep_row_set_up (self->second_axis, "weights.bits", TRUE);
  gain_panel_watch (panel, update, "netlist", "target", "mode", "rewrite", "output", NULL);
}

static void
gain_sweep_panel_dispose (GObject *object)
{
  GainSweepPanel *self = GAIN_SWEEP_PANEL (object);

  g_clear_pointer (&self->job, gain_job_free);
  g_clear_error (&self->complaint);
  G_OBJECT_CLASS (gain_sweep_panel_parent_class)->dispose (object);
}

static void
gain_sweep_panel_class_init (GainSweepPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_sweep_panel_dispose;
  GAIN_PANEL_CLASS (klass)->attach = gain_sweep_panel_attach;
  gtk_widget_class_install_action (widget_class, "sweep.run", NULL, start);

  g_type_ensure (GAIN_TYPE_FEWEST_BITS_PANEL);
  g_type_ensure (GAIN_TYPE_PLOT_VIEW);
  g_type_ensure (GAIN_TYPE_SWEEP_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-sweep-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, first_axis);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, second_axis);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, run_sweep);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, sweep_plot);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, invitation);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, sweep_status);
  gtk_widget_class_bind_template_child (widget_class, GainSweepPanel, fewest_bits);
  gtk_widget_class_bind_template_callback (widget_class, on_run_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_point_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_status);
}

static void
gain_sweep_panel_init (GainSweepPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
}
