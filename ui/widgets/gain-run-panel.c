#include "widgets/gain-run-panel.h"

#include "drawing/gain-figure-private.h"
#include "widgets/gain-fact.h"
#include "widgets/gain-field.h"

#include <glib/gi18n.h>

#define FALLBACK_TIME_SCALE 1 /* real time, while there is no schedule to take one from */

/* In the order of the menu. */
typedef enum
{
  PACE_AUTOMATIC,
  PACE_BOUNDED,
  PACE_PINNED,
} Pace;

struct _GainRunPanel
{
  GainPanel parent_instance;

  GainField *duration;
  GainField *horizon;
  GtkDropDown *pace_menu;
  GtkWidget *bound_lines;
  GainField *min_time_scale;
  GainField *max_time_scale;
  GtkWidget *pin_line;
  GainField *pinned_time_scale;
  GtkWidget *run_facts;
  GainFact *time_scale;
  GainFact *machine_time;
};

G_DEFINE_FINAL_TYPE (GainRunPanel, gain_run_panel, GAIN_TYPE_PANEL)

/* Fails without one: a field also commits when it is hidden, as when the last integrator goes. */
static gboolean
get_run (GainRunPanel *self, GainRun *run)
{
  const GainDesign *design = gain_document_get_design (gain_panel_get_document (self));

  if (design == NULL || !gain_design_has_integrators (design))
    return FALSE;

  /* A file may lack its run. Giving a duration makes one. */
  *run = gain_design_get_run (design) != NULL ? *gain_design_get_run (design) : (GainRun){ 0 };
  return TRUE;
}

static Pace
pace_of (const GainRun *run)
{
  if (run->min_time_scale != run->max_time_scale)
    return PACE_BOUNDED;

  return run->min_time_scale != 0 ? PACE_PINNED : PACE_AUTOMATIC;
}

/* @field, which may be NULL, is told of a refusal. */
static gboolean
set_run (GainRunPanel *self, const char *label, GainRun run, GainField *field)
{
  GainDocument *document = gain_panel_get_document (self);
  g_autoptr (GError) error = NULL;

  gain_design_set_run (gain_document_begin_edit (document, label, NULL), run, &error);
  gain_document_end_edit (document);
  if (error != NULL && field != NULL)
    gain_field_refuse (field, error->message);
  return error == NULL;
}

/* A blank reads as 0. */
static gboolean
read_optional (GainField *field, double *value)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (field));

  *value = 0;
  if (text[strspn (text, " \t")] == '\0')
    return TRUE;
  if (!gain_field_read_number (field, value))
    return FALSE;

  if (*value <= 0)
    gain_field_refuse (field, _ ("A time must be above zero"));
  return *value > 0;
}

static void
on_duration_commit (GainRunPanel *self, GainField *field)
{
  GainRun run;
  double duration;

  if (!get_run (self, &run) || !gain_field_read_number (field, &duration))
    return;

  run.horizon = run.horizon == run.duration ? duration : MIN (run.horizon, duration);
  run.duration = duration;
  set_run (self, _ ("Change Duration"), run, field);
}

static void
on_horizon_commit (GainRunPanel *self, GainField *field)
{
  GainRun run;

  if (!get_run (self, &run) || !read_optional (field, &run.horizon))
    return;

  if (run.horizon == 0)
    run.horizon = run.duration;
  set_run (self, _ ("Change Horizon"), run, field);
}

/* Both bounds are read, since one may have been refused only until the other had moved. */
static void
on_bound_commit (GainRunPanel *self, GainField *field)
{
  GainRun run;

  if (get_run (self, &run) && pace_of (&run) == PACE_BOUNDED
      && read_optional (self->min_time_scale, &run.min_time_scale)
      && read_optional (self->max_time_scale, &run.max_time_scale)
      && set_run (self, _ ("Bound the Time Scale"), run, field))
    gain_field_revert (field == self->min_time_scale ? self->max_time_scale : self->min_time_scale);
}

static void
on_pin_commit (GainRunPanel *self, GainField *field)
{
  GainRun run;

  if (!get_run (self, &run) || pace_of (&run) != PACE_PINNED || !read_optional (field, &run.min_time_scale))
    return;

  run.max_time_scale = run.min_time_scale;
  set_run (self, _ ("Pin the Time Scale"), run, field);
}

static void
show_time (GainField *field, double time)
{
  if (time != 0)
    gain_field_show_number (field, 0, time);
  else
    gain_field_show (field, 0, "");
}

static void
show_run (GainRunPanel *self)
{
  GainRun run;
  gboolean has_run = get_run (self, &run);

  gtk_widget_set_visible (GTK_WIDGET (self), has_run);
  if (!has_run)
    return;

  show_time (self->duration, run.duration);
  show_time (self->horizon, run.horizon != run.duration ? run.horizon : 0);
  show_time (self->min_time_scale, run.min_time_scale);
  show_time (self->max_time_scale, run.max_time_scale);
  show_time (self->pinned_time_scale, run.min_time_scale);
  gtk_drop_down_set_selected (self->pace_menu, pace_of (&run));
  gtk_widget_set_visible (self->bound_lines, pace_of (&run) == PACE_BOUNDED);
  gtk_widget_set_visible (self->pin_line, pace_of (&run) == PACE_PINNED);
}

static double
get_present_time_scale (GainRunPanel *self, const GainRun *run)
{
  const GainSchedule *schedule = gain_document_get_schedule (gain_panel_get_document (self));

  if (schedule != NULL && gain_run_allows_time_scale (run, schedule->program->time_scale))
    return schedule->program->time_scale;
  if (pace_of (run) != PACE_AUTOMATIC)
    return MAX (run->min_time_scale, run->max_time_scale);

  return FALLBACK_TIME_SCALE;
}

/* Bounds and a pin start where they allow the present answer. */
static void
on_pace_chosen (GainRunPanel *self)
{
  Pace pace = gtk_drop_down_get_selected (self->pace_menu);
  double present;
  GainRun run;

  if (!get_run (self, &run) || pace == pace_of (&run))
    return;

  present = get_present_time_scale (self, &run);
  run.min_time_scale = run.max_time_scale = pace == PACE_PINNED ? present : 0;
  if (pace == PACE_BOUNDED)
    {
      run.min_time_scale = pow (10, floor (log10 (present)));
      run.max_time_scale = pow (10, floor (log10 (present)) + 1);
    }

  if (!set_run (self, _ ("Change Time Scale"), run, NULL))
    show_run (self);
}

static void
show_answer (GainPanel *panel, GainDocument *document)
{
  GainRunPanel *self = GAIN_RUN_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  const GainProgram *program =
      schedule != NULL && schedule->program->time_scale > 0 ? schedule->program : NULL;

  gain_widget_set_css_class (self->run_facts, "dim-label", !gain_document_is_current (document));
  gain_fact_take_text (self->time_scale,
                       program != NULL ? gain_figure_seconds (program->time_scale, 4) : g_strdup ("–"));
  gain_fact_take_text (self->machine_time, program != NULL ? gain_figure_seconds (
                                               program->time_scale * program->circuit->run.duration, 4)
                                                           : g_strdup ("–"));
}

/* What was being typed belonged to the design before. */
static void
show_new_design (GainPanel *panel, GainDocument *document)
{
  GainRunPanel *self = GAIN_RUN_PANEL (panel);
  GainField *fields[] = { self->duration, self->horizon, self->min_time_scale, self->max_time_scale,
                          self->pinned_time_scale };

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    gain_field_revert (fields[i]);
  show_run (self);
}

static void
gain_run_panel_attach (GainPanel *panel, GainDocument *document)
{
  g_signal_connect_object (document, "design-changed", G_CALLBACK (show_run), panel, G_CONNECT_SWAPPED);
  gain_panel_watch (panel, show_new_design, "design", NULL);
  gain_panel_watch (panel, show_answer, "schedule", "state", NULL);
}

static void
gain_run_panel_class_init (GainRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_run_panel_attach;

  g_type_ensure (GAIN_TYPE_FACT);
  g_type_ensure (GAIN_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-run-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, duration);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, horizon);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, pace_menu);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, bound_lines);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, min_time_scale);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, max_time_scale);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, pin_line);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, pinned_time_scale);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, run_facts);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, time_scale);
  gtk_widget_class_bind_template_child (widget_class, GainRunPanel, machine_time);
  gtk_widget_class_bind_template_callback (widget_class, on_duration_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_horizon_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_bound_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_pin_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_pace_chosen);
}

static void
gain_run_panel_init (GainRunPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
