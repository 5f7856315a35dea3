/* A GListModel whose items are only their positions, for lists that show flat arrays. New contents go into
 * the widgets that are there, so the focus and the scroll position stay. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_ROWS (gain_rows_get_type ())

G_DECLARE_FINAL_TYPE (GainRows, gain_rows, GAIN, ROWS, GObject)

typedef GtkWidget *(*GainRowNew) (gpointer owner);
typedef void (*GainRowFill) (gpointer owner, GtkWidget *row, guint position);

GainRows *gain_rows_new (void);
/* Fills each row again. */
void gain_rows_update (GainRows *self, guint n_rows);
GtkListItemFactory *
gain_rows_new_factory (GainRows *self, GainRowNew row_new, GainRowFill fill, gpointer owner);
/* New rows for @view, without a selection. They belong to it. */
GainRows *gain_rows_show_in (GtkListView *view, GainRowNew row_new, GainRowFill fill, gpointer owner);
/* For a GainRowFill. At first a row cannot be activated. */
void gain_row_set_activatable (GtkWidget *row, gboolean activatable);

G_END_DECLS
