#include "document/gain-name-index.h"

#include <string.h>

typedef enum
{
  RANK_SAME,
  RANK_SAME_BUT_FOR_CASE,
  RANK_PREFIX,
  RANK_INSIDE,
  RANK_SCATTERED,
  RANK_NONE,
} Rank;

typedef struct
{
  GainNameMatch match;
  const char *folded;
} Entry;

struct GainNameIndex
{
  GArray *entries; /* the shorter names first, and otherwise as in the graph */
  GStringChunk *strings;
};

static char *
fold (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int) strlen (((const Entry *) a)->folded) - (int) strlen (((const Entry *) b)->folded);
}

GainNameIndex *
gain_name_index_new (const GainGraph *graph)
{
  GainNameIndex *self = g_new (GainNameIndex, 1);

  self->entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), graph->n_nodes);
  self->strings = g_string_chunk_new (4096);
  for (const GainNode *node = graph->nodes; node < graph->nodes + graph->n_nodes; node++)
    {
      g_autofree char *folded = fold (node->name);
      Entry entry = { { g_string_chunk_insert (self->strings, node->name), gain_node_is_output (node),
                        node->kind },
                      g_string_chunk_insert (self->strings, folded) };

      g_array_append_val (self->entries, entry);
    }
  g_array_sort (self->entries, compare_lengths);

  return self;
}

void
gain_name_index_free (GainNameIndex *self)
{
  g_array_unref (self->entries);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static bool
holds_in_order (const char *name, const char *letters)
{
  for (; *name != '\0' && *letters != '\0'; name = g_utf8_next_char (name))
    if (g_utf8_get_char (name) == g_utf8_get_char (letters))
      letters = g_utf8_next_char (letters);

  return *letters == '\0';
}

static Rank
rank_entry (const Entry *entry, const char *query, const char *folded)
{
  const char *found = strstr (entry->folded, folded);

  if (found == NULL)
    return holds_in_order (entry->folded, folded) ? RANK_SCATTERED : RANK_NONE;
  if (found != entry->folded)
    return RANK_INSIDE;
  if (!g_str_equal (entry->folded, folded))
    return RANK_PREFIX;

  return g_str_equal (entry->match.name, query) ? RANK_SAME : RANK_SAME_BUT_FOR_CASE;
}

GArray *
gain_name_index_find (const GainNameIndex *self, const char *query, guint limit, guint *n_matches)
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (GainNameMatch));
  g_autofree char *folded = fold (query);
  g_autofree Rank *ranks = g_new (Rank, self->entries->len);

  *n_matches = 0;
  for (guint i = 0; i < self->entries->len; i++)
    {
      ranks[i] = rank_entry (&g_array_index (self->entries, Entry, i), query, folded);
      *n_matches += ranks[i] != RANK_NONE;
    }

  for (Rank rank = 0; rank < RANK_NONE; rank++)
    for (guint i = 0; i < self->entries->len && matches->len < limit; i++)
      if (ranks[i] == rank)
        g_array_append_val (matches, g_array_index (self->entries, Entry, i).match);

  return matches;
}
