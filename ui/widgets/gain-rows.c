#include "widgets/gain-rows.h"

struct _GainRows
{
  GObject parent_instance;

  guint n_rows;
};

typedef struct
{
  GainRows *rows;
  GainRowNew row_new;
  GainRowFill fill;
  gpointer owner;
} Recipe;

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (GainRows,
                               gain_rows,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static guint updated_signal;

static gpointer
get_item (GListModel *model, guint position)
{
  return position < GAIN_ROWS (model)->n_rows ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static guint
get_n_items (GListModel *model)
{
  return GAIN_ROWS (model)->n_rows;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = get_item;
  iface->get_n_items = get_n_items;
  iface->get_item_type = get_item_type;
}

static void
gain_rows_class_init (GainRowsClass *klass)
{
  updated_signal =
      g_signal_new ("updated", GAIN_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
gain_rows_init (GainRows *self)
{
}

GainRows *
gain_rows_new (void)
{
  return g_object_new (GAIN_TYPE_ROWS, NULL);
}

void
gain_rows_update (GainRows *self, guint n_rows)
{
  guint n_before = self->n_rows;
  guint n_kept = MIN (n_before, n_rows);

  self->n_rows = n_rows;
  if (n_rows != n_before)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_before - n_kept, n_rows - n_kept);
  g_signal_emit (self, updated_signal, 0);
}

static void
fill_item (GtkListItem *item)
{
  const Recipe *recipe = g_object_get_data (G_OBJECT (item), "recipe");
  guint position = gtk_list_item_get_position (item);

  if (gtk_list_item_get_item (item) != NULL && position < recipe->rows->n_rows)
    recipe->fill (recipe->owner, gtk_list_item_get_child (item), position);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, Recipe *recipe)
{
  g_object_set_data (G_OBJECT (item), "recipe", recipe);
  gtk_list_item_set_child (item, recipe->row_new (recipe->owner));
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), "item", item);
  gtk_list_item_set_activatable (item, FALSE);
  g_signal_connect_object (recipe->rows, "updated", G_CALLBACK (fill_item), item, G_CONNECT_SWAPPED);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item)
{
  fill_item (item);
}

GtkListItemFactory *
gain_rows_new_factory (GainRows *self, GainRowNew row_new, GainRowFill fill, gpointer owner)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Recipe *recipe = g_new (Recipe, 1);

  *recipe = (Recipe){ self, row_new, fill, owner };
  g_object_set_data_full (G_OBJECT (factory), "recipe", recipe, g_free);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), recipe);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  return factory;
}

GainRows *
gain_rows_show_in (GtkListView *view, GainRowNew row_new, GainRowFill fill, gpointer owner)
{
  GainRows *self = gain_rows_new ();
  g_autoptr (GtkNoSelection) selection = gtk_no_selection_new (G_LIST_MODEL (self));
  g_autoptr (GtkListItemFactory) factory = gain_rows_new_factory (self, row_new, fill, owner);

  gtk_list_view_set_factory (view, factory);
  gtk_list_view_set_model (view, GTK_SELECTION_MODEL (selection));
  return self;
}

void
gain_row_set_activatable (GtkWidget *row, gboolean activatable)
{
  gtk_list_item_set_activatable (g_object_get_data (G_OBJECT (row), "item"), activatable);
}
