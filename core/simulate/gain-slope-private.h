#pragma once

#include "model/gain-cell-private.h"
#include "numeric/gain-interval-private.h"

/* The slope of a product, quotient or function in one operand, given the operands' values @a and @b and its
 * own. A root's is that of the chord over @reach, which is finite at zero. */
static inline double
gain_cell_slope (GainCellKind kind, guint operand, double a, double b, double value, double reach)
{
  switch (kind)
    {
    case GAIN_CELL_MUL:
      return operand == 0 ? b : a;
    case GAIN_CELL_DIV:
      return operand == 0 ? 1 / b : -value / b;
    case GAIN_CELL_SQRT:
      return 1 / (sqrt (gain_max (a, 0)) + sqrt (gain_max (a, 0) + reach));
    case GAIN_CELL_EXP:
      return value;
    case GAIN_CELL_LOG:
      return 1 / a;
    case GAIN_CELL_TANH:
      return 1 - value * value;
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
    case GAIN_CELL_SELECT:
    case GAIN_CELL_INTEGRATE:
      break;
    }
  g_assert_not_reached ();
}
