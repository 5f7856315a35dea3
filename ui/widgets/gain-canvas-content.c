/* The netlist and the schedule that the canvas shows, and the change from one to the next. */
#include "gain-canvas-private.h"

#include "drawing/gain-layout-private.h"

#define FLASH_MS 900
#define MAX_SIZE_ON_MAIN_THREAD 20000 /* nodes and edges: a layout of a few frames' time */

static void
on_flash (double value, gpointer user_data)
{
  gtk_widget_queue_draw (user_data);
}

static void
end_flash (GainCanvas *self)
{
  g_clear_pointer (&self->flashing, g_free);
}

static void
flash_changed_exponents (GainCanvas *self, const GainProgram *before, const GainProgram *after)
{
  bool any = false;

  for (guint net = 0; net < after->circuit->n_nets; net++)
    if (before->scale_log2[net] != after->scale_log2[net])
      {
        if (self->flashing == NULL)
          self->flashing = g_new0 (bool, self->graph->n_nodes);
        self->flashing[net] = any = true;
      }

  if (any)
    adw_animation_play (self->flash);
}

void
gain_canvas_add_flash (GainCanvas *self)
{
  self->flash = adw_timed_animation_new (GTK_WIDGET (self), 1, 0, FLASH_MS,
                                         adw_callback_animation_target_new (on_flash, self, NULL));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (self->flash), ADW_EASE_IN_QUAD);
  g_signal_connect_object (self->flash, "done", G_CALLBACK (end_flash), self, G_CONNECT_SWAPPED);
}

void
gain_canvas_clear (GainCanvas *self)
{
  g_cancellable_cancel (self->laying_out);
  g_clear_object (&self->laying_out);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  end_flash (self);
  g_clear_pointer (&self->highlight, gain_highlight_free);
  g_clear_pointer (&self->readings, gain_readings_free);
  g_clear_pointer (&self->graph, gain_graph_free);
}

static void
show_graph (GainCanvas *self, GainGraph *graph)
{
  self->graph = graph;
  gain_canvas_set_schedule (self, self->schedule);
  gain_canvas_zoom_to_fit (self);
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer graph, GCancellable *cancellable)
{
  gain_layout_graph (graph);
  g_task_return_pointer (task, graph, (GDestroyNotify) gain_graph_free);
}

/* A canvas cancels its layout as it goes, so @user_data is still there if there is a result. */
static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GainGraph *graph = g_task_propagate_pointer (G_TASK (result), NULL);
  GainCanvas *self = user_data;

  if (graph == NULL)
    return;

  g_clear_object (&self->laying_out);
  show_graph (self, graph);
  gain_canvas_set_selected_net (self, self->awaited_net);
}

static void
start_layout (GainCanvas *self, GainGraph *graph)
{
  g_autoptr (GTask) task = NULL;

  self->laying_out = g_cancellable_new ();
  self->awaited_net = GAIN_NO_NET;
  task = g_task_new (NULL, self->laying_out, on_laid_out, self);
  g_task_set_task_data (task, graph, NULL);
  g_task_run_in_thread (task, lay_out_in_thread);
}

void
gain_canvas_set_netlist (GainCanvas *self, GainNetlist *netlist)
{
  g_autoptr (GainGraph) graph = netlist != NULL ? gain_graph_new_for_netlist (netlist) : NULL;
  bool had_selection = self->highlight != NULL;

  if (graph != NULL && self->graph != NULL && gain_graph_equal (graph, self->graph))
    return;

  gain_canvas_clear (self);
  if (graph != NULL && graph->n_nodes + graph->n_edges > MAX_SIZE_ON_MAIN_THREAD)
    start_layout (self, g_steal_pointer (&graph));
  else if (graph != NULL)
    gain_layout_graph (graph);

  show_graph (self, g_steal_pointer (&graph));
  if (had_selection)
    g_object_notify (G_OBJECT (self), "selected-net");
}

void
gain_canvas_set_schedule (GainCanvas *self, GainSchedule *schedule)
{
  g_autoptr (GainReadings) before = g_steal_pointer (&self->readings);
  g_autoptr (GainSchedule) previous = self->schedule;

  self->schedule = schedule != NULL ? gain_schedule_ref (schedule) : NULL;
  if (schedule != NULL && self->graph != NULL)
    self->readings = gain_readings_new (self->graph, schedule, self->output);
  if (before != NULL && self->readings != NULL)
    flash_changed_exponents (self, previous->program, schedule->program);

  gain_canvas_describe_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
