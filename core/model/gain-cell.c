#include "model/gain-cell-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* clang-format off */
static const GainCellInfo cells[] = {
  [GAIN_CELL_INPUT] = { "input", N_("Input"), "in" },
  [GAIN_CELL_CONST] = { "const", N_("Constant"), "k" },
  [GAIN_CELL_SUM] = { "sum", N_("Sum"), "Σ", .weighted = true, .errs = true },
  [GAIN_CELL_GAIN] = { "gain", N_("Gain"), "▷", { "from" }, .weighted = true, .errs = true },
  [GAIN_CELL_MUL] = { "mul", N_("Multiplier"), "×", { "a", "b" },
                      .referenced = true, .multiplier = true, .errs = true },
  [GAIN_CELL_DIV] = { "div", N_("Divider"), "÷", { "a", "b" },
                      .referenced = true, .multiplier = true, .errs = true, .has_domain = true },
  [GAIN_CELL_SQRT] = { "sqrt", N_("Square Root"), "√", { "from" },
                       .referenced = true, .errs = true, .has_domain = true },
  [GAIN_CELL_EXP] = { "exp", N_("Exponential"), "exp", { "from" },
                      .referenced = true, .errs = true, .keeps_scale = true },
  [GAIN_CELL_LOG] = { "log", N_("Logarithm"), "ln", { "from" },
                      .referenced = true, .errs = true, .keeps_scale = true, .has_domain = true },
  [GAIN_CELL_TANH] = { "tanh", N_("Hyperbolic Tangent"), "tanh", { "from" },
                       .referenced = true, .errs = true, .keeps_scale = true },
  [GAIN_CELL_SELECT] = { "select", N_("Select"), "<0", { "test", "negative", "otherwise" } },
  [GAIN_CELL_INTEGRATE] = { "integrate", N_("Integrator"), "∫", .weighted = true, .errs = true },
};
/* clang-format on */

G_STATIC_ASSERT (G_N_ELEMENTS (cells) == GAIN_N_CELL_KINDS);

const GainCellInfo *
gain_cell_info (GainCellKind kind)
{
  g_assert ((guint) kind < GAIN_N_CELL_KINDS);

  return &cells[kind];
}

bool
gain_cell_kind_from_element (const char *element, GainCellKind *kind)
{
  for (guint i = 0; i < GAIN_N_CELL_KINDS; i++)
    if (strcmp (cells[i].element, element) == 0)
      {
        *kind = (GainCellKind) i;
        return true;
      }
  return false;
}
