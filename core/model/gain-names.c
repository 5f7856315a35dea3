#include "model/gain-names-private.h"

#include <string.h>

#define MAX_LENGTH 32

int
gain_names_find (const char *const *names, guint n_names, const char *text)
{
  for (guint i = 0; i < n_names; i++)
    if (g_strcmp0 (names[i], text) == 0)
      return (int) i;
  return -1;
}

/* The insertions, deletions, substitutions and swaps of neighbours that make @b of @a, whatever their case.
 */
static gsize
edit_distance (const char *a, gsize a_length, const char *b, gsize b_length)
{
  gsize edits[MAX_LENGTH + 1][MAX_LENGTH + 1] = { 0 };

  for (gsize i = 0; i <= a_length; i++)
    for (gsize j = 0; j <= b_length; j++)
      {
        gsize least = i + j;

        if (i > 0 && j > 0)
          {
            least = edits[i - 1][j - 1] + (g_ascii_tolower (a[i - 1]) != g_ascii_tolower (b[j - 1]));
            least = MIN (least, edits[i - 1][j] + 1);
            least = MIN (least, edits[i][j - 1] + 1);
          }
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
          least = MIN (least, edits[i - 2][j - 2] + 1);
        edits[i][j] = least;
      }
  return edits[a_length][b_length];
}

const char *
gain_names_suggest (const char *const *names, guint n_names, const char *text)
{
  gsize length = strlen (text);
  gsize fewest_edits = length / 3 + 1;
  const char *nearest = NULL;

  for (guint i = 0; i < n_names && length <= MAX_LENGTH; i++)
    {
      gsize name_length = strlen (names[i]);
      gsize edits =
          name_length <= MAX_LENGTH ? edit_distance (text, length, names[i], name_length) : G_MAXSIZE;

      if (edits < fewest_edits)
        {
          fewest_edits = edits;
          nearest = names[i];
        }
    }
  return nearest;
}
