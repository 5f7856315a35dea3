#include "drawing/gain-plot-frame-private.h"

#include <glib/gi18n-lib.h>

#define COLUMN_WIDTH 50
#define MARGIN_DB 6
#define LIMIT_DB 300 /* either way; a double holds no finer error than this */

typedef struct
{
  const char *id;
  bool is_output;
  GainLevel level;
} Stage;

typedef struct
{
  GainPlot plot;
  GainSchedule *schedule; /* owns the names */
  Stage *stages;
  GainAxis axis;
  bool clips;
} Diagram;

static double
stage_x (const Diagram *self, guint stage)
{
  return gain_box_middle_x (gain_plot_get_box (&self->plot, stage));
}

static double
level_y (const Diagram *self, double db)
{
  return gain_plot_y (&self->plot, self->axis, db);
}

static GainColor
floor_color (const GainPalette *palette)
{
  return palette->sources[GAIN_SOURCE_SELECT_FLIP];
}

/* From @stage to the next. The band between the two lines is the range that the signal can use. */
static void
paint_link (const Diagram *self, const GainBrush *brush, guint stage)
{
  GainLevel from = self->stages[stage].level;
  GainLevel to = self->stages[stage + 1].level;
  GainBox peak = { stage_x (self, stage), level_y (self, from.peak_db), stage_x (self, stage + 1),
                   level_y (self, to.peak_db) };
  GainBox floor = { peak.left, level_y (self, from.floor_db), peak.right, level_y (self, to.floor_db) };
  GainColor accent = brush->palette->accent;

  cairo_move_to (brush->cr, round (peak.left), peak.top);
  cairo_line_to (brush->cr, round (peak.right), peak.bottom);
  cairo_line_to (brush->cr, round (floor.right), floor.bottom);
  cairo_line_to (brush->cr, round (floor.left), floor.top);
  cairo_set_source_rgba (brush->cr, accent.red, accent.green, accent.blue, 0.12);
  cairo_fill (brush->cr);
  gain_brush_line (brush, peak, 2, accent);
  gain_brush_dashes (brush, floor, floor_color (brush->palette));
}

static void
paint_stage (const Diagram *self, const GainBrush *brush, guint index)
{
  const GainPalette *palette = brush->palette;
  const Stage *stage = &self->stages[index];
  double x = stage_x (self, index);
  double peak_y = level_y (self, stage->level.peak_db);
  double floor_y = level_y (self, stage->level.floor_db);
  double range_db = stage->level.peak_db - stage->level.floor_db;
  bool clips = stage->level.peak_db > 0;
  GainTextStyle style = gain_brush_style (brush, 0.5);

  gain_brush_mark (brush, clips ? GAIN_MARK_CROSS : GAIN_MARK_DOT, x, peak_y,
                   clips ? palette->danger : palette->accent);
  gain_brush_mark (brush, GAIN_MARK_TRIANGLE, x, floor_y, floor_color (palette));

  style.max_width = self->plot.column_width - 4;
  if (isfinite (range_db) && floor_y - peak_y > 2 * GAIN_PLOT_LINE)
    {
      g_autofree char *range = g_strdup_printf (_ ("%.*f dB"), 0, range_db);

      gain_pen_write (brush->pen, brush->cr, range, x, (peak_y + floor_y) / 2, style);
    }
  if (stage->is_output)
    gain_pen_write (brush->pen, brush->cr, _ ("ADC"), x, self->plot.area.bottom + 10 + GAIN_PLOT_LINE, style);
  style.color = palette->text;
  gain_pen_write (brush->pen, brush->cr, stage->id, x, self->plot.area.bottom + 11, style);
}

static void
paint_stages (const Diagram *self, const GainBrush *brush)
{
  const GainPlot *plot = &self->plot;
  GainBox area = plot->area;
  guint first = gain_plot_step (plot, gain_plot_pick (plot, area.left, area.bottom), -1, 0);
  guint last = gain_plot_step (plot, gain_plot_pick (plot, area.right - 1, area.bottom), 1, 0);

  cairo_save (brush->cr);
  cairo_rectangle (brush->cr, area.left, 0, area.right - area.left, area.bottom + plot->kind->margins.bottom);
  cairo_clip (brush->cr);
  for (guint stage = first; stage < last; stage++)
    paint_link (self, brush, stage);
  for (guint stage = first; stage <= last; stage++)
    paint_stage (self, brush, stage);
  cairo_restore (brush->cr);
}

static const char *
peak_title (const GainSchedule *schedule)
{
  if (schedule->simulated)
    return _ ("Peak (simulated)");
  return schedule->legal ? _ ("Peak (proven)") : _ ("Peak (unproven)");
}

static void
paint (const GainPlot *plot, const GainBrush *brush)
{
  const Diagram *self = (const Diagram *) plot;
  const GainPalette *palette = brush->palette;
  double rail_y = round (level_y (self, 0));
  const GainKeyEntry key[] = {
    { GAIN_MARK_LINE, palette->text, _ ("Rail") },
    { GAIN_MARK_DOT, palette->accent, peak_title (self->schedule) },
    { GAIN_MARK_TRIANGLE, floor_color (palette), _ ("Error floor (simulated)") },
    { GAIN_MARK_CROSS, palette->danger, self->clips ? _ ("Over the rail") : NULL },
  };

  gain_plot_paint_key (plot, brush, key, G_N_ELEMENTS (key));
  gain_plot_paint_y_axis (plot, brush, self->axis);
  gain_plot_paint_titles (plot, brush, NULL, _ ("dB from the rail"));
  gain_brush_line (brush, (GainBox){ plot->area.left, rail_y, plot->area.right, rail_y }, 2, palette->text);
  paint_stages (self, brush);
}

static char *
describe (const GainPlot *plot, guint index)
{
  const Stage *stage = &((const Diagram *) plot)->stages[index];
  g_autofree char *peak = gain_figure_number (ceil (10 * stage->level.peak_db) / 10, 4);
  g_autofree char *floor = gain_figure_number (round (stage->level.floor_db), 3);

  if (stage->is_output)
    return g_strdup_printf (
        _ ("The output “%s” peaks at %s dB.\nIts simulated error, with the ADC’s rounding, reaches %s dB."),
        stage->id, peak, floor);
  return g_strdup_printf (_ ("“%s” peaks at %s dB.\nIts simulated error reaches %s dB."), stage->id, peak,
                          floor);
}

static void
clear (GainPlot *plot)
{
  Diagram *self = (Diagram *) plot;

  gain_schedule_unref (self->schedule);
  g_free (self->stages);
}

static const GainPlotKind diagram = { { 50, 22, 10, 34 }, COLUMN_WIDTH, paint, describe, clear };

static void
make_room (GainInterval *range, double db)
{
  if (fabs (db) < LIMIT_DB)
    *range = (GainInterval){ gain_min (range->low, db - MARGIN_DB), gain_max (range->high, db + MARGIN_DB) };
}

GainPlot *
gain_plot_new_levels (const GainLevels *levels, const GArray *path, guint output)
{
  const GainNetlist *circuit = levels->schedule->program->circuit;
  Diagram *self = g_new (Diagram, 1);

  *self = (Diagram){
    .plot = { &diagram, path->len + 1, 1 },
    .schedule = gain_schedule_ref (levels->schedule),
    .stages = g_new (Stage, path->len + 1),
    .axis = { { -40, MARGIN_DB } },
  };
  for (guint i = 0; i < path->len; i++)
    {
      guint net = g_array_index (path, guint, i);

      self->stages[i] = (Stage){ circuit->nets[net].id, false, gain_levels_of_net (levels, net) };
    }
  self->stages[path->len] =
      (Stage){ circuit->outputs[output].id, true, gain_levels_of_output (levels, output) };

  for (const Stage *stage = self->stages; stage <= self->stages + path->len; stage++)
    {
      make_room (&self->axis.range, stage->level.peak_db);
      make_room (&self->axis.range, stage->level.floor_db);
      self->clips |= stage->level.peak_db > 0;
    }
  return &self->plot;
}
