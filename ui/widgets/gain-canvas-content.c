/* Follows the document: which graph the canvas shows, and what the schedule says of it. */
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
flash_changed_exponents (GainCanvas *self, const GainReadings *before, const GainReadings *after)
{
  bool any = false;

  for (guint node = 0; node < self->graph->n_nodes; node++)
    if (before->nets[node] != GAIN_NO_NET && after->nets[node] != GAIN_NO_NET
        && !gain_node_is_output (&self->graph->nodes[node])
        && before->schedule->program->scale_log2[before->nets[node]]
               != after->schedule->program->scale_log2[after->nets[node]])
      {
        if (self->flashing == NULL)
          self->flashing = g_new0 (bool, self->graph->n_nodes);
        self->flashing[node] = any = true;
      }

  if (any)
    adw_animation_play (self->flash);
}

static void
update_probe (GainCanvas *self)
{
  bool was_probing = self->probing;

  self->probing = gain_document_is_probing (self->document);
  if (self->fitted && self->probing != was_probing)
    gain_canvas_zoom_to_fit (self);
  if (self->readings != NULL)
    gain_readings_set_probe (self->readings, gain_document_get_probe (self->document));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
update_readings (GainCanvas *self)
{
  g_autoptr (GainReadings) before = g_steal_pointer (&self->readings);
  GainSchedule *schedule = gain_document_get_schedule (self->document);

  if (schedule != NULL && self->graph != NULL)
    self->readings = gain_readings_new (self->graph, schedule, gain_document_get_output (self->document));
  if (before != NULL && self->readings != NULL)
    flash_changed_exponents (self, before, self->readings);

  update_probe (self);
  gain_canvas_update_highlight (self);
  gain_canvas_repaint (self);
}

/* Drops all that is numbered by the graph on show. */
static void
hide_graph (GainCanvas *self)
{
  gain_canvas_cancel_drag (self);
  end_flash (self);
  g_clear_pointer (&self->highlight, gain_highlight_free);
  g_clear_pointer (&self->readings, gain_readings_free);
  g_clear_pointer (&self->minimap, cairo_surface_destroy);
  g_clear_pointer (&self->focus, gain_graph_free);
  self->hovered.kind = GAIN_SOCKET_NONE;
  self->graph = NULL;
}

static GainGraph *
whole_graph (GainCanvas *self)
{
  return self->circuit != NULL ? self->rewritten.graph : self->source.graph;
}

void
gain_canvas_refresh (GainCanvas *self)
{
  guint centre = self->focus_mode ? gain_canvas_find_selected_in_whole (self) : GAIN_NONE;

  hide_graph (self);
  if (centre != GAIN_NONE)
    self->focus = gain_graph_new_focus (whole_graph (self), centre);
  self->graph = self->focus != NULL ? self->focus : whole_graph (self);
  update_readings (self);

  if (self->focus_mode && self->focus == NULL && self->graph != NULL)
    gain_canvas_set_focus_mode (self, FALSE);
  if (self->fitted)
    gain_canvas_zoom_to_fit (self);
  if (self->reveal_pending)
    gain_canvas_reveal_selection (self);
  g_signal_emit_by_name (self, "changed");
}

static void
clear_sheet (GainSheet *sheet)
{
  hide_graph (sheet->canvas);
  g_cancellable_cancel (sheet->laying_out);
  g_clear_object (&sheet->laying_out);
  g_clear_pointer (&sheet->graph, gain_graph_free);
}

void
gain_canvas_clear (GainCanvas *self)
{
  clear_sheet (&self->source);
  clear_sheet (&self->rewritten);
  g_clear_pointer (&self->circuit, gain_netlist_unref);
}

static void
lay_out_in_thread (GTask *task, gpointer source, gpointer graph, GCancellable *cancellable)
{
  gain_layout_graph (graph);
  g_task_return_pointer (task, graph, (GDestroyNotify) gain_graph_free);
}

/* A canvas cancels its layouts as it goes, so @user_data is still there if there is a result. */
static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GainGraph *graph = g_task_propagate_pointer (G_TASK (result), NULL);
  GainSheet *sheet = user_data;

  if (graph == NULL)
    return;

  g_clear_object (&sheet->laying_out);
  sheet->graph = graph;
  gain_canvas_refresh (sheet->canvas);
}

/* Takes @graph. */
static void
lay_out_afresh (GainSheet *sheet, GainGraph *graph)
{
  g_autoptr (GTask) task = NULL;

  clear_sheet (sheet);
  if (graph->n_nodes + graph->n_edges <= MAX_SIZE_ON_MAIN_THREAD)
    {
      gain_layout_graph (graph);
      sheet->graph = graph;
      return;
    }

  sheet->laying_out = g_cancellable_new ();
  task = g_task_new (NULL, sheet->laying_out, on_laid_out, sheet);
  g_task_set_task_data (task, graph, NULL);
  g_task_run_in_thread (task, lay_out_in_thread);
}

static GainGraph *
new_source_graph (GainCanvas *self)
{
  return gain_graph_new_for_design (gain_document_get_design (self->document),
                                    gain_document_get_flaws (self->document));
}

static void
on_design_replaced (GainCanvas *self)
{
  gain_canvas_drop_popovers (self);
  gain_canvas_clear (self);
  self->fitted = self->whole_fitted = true;
  self->reveal_pending = false;
  if (gain_document_get_design (self->document) != NULL)
    lay_out_afresh (&self->source, new_source_graph (self));
  gain_canvas_refresh (self);
}

static bool
has_saved_positions (const GainGraph *graph)
{
  for (guint node = 0; node < graph->n_nodes; node++)
    if (graph->nodes[node].placed)
      return true;

  return false;
}

static void
on_design_changed (GainCanvas *self, GainChanges changes)
{
  GainGraph *graph;

  if ((changes & (GAIN_CHANGED_FORMULA | GAIN_CHANGED_LAYOUT)) == 0)
    return;

  graph = new_source_graph (self);
  hide_graph (self);

  /* A design that has lost its positions, by Tidy Up or by undo, must look as it would if it were opened. */
  if (self->source.graph == NULL || ((changes & GAIN_CHANGED_LAYOUT) != 0 && !has_saved_positions (graph)))
    lay_out_afresh (&self->source, graph);
  else
    {
      gain_layout_graph_after (graph, self->source.graph);
      clear_sheet (&self->source);
      self->source.graph = graph;
    }
  gain_canvas_refresh (self);
}

static void
on_schedule_changed (GainCanvas *self)
{
  GainNetlist *circuit =
      gain_document_get_show_rewritten (self->document) ? gain_document_get_circuit (self->document) : NULL;

  if (circuit == self->circuit
      || (circuit != NULL && self->rewritten.graph != NULL
          && gain_graph_shows (self->rewritten.graph, circuit)))
    {
      update_readings (self);
      return;
    }

  self->fitted |= circuit == NULL || self->circuit == NULL;
  clear_sheet (&self->rewritten);
  g_clear_pointer (&self->circuit, gain_netlist_unref);
  if (circuit != NULL)
    {
      self->circuit = gain_netlist_ref (circuit);
      lay_out_afresh (&self->rewritten, gain_graph_new_for_netlist (circuit));
    }
  gain_canvas_refresh (self);
}

static void
on_selection_changed (GainCanvas *self)
{
  if (self->focus != NULL
      && gain_canvas_find_selected_in_whole (self) != self->focus->whole_nodes[self->focus->focus])
    {
      self->fitted = true;
      gain_canvas_refresh (self);
      return;
    }

  /* The cards that are being moved are the selected ones. */
  if (self->drag.kind == GAIN_DRAG_MOVE)
    gain_canvas_cancel_drag (self);
  gain_canvas_update_highlight (self);
  g_signal_emit_by_name (self, "changed");
}

void
gain_canvas_set_document (GainCanvas *self, GainDocument *document)
{
  static const struct
  {
    const char *signal;
    GCallback handler;
  } handlers[] = {
    { "notify::design", G_CALLBACK (on_design_replaced) },
    { "design-changed", G_CALLBACK (on_design_changed) },
    { "notify::schedule", G_CALLBACK (on_schedule_changed) },
    { "notify::show-rewritten", G_CALLBACK (on_schedule_changed) },
    { "notify::output", G_CALLBACK (update_readings) },
    { "notify::probe", G_CALLBACK (update_probe) },
    { "notify::lens", G_CALLBACK (gain_canvas_repaint) },
    { "notify::state", G_CALLBACK (gain_canvas_repaint) },
    { "notify::lit-path", G_CALLBACK (gain_canvas_update_highlight) },
    { "notify::selected-net", G_CALLBACK (on_selection_changed) },
    { "selection-changed", G_CALLBACK (on_selection_changed) },
    { "reveal-net", G_CALLBACK (gain_canvas_reveal_selection) },
    { "reveal-part", G_CALLBACK (gain_canvas_reveal_selection) },
  };

  g_return_if_fail (self->document == NULL);

  self->document = g_object_ref (document);
  for (guint i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_signal_connect_object (document, handlers[i].signal, handlers[i].handler, self, G_CONNECT_SWAPPED);
  on_design_replaced (self);
}

void
gain_canvas_init_content (GainCanvas *self)
{
  self->source.canvas = self->rewritten.canvas = self;
  self->flash = adw_timed_animation_new (GTK_WIDGET (self), 1, 0, FLASH_MS,
                                         adw_callback_animation_target_new (on_flash, self, NULL));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (self->flash), ADW_EASE_IN_QUAD);
  g_signal_connect_object (self->flash, "done", G_CALLBACK (end_flash), self, G_CONNECT_SWAPPED);
}

const GainGraph *
gain_canvas_get_graph (GainCanvas *self)
{
  return self->graph;
}

const GainGraph *
gain_canvas_get_whole_graph (GainCanvas *self)
{
  return whole_graph (self);
}
