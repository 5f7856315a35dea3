#include "document/gain-net-table.h"

#include "document/gain-net-wording.h"
#include "document/gain-readout.h"
#include "document/gain-shares.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *id;
  gboolean is_output;
  GainCellKind kind;
  guint net;                      /* an output's is the one that it reads; GAIN_NO_NET without a circuit */
  double share;                   /* of the chosen output's budget; NaN if that is unbounded */
  const GainViolation *violation; /* the first, or NULL */
  const char *flaw;               /* likewise */

  double number_key; /* what it is sorted by; NaN goes last either way */
  const char *text_key;
} Row;

struct GainNetTable
{
  GainNetlist *circuit;   /* or NULL */
  GainSchedule *schedule; /* or NULL */
  guint output;
  GainNetQuery query;
  GStringChunk *strings;
  GArray *rows;
};

void
gain_net_table_free (GainNetTable *self)
{
  g_clear_pointer (&self->circuit, gain_netlist_unref);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_string_chunk_free (self->strings);
  g_array_unref (self->rows);
  g_free (self);
}

static Row *
get_row (const GainNetTable *self, guint row)
{
  return &g_array_index (self->rows, Row, row);
}

static void
add_row (GainNetTable *self, const char *id, gboolean is_output, GainCellKind kind, guint net)
{
  Row row = { .id = id, .is_output = is_output, .kind = kind, .net = net, .share = NAN };

  g_array_append_val (self->rows, row);
}

/* A design belongs to the main thread, so its texts are copied. */
static void
list_parts (GainNetTable *self, const GainDesign *design, const GArray *flaws)
{
  guint limit = gain_design_get_id_limit (design);
  g_autofree const char **first_flaws = g_new0 (const char *, limit + 1);

  for (guint i = flaws->len; i-- > 0;)
    first_flaws[MIN (g_array_index (flaws, GainFlaw, i).part, limit)] =
        g_array_index (flaws, GainFlaw, i).sentence;

  for (GainPartId id = 0; id < limit; id++)
    {
      const GainPart *part = gain_design_get_part (design, id);

      if (part == NULL)
        continue;
      add_row (self, g_string_chunk_insert (self->strings, part->id), part->is_output, part->kind,
               GAIN_NO_NET);
      if (first_flaws[id] != NULL)
        get_row (self, self->rows->len - 1)->flaw = g_string_chunk_insert (self->strings, first_flaws[id]);
    }
}

static void
list_nets (GainNetTable *self, const GainNetlist *circuit)
{
  for (guint net = 0; net < circuit->n_nets; net++)
    add_row (self, circuit->nets[net].id, FALSE, circuit->nets[net].kind, net);
  for (guint i = 0; i < circuit->n_outputs; i++)
    add_row (self, circuit->outputs[i].id, TRUE, GAIN_CELL_INPUT, circuit->outputs[i].net);
}

/* As on the canvas, the ADC's share is that of the output. */
static void
read_schedule (GainNetTable *self, const GainSchedule *schedule)
{
  const GainBudget *budget = &schedule->budgets[self->output];

  for (guint i = schedule->violations->len; i-- > 0;)
    {
      const GainViolation *violation = &g_array_index (schedule->violations, GainViolation, i);

      if (violation->net != GAIN_NO_NET)
        get_row (self, violation->net)->violation = violation;
    }

  if (!isfinite (budget->total) || budget->total <= 0)
    return;
  for (guint i = 0; i < self->rows->len; i++)
    get_row (self, i)->share = 0;
  for (const GainBudgetTerm *term = budget->terms; term < budget->terms + budget->n_terms; term++)
    {
      guint row = term->source == GAIN_SOURCE_ADC_QUANT ? self->circuit->n_nets + self->output : term->net;

      if (row != GAIN_NO_NET)
        get_row (self, row)->share += term->error / budget->total;
    }
}

static const char *
get_cell_title (const Row *row)
{
  return row->is_output ? _ ("Output") : _ (gain_cell_info (row->kind)->title);
}

static gboolean
matches (const Row *row, const char *folded_filter)
{
  g_autofree char *id = g_utf8_casefold (row->id, -1);
  g_autofree char *cell = g_utf8_casefold (get_cell_title (row), -1);

  return strstr (id, folded_filter) != NULL || g_str_has_prefix (cell, folded_filter);
}

static void
filter_rows (GainNetTable *self)
{
  g_autofree char *folded_filter = g_utf8_casefold (self->query.filter, -1);
  guint n_kept = 0;

  for (guint i = 0; i < self->rows->len; i++)
    if (matches (get_row (self, i), folded_filter))
      *get_row (self, n_kept++) = *get_row (self, i);
  g_array_set_size (self->rows, n_kept);
}

static char *
describe (const GainNetTable *self, const Row *row, GainColumn column)
{
  const GainSchedule *schedule = self->schedule;

  if (column == GAIN_COLUMN_NAME || column == GAIN_COLUMN_CELL)
    return g_strdup (column == GAIN_COLUMN_NAME ? row->id : get_cell_title (row));
  if (schedule == NULL)
    return g_strdup (column == GAIN_COLUMN_PROBLEM && row->flaw != NULL ? row->flaw : "");

  switch (column)
    {
    case GAIN_COLUMN_EXPONENT:
      return g_strdup (gain_readout (schedule->program->scale_log2[row->net], 6, GAIN_ROUND_NEAREST).text);
    case GAIN_COLUMN_SWING:
      return gain_net_describe_volts (schedule, row->net);
    case GAIN_COLUMN_HEADROOM:
      return g_strdup_printf (_ ("%s dB"),
                              gain_readout_tenths (gain_schedule_headroom_db (schedule, row->net)).text);
    case GAIN_COLUMN_SHARE:
      return gain_share_describe (row->share);
    case GAIN_COLUMN_HELD_BY:
      return gain_hold_describe (schedule->holds[row->net], self->circuit);
    default:
      return row->violation != NULL ? gain_violation_describe (row->violation, self->circuit, true)
                                    : g_strdup ("");
    }
}

static double
get_number_key (const GainNetTable *self, const Row *row)
{
  const GainSchedule *schedule = self->schedule;

  if (schedule == NULL)
    return self->query.column == GAIN_COLUMN_PROBLEM && row->flaw != NULL ? 0 : NAN;

  switch (self->query.column)
    {
    case GAIN_COLUMN_EXPONENT:
      return schedule->program->scale_log2[row->net];
    case GAIN_COLUMN_SWING:
      return -gain_schedule_headroom_db (schedule, row->net);
    case GAIN_COLUMN_HEADROOM:
      return gain_schedule_headroom_db (schedule, row->net);
    case GAIN_COLUMN_SHARE:
      return row->share;
    default:
      return row->violation != NULL ? -row->violation->excess_db : NAN;
    }
}

/* As for files, so that h2 comes before h10. */
static const char *
make_text_key (GainNetTable *self, const Row *row)
{
  g_autofree char *text = describe (self, row, self->query.column);
  g_autofree char *key = g_utf8_collate_key_for_filename (text, -1);

  return g_string_chunk_insert (self->strings, key);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const GainNetQuery *query = data;
  const Row *first = a;
  const Row *second = b;
  int order;

  if (first->text_key != NULL)
    order = strcmp (first->text_key, second->text_key);
  else if (isnan (first->number_key) || isnan (second->number_key))
    return !isnan (second->number_key) - !isnan (first->number_key);
  else
    order = (first->number_key > second->number_key) - (first->number_key < second->number_key);
  return query->descending ? -order : order;
}

static void
sort_rows (GainNetTable *self)
{
  GainColumn column = self->query.column;
  gboolean by_text =
      column == GAIN_COLUMN_NAME || column == GAIN_COLUMN_CELL || column == GAIN_COLUMN_HELD_BY;

  for (guint i = 0; i < self->rows->len; i++)
    if (by_text)
      get_row (self, i)->text_key = make_text_key (self, get_row (self, i));
    else
      get_row (self, i)->number_key = get_number_key (self, get_row (self, i));
  g_array_sort_with_data (self->rows, compare_rows, &self->query);
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GainNetTable *self = data;

  if (self->circuit != NULL)
    list_nets (self, self->circuit);
  if (self->circuit != NULL && self->schedule != NULL)
    read_schedule (self, self->schedule);
  if (*self->query.filter != '\0' && !g_cancellable_is_cancelled (cancellable))
    filter_rows (self);
  if (self->query.column != GAIN_N_COLUMNS && !g_cancellable_is_cancelled (cancellable))
    sort_rows (self);
  g_task_return_pointer (task, self, (GDestroyNotify) gain_net_table_free);
}

void
gain_net_table_make_async (GainDocument *document,
                           GainNetQuery query,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  GainNetlist *circuit = gain_document_get_circuit (document);
  GainSchedule *schedule = gain_document_get_schedule (document);
  GainNetTable *self = g_new0 (GainNetTable, 1);

  self->circuit = circuit != NULL ? gain_netlist_ref (circuit) : NULL;
  self->schedule = schedule != NULL ? gain_schedule_ref (schedule) : NULL;
  self->output = gain_document_get_output (document);
  self->strings = g_string_chunk_new (4096);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->query = query;
  self->query.filter = g_string_chunk_insert (self->strings, query.filter);
  if (circuit == NULL && gain_document_get_design (document) != NULL)
    list_parts (self, gain_document_get_design (document), gain_document_get_flaws (document));

  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, make_in_thread);
}

GainNetTable *
gain_net_table_make_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

guint
gain_net_table_get_n_rows (const GainNetTable *self)
{
  return self->rows->len;
}

char *
gain_net_table_describe (const GainNetTable *self, guint row, GainColumn column)
{
  return describe (self, get_row (self, row), column);
}

static guint
find_row (const GainNetTable *self, const char *id, gboolean is_output)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (get_row (self, i)->is_output == is_output && g_str_equal (get_row (self, i)->id, id))
      return i;
  return G_MAXUINT;
}

guint
gain_net_table_find_selected (const GainNetTable *self, GainDocument *document)
{
  GainPartId id = gain_document_get_selected_part (document);
  const GainPart *part =
      id != GAIN_NO_PART ? gain_design_get_part (gain_document_get_design (document), id) : NULL;
  guint net = gain_document_get_selected_net (document);

  if (part != NULL)
    return find_row (self, part->id, part->is_output);
  return net != GAIN_NO_NET ? find_row (self, gain_document_get_circuit (document)->nets[net].id, FALSE)
                            : G_MAXUINT;
}

void
gain_net_table_go_to (const GainNetTable *self, guint row, GainDocument *document)
{
  const Row *chosen = get_row (self, row);
  const GainDesign *design = gain_document_get_design (document);
  const GainNetlist *circuit = gain_document_get_circuit (document);
  GainPartId part = chosen->is_output ? gain_design_find_output (design, chosen->id)
                                      : gain_design_find_net (design, chosen->id);
  guint net =
      circuit != NULL && !chosen->is_output ? gain_netlist_find_net (circuit, chosen->id) : GAIN_NO_NET;

  if (part != GAIN_NO_PART)
    gain_document_go_to_part (document, part);
  else if (net != GAIN_NO_NET)
    gain_document_go_to_net (document, net);
}
