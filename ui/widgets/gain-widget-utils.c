#include "widgets/gain-widget-utils.h"

#include "model/gain-netlist.h"

#define SIGHT_MARGIN 24

GtkWidget *
gain_label_new (const char *text, float xalign, const char *css_class)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_xalign (GTK_LABEL (label), xalign);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
gain_cell_label_new (float xalign)
{
  GtkWidget *label = gain_label_new (NULL, xalign, "numeric");

  gtk_label_set_max_width_chars (GTK_LABEL (label), 1);
  return label;
}

void
gain_label_update (GtkWidget *label, const char *text)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text))
    gtk_label_set_text (GTK_LABEL (label), text);
}

void
gain_label_take_text (GtkLabel *label, char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
  g_free (text);
}

void
gain_entry_forget_typing (GtkEditable *entry)
{
  gtk_editable_set_enable_undo (entry, FALSE);
  gtk_editable_set_enable_undo (entry, TRUE);
}

void
gain_widget_set_css_class (gpointer widget, const char *css_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

static void
set_up_title (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, gain_label_new (NULL, 0, NULL));
}

static void
bind_title (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

void
gain_drop_down_let_shrink (GtkDropDown *menu)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_title), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_title), NULL);
  gtk_drop_down_set_list_factory (menu, gtk_drop_down_get_factory (menu));
  gtk_drop_down_set_factory (menu, factory);
}

static void
scroll_after_layout (GtkWidget *widget, GdkFrameClock *clock)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  g_signal_handlers_disconnect_by_func (clock, scroll_after_layout, widget);
  if (viewport != NULL
      && gtk_widget_compute_bounds (widget, gtk_viewport_get_child (GTK_VIEWPORT (viewport)), &bounds))
    gtk_adjustment_clamp_page (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), bounds.origin.y,
                               bounds.origin.y + bounds.size.height + SIGHT_MARGIN);
}

void
gain_widget_scroll_into_sight (GtkWidget *widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);

  if (clock == NULL)
    return;
  g_signal_handlers_disconnect_by_func (clock, scroll_after_layout, widget);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (scroll_after_layout), widget, G_CONNECT_SWAPPED);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

GtkWidget *
gain_net_row_new (GtkWidget *child, guint net)
{
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child, "activatable", net != GAIN_NO_NET, NULL);

  g_object_set_data (G_OBJECT (row), "net", GUINT_TO_POINTER (net));
  return row;
}

guint
gain_net_row_get_net (GtkListBoxRow *row)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (row), "net"));
}

void
gain_list_box_clear (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}
