#include "drawing/gain-plot-sweep-private.h"

#include "model/gain-netlist-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>

#define VALUE_GAP 8

static char *
dup_value (const char *text)
{
  double number;

  return gain_number_parse (text, &number) ? gain_figure_number (number, 6) : g_strdup (text);
}

void
gain_sweep_plot_paint_values (const GainSweepPlot *self, const GainBrush *brush, guint axis)
{
  const GainPlot *plot = &self->plot;
  const GainSweepAxis *values = &self->sweep->axes[axis];
  GainTextStyle style = gain_brush_style (brush, axis == 0 ? 0.5 : 1);
  GainBox cell = gain_plot_get_box (plot, 0);
  double needed = GAIN_PLOT_TEXT_SIZE;

  /* A few of a long axis tell how wide its labels are. */
  for (guint i = 0; axis == 0 && i < values->n_values; i += 1 + values->n_values / 32)
    {
      g_autofree char *text = dup_value (values->values[i]);

      needed = gain_max (needed, gain_pen_measure (brush->pen, text, style) + VALUE_GAP);
    }

  guint stride = (guint) ceil (needed / (axis == 0 ? cell.right - cell.left : cell.bottom - cell.top));

  style.shrinks = axis == 1;
  style.max_width = axis == 1 ? plot->area.left - GAIN_PLOT_LINE - 7 : 0;
  for (guint i = 0; i < values->n_values; i += stride)
    {
      g_autofree char *text = dup_value (values->values[i]);

      cell = gain_plot_get_box (plot, axis == 0 ? i * plot->n_rows : i);
      gain_pen_write (brush->pen, brush->cr, text, axis == 0 ? gain_box_middle_x (cell) : cell.left - 5,
                      axis == 0 ? cell.bottom + 10 : gain_box_middle_y (cell), style);
    }
}

char *
gain_sweep_plot_dup_axis_title (const GainSweepPlot *self, guint axis)
{
  const GainTargetOption *option = self->sweep->axes[axis].option;

  if (option->unit == NULL || option->type == GAIN_OPTION_INTEGER)
    return g_strdup (_ (option->title));
  return g_strdup_printf (C_ ("option", "%s (%s)"), _ (option->title), _ (option->unit));
}

char *
gain_sweep_plot_dup_error_title (const GainSweepPlot *self)
{
  return g_strdup_printf (self->has_simulated ? _ ("Simulated error of %s") : _ ("Proven error of %s"),
                          self->sweep->netlist->outputs[self->output].id);
}

char *
gain_sweep_plot_dup_tolerance_key (const GainSweepPlot *self)
{
  g_autofree char *tolerance = gain_figure_number (self->tolerance, 6);

  return self->tolerance > 0 ? g_strdup_printf (_ ("Tolerance %s"), tolerance) : NULL;
}

static char *
describe_outcome (const GainSweepPlot *self, guint point)
{
  const GainOutcome *outcome = gain_sweep_get_outcome (self->sweep, point);

  if (self->states[point] == GAIN_POINT_PENDING)
    return g_strdup (_ ("Not solved."));
  if (self->states[point] == GAIN_POINT_ILLEGAL)
    return g_strdup (outcome->problem);

  g_autofree char *total = gain_figure_bound (self->errors[point], 3);
  g_autofree char *error =
      g_strdup_printf (outcome->simulated ? _ ("Simulated error ≈ %s") : _ ("Error ≤ %s"), total);

  if (self->states[point] == GAIN_POINT_MISSES)
    /* Translators: here and below, %s is such as “Error ≤ 0.01” */
    return g_strdup_printf (_ ("%s, which misses the tolerance."), error);
  if (!outcome->meets_tolerances)
    return g_strdup_printf (_ ("%s, but another output misses its tolerance."), error);
  if (self->tolerance > 0)
    return g_strdup_printf (_ ("%s, within the tolerance."), error);
  return g_strdup_printf (_ ("%s."), error);
}

static char *
describe (const GainPlot *plot, guint point)
{
  const GainSweepPlot *self = (const GainSweepPlot *) plot;
  g_autofree char *outcome = describe_outcome (self, point);
  GString *text = g_string_new (NULL);

  for (guint axis = 0; axis < self->sweep->n_axes; axis++)
    {
      g_autofree char *title = gain_sweep_plot_dup_axis_title (self, axis);
      g_autofree char *value = dup_value (gain_sweep_value_at (self->sweep, point, axis));

      g_string_append_printf (text, "%s%s = %s", axis > 0 ? ", " : "", title, value);
    }
  g_string_append_printf (text, "\n%s", outcome);
  return g_string_free (text, FALSE);
}

static void
clear (GainPlot *plot)
{
  GainSweepPlot *self = (GainSweepPlot *) plot;

  gain_sweep_unref (self->sweep);
  g_free (self->states);
  g_free (self->errors);
}

static const GainPlotKind curve = { { 62, 22, 10, 33 }, 0, gain_sweep_plot_paint_curve, describe, clear };
static const GainPlotKind heat_map = {
  { 50, 21, 8, 33 }, 0, gain_sweep_plot_paint_heat_map, describe, clear
};

static void
read_outcomes (GainSweepPlot *self)
{
  GainInterval span = { INFINITY, 0 };

  for (guint point = 0; point < self->sweep->n_points; point++)
    {
      const GainOutcome *outcome = gain_sweep_get_outcome (self->sweep, point);

      if (outcome == NULL)
        continue;
      if (!gain_outcome_is_legal (outcome))
        {
          self->states[point] = GAIN_POINT_ILLEGAL;
          self->has_illegal = true;
          continue;
        }

      double error = gain_outcome_get_total (outcome, self->output);

      self->errors[point] = error;
      self->has_simulated |= outcome->simulated;
      self->states[point] =
          self->tolerance > 0 && !(error <= self->tolerance) ? GAIN_POINT_MISSES : GAIN_POINT_MEETS;
      if (isnormal (error))
        span = (GainInterval){ gain_min (span.low, error), gain_max (span.high, error) };
    }
  self->span = span.high > 0 ? span : gain_interval_point (1);
}

GainPlot *
gain_plot_new_sweep (GainSweep *sweep, guint output, const GainTarget *current)
{
  g_return_val_if_fail (sweep->n_axes == 1 || sweep->n_axes == 2, NULL);
  g_return_val_if_fail (output < sweep->netlist->n_outputs, NULL);

  GainSweepPlot *self = g_new (GainSweepPlot, 1);
  guint n_columns = sweep->axes[0].n_values;
  guint point;

  *self = (GainSweepPlot){
    .plot = { sweep->n_axes == 1 ? &curve : &heat_map, n_columns, sweep->n_points / n_columns },
    .sweep = gain_sweep_ref (sweep),
    .output = output,
    .tolerance = sweep->netlist->outputs[output].tolerance,
    .current = gain_sweep_find_point (sweep, current, &point) ? point : GAIN_NO_ITEM,
    .states = g_new0 (GainPointState, sweep->n_points),
    .errors = g_new0 (double, sweep->n_points),
  };
  read_outcomes (self);
  return &self->plot;
}
