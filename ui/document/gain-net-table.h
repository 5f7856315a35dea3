/* The rows of the Nets table: each net and output, filtered and sorted. */
#pragma once

#include "document/gain-document.h"

G_BEGIN_DECLS

typedef enum
{
  GAIN_COLUMN_NAME,
  GAIN_COLUMN_CELL,
  GAIN_COLUMN_EXPONENT,
  GAIN_COLUMN_SWING,
  GAIN_COLUMN_HEADROOM,
  GAIN_COLUMN_SHARE,
  GAIN_COLUMN_HELD_BY,
  GAIN_COLUMN_PROBLEM,
  GAIN_N_COLUMNS, /* as a column to sort by: none, so dataflow order */
} GainColumn;

typedef struct
{
  const char *filter; /* a part of a name, or the start of a cell's kind, in any case */
  GainColumn column;
  gboolean descending;
} GainNetQuery;

typedef struct GainNetTable GainNetTable;

/* It takes what it needs of @document at once, and does the rest in a thread. */
void gain_net_table_make_async (GainDocument *document,
                                GainNetQuery query,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer data);
/* NULL if it was cancelled. */
GainNetTable *gain_net_table_make_finish (GAsyncResult *result);
void gain_net_table_free (GainNetTable *self);

guint gain_net_table_get_n_rows (const GainNetTable *self);
char *gain_net_table_describe (const GainNetTable *self, guint row, GainColumn column);

/* These go by name, so they hold even where the document has moved on. G_MAXUINT stands for no row. */
guint gain_net_table_find_selected (const GainNetTable *self, GainDocument *document);
void gain_net_table_go_to (const GainNetTable *self, guint row, GainDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainNetTable, gain_net_table_free)

G_END_DECLS
