#include "widgets/gain-nets-panel.h"

#include "document/gain-net-table.h"
#include "widgets/gain-rows.h"

#include <glib/gi18n.h>

typedef struct
{
  GainNetsPanel *panel;
  GainColumn id;
} Column;

struct _GainNetsPanel
{
  GainPanel parent_instance;

  GtkEditable *net_filter;
  GtkLabel *net_count;
  GtkColumnView *net_table;

  Column columns[GAIN_N_COLUMNS];
  GainRows *rows;
  GtkSingleSelection *selection;
  GainNetTable *table;  /* or NULL */
  GCancellable *making; /* of the next table, or NULL */
  GainNetQuery query;
  gboolean query_is_new;
  gboolean following; /* the selection is being set from the document's */
};

G_DEFINE_FINAL_TYPE (GainNetsPanel, gain_nets_panel, GAIN_TYPE_PANEL)

static const struct
{
  const char *title;
  guint n_chars;
} looks[GAIN_N_COLUMNS] = {
  /* clang-format off */
  [GAIN_COLUMN_NAME] = { N_("Name"), 9 },
  [GAIN_COLUMN_CELL] = { N_("Cell"), 11 },
  [GAIN_COLUMN_EXPONENT] = { N_("Exponent"), 4 },
  [GAIN_COLUMN_SWING] = { N_("Swing"), 17 },
  [GAIN_COLUMN_HEADROOM] = { N_("Headroom"), 8 },
  [GAIN_COLUMN_SHARE] = { N_("Error Share"), 6 },
  [GAIN_COLUMN_HELD_BY] = { N_("Held By"), 24 },
  [GAIN_COLUMN_PROBLEM] = { N_("Problem"), 40 },
  /* clang-format on */
};

static gboolean
on_query_tooltip (GtkInscription *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = gtk_inscription_get_text (cell);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL && g_utf8_strlen (text, -1) > gtk_inscription_get_min_chars (cell);
}

/* An inscription's size does not depend on its text, so new figures cost no layout. */
static GtkWidget *
cell_new (gpointer owner)
{
  const Column *column = owner;
  GtkWidget *cell =
      g_object_new (GTK_TYPE_INSCRIPTION, "min-chars", looks[column->id].n_chars, "xalign", 0.0,
                    "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "has-tooltip", TRUE, NULL);

  gtk_widget_add_css_class (cell, "numeric");
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  return cell;
}

static void
fill_cell (gpointer owner, GtkWidget *cell, guint position)
{
  const Column *column = owner;
  g_autofree char *text = gain_net_table_describe (column->panel->table, position, column->id);

  gtk_inscription_set_text (GTK_INSCRIPTION (cell), text);
}

/* GTK 4.8 has this only as an action of the list inside the view. */
static void
scroll_to (GainNetsPanel *self, guint row)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->net_table)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_LIST_VIEW (child))
      gtk_widget_activate_action (child, "list.scroll-to-item", "u", row);
}

static guint
follow_selection (GainNetsPanel *self)
{
  guint row = gain_net_table_find_selected (self->table, gain_panel_get_document (self));

  self->following = TRUE;
  gtk_single_selection_set_selected (self->selection, row);
  self->following = FALSE;
  return row;
}

static void
on_document_selection_changed (GainNetsPanel *self)
{
  guint row;

  if (self->table == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  row = follow_selection (self);
  if (row != GTK_INVALID_LIST_POSITION)
    scroll_to (self, row);
}

static void
on_row_selected (GainNetsPanel *self)
{
  guint row = gtk_single_selection_get_selected (self->selection);

  if (!self->following && row != GTK_INVALID_LIST_POSITION)
    gain_net_table_go_to (self->table, row, gain_panel_get_document (self));
}

static void
on_made (GObject *source, GAsyncResult *result, gpointer data)
{
  GainNetTable *table = gain_net_table_make_finish (result);
  GainNetsPanel *self = data;
  guint n_rows;
  guint selected;

  /* The panel may be gone. */
  if (table == NULL)
    return;

  g_clear_object (&self->making);
  g_clear_pointer (&self->table, gain_net_table_free);
  self->table = table;
  n_rows = gain_net_table_get_n_rows (table);
  self->following = TRUE;
  gain_rows_update (self->rows, n_rows);
  selected = follow_selection (self);
  gain_label_take_text (self->net_count, g_strdup_printf (ngettext ("%u row", "%u rows", n_rows), n_rows));

  if (self->query_is_new && n_rows > 0)
    scroll_to (self, self->query.column == GAIN_N_COLUMNS && selected < n_rows ? selected : 0);
  self->query_is_new = FALSE;
}

static void
remake (GainNetsPanel *self)
{
  g_cancellable_cancel (self->making);
  g_clear_object (&self->making);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->making = g_cancellable_new ();
  self->query.filter = gtk_editable_get_text (self->net_filter);
  gain_net_table_make_async (gain_panel_get_document (self), self->query, self->making, on_made, self);
}

static void
on_query_changed (GainNetsPanel *self)
{
  self->query_is_new = TRUE;
  remake (self);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainNetsPanel *self = GAIN_NETS_PANEL (panel);
  gboolean awaits_answer = gain_document_get_state (document) == GAIN_STATE_SOLVING
                           && gain_document_get_schedule (document) == NULL;

  /* Rows without figures would sort otherwise for a moment, so the old ones stay, dimmed. */
  if (self->table == NULL || !awaits_answer)
    remake (self);
}

static void
on_design_changed (GainNetsPanel *self, GainChanges changes, GainDocument *document)
{
  if ((changes & GAIN_CHANGED_FORMULA) != 0)
    update (GAIN_PANEL (self), document);
}

static int
report_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;

  column->panel->query.column = column->id;
  return GTK_ORDERING_SMALLER;
}

/* GTK 4.8 does not tell which column sorts. So its sorter is given one comparison: the column that answers is
 * that one, and the answer comes back reversed if it descends. */
static void
on_sorter_changed (GainNetsPanel *self, GtkSorterChange change, GtkSorter *sorter)
{
  self->query.column = GAIN_N_COLUMNS;
  self->query.descending = gtk_sorter_compare (sorter, self, sorter) == GTK_ORDERING_LARGER;
  on_query_changed (self);
}

static void
on_filter_activated (GainNetsPanel *self)
{
  if (self->table != NULL && gain_net_table_get_n_rows (self->table) > 0)
    gain_net_table_go_to (self->table, 0, gain_panel_get_document (self));
}

static void
add_column (GainNetsPanel *self, GainColumn id)
{
  Column *column = &self->columns[id];
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (report_column, column, NULL);
  g_autoptr (GtkColumnViewColumn) view_column = gtk_column_view_column_new (
      _ (looks[id].title), gain_rows_new_factory (self->rows, cell_new, fill_cell, column));

  *column = (Column){ self, id };
  g_object_set (view_column, "sorter", sorter, "resizable", TRUE, "expand", id == GAIN_COLUMN_PROBLEM, NULL);
  gtk_column_view_append_column (self->net_table, view_column);
}

static void
gain_nets_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainNetsPanel *self = GAIN_NETS_PANEL (panel);

  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_row_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->net_table), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (on_document_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "design-changed", G_CALLBACK (on_design_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (on_query_changed), NULL);
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update, "design", "schedule", "output", NULL);
}

static void
gain_nets_panel_dispose (GObject *object)
{
  GainNetsPanel *self = GAIN_NETS_PANEL (object);

  self->following = TRUE;
  g_cancellable_cancel (self->making);
  g_clear_object (&self->making);
  G_OBJECT_CLASS (gain_nets_panel_parent_class)->dispose (object);
}

static void
gain_nets_panel_finalize (GObject *object)
{
  g_clear_object (&GAIN_NETS_PANEL (object)->selection);
  g_clear_pointer (&GAIN_NETS_PANEL (object)->table, gain_net_table_free);
  G_OBJECT_CLASS (gain_nets_panel_parent_class)->finalize (object);
}

static void
gain_nets_panel_class_init (GainNetsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_nets_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = gain_nets_panel_finalize;
  GAIN_PANEL_CLASS (klass)->attach = gain_nets_panel_attach;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-nets-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainNetsPanel, net_filter);
  gtk_widget_class_bind_template_child (widget_class, GainNetsPanel, net_count);
  gtk_widget_class_bind_template_child (widget_class, GainNetsPanel, net_table);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
}

static void
gain_nets_panel_init (GainNetsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->query.column = GAIN_N_COLUMNS;
  self->rows = gain_rows_new ();
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->rows));
  g_object_set (self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  for (GainColumn id = 0; id < GAIN_N_COLUMNS; id++)
    add_column (self, id);
  gtk_column_view_set_model (self->net_table, GTK_SELECTION_MODEL (self->selection));
}
