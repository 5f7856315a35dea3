#include "formats/gain-csv-private.h"
#include "formats/gain-ranges-csv-private.h"
#include "formats/gain-samples-csv-private.h"
#include "model/gain-error-private.h"
#include "model/gain-netlist-builder-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define REFUSE(error, file, line, ...) gain_error_set_at (error, GAIN_ERROR_PARSE, file, line, __VA_ARGS__)

typedef struct
{
  guint id, min, max;
  guint half_line; /* of a row with only one of the last two, or 0 */
} Columns;

static guint
find_column (const GainCsvReader *row, const char *const *headings)
{
  for (guint column = 0; column < row->offsets->len; column++)
    {
      g_autofree char *heading = g_ascii_strdown (gain_csv_reader_get (row, column), -1);

      if (g_strv_contains (headings, heading))
        return column;
    }
  return G_MAXUINT;
}

static bool
read_header (const GainCsvReader *row, Columns *columns)
{
  columns->id = find_column (row, (const char *[]){ "input", "name", "id", NULL });
  columns->min = find_column (row, (const char *[]){ "min", "minimum", "low", NULL });
  columns->max = find_column (row, (const char *[]){ "max", "maximum", "high", NULL });
  if (columns->id == G_MAXUINT)
    for (columns->id = 0; columns->id == columns->min || columns->id == columns->max;)
      columns->id++;
  if ((columns->min == G_MAXUINT) != (columns->max == G_MAXUINT))
    columns->half_line = row->line;
  return columns->min != G_MAXUINT && columns->max != G_MAXUINT;
}

/* If there is one, @row is left on it, for the caller to clear. */
static bool
find_header (GainCsvReader *row, const char *text, const char *file_name, Columns *columns)
{
  for (const char *delimiter = GAIN_CSV_DELIMITERS; *delimiter != '\0'; delimiter++)
    {
      gain_csv_reader_init (row, text, file_name, *delimiter);
      while (gain_csv_reader_seek_header (row))
        if (read_header (row, columns))
          return true;
      gain_csv_reader_clear (row);
    }
  return false;
}

static bool
read_range (GainCsvReader *row,
            Columns columns,
            const char *file_name,
            const char *id,
            GainInterval *range,
            GError **error)
{
  if (!isnan (range->low))
    return REFUSE (error, file_name, row->line, _ ("“%s” has a second range"), id);
  if (!gain_csv_reader_get_number (row, columns.min, id, &range->low, error)
      || !gain_csv_reader_get_number (row, columns.max, id, &range->high, error))
    return false;
  return range->low <= range->high
         || REFUSE (error, file_name, row->line, _ ("the min of “%s” is above its max"), id);
}

static bool
read_ranges (GainCsvReader *row,
             Columns columns,
             const char *file_name,
             const char *const *ids,
             GainInterval *ranges,
             GError **error)
{
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_columns = row->offsets->len;
  guint header_line = row->line;

  for (guint i = 0; ids[i] != NULL; i++)
    g_hash_table_insert (by_id, (gpointer) ids[i], &ranges[i]);
  while (gain_csv_reader_next (row))
    {
      const char *id = gain_csv_unguard (gain_csv_reader_get (row, columns.id));
      g_autofree char *lower = g_ascii_strdown (id, -1);
      GainInterval *range = g_hash_table_lookup (by_id, g_hash_table_contains (by_id, id) ? id : lower);

      if (!gain_csv_reader_check_row (row, n_columns, error))
        return false;
      if (range != NULL && !read_range (row, columns, file_name, id, range, error))
        return false;
    }
  for (guint i = 0; ids[i] != NULL; i++)
    if (isnan (ranges[i].low))
      return REFUSE (error, file_name, header_line, _ ("no row gives the range of “%s”"), ids[i]);
  return true;
}

/* The reader of samples matches columns to a netlist, so it gets one with nothing but these inputs. */
static bool
span_samples (
    GBytes *csv, const char *file_name, const char *const *ids, GainInterval *ranges, GError **error)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new (file_name);

  for (guint i = 0; ids[i] != NULL; i++)
    gain_netlist_builder_add_input (builder, ids[i], 0, 0);
  gain_netlist_builder_add_output (builder, ids[0], ids[0], 0);

  g_autoptr (GainNetlist) netlist = gain_netlist_builder_finish (builder, error);
  g_autoptr (GainSamples) samples =
      netlist != NULL ? gain_samples_new_from_csv (csv, file_name, netlist, error) : NULL;

  if (samples == NULL)
    return false;
  for (gsize row = 0; row < samples->lines->len; row++)
    for (guint i = 0; i < samples->n_inputs; i++)
      {
        double value = g_array_index (samples->values, double, row * samples->n_inputs + i);

        ranges[i] = (GainInterval){ fmin (ranges[i].low, value), fmax (ranges[i].high, value) };
      }
  return true;
}

GainInterval *
gain_ranges_from_csv (GBytes *csv, const char *file_name, const char *const *ids, GError **error)
{
  guint n_ids = g_strv_length ((char **) ids);
  g_autofree GainInterval *ranges = g_new0 (GainInterval, n_ids);
  g_autofree char *text = gain_csv_decode (csv);
  GainCsvReader row;
  Columns columns = { 0 };

  for (guint i = 0; i < n_ids; i++)
    ranges[i] = (GainInterval){ NAN, NAN };
  if (text == NULL || !find_header (&row, text, file_name, &columns))
    {
      if (span_samples (csv, file_name, ids, ranges, columns.half_line == 0 ? error : NULL))
        return g_steal_pointer (&ranges);
      if (columns.half_line > 0)
        REFUSE (error, file_name, columns.half_line, _ ("a table of ranges needs both “min” and “max”"));
      return NULL;
    }

  bool is_read = read_ranges (&row, columns, file_name, ids, ranges, error);

  gain_csv_reader_clear (&row);
  return is_read ? g_steal_pointer (&ranges) : NULL;
}
