/* The menus and the editor that open on the canvas. */
#include "gain-canvas-private.h"

#include "widgets/gain-card-editor.h"

#include <glib/gi18n.h>

/* The kind's title, with a mnemonic. */
static const char *
menu_label (GainCellKind kind)
{
  switch (kind)
    {
    case GAIN_CELL_INPUT:
      return _ ("_Input");
    case GAIN_CELL_CONST:
      return _ ("_Constant");
    case GAIN_CELL_SUM:
      return _ ("_Sum");
    case GAIN_CELL_GAIN:
      return _ ("_Gain");
    case GAIN_CELL_MUL:
      return _ ("_Multiplier");
    case GAIN_CELL_DIV:
      return _ ("_Divider");
    case GAIN_CELL_SQRT:
      return _ ("Square _Root");
    case GAIN_CELL_EXP:
      return _ ("_Exponential");
    case GAIN_CELL_LOG:
      return _ ("_Logarithm");
    case GAIN_CELL_TANH:
      return _ ("_Hyperbolic Tangent");
    case GAIN_CELL_SELECT:
      return _ ("Selec_t");
    case GAIN_CELL_INTEGRATE:
      return _ ("I_ntegrator");
    }
  g_assert_not_reached ();
}

static void
append_with_target (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autofree char *detailed = g_strconcat (action, "::", target, NULL);

  g_menu_append (menu, label, detailed);
}

GMenuModel *
gain_canvas_new_add_menu (const char *action)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) ends = g_menu_new ();
  g_autoptr (GMenu) cells = g_menu_new ();

  for (GainCellKind kind = 0; kind < GAIN_N_CELL_KINDS; kind++)
    append_with_target (kind == GAIN_CELL_INPUT || kind == GAIN_CELL_CONST ? ends : cells, menu_label (kind),
                        action, gain_cell_info (kind)->element);
  append_with_target (ends, _ ("_Output"), action, "output");

  g_menu_append_section (menu, NULL, G_MENU_MODEL (ends));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (cells));
  return G_MENU_MODEL (menu);
}

/* The shortcut is only shown: gain-canvas-keys.c binds it. */
static void
append_command (GMenu *menu, const char *label, const char *action, const char *shortcut)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "accel", "s", shortcut);
  g_menu_append_item (menu, item);
}

static GMenuModel *
new_card_menu (void)
{
  GMenu *menu = g_menu_new ();
  g_autoptr (GMenu) clipboard = g_menu_new ();

  append_command (menu, _ ("_Edit…"), "win.edit-part", "F2");
  append_command (menu, _ ("_Focus"), "win.focus-mode", "f");
  append_command (clipboard, _ ("Cu_t"), "win.cut", "<Control>x");
  append_command (clipboard, _ ("_Copy"), "win.copy", "<Control>c");
  append_command (clipboard, _ ("D_uplicate"), "win.duplicate", "<Control>d");
  append_command (clipboard, _ ("_Delete"), "win.delete", "Delete");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (clipboard));
  return G_MENU_MODEL (menu);
}

static GMenuModel *
new_background_menu (void)
{
  GMenuModel *menu = gain_canvas_new_add_menu ("canvas.add-here");
  g_autoptr (GMenu) commands = g_menu_new ();

  append_command (commands, _ ("_Paste"), "canvas.paste-here", "<Control>v");
  append_command (commands, _ ("Select _All"), "win.select-all", "<Control>a");
  append_command (commands, _ ("Tidy _Up"), "win.tidy-up", "<Control>l");
  g_menu_append_section (G_MENU (menu), NULL, G_MENU_MODEL (commands));
  return menu;
}

/* Replaces the popover in @slot. One cannot go as it closes, since a menu's action comes after that. */
static void
pop_up (GainCanvas *self, GtkWidget **slot, GtkWidget *popover, GainBox anchor)
{
  double left = CLAMP (anchor.left, 0, self->view.width);
  double top = CLAMP (anchor.top, 0, self->view.height);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_clear_pointer (slot, gtk_widget_unparent);
  *slot = popover;

  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  gtk_popover_set_pointing_to (
      GTK_POPOVER (popover),
      &(GdkRectangle){ (int) left, (int) top,
                       (int) gain_max (gain_min (anchor.right, self->view.width) - left, 1),
                       (int) gain_max (gain_min (anchor.bottom, self->view.height) - top, 1) });
  g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
open_menu (GainCanvas *self, GMenuModel *model, GainPoint point)
{
  GtkWidget *menu = gtk_popover_menu_new_from_model (model);

  gtk_widget_set_name (menu, "canvas_menu");
  gtk_popover_set_has_arrow (GTK_POPOVER (menu), FALSE);
  gtk_popover_set_position (GTK_POPOVER (menu), GTK_POS_RIGHT);
  gtk_widget_set_valign (menu, GTK_ALIGN_START);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.add-here", gain_canvas_is_editable (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "canvas.paste-here", gain_canvas_is_editable (self));
  self->menu_point = gain_canvas_to_drawing (self, point);
  pop_up (self, &self->menu, menu, (GainBox){ point.x, point.y, point.x, point.y });
}

/* Where a menu that the keyboard asked for opens. */
static GainPoint
keyboard_point (GainCanvas *self)
{
  guint node = gain_canvas_get_selected_node (self);
  GainBox card;

  if (node == GAIN_NONE)
    return (GainPoint){ self->view.width / 3, 2 * GAIN_CANVAS_MARGIN };

  card = gain_view_box_to_surface (&self->view, self->graph->nodes[node].box);
  return (GainPoint){ card.right + GAIN_CANVAS_MARGIN, card.top };
}

void
gain_canvas_open_add_menu (GainCanvas *self)
{
  g_autoptr (GMenuModel) model = gain_canvas_new_add_menu ("win.add");

  open_menu (self, model, keyboard_point (self));
}

void
gain_canvas_open_context_menu (GainCanvas *self, const GainPoint *point)
{
  g_autoptr (GMenuModel) model =
      gain_canvas_get_selected_node (self) != GAIN_NONE ? new_card_menu () : new_background_menu ();

  open_menu (self, model, point != NULL ? *point : keyboard_point (self));
}

void
gain_canvas_open_editor (GainCanvas *self, guint port)
{
  guint node = gain_canvas_get_selected_node (self);
  GtkWidget *editor;

  if (!gain_canvas_is_editable (self) || node == GAIN_NONE)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  gain_canvas_keep_selection_in_view (self);
  editor = gain_card_editor_new (self->document, self->graph->nodes[node].part, port);
  g_signal_connect_object (editor, "applying", G_CALLBACK (gain_canvas_keep_layout), self, G_CONNECT_SWAPPED);
  pop_up (self, &self->editor, editor, gain_view_box_to_surface (&self->view, self->graph->nodes[node].box));
}

void
gain_canvas_edit_selection (GainCanvas *self)
{
  gain_canvas_open_editor (self, GAIN_NONE);
}

void
gain_canvas_present_popovers (GainCanvas *self)
{
  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
  if (self->editor != NULL)
    gtk_popover_present (GTK_POPOVER (self->editor));
}

void
gain_canvas_drop_popovers (GainCanvas *self)
{
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->editor, gtk_widget_unparent);
}

static void
add_here (GtkWidget *widget, const char *action, GVariant *element)
{
  gain_canvas_add_at (GAIN_CANVAS (widget), g_variant_get_string (element, NULL),
                      &GAIN_CANVAS (widget)->menu_point);
}

static void
paste_here (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_canvas_paste_at (GAIN_CANVAS (widget), &GAIN_CANVAS (widget)->menu_point);
}

void
gain_canvas_class_add_popovers (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "canvas.add-here", "s", add_here);
  gtk_widget_class_install_action (widget_class, "canvas.paste-here", NULL, paste_here);
}
