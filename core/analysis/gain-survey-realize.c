#include "analysis/gain-survey-private.h"

#include "numeric/gain-vector-private.h"

/* Each select takes the branch that the formula takes; at a threshold, it flips. */
static void
realize_select (const GainSurvey *survey, guint i, double *values)
{
  const guint *from = survey->circuit->operands + survey->circuit->nets[i].first;
  const double *exact_test = gain_survey_values (survey, from[GAIN_SELECT_TEST]);
  gsize n = survey->n_points;

  for (gsize p = 0; p < n; p++)
    if (survey->thresholds[p].select == i)
      values[i * n + p] = values[from[GAIN_SELECT_NEGATIVE] * n + p]
                          - survey->thresholds[p].slope * values[from[GAIN_SELECT_TEST] * n + p];
    else
      values[i * n + p] =
          values[from[exact_test[p] < 0 ? GAIN_SELECT_NEGATIVE : GAIN_SELECT_OTHERWISE] * n + p];
}

/* Along its tangent: the operand is seldom far off, and the C library's functions would take most of the
 * time. */
static void
realize_function (const GainSurvey *survey, guint i, double *values)
{
  gsize slot = survey->circuit->nets[i].first;
  guint from = survey->circuit->operands[slot];
  gsize n = survey->n_points;
  bool is_exp = survey->circuit->nets[i].kind == GAIN_CELL_EXP;

  for (gsize p = 0; p < n; p++)
    {
      double miss = values[from * n + p] - survey->values[from * n + p];
      double step = survey->slopes[slot * n + p] * miss;

      /* The second term is exact for exp. For the others it has the right sign and about the right size. */
      values[i * n + p] =
          survey->values[i * n + p] + step
          + step
                * (is_exp ? miss / 2
                          : -0.4 * miss
                                / (survey->values[from * n + p]
                                   + copysign (fabs (miss) + GAIN_TINY, survey->values[from * n + p])));
    }
}

GAIN_HOT static void
realize (const GainProgram *program, const GainSurvey *survey, guint i, double *values)
{
  const GainNet *net = &program->circuit->nets[i];
  const guint *from = program->circuit->operands + net->first;
  gsize n = survey->n_points;
  double *out = values + i * n;

  memset (out, 0, n * sizeof (double));
  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
      memcpy (out, gain_survey_values (survey, i), n * sizeof (double));
      break;
    case GAIN_CELL_CONST:
      out[0] = gain_program_realized_const (program, i);
      for (gsize p = 1; p < n; p++)
        out[p] = out[0];
      break;
    case GAIN_CELL_INTEGRATE:
      g_assert_not_reached ();
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      for (guint k = 0; k < net->n_operands; k++)
        gain_vector_add_scaled (out, gain_program_realized_weight (program, i, net->first + k),
                                values + from[k] * n, n);
      break;
    case GAIN_CELL_MUL:
      gain_vector_add_product (out, 1, values + from[0] * n, values + from[1] * n, n);
      break;
    case GAIN_CELL_DIV:
      for (gsize p = 0; p < n; p++)
        out[p] = values[from[0] * n + p] / values[from[1] * n + p];
      break;
    case GAIN_CELL_SQRT:
    case GAIN_CELL_EXP:
    case GAIN_CELL_LOG:
    case GAIN_CELL_TANH:
      realize_function (survey, i, values);
      break;
    case GAIN_CELL_SELECT:
      realize_select (survey, i, values);
      break;
    }
}

void
gain_survey_realize (const GainSurvey *self, const GainProgram *program, double *values)
{
  for (guint i = 0; i < program->circuit->n_nets; i++)
    realize (program, self, i, values);
}
