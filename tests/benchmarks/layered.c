#include "layered.h"

#include "numeric/gain-random-private.h"

#include <math.h>

#define MUL_SHARE 0.1
#define TANH_SHARE 0.05
/* Every so many layers the sums also read an input, without which the signals would die away. */
#define REFRESH_PERIOD 3

typedef struct
{
  GString *xml;
  GainRandom random;
  guint width;
} Generator;

static void
add_sum (Generator *self, guint layer, const guint columns[3])
{
  guint n_terms = layer % REFRESH_PERIOD == 0 ? 4 : 3;
  double sizes[4] = { 0, 0, 0, n_terms == 4 ? 2 : 0 };
  char weight[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < 3; i++)
    sizes[i] = 0.2 + 0.8 * gain_random_unit (&self->random);

  double total = sizes[0] + sizes[1] + sizes[2] + sizes[3];

  g_string_append_printf (self->xml, "  <sum id=\"n%u_%u\">", layer, columns[0]);
  for (guint i = 0; i < n_terms; i++)
    g_string_append_printf (
        self->xml, "<term from=\"n%u_%u\" weight=\"%s\"/>", i < 3 ? layer - 1 : 0, columns[i % 3],
        g_ascii_formatd (weight, sizeof weight, "%.5f", gain_random_sign (&self->random) * sizes[i] / total));
  g_string_append (self->xml, "</sum>\n");
}

static void
add_cell (Generator *self, guint layer, guint column)
{
  const guint neighbours[3] = { column + self->width - 1, column + 1, column + 2 };
  guint first = gain_random_below (&self->random, 3);
  const guint columns[3] = { column, neighbours[first] % self->width,
                             neighbours[(first + 1) % 3] % self->width };
  double draw = gain_random_unit (&self->random);

  if (draw < MUL_SHARE)
    g_string_append_printf (self->xml, "  <mul id=\"n%u_%u\" a=\"n%u_%u\" b=\"n%u_%u\"/>\n", layer, column,
                            layer - 1, column, layer - 1, columns[1]);
  else if (draw < MUL_SHARE + TANH_SHARE)
    g_string_append_printf (self->xml, "  <tanh id=\"n%u_%u\" from=\"n%u_%u\"/>\n", layer, column, layer - 1,
                            column);
  else
    add_sum (self, layer, columns);
}

GBytes *
layered_netlist_xml (guint n_cells, guint64 seed)
{
  guint width = n_cells < 3000 ? MAX ((guint) lround (sqrt (n_cells)), 4) : MIN (n_cells / 40, 1000);
  guint n_layers = MAX (n_cells / width, 1);
  Generator self = { g_string_new (NULL), { seed }, width };

  g_string_append_printf (self.xml, "<netlist version=\"1\" name=\"layered-%u\">\n", n_cells);
  for (guint column = 0; column < width; column++)
    g_string_append_printf (self.xml, "  <input id=\"n0_%u\" min=\"-1\" max=\"1\"/>\n", column);
  for (guint layer = 1; layer <= n_layers; layer++)
    for (guint column = 0; column < width; column++)
      add_cell (&self, layer, column);
  for (guint column = 0; column < width; column++)
    g_string_append_printf (self.xml, "  <output id=\"y%u\" from=\"n%u_%u\"/>\n", column, n_layers, column);
  return g_string_free_to_bytes (g_string_append (self.xml, "</netlist>\n"));
}
