#include "widgets/gain-samples-panel.h"

#include "actions/gain-file-dialog.h"
#include "document/gain-readout.h"
#include "document/gain-sampling.h"
#include "widgets/gain-plot-view.h"

#include <glib/gi18n.h>

#define MAX_LISTED_ROWS 500

struct _GainSamplesPanel
{
  GainPanel parent_instance;

  GtkLabel *samples_source;
  GtkWidget *use_random;
  GtkWidget *findings;
  GtkLabel *samples_message;
  GainPlotView *histogram;
  GtkLabel *rms_error;
  GtkLabel *worst_error;
  GtkLabel *effective_bits;
  GtkLabel *clipping;
  GtkLabel *outside_title;
  GtkStringList *outside_rows;
  GtkLabel *samples_status;

  GFile *file;      /* NULL for random inputs */
  GainJob *running; /* one at a time, since it cannot be stopped; or NULL */
  GainJob *ended;   /* the last, or NULL */
};

G_DEFINE_FINAL_TYPE (GainSamplesPanel, gain_samples_panel, GAIN_TYPE_PANEL)

static void refresh (GainSamplesPanel *self);

/* NULL unless it is of the document's schedule. */
static const GainSampling *
current_sampling (GainSamplesPanel *self)
{
  const GainSampling *sampling = self->ended != NULL ? gain_job_get_data (self->ended) : NULL;

  return sampling != NULL && sampling->schedule == gain_document_get_schedule (gain_panel_get_document (self))
             ? sampling
             : NULL;
}

static char *
dup_summary (const GainSampling *sampling, guint output)
{
  guint n_undefined = sampling->run->errors[output].n_undefined;

  if (n_undefined > 0)
    return g_strdup_printf (ngettext ("%u sample gives no number, and is left out.",
                                      "%u samples give no number, and are left out.", n_undefined),
                            n_undefined);
  if (gain_netlist_is_dynamic (sampling->schedule->source))
    return g_strdup (_ ("Each sample is a simulated run, with its worst error up to the horizon."));
  if (!sampling->schedule->legal)
    return g_strdup (_ ("The design does not fit, so no bound is proven."));
  return g_strdup (_ ("Simulated with the target’s errors at zero. Click a bar to probe its worst sample."));
}

static void
show_status (GainSamplesPanel *self)
{
  const GainSampling *sampling = current_sampling (self);
  char *text = gain_plot_view_dup_caption (self->histogram);

  if (text == NULL && sampling != NULL && sampling->run != NULL)
    text = dup_summary (sampling, gain_document_get_output (gain_panel_get_document (self)));
  gain_label_take_text (self->samples_status, text != NULL ? text : g_strdup (""));
}

static char *
dup_outside_row (const GainSampling *sampling, guint row)
{
  const GainNetlist *circuit = gain_schedule_get_circuit (sampling->schedule);
  guint input = sampling->run->statuses[row].outside_input;

  return g_strdup_printf (
      _ ("Line %u: %s = %s"), g_array_index (sampling->samples->lines, guint, row),
      circuit->nets[circuit->inputs[input]].id,
      gain_readout (gain_samples_get_row (sampling->samples, row)[input], 12, GAIN_ROUND_NEAREST).text);
}

static void
list_outside (GainSamplesPanel *self, const GainSampling *sampling)
{
  const GainSampleRun *run = sampling->run;
  g_auto (GStrv) texts = g_new0 (char *, MAX_LISTED_ROWS + 2);
  guint n_listed = 0;

  for (guint row = 0; row < run->n_rows && n_listed < MAX_LISTED_ROWS; row++)
    if (run->statuses[row].outside_input != GAIN_NO_NET)
      texts[n_listed++] = dup_outside_row (sampling, row);
  if (n_listed < run->n_outside)
    texts[n_listed] = g_strdup_printf (ngettext ("And %u more", "And %u more", run->n_outside - n_listed),
                                       run->n_outside - n_listed);
  gtk_string_list_splice (self->outside_rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->outside_rows)),
                          (const char *const *) texts);

  gain_label_take_text (
      self->outside_title,
      sampling->file == NULL ? NULL
      : run->n_outside == 0
          ? g_strdup (_ ("All rows are in range"))
          : g_strdup_printf (ngettext ("%u row is out of range", "%u rows are out of range", run->n_outside),
                             run->n_outside));
  gain_widget_set_css_class (self->outside_title, "warning", run->n_outside > 0);
}

static void
show_findings (GainSamplesPanel *self, const GainSampling *sampling, guint output)
{
  const GainSampleRun *run = sampling->run;
  const GainSampleErrors *errors = &run->errors[output];

  gain_plot_view_take_plot (self->histogram, gain_plot_new_histogram (run, sampling->schedule, output));
  gtk_label_set_text (self->rms_error, gain_readout (errors->rms_error, 3, GAIN_ROUND_NEAREST).text);
  gtk_label_set_text (self->worst_error, gain_readout (errors->max_error, 3, GAIN_ROUND_NEAREST).text);
  gtk_label_set_text (self->effective_bits, gain_readout_tenths (errors->effective_bits).text);
  gtk_label_set_text (self->clipping,
                      gain_readout_percent ((double) run->n_clipped / run->n_rows, GAIN_ROUND_NEAREST).text);
  gain_widget_set_css_class (self->clipping, "error", run->n_clipped > 0);
  list_outside (self, sampling);
}

static char *
dup_source (GainSamplesPanel *self)
{
  const GainSampling *sampling = self->ended != NULL ? gain_job_get_data (self->ended) : NULL;
  guint n_rows = sampling != NULL && sampling->run != NULL ? sampling->run->n_rows : 0;
  g_autofree char *base_name = self->file != NULL ? g_file_get_basename (self->file) : NULL;
  g_autofree char *name = base_name != NULL ? g_filename_display_name (base_name) : NULL;

  if (n_rows == 0)
    return g_strdup (name != NULL ? name : _ ("Random inputs"));
  if (name == NULL && sampling->schedule->program->circuit->n_inputs == 0)
    return g_strdup (_ ("No inputs to vary"));
  if (name == NULL)
    return g_strdup_printf (ngettext ("%u random input", "%u random inputs", n_rows), n_rows);
  return g_strdup_printf (ngettext ("%u row of %s", "%u rows of %s", n_rows), n_rows, name);
}

/* What stands in place of the findings, or NULL. */
static char *
dup_message (GainSamplesPanel *self, GainDocument *document)
{
  const GainSampling *sampling = self->ended != NULL ? gain_job_get_data (self->ended) : NULL;

  if (gain_document_get_netlist (document) == NULL)
    return g_strdup (_ ("Finish the design to simulate it."));
  if (gain_document_get_state (document) == GAIN_STATE_FAILED)
    return g_strdup (_ ("There is no schedule to simulate."));
  if (sampling == NULL)
    return g_strdup (_ ("Simulating…"));
  return sampling->error != NULL ? g_utf8_make_valid (sampling->error->message, -1) : NULL;
}

static void
on_report (gpointer data)
{
  GainSamplesPanel *self = data;

  if (gain_job_is_running (self->running))
    return;
  g_clear_pointer (&self->ended, gain_job_free);
  self->ended = g_steal_pointer (&self->running);
  refresh (self);
}

static void
refresh (GainSamplesPanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  GainSchedule *schedule = gain_document_get_schedule (document);
  const GainSampling *last = self->ended != NULL ? gain_job_get_data (self->ended) : NULL;
  const GainSampling *sampling = current_sampling (self);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (sampling == NULL && schedule != NULL && self->running == NULL)
    self->running =
        gain_sampling_start (schedule, self->file, last != NULL ? last->csv : NULL, on_report, self);
  if (sampling != NULL && sampling->run != NULL)
    show_findings (self, sampling, gain_document_get_output (document));

  gain_label_take_text (self->samples_source, dup_source (self));
  gain_label_take_text (self->samples_message, dup_message (self, document));
  gtk_widget_set_visible (self->findings, !gtk_widget_get_visible (GTK_WIDGET (self->samples_message)));
  gtk_widget_set_visible (self->use_random, self->file != NULL);
  gain_widget_set_css_class (self->samples_message, "error", last != NULL && last->error != NULL);
  gain_widget_set_css_class (self->findings, "outdated",
                             sampling == NULL || !gain_document_is_current (document));
  show_status (self);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  refresh (GAIN_SAMPLES_PANEL (panel));
}

/* @file is read anew, even if it is the same. */
static void
set_source (GainSamplesPanel *self, GFile *file)
{
  g_set_object (&self->file, file);
  g_clear_pointer (&self->running, gain_job_free);
  g_clear_pointer (&self->ended, gain_job_free);
  gain_plot_view_take_plot (self->histogram, NULL);
  refresh (self);
}

static void
on_file_chosen (GainWindow *window, GFile *file, gconstpointer self)
{
  set_source (GAIN_SAMPLES_PANEL ((gpointer) self), file);
}

static void
open_file (GtkWidget *widget, const char *action, GVariant *unused)
{
  GainFileRequest request = { _ ("Open Samples"), _ ("CSV Tables"), "csv" };

  gain_file_dialog_show (GAIN_WINDOW (gtk_widget_get_root (widget)), request, on_file_chosen, widget);
}

static void
use_random (GtkWidget *widget, const char *action, GVariant *unused)
{
  set_source (GAIN_SAMPLES_PANEL (widget), NULL);
}

static gboolean
on_drop (GainSamplesPanel *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed (value);

  if (files != NULL)
    set_source (self, files->data);
  return files != NULL;
}

static void
probe_row (GainSamplesPanel *self, const GainSampling *sampling, guint row)
{
  gain_document_set_probe (gain_panel_get_document (self), gain_samples_get_row (sampling->samples, row));
}

static void
on_bin_activated (GainSamplesPanel *self, guint bin)
{
  const GainSampling *sampling = current_sampling (self);
  guint row = gain_plot_get_bin_row (gain_plot_view_get_plot (self->histogram), bin);

  if (sampling != NULL && row != GAIN_NO_ITEM)
    probe_row (self, sampling, row);
}

static void
on_outside_activated (GainSamplesPanel *self, guint position)
{
  const GainSampling *sampling = current_sampling (self);
  guint n_passed = 0;

  for (guint row = 0; sampling != NULL && row < sampling->run->n_rows; row++)
    if (sampling->run->statuses[row].outside_input != GAIN_NO_NET && n_passed++ == position)
      probe_row (self, sampling, row);
}

static void
gain_samples_panel_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, update, "schedule", "state", "output", NULL);
}

static void
gain_samples_panel_dispose (GObject *object)
{
  GainSamplesPanel *self = GAIN_SAMPLES_PANEL (object);

  g_clear_pointer (&self->running, gain_job_free);
  g_clear_pointer (&self->ended, gain_job_free);
  g_clear_object (&self->file);
  G_OBJECT_CLASS (gain_samples_panel_parent_class)->dispose (object);
}

static void
gain_samples_panel_class_init (GainSamplesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_samples_panel_dispose;
  GAIN_PANEL_CLASS (klass)->attach = gain_samples_panel_attach;
  gtk_widget_class_install_action (widget_class, "samples.open", NULL, open_file);
  gtk_widget_class_install_action (widget_class, "samples.random", NULL, use_random);

  g_type_ensure (GAIN_TYPE_PLOT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-samples-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, samples_source);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, use_random);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, findings);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, samples_message);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, histogram);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, rms_error);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, worst_error);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, effective_bits);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, clipping);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, outside_title);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, outside_rows);
  gtk_widget_class_bind_template_child (widget_class, GainSamplesPanel, samples_status);
  gtk_widget_class_bind_template_callback (widget_class, on_bin_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_outside_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_status);
}

static void
gain_samples_panel_init (GainSamplesPanel *self)
{
  GtkDropTarget *drop_target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop_target));
}
