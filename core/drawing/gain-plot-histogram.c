#include "drawing/gain-plot-frame-private.h"

#include <glib/gi18n-lib.h>

#define N_BINS 41 /* odd, so that zero is in the middle of one */
#define MIN_BAR_HEIGHT 3
#define TICK_SPACING 58

typedef struct
{
  guint count;
  guint n_outside; /* of them, those outside the declared ranges */
  guint worst_row;
  GainInterval errors;
} Bin;

typedef struct
{
  GainPlot plot;
  char *title;
  double bound;   /* infinite if none is known */
  bool simulated; /* that was not proven */
  GainAxis axis;
  bool has_outside;
  guint tallest;
  Bin bins[N_BINS];
} Histogram;

static double
error_x (const Histogram *self, double error)
{
  GainBox area = self->plot.area;

  return area.left + gain_axis_place (self->axis, error) * (area.right - area.left);
}

static void
paint_x_axis (const Histogram *self, const GainBrush *brush)
{
  GainBox area = self->plot.area;
  GainTicks ticks = gain_axis_ticks (self->axis, (guint) ((area.right - area.left) / TICK_SPACING) + 1);

  for (guint i = 0; i < ticks.length; i++)
    {
      g_autofree char *text = gain_figure_number (ticks.values[i], 3);
      double x = floor (error_x (self, ticks.values[i])) + 0.5;

      gain_brush_line (brush, (GainBox){ x, area.bottom, x, area.bottom + 4 }, 1, brush->palette->wire);
      gain_pen_write (brush->pen, brush->cr, text, x, area.bottom + 11, gain_brush_style (brush, 0.5));
    }
}

/* One row among thousands may be the one that matters, so it gets a height that shows. */
static double
bar_height (const Histogram *self, GainAxis counts, guint count)
{
  return count > 0
             ? gain_max (self->plot.area.bottom - gain_plot_y (&self->plot, counts, count), MIN_BAR_HEIGHT)
             : 0;
}

static void
paint_bar (const Histogram *self, const GainBrush *brush, GainAxis counts, guint index)
{
  const Bin *bin = &self->bins[index];
  GainBox bar = gain_plot_get_box (&self->plot, index);

  bar.left = round (bar.left);
  bar.right = gain_max (round (bar.right) - 1, bar.left + 1);
  bar.top = bar.bottom - bar_height (self, counts, bin->count);
  gain_brush_fill (brush, bar, brush->palette->accent);
  if (bin->n_outside == 0)
    return;

  bar.bottom = bar.top + bar_height (self, counts, bin->n_outside);
  gain_brush_fill (brush, bar, brush->palette->caution);
  gain_brush_mark (brush, GAIN_MARK_TRIANGLE, gain_box_middle_x (bar), bar.top - 7, brush->palette->caution);
}

static char *
dup_bound_key (const Histogram *self, bool in_sight)
{
  g_autofree char *bound = gain_figure_bound (self->bound, 3);

  if (self->simulated)
    return g_strdup_printf (in_sight ? _ ("Simulated total ±%s") : _ ("Simulated total ±%s, off the scale"),
                            bound);
  return g_strdup_printf (in_sight ? _ ("Proven ±%s") : _ ("Proven ±%s, off the scale"), bound);
}

static void
paint (const GainPlot *plot, const GainBrush *brush)
{
  const Histogram *self = (const Histogram *) plot;
  GainAxis counts = { { 0, gain_max (1.12 * self->tallest, 10) } };
  bool shows_bound = self->bound <= self->axis.range.high;
  g_autofree char *bound_key = dup_bound_key (self, shows_bound);
  const GainKeyEntry key[] = {
    { GAIN_MARK_DASHES, brush->palette->text, isfinite (self->bound) ? bound_key : NULL },
    { GAIN_MARK_TRIANGLE, brush->palette->caution, self->has_outside ? _ ("Outside the ranges") : NULL },
  };

  gain_plot_paint_key (plot, brush, key, G_N_ELEMENTS (key));
  gain_plot_paint_y_axis (plot, brush, counts);
  paint_x_axis (self, brush);
  gain_plot_paint_titles (plot, brush, self->title, _ ("Samples"));
  for (guint bin = 0; bin < N_BINS; bin++)
    paint_bar (self, brush, counts, bin);
  for (int sign = -1; sign <= 1 && shows_bound; sign += 2)
    {
      double x = round (error_x (self, sign * self->bound));

      gain_brush_dashes (brush, (GainBox){ x, plot->area.top, x, plot->area.bottom }, brush->palette->text);
    }
}

static char *
describe (const GainPlot *plot, guint index)
{
  const Bin *bin = &((const Histogram *) plot)->bins[index];
  g_autofree char *low = gain_figure_number (bin->errors.low, 3);
  g_autofree char *high = gain_figure_number (bin->errors.high, 3);

  if (bin->count == 0)
    return g_strdup (_ ("No samples"));
  if (g_str_equal (low, high))
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u sample errs by %s", "%u samples err by %s", bin->count), bin->count,
        low);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u sample errs by %s to %s", "%u samples err by %s to %s", bin->count),
      bin->count, low, high);
}

static void
clear (GainPlot *plot)
{
  g_free (((Histogram *) plot)->title);
}

static const GainPlotKind histogram = { { 50, 22, 16, 34 }, 0, paint, describe, clear };

/* Neither a few wild rows nor a loose bound may squeeze the rest into one bin. The end bins take what lies
 * beyond them. */
static double
half_width (double bound, double worst)
{
  double half = isfinite (bound) ? gain_min (gain_max (bound, worst), 1.5 * bound) : worst;

  if (worst > 0)
    half = gain_min (half, 8 * worst);
  return isnormal (half) ? gain_min (1.08 * half, G_MAXDOUBLE / 2) : 1;
}

static void
count_row (Histogram *self, guint row, double error, bool is_outside)
{
  Bin *bin = &self->bins[MIN ((guint) (gain_axis_place (self->axis, error) * N_BINS), N_BINS - 1)];

  if (bin->count == 0)
    bin->errors = gain_interval_point (error);
  if (fabs (error) >= gain_max (-bin->errors.low, bin->errors.high))
    bin->worst_row = row;
  bin->errors = (GainInterval){ gain_min (bin->errors.low, error), gain_max (bin->errors.high, error) };
  bin->count++;
  bin->n_outside += is_outside;
  self->has_outside |= is_outside;
  self->tallest = MAX (self->tallest, bin->count);
}

GainPlot *
gain_plot_new_histogram (const GainSampleRun *run, const GainSchedule *schedule, guint output)
{
  const GainNetlist *circuit = schedule->program->circuit;
  Histogram *self = g_new0 (Histogram, 1);
  double bound = schedule->legal ? schedule->budgets[output].total : INFINITY;
  double half = half_width (bound, run->errors[output].max_error);

  self->plot = (GainPlot){ &histogram, N_BINS, 1 };
  self->title = g_strdup_printf (_ ("Simulated error of %s"), circuit->outputs[output].id);
  self->bound = bound;
  self->simulated = schedule->simulated;
  self->axis = (GainAxis){ { -half, half } };
  for (guint row = 0; row < run->n_rows; row++)
    {
      gsize place = (gsize) row * circuit->n_outputs + output;
      double error = run->decoded[place] - run->exact[place];

      if (isfinite (error))
        count_row (self, row, error, run->statuses[row].outside_input != GAIN_NO_NET);
    }
  return &self->plot;
}

guint
gain_plot_get_bin_row (const GainPlot *plot, guint bin)
{
  const Histogram *self = (const Histogram *) plot;

  g_return_val_if_fail (plot->kind == &histogram && bin < N_BINS, GAIN_NO_ITEM);

  return self->bins[bin].count > 0 ? self->bins[bin].worst_row : GAIN_NO_ITEM;
}
