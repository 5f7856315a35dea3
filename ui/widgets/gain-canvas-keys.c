/* The canvas's keys. They are its own and not the window's, so an entry keeps its Delete and its Ctrl+C. */
#include "gain-canvas-private.h"

#define KEY_PAN 80
#define KEY_MOVE 16
#define SIDEWAYS_COST 3 /* of a step's length across its direction, against along it */

static const struct
{
  guint key;
  int dx;
  int dy;
} arrows[] = {
  [GAIN_STEP_LEFT] = { GDK_KEY_Left, -1, 0 },
  [GAIN_STEP_RIGHT] = { GDK_KEY_Right, 1, 0 },
  [GAIN_STEP_UP] = { GDK_KEY_Up, 0, -1 },
  [GAIN_STEP_DOWN] = { GDK_KEY_Down, 0, 1 },
};

/* Whether it is wired to @node or not. */
static guint
find_nearest_toward (const GainGraph *graph, guint node, GainStep step)
{
  double least_cost = INFINITY;
  guint nearest = GAIN_NONE;

  for (guint other = 0; other < graph->n_nodes; other++)
    {
      double dx = graph->nodes[other].box.left - graph->nodes[node].box.left;
      double dy = gain_box_middle_y (graph->nodes[other].box) - gain_box_middle_y (graph->nodes[node].box);
      double along = dx * arrows[step].dx + dy * arrows[step].dy;
      double cost = along + SIDEWAYS_COST * fabs (dx * arrows[step].dy + dy * arrows[step].dx);

      if (along > 0 && cost < least_cost)
        {
          least_cost = cost;
          nearest = other;
        }
    }

  return nearest;
}

/* With nothing selected, the first step is to the card nearest the middle of the view. */
static guint
find_step (GainCanvas *self, GainStep step)
{
  GainBox region = gain_view_get_region (&self->view);
  guint node = gain_canvas_get_selected_node (self);
  guint next;

  if (node == GAIN_NONE)
    return gain_graph_find_node (self->graph, gain_box_middle_x (region), gain_box_middle_y (region),
                                 INFINITY);

  next = gain_graph_step (self->graph, node, step);
  return next != GAIN_NONE ? next : find_nearest_toward (self->graph, node, step);
}

static void
step_selection (GainCanvas *self, GainStep step, bool extends)
{
  guint node = find_step (self, step);

  if (node == GAIN_NONE)
    gtk_widget_error_bell (GTK_WIDGET (self));
  else if (extends)
    gain_canvas_extend_selection (self, &node, 1);
  else
    gain_canvas_select_node (self, node);
  gain_canvas_reveal_selection (self);
}

/* Keys that a popover leaves alone come up to the canvas too. */
static bool
takes_keys (GainCanvas *self)
{
  return gtk_widget_is_focus (GTK_WIDGET (self)) && self->graph != NULL;
}

static gboolean
on_arrow (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  guint step;
  guint modifiers;

  if (!takes_keys (self))
    return FALSE;

  g_variant_get (arguments, "(uu)", &step, &modifiers);
  if (modifiers == GDK_CONTROL_MASK)
    gain_canvas_pan (self, arrows[step].dx * KEY_PAN, arrows[step].dy * KEY_PAN);
  else if (self->drag.kind != GAIN_DRAG_NONE)
    gtk_widget_error_bell (widget);
  else if (modifiers == GDK_SHIFT_MASK)
    gain_canvas_nudge_selection (self, arrows[step].dx * KEY_MOVE, arrows[step].dy * KEY_MOVE);
  else
    step_selection (self, step, modifiers != 0);
  return TRUE;
}

/* In the order of the file, which reaches every card wherever it stands. */
static void
cycle_selection (GainCanvas *self, bool forward)
{
  const GainGraph *whole = gain_canvas_get_whole_graph (self);
  guint node = gain_canvas_find_selected_in_whole (self);

  if (whole->n_nodes == 0)
    return;

  node = node == GAIN_NONE ? 0 : (node + (forward ? 1 : whole->n_nodes - 1)) % whole->n_nodes;
  gain_canvas_go_to_name (self, whole->nodes[node].name, gain_node_is_output (&whole->nodes[node]));
}

static void
select_next (GainCanvas *self)
{
  cycle_selection (self, true);
}

static void
select_previous (GainCanvas *self)
{
  cycle_selection (self, false);
}

static void
toggle_focus_mode (GainCanvas *self)
{
  gain_canvas_set_focus_mode (self, !self->focus_mode);
}

static void
open_context_menu (GainCanvas *self)
{
  gain_canvas_open_context_menu (self, NULL);
}

static const struct
{
  guint key;
  GdkModifierType modifiers;
  void (*run) (GainCanvas *self);
} commands[] = {
  { GDK_KEY_plus, 0, gain_canvas_zoom_in },
  { GDK_KEY_equal, 0, gain_canvas_zoom_in },
  { GDK_KEY_KP_Add, 0, gain_canvas_zoom_in },
  { GDK_KEY_minus, 0, gain_canvas_zoom_out },
  { GDK_KEY_KP_Subtract, 0, gain_canvas_zoom_out },
  { GDK_KEY_1, 0, gain_canvas_zoom_reset },
  { GDK_KEY_0, 0, gain_canvas_zoom_to_fit },
  { GDK_KEY_Home, 0, gain_canvas_zoom_to_fit },
  { GDK_KEY_Page_Down, 0, select_next },
  { GDK_KEY_Page_Up, 0, select_previous },
  { GDK_KEY_f, 0, toggle_focus_mode },
  { GDK_KEY_a, 0, gain_canvas_open_add_menu },
  { GDK_KEY_Insert, 0, gain_canvas_open_add_menu },
  { GDK_KEY_Menu, 0, open_context_menu },
  { GDK_KEY_F10, GDK_SHIFT_MASK, open_context_menu },
  { GDK_KEY_Return, 0, gain_canvas_edit_selection },
  { GDK_KEY_KP_Enter, 0, gain_canvas_edit_selection },
  { GDK_KEY_F2, 0, gain_canvas_edit_selection },
  { GDK_KEY_Delete, 0, gain_canvas_delete },
  { GDK_KEY_KP_Delete, 0, gain_canvas_delete },
  { GDK_KEY_BackSpace, 0, gain_canvas_delete },
  { GDK_KEY_a, GDK_CONTROL_MASK, gain_canvas_select_all },
  { GDK_KEY_x, GDK_CONTROL_MASK, gain_canvas_cut },
  { GDK_KEY_c, GDK_CONTROL_MASK, gain_canvas_copy },
  { GDK_KEY_v, GDK_CONTROL_MASK, gain_canvas_paste },
  { GDK_KEY_d, GDK_CONTROL_MASK, gain_canvas_duplicate },
  { GDK_KEY_l, GDK_CONTROL_MASK, gain_canvas_tidy_up },
};

static gboolean
on_command (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GainCanvas *self = GAIN_CANVAS (widget);

  if (!takes_keys (self) || self->drag.kind != GAIN_DRAG_NONE)
    return FALSE;

  commands[g_variant_get_uint32 (arguments)].run (self);
  return TRUE;
}

/* Backs out of one thing at a time. */
static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GainCanvas *self = GAIN_CANVAS (widget);

  if (!takes_keys (self))
    return FALSE;
  if (gain_canvas_cancel_drag (self))
    return TRUE;

  if (self->focus_mode)
    gain_canvas_set_focus_mode (self, FALSE);
  else
    gain_canvas_select_node (self, GAIN_NONE);
  return TRUE;
}

void
gain_canvas_class_add_keys (GtkWidgetClass *widget_class)
{
  static const guint modifiers[] = { 0, GDK_SHIFT_MASK, GDK_CONTROL_MASK, GDK_SHIFT_MASK | GDK_CONTROL_MASK };

  for (guint step = 0; step < G_N_ELEMENTS (arrows); step++)
    for (guint i = 0; i < G_N_ELEMENTS (modifiers); i++)
      gtk_widget_class_add_binding (widget_class, arrows[step].key, modifiers[i], on_arrow, "(uu)", step,
                                    modifiers[i]);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_add_binding (widget_class, commands[i].key, commands[i].modifiers, on_command, "u", i);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
}
