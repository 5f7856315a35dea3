#include "widgets/gain-levels-panel.h"

#include "document/gain-job.h"
#include "widgets/gain-plot-view.h"

#include <glib/gi18n.h>

typedef struct
{
  GainSchedule *schedule;
  GainLevels *levels;
} Survey;

struct _GainLevelsPanel
{
  GainPanel parent_instance;

  GainPlotView *levels_plot;
  GtkLabel *levels_status;

  GainJob *job;       /* of a Survey, while it runs; one at a time, since it cannot be stopped */
  GainLevels *levels; /* the last that came, or NULL */
  GArray *path;       /* of nets, as plotted; NULL unless the levels are of the document's schedule */
  guint output;       /* at its end */
};

G_DEFINE_FINAL_TYPE (GainLevelsPanel, gain_levels_panel, GAIN_TYPE_PANEL)

static void refresh (GainLevelsPanel *self);

static void
survey_work (gpointer data, GainJob *job)
{
  Survey *survey = data;

  survey->levels = gain_levels_new (survey->schedule);
}

static void
survey_free (gpointer data)
{
  Survey *survey = data;

  gain_schedule_unref (survey->schedule);
  g_clear_pointer (&survey->levels, gain_levels_free);
  g_free (survey);
}

static void
on_report (gpointer data)
{
  GainLevelsPanel *self = data;
  Survey *survey = gain_job_get_data (self->job);

  if (gain_job_is_running (self->job))
    return;
  g_clear_pointer (&self->levels, gain_levels_free);
  g_clear_pointer (&self->path, g_array_unref);
  self->levels = g_steal_pointer (&survey->levels);
  g_clear_pointer (&self->job, gain_job_free);
  refresh (self);
}

static char *
dup_status (GainLevelsPanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  char *caption;

  if (gain_document_get_netlist (document) == NULL)
    return g_strdup (_ ("Finish the design to see its levels."));
  if (gain_document_get_schedule (document) == NULL)
    return g_strdup (_ ("There is no schedule yet."));
  if (self->path == NULL)
    return g_strdup (_ ("Simulating…"));
  caption = gain_plot_view_dup_caption (self->levels_plot);
  return caption != NULL ? caption
                         : g_strdup_printf (_ ("The longest path to “%s”. Select a net to follow its own."),
                                            gain_document_get_circuit (document)->outputs[self->output].id);
}

static void
show_status (GainLevelsPanel *self)
{
  gain_label_take_text (self->levels_status, dup_status (self));
}

static guint
place_on_path (const GArray *path, guint net)
{
  for (guint place = 0; path != NULL && place < path->len; place++)
    if (g_array_index (path, guint, place) == net)
      return place;
  return GAIN_NO_ITEM;
}

/* The path stays for as long as the selection is on it, so that a click never changes what was clicked. */
static void
show_path (GainLevelsPanel *self, GainDocument *document)
{
  guint selected = gain_document_get_selected_net (document);
  guint output = gain_document_get_output (document);
  const GainPart *part =
      gain_design_get_part (gain_document_get_design (document), gain_document_get_selected_part (document));

  if (self->path == NULL || output != self->output
      || (selected != GAIN_NO_NET && place_on_path (self->path, selected) == GAIN_NO_ITEM))
    {
      g_clear_pointer (&self->path, g_array_unref);
      self->path = gain_levels_trace (self->levels, output, selected);
      self->output = output;
      gain_plot_view_take_plot (self->levels_plot, gain_plot_new_levels (self->levels, self->path, output));
    }
  gain_plot_view_mark (self->levels_plot, part != NULL && part->is_output
                                              ? self->path->len
                                              : place_on_path (self->path, selected));
}

static void
refresh (GainLevelsPanel *self)
{
  GainDocument *document = gain_panel_get_document (self);
  GainSchedule *schedule = gain_document_get_schedule (document);
  gboolean is_current = self->levels != NULL && self->levels->schedule == schedule;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (is_current)
    show_path (self, document);
  else
    g_clear_pointer (&self->path, g_array_unref);
  if (gain_document_get_netlist (document) == NULL || gain_document_get_state (document) == GAIN_STATE_FAILED)
    gain_plot_view_take_plot (self->levels_plot, NULL);
  if (!is_current && schedule != NULL && self->job == NULL)
    {
      Survey *survey = g_new0 (Survey, 1);

      survey->schedule = gain_schedule_ref (schedule);
      self->job = gain_job_start (survey_work, survey, survey_free, on_report, self);
    }
  gain_widget_set_css_class (self->levels_plot, "outdated",
                             !is_current || !gain_document_is_current (document));
  show_status (self);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  refresh (GAIN_LEVELS_PANEL (panel));
}

static void
on_stage_activated (GainLevelsPanel *self, guint place)
{
  GainDocument *document = gain_panel_get_document (self);

  if (self->path == NULL)
    return;
  if (place < self->path->len)
    gain_document_go_to_net (document, g_array_index (self->path, guint, place));
  else
    gain_document_go_to_part (
        document, gain_design_find_output (gain_document_get_design (document),
                                           gain_document_get_circuit (document)->outputs[self->output].id));
}

static void
gain_levels_panel_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, update, "schedule", "state", "output", "selected-net", NULL);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (refresh), panel, G_CONNECT_SWAPPED);
}

static void
gain_levels_panel_dispose (GObject *object)
{
  GainLevelsPanel *self = GAIN_LEVELS_PANEL (object);

  g_clear_pointer (&self->job, gain_job_free);
  g_clear_pointer (&self->levels, gain_levels_free);
  g_clear_pointer (&self->path, g_array_unref);
  G_OBJECT_CLASS (gain_levels_panel_parent_class)->dispose (object);
}

static void
gain_levels_panel_class_init (GainLevelsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_levels_panel_dispose;
  GAIN_PANEL_CLASS (klass)->attach = gain_levels_panel_attach;

  g_type_ensure (GAIN_TYPE_PLOT_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-levels-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainLevelsPanel, levels_plot);
  gtk_widget_class_bind_template_child (widget_class, GainLevelsPanel, levels_status);
  gtk_widget_class_bind_template_callback (widget_class, on_stage_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_status);
}

static void
gain_levels_panel_init (GainLevelsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (refresh), NULL);
}
