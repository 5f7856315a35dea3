#include "widgets/gain-find-popover.h"

#include "document/gain-name-index.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define MAX_ROWS 8

struct _GainFindPopover
{
  GtkPopover parent_instance;

  GtkEditable *find_entry;
  GtkListBox *find_matches;
  GtkLabel *find_count;

  GainCanvas *canvas;
  GainNameIndex *index; /* of the graph that it last opened on, or NULL */
  GArray *matches;      /* by row; likewise */
};

G_DEFINE_FINAL_TYPE (GainFindPopover, gain_find_popover, GTK_TYPE_POPOVER)

static GtkWidget *
new_row (const GainNameMatch *match)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *name = gain_label_new (match->name, 0, NULL);

  gtk_widget_set_hexpand (name, TRUE);
  gtk_label_set_max_width_chars (GTK_LABEL (name), 20);
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box),
                  gain_label_new (match->is_output ? _ ("Output") : _ (gain_cell_info (match->kind)->title),
                                  1, "dim-label"));
  return box;
}

static char *
dup_count (guint n_matches)
{
  if (n_matches == 0)
    return g_strdup (_ ("No name matches"));
  if (n_matches <= MAX_ROWS)
    return NULL;

  return g_strdup_printf (ngettext ("%u more match", "%u more matches", n_matches - MAX_ROWS),
                          n_matches - MAX_ROWS);
}

static void
update_matches (GainFindPopover *self)
{
  guint n_matches;

  gain_list_box_clear (self->find_matches);
  g_clear_pointer (&self->matches, g_array_unref);
  if (self->index == NULL)
    return;

  self->matches =
      gain_name_index_find (self->index, gtk_editable_get_text (self->find_entry), MAX_ROWS, &n_matches);
  for (guint i = 0; i < self->matches->len; i++)
    gtk_list_box_append (self->find_matches, new_row (&g_array_index (self->matches, GainNameMatch, i)));
  gtk_list_box_select_row (self->find_matches, gtk_list_box_get_row_at_index (self->find_matches, 0));
  gain_label_take_text (self->find_count, dup_count (n_matches));
}

static void
on_row_activated (GainFindPopover *self, GtkListBoxRow *row)
{
  const GainNameMatch *match =
      &g_array_index (self->matches, GainNameMatch, gtk_list_box_row_get_index (row));

  gain_canvas_go_to_name (self->canvas, match->name, match->is_output);
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_entry_activated (GainFindPopover *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->find_matches);

  if (row != NULL)
    on_row_activated (self, row);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

/* The arrows choose a row while the entry keeps the keyboard. */
static gboolean
on_key_pressed (GainFindPopover *self, guint key)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->find_matches);

  if (row == NULL || (key != GDK_KEY_Up && key != GDK_KEY_Down))
    return GDK_EVENT_PROPAGATE;

  row = gtk_list_box_get_row_at_index (
      self->find_matches, MAX (gtk_list_box_row_get_index (row) + (key == GDK_KEY_Up ? -1 : 1), 0));
  if (row != NULL)
    gtk_list_box_select_row (self->find_matches, row);
  return GDK_EVENT_STOP;
}

static void
drop_index (GainFindPopover *self)
{
  g_clear_pointer (&self->matches, g_array_unref);
  g_clear_pointer (&self->index, gain_name_index_free);
}

static void
gain_find_popover_show (GtkWidget *widget)
{
  GainFindPopover *self = GAIN_FIND_POPOVER (widget);
  const GainGraph *graph = gain_canvas_get_whole_graph (self->canvas);

  drop_index (self);
  if (graph != NULL)
    self->index = gain_name_index_new (graph);
  update_matches (self);

  GTK_WIDGET_CLASS (gain_find_popover_parent_class)->show (widget);
  gtk_widget_grab_focus (GTK_WIDGET (self->find_entry));
  gtk_editable_select_region (self->find_entry, 0, -1);
}

static void
on_closed (GainFindPopover *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
gain_find_popover_finalize (GObject *object)
{
  drop_index (GAIN_FIND_POPOVER (object));
  G_OBJECT_CLASS (gain_find_popover_parent_class)->finalize (object);
}

static void
gain_find_popover_class_init (GainFindPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gain_find_popover_finalize;
  widget_class->show = gain_find_popover_show;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-find-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainFindPopover, find_entry);
  gtk_widget_class_bind_template_child (widget_class, GainFindPopover, find_matches);
  gtk_widget_class_bind_template_child (widget_class, GainFindPopover, find_count);
  gtk_widget_class_bind_template_callback (widget_class, update_matches);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_closed);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
gain_find_popover_init (GainFindPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
gain_find_popover_new (GainCanvas *canvas)
{
  GainFindPopover *self = g_object_new (GAIN_TYPE_FIND_POPOVER, NULL);

  self->canvas = canvas;
  return GTK_WIDGET (self);
}
