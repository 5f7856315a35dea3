#include "drawing/gain-legend-private.h"

#include "drawing/gain-figure-private.h"

#include <glib/gi18n-lib.h>

#define PADDING 12
#define INNER_WIDTH (GAIN_LEGEND_WIDTH - 2 * PADDING)
#define TITLE_Y 16
#define RAMP_TOP 27
#define RAMP_HEIGHT 10
#define TICKS_Y 48
#define NOTE_Y 67
#define MAX_SWATCHES 9

static void
write_tick (const GainScene *scene, cairo_t *cr, const char *text, double level, double align)
{
  gain_pen_write (
      scene->pen, cr, text, level * INNER_WIDTH, TICKS_Y,
      (GainTextStyle){ scene->lens == GAIN_LENS_EXPONENT ? 13 : 11, false, scene->palette->text, align });
}

static void
write_title_and_note (const GainScene *scene, cairo_t *cr, const char *title, const char *note)
{
  if (scene->readings->probe != NULL)
    note = _ ("◆ Simulated volts at the probe");

  gain_pen_write (scene->pen, cr, title, 0, TITLE_Y,
                  (GainTextStyle){ 12, true, scene->palette->text, 0, INNER_WIDTH });
  gain_pen_write (scene->pen, cr, note, 0, NOTE_Y,
                  (GainTextStyle){ 11, false, scene->palette->dim_text, 0, INNER_WIDTH, .shrinks = true });
}

static void
paint_ramp (const GainScene *scene, cairo_t *cr)
{
  cairo_pattern_t *ramp = cairo_pattern_create_linear (0, 0, INNER_WIDTH, 0);

  for (int stop = 0; stop < GAIN_RAMP_STOPS; stop++)
    {
      GainColor color = scene->palette->ramps[scene->lens][stop];

      cairo_pattern_add_color_stop_rgb (ramp, stop / (GAIN_RAMP_STOPS - 1.0), color.red, color.green,
                                        color.blue);
    }

  gain_trace_rounded_box (cr, (GainBox){ 0, RAMP_TOP, INNER_WIDTH, RAMP_TOP + RAMP_HEIGHT }, 3);
  cairo_set_source (cr, ramp);
  cairo_fill (cr);
  cairo_pattern_destroy (ramp);
}

static void
paint_exponents (const GainScene *scene, cairo_t *cr)
{
  int span = scene->readings->max_log2 - scene->readings->min_log2;

  write_title_and_note (scene, cr, _ ("Exponent"), _ ("Volts for each unit of a net’s value"));

  if (span >= MAX_SWATCHES)
    {
      g_autofree char *least = gain_figure_power (scene->readings->min_log2);
      g_autofree char *most = gain_figure_power (scene->readings->max_log2);

      paint_ramp (scene, cr);
      write_tick (scene, cr, least, 0, 0);
      write_tick (scene, cr, most, 1, 1);
      return;
    }

  for (int i = 0; i <= span; i++)
    {
      g_autofree char *power = gain_figure_power (scene->readings->min_log2 + i);
      double width = (INNER_WIDTH + 2.0) / (span + 1);

      gain_fill_rounded_box (
          cr, (GainBox){ i * width, RAMP_TOP, (i + 1) * width - 2, RAMP_TOP + RAMP_HEIGHT }, 3,
          gain_palette_ramp (scene->palette, scene->lens, span > 0 ? (double) i / span : 0.5));
      write_tick (scene, cr, power, (i + 0.5) / (span + 1), 0.5);
    }
}

static void
paint_headroom (const GainScene *scene, cairo_t *cr)
{
  write_title_and_note (scene, cr, _ ("Headroom below the rails"), _ ("Each 6 dB is one bit left unused"));
  paint_ramp (scene, cr);

  for (int db = 0; db <= GAIN_HEADROOM_SCALE_DB; db += 6)
    {
      double level = (double) db / GAIN_HEADROOM_SCALE_DB;
      g_autofree char *text = level < 1 ? g_strdup_printf ("%d", db) : g_strdup_printf (_ ("≥ %d dB"), db);

      write_tick (scene, cr, text, level, level == 0 || level == 1 ? level : 0.5);
    }
}

static char *
dup_error_note (const GainReadings *readings)
{
  g_autofree char *pooled = gain_figure_share (readings->pooled_share);

  if (!isfinite (readings->schedule->budgets[readings->output].total))
    return g_strdup (readings->schedule->simulated ? _ ("No finite error was found")
                                                   : _ ("No finite bound was proved"));
  if (readings->pooled_share >= 0.05)
    /* Translators: a percentage of the error. */
    return g_strdup_printf (_ ("%s is not traced to any one net"), pooled);

  return g_strdup (_ ("Thicker wires carry more of it"));
}

static void
paint_error (const GainScene *scene, cairo_t *cr)
{
  const GainReadings *readings = scene->readings;
  g_autofree char *title = g_strdup_printf (
      readings->schedule->simulated ? _ ("Simulated error of %s, in shares") : _ ("Share of the error of %s"),
      readings->schedule->program->circuit->outputs[readings->output].id);
  g_autofree char *note = dup_error_note (readings);

  write_title_and_note (scene, cr, title, note);
  paint_ramp (scene, cr);

  for (int i = 0; i <= 2 && readings->largest_share > 0; i++)
    {
      double level = i / 2.0;
      g_autofree char *share = gain_figure_share (level * level * readings->largest_share);

      write_tick (scene, cr, share, level, level);
    }
}

void
gain_legend_paint (const GainScene *scene, cairo_t *cr, double x, double y)
{
  const GainPalette *palette = scene->palette;

  if (scene->readings == NULL)
    return;

  cairo_save (cr);
  gain_trace_rounded_box (
      cr, gain_box_grow ((GainBox){ x, y, x + GAIN_LEGEND_WIDTH, y + GAIN_LEGEND_HEIGHT }, -0.5), 10);
  gain_color_set_source (palette->card, cr);
  cairo_fill_preserve (cr);
  gain_color_set_source (palette->high_contrast ? palette->outline : palette->neutral, cr);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  cairo_translate (cr, x + PADDING, y);

  switch (scene->lens)
    {
    case GAIN_LENS_EXPONENT:
      paint_exponents (scene, cr);
      break;
    case GAIN_LENS_HEADROOM:
      paint_headroom (scene, cr);
      break;
    case GAIN_LENS_ERROR:
      paint_error (scene, cr);
      break;
    }

  cairo_restore (cr);
}
