#include "formats/gain-csv-private.h"
#include "formats/gain-file-private.h"
#include "formats/gain-samples-csv-private.h"
#include "model/gain-limits-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  const char *file_name;
  const GainNetlist *netlist;
  GHashTable *by_folded_id; /* to the GainNet; to NULL where several inputs differ only in case */
  guint *columns;           /* by input */
  guint *matched_in;        /* by input: the last of the rows tried that named it */
  guint n_rows_tried;
  guint repeated_input; /* one that the last row tried names twice, or GAIN_NO_NET */
} Matcher;

typedef struct
{
  char delimiter;
  guint line;
  guint n_matched;
  guint n_columns;
} Header;

static void
matcher_clear (Matcher *self)
{
  g_hash_table_unref (self->by_folded_id);
  g_free (self->columns);
  g_free (self->matched_in);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Matcher, matcher_clear)

/* The same for any case, and for an accent that is stored apart from its letter. */
static char *
fold (const char *name)
{
  if (g_str_is_ascii (name))
    return g_ascii_strdown (name, -1);

  g_autofree char *folded = g_utf8_casefold (name, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_DEFAULT);
}

static void
matcher_init (Matcher *self, const char *file_name, const GainNetlist *netlist)
{
  *self = (Matcher){
    .file_name = file_name,
    .netlist = netlist,
    .by_folded_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .columns = g_new0 (guint, netlist->n_inputs),
    .matched_in = g_new0 (guint, netlist->n_inputs),
  };
  for (guint i = 0; i < netlist->n_inputs; i++)
    {
      GainNet *net = &netlist->nets[netlist->inputs[i]];
      char *folded = fold (net->id);

      g_hash_table_insert (self->by_folded_id, folded,
                           g_hash_table_contains (self->by_folded_id, folded) ? NULL : net);
    }
}

static const char *
input_id (const Matcher *self, guint input)
{
  return self->netlist->nets[self->netlist->inputs[input]].id;
}

static const GainNet *
find_input (const Matcher *self, const char *heading, bool any_case)
{
  if (gain_netlist_find_net (self->netlist, gain_csv_unguard (heading)) != GAIN_NO_NET)
    heading = gain_csv_unguard (heading);
  if (any_case)
    {
      /* NumPy starts a header with “# ”. */
      g_autofree char *folded = fold (g_str_has_prefix (heading, "# ") ? heading + 2 : heading);

      return g_hash_table_lookup (self->by_folded_id, folded);
    }

  guint net = gain_netlist_find_net (self->netlist, heading);

  return net != GAIN_NO_NET && self->netlist->nets[net].kind == GAIN_CELL_INPUT ? &self->netlist->nets[net]
                                                                                : NULL;
}

/* Takes the row for a header, and gives how many inputs it names. A heading in the right case wins. */
static guint
match_row (Matcher *self, const GainCsvReader *row)
{
  guint n_matched = 0;

  self->n_rows_tried++;
  self->repeated_input = GAIN_NO_NET;
  for (int any_case = 0; any_case <= 1; any_case++)
    for (guint column = 0; column < row->offsets->len; column++)
      {
        const GainNet *net = find_input (self, gain_csv_reader_get (row, column), any_case);

        if (net == NULL)
          continue;
        if (self->matched_in[net->input] != self->n_rows_tried)
          {
            self->matched_in[net->input] = self->n_rows_tried;
            self->columns[net->input] = column;
            n_matched++;
          }
        else if (!any_case || !find_input (self, gain_csv_reader_get (row, self->columns[net->input]), false))
          self->repeated_input = net->input;
      }
  return n_matched;
}

/* The first row that names the most inputs, under the delimiter that suits it best. */
static Header
find_header (Matcher *self, const char *text)
{
  Header best = { .line = 1 };

  for (const char *delimiter = GAIN_CSV_DELIMITERS; *delimiter != '\0'; delimiter++)
    {
      g_auto (GainCsvReader) row;
      guint n_matched = 0;

      gain_csv_reader_init (&row, text, self->file_name, *delimiter);
      while (n_matched < self->netlist->n_inputs && gain_csv_reader_seek_header (&row))
        {
          n_matched = match_row (self, &row);
          if (n_matched > best.n_matched)
            best = (Header){ *delimiter, row.line, n_matched, row.offsets->len };
        }
    }
  if (best.n_matched == 0)
    best.delimiter = ',';
  return best;
}

G_GNUC_PRINTF (4, 5)
static bool
fail (const Matcher *self, guint line, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_prefixed_error (error, g_error_new_valist (GAIN_ERROR, GAIN_ERROR_PARSE, format, arguments),
                              "%s:%u: ", self->file_name, line);
  va_end (arguments);
  return false;
}

static bool
read_header (Matcher *self, GainCsvReader *row, Header header, GError **error)
{
  while (row->line < header.line && gain_csv_reader_next (row))
    continue;
  if (header.n_matched == 0)
    return fail (self, header.line, error,
                 _ ("no column is headed “%s”; a header names the inputs, with commas, semicolons or tabs "
                    "between them, below at most %d other rows"),
                 input_id (self, 0), GAIN_MAX_CSV_TITLE_ROWS);
  if (!gain_csv_reader_check_row (row, header.n_columns, error))
    return false;
  match_row (self, row);

  for (guint i = 0; i < self->netlist->n_inputs; i++)
    if (self->matched_in[i] != self->n_rows_tried)
      return fail (self, header.line, error, _ ("no column is headed “%s”; each input needs one"),
                   input_id (self, i));
  if (self->repeated_input != GAIN_NO_NET)
    return fail (self, header.line, error, _ ("two columns are headed “%s”"),
                 input_id (self, self->repeated_input));
  return true;
}

static bool
read_row (const Matcher *self, GainCsvReader *row, guint n_columns, double *inputs, GError **error)
{
  if (!gain_csv_reader_check_row (row, n_columns, error))
    return false;
  for (guint i = 0; i < self->netlist->n_inputs; i++)
    if (!gain_csv_reader_get_number (row, self->columns[i], input_id (self, i), &inputs[i], error))
      return false;
  return true;
}

/* A row of results has each input, and each output's value, exact value and error. */
static guint
most_rows (const GainNetlist *netlist)
{
  return GAIN_MAX_SIMULATED_NUMBERS / (netlist->n_inputs + 3 * netlist->n_outputs);
}

static bool
read_table (Matcher *self, const char *text, GainSamples *samples, GError **error)
{
  Header header = find_header (self, text);
  g_autofree double *inputs = g_new0 (double, samples->n_inputs);
  g_auto (GainCsvReader) row;

  gain_csv_reader_init (&row, text, self->file_name, header.delimiter);
  if (!read_header (self, &row, header, error))
    return false;
  while (gain_csv_reader_next (&row))
    {
      if (samples->lines->len == most_rows (self->netlist))
        return fail (self, row.line, error, _ ("with this row, the results pass the limit of %d numbers"),
                     GAIN_MAX_SIMULATED_NUMBERS);
      if (!read_row (self, &row, header.n_columns, inputs, error))
        return false;
      gain_samples_add (samples, inputs, row.line);
    }
  return samples->lines->len > 0
         || fail (self, header.line, error, _ ("there are no samples below the header"));
}

GainSamples *
gain_samples_new_from_csv (GBytes *csv, const char *file_name, const GainNetlist *netlist, GError **error)
{
  g_autofree char *text = gain_csv_decode (csv);
  g_autoptr (GainSamples) samples = gain_samples_new (netlist->n_inputs);
  g_auto (Matcher) matcher;

  matcher_init (&matcher, file_name, netlist);
  if (text == NULL)
    fail (&matcher, 1, error, _ ("this is not a text file; save the table as CSV"));
  else if (netlist->n_inputs == 0)
    fail (&matcher, 1, error, _ ("the netlist has no inputs, so it takes no samples"));
  else if (read_table (&matcher, text, samples, error))
    return g_steal_pointer (&samples);
  return NULL;
}

GainSamples *
gain_samples_new_from_csv_file (const char *path, const GainNetlist *netlist, GError **error)
{
  g_autoptr (GBytes) csv = gain_file_load (path, error);
  g_autofree char *file_name = g_filename_display_name (path);

  return csv != NULL ? gain_samples_new_from_csv (csv, file_name, netlist, error) : NULL;
}
