/* The report's graph and level diagram. Scales are in points for each of a drawing's pixels. */
#include "drawing/gain-legend-private.h"
#include "drawing/gain-plot-private.h"
#include "formats/gain-pdf-private.h"

#include <glib/gi18n-lib.h>

#define NATURAL_SCALE 0.7
#define READABLE_SCALE 0.33
#define STRIP_SCALE 0.42
#define STRIP_OVERLAP 60 /* in points: a card that one strip cuts is whole in the next */
#define MAX_STRIPS 8
#define LEAST_SCALE 0.2 /* below this, not even a lens makes out the figures on a card */
#define OVERVIEW_SCALE 0.5
#define LEGEND_HEIGHT (NATURAL_SCALE * GAIN_LEGEND_HEIGHT + 6)
#define ROOM_FOR_TEXT 76
#define SIDEWAYS_WIDTH 738
#define SIDEWAYS_HEIGHT 483

#define PLOT_HEIGHT 250 /* in pixels, like the next */
#define PLOT_OVERLAP 110
#define MAX_STAGES 32

typedef struct
{
  bool sideways;
  double width;
  double height;
  double scale;
  GainPoint middle; /* of the first strip, in the drawing */
  int n_strips;
} Placement;

static Placement
place_at_scale (GainBox extent, bool sideways, double scale)
{
  double room = (sideways ? SIDEWAYS_HEIGHT : GAIN_PAGE_HEIGHT) - LEGEND_HEIGHT - ROOM_FOR_TEXT;

  return (Placement){ .sideways = sideways,
                      .width = sideways ? SIDEWAYS_WIDTH : GAIN_PAGE_WIDTH,
                      .height = gain_min (gain_max (ceil (scale * (extent.bottom - extent.top)), 40), room),
                      .scale = scale,
                      .middle = { gain_box_middle_x (extent), gain_box_middle_y (extent) },
                      .n_strips = 1 };
}

static Placement
place_whole (GainBox extent, bool sideways)
{
  Placement full = place_at_scale (extent, sideways, NATURAL_SCALE);
  double scale =
      gain_min (full.width / (extent.right - extent.left), full.height / (extent.bottom - extent.top));

  return place_at_scale (extent, sideways, gain_min (scale, NATURAL_SCALE));
}

/* Upright if it can be read so; else sideways; else in strips; else as large as it goes. */
static Placement
place (const GainPicture *picture)
{
  GainBox extent = gain_picture_get_extent (picture);
  Placement upright = place_whole (extent, false);
  Placement sideways = place_whole (extent, true);
  Placement strips = place_at_scale (extent, false, STRIP_SCALE);
  double n_strips =
      ceil (((extent.right - extent.left) * STRIP_SCALE - STRIP_OVERLAP) / (strips.width - STRIP_OVERLAP));

  if (upright.scale >= READABLE_SCALE)
    return upright;
  if (sideways.scale >= READABLE_SCALE)
    return sideways;
  if (n_strips > MAX_STRIPS || strips.height < STRIP_SCALE * (extent.bottom - extent.top))
    return sideways.scale > upright.scale ? sideways : upright;

  strips.n_strips = (int) n_strips;
  strips.middle.x = extent.left + strips.width / 2 / STRIP_SCALE;
  return strips;
}

/* All of it if that can be read, or else what lies round its subject. */
static Placement
place_focus (const GainPicture *focus)
{
  GainBox extent = gain_picture_get_extent (focus);
  GainBox subject = focus->graph->nodes[focus->graph->focus].box;
  Placement at = place_whole (extent, false);
  double slack_x;
  double slack_y;

  if (at.scale >= READABLE_SCALE)
    return at;

  at = place_at_scale (extent, false, STRIP_SCALE);
  slack_x = gain_max (extent.right - extent.left - at.width / at.scale, 0) / 2;
  slack_y = gain_max (extent.bottom - extent.top - at.height / at.scale, 0) / 2;
  at.middle.x += gain_min (gain_max (gain_box_middle_x (subject) - at.middle.x, -slack_x), slack_x);
  at.middle.y += gain_min (gain_max (gain_box_middle_y (subject) - at.middle.y, -slack_y), slack_y);
  return at;
}

static void
paint_strip (cairo_t *cr, const GainPicture *picture, GainLens lens, Placement at, int strip)
{
  /* A reader can zoom into a page, so cards keep all their figures for as long as possible. */
  double unit = at.scale >= LEAST_SCALE ? at.scale : OVERVIEW_SCALE;
  GainView view = { .width = at.width / unit,
                    .height = at.height / unit,
                    .left = at.middle.x + (strip * (at.width - STRIP_OVERLAP) - at.width / 2) / at.scale,
                    .top = at.middle.y - at.height / 2 / at.scale,
                    .zoom = at.scale / unit };

  cairo_scale (cr, unit, unit);
  gain_picture_paint (picture, cr, lens, view, 2);
}

/* @section is the heading that goes above it, or NULL. */
static void
add_view (GainPages *pages,
          const GainPicture *picture,
          GainLens lens,
          Placement at,
          const char *section,
          const char *caption)
{
  cairo_t *cr;

  gain_pages_turn (pages, at.sideways);
  gain_pages_need (pages, at.height + LEGEND_HEIGHT + ROOM_FOR_TEXT);
  if (section != NULL)
    gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", section);
  gain_pages_say (pages, GAIN_PROSE_BODY, "%s", caption);
  if (at.n_strips > 1)
    gain_pages_say (pages, GAIN_PROSE_NOTE, "%s",
                    _ ("Each strip goes on from the right end of the one before."));
  for (int strip = 0; strip < at.n_strips; strip++)
    {
      gain_pages_need (pages, at.height + LEGEND_HEIGHT + 6);
      paint_strip (gain_pages_begin_figure (pages, at.height), picture, lens, at, strip);
      gain_pages_end_figure (pages);
    }

  cr = gain_pages_begin_figure (pages, LEGEND_HEIGHT);
  cairo_scale (cr, NATURAL_SCALE, NATURAL_SCALE);
  gain_picture_paint_legend (picture, cr, lens, 0, 0);
  gain_pages_end_figure (pages);
  gain_pages_turn (pages, false);
}

/* The first net with a problem, or else that of the worst output. */
static guint
most_telling_net (const GainSchedule *schedule)
{
  for (guint i = 0; i < schedule->violations->len; i++)
    if (g_array_index (schedule->violations, GainViolation, i).net != GAIN_NO_NET)
      return g_array_index (schedule->violations, GainViolation, i).net;
  return schedule->program->circuit->outputs[gain_schedule_worst_output (schedule)].net;
}

static void
add_overview_and_focus (GainPages *pages, const GainPicture *picture)
{
  const GainSchedule *schedule = picture->readings->schedule;
  guint net = most_telling_net (schedule);
  g_autoptr (GainPicture) focus = gain_picture_new_focus (picture, net);
  g_autofree char *caption = g_strdup_printf (_ ("A closer look at “%s” and its neighbours."),
                                              schedule->program->circuit->nets[net].id);

  add_view (pages, picture, GAIN_LENS_HEADROOM, place (picture), _ ("Graph"),
            _ ("The whole circuit, coloured by headroom. It is too large for a page, so its figures are left "
               "out."));
  add_view (pages, focus, GAIN_LENS_HEADROOM, place_focus (focus), NULL, caption);
}

void
gain_pdf_add_graph (GainPages *pages, const GainPicture *picture)
{
  if (place (picture).scale < LEAST_SCALE)
    {
      add_overview_and_focus (pages, picture);
      return;
    }
  add_view (pages, picture, GAIN_LENS_HEADROOM, place (picture), _ ("Graph"),
            _ ("How much of the rails each net uses."));
  add_view (pages, picture, GAIN_LENS_ERROR, place (picture), NULL,
            _ ("Where the error of the worst output arises."));
}

/* A plot that is wider than the page goes on in further strips, which overlap a little. */
static void
add_strips (GainPages *pages, GainPlot *plot)
{
  g_autoptr (GainPen) pen = gain_pen_new (NULL);
  GainPalette palette = gain_palette_get (false, false);
  double width = GAIN_PAGE_WIDTH / NATURAL_SCALE;
  double step = width - PLOT_OVERLAP;
  int n_strips;

  gain_plot_set_size (plot, width, PLOT_HEIGHT);
  n_strips = 1 + (int) ceil (gain_plot_get_overflow (plot) / step);
  for (int i = 0; i < n_strips; i++)
    {
      cairo_t *cr = gain_pages_begin_figure (pages, NATURAL_SCALE * PLOT_HEIGHT);

      cairo_scale (cr, NATURAL_SCALE, NATURAL_SCALE);
      gain_plot_set_scroll (plot, gain_min (i * step, gain_plot_get_overflow (plot)));
      gain_plot_paint (plot, cr, pen, &palette, GAIN_NO_ITEM);
      gain_pages_end_figure (pages);
    }
}

void
gain_pdf_add_levels (GainPages *pages, const GainLevels *levels)
{
  guint output = gain_schedule_worst_output (levels->schedule);
  g_autoptr (GArray) path = gain_levels_trace (levels, output, most_telling_net (levels->schedule));
  guint n_hidden = path->len - MIN (path->len, MAX_STAGES);
  g_autoptr (GainPlot) plot = gain_plot_new_levels (levels, g_array_remove_range (path, 0, n_hidden), output);

  gain_pages_need (pages, NATURAL_SCALE * PLOT_HEIGHT + ROOM_FOR_TEXT + 20);
  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", _ ("Level diagram"));
  gain_pages_say (pages, GAIN_PROSE_BODY,
                  g_dngettext (GETTEXT_PACKAGE,
                               "The peak of each net on the way to “%s”, and its error floor, which was "
                               "simulated at %u point.",
                               "The peak of each net on the way to “%s”, and its error floor, which was "
                               "simulated at %u points.",
                               levels->n_samples),
                  levels->schedule->program->circuit->outputs[output].id, levels->n_samples);
  if (n_hidden > 0)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE, "The first %u net of the path is left out.",
                                 "The first %u nets of the path are left out.", n_hidden),
                    n_hidden);
  add_strips (pages, plot);
}
