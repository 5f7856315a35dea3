/* SVG and PNG: one sheet, with a heading and the legend above the graph. */
#include "drawing/gain-legend-private.h"
#include "formats/gain-picture-private.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#define MARGIN 20
#define HEADING_HEIGHT (GAIN_LEGEND_HEIGHT + MARGIN + 4)
#define MIN_WIDTH 760
#define MIN_HEIGHT 120
#define MAX_SIDE 8000 /* of the graph, in pixels, like the next */
#define MAX_AREA 16e6

/* Natural size, unless that is more than image viewers take. */
static GainView
choose_view (const GainPicture *picture)
{
  GainBox extent = gain_picture_get_extent (picture);
  double width = extent.right - extent.left;
  double height = extent.bottom - extent.top;
  double zoom = gain_min (MAX_SIDE / gain_max (width, height), sqrt (MAX_AREA / (width * height)));
  GainView view = { .zoom = gain_min (zoom, 1) };

  view.width = gain_max (ceil (view.zoom * width), MIN_WIDTH);
  view.height = gain_max (ceil (view.zoom * height), MIN_HEIGHT);
  view.left = gain_box_middle_x (extent) - view.width / 2 / view.zoom;
  view.top = gain_box_middle_y (extent) - view.height / 2 / view.zoom;
  return view;
}

static void
paint_heading (const GainPicture *picture, cairo_t *cr, double width)
{
  const GainSchedule *schedule = picture->readings->schedule;
  const GainPalette *palette = &picture->palette;
  const char *target = schedule->program->target->name;
  const char *mode = gain_mode_to_string (schedule->mode);
  g_autofree char *verdict = gain_picture_dup_verdict (schedule);
  g_autofree char *setting = schedule->origins != NULL
                                 ? g_strdup_printf (_ ("Rewritten for %s, in %s mode"), target, mode)
                                 : g_strdup_printf (_ ("On %s, in %s mode"), target, mode);

  gain_pen_write (picture->pen, cr, gain_picture_get_title (schedule), MARGIN, MARGIN + 16,
                  (GainTextStyle){ 20, true, palette->text, 0, width });
  gain_pen_write (picture->pen, cr, setting, MARGIN, MARGIN + 44,
                  (GainTextStyle){ 13, false, palette->dim_text, 0, width });
  gain_pen_write (picture->pen, cr, verdict, MARGIN, MARGIN + 66,
                  (GainTextStyle){ 13, !schedule->legal, schedule->legal ? palette->text : palette->danger, 0,
                                   width, .shrinks = true });
}

static cairo_status_t
paint_sheet (const GainPicture *picture, cairo_surface_t *surface, GainLens lens, GainView view, int scale)
{
  cairo_t *cr = cairo_create (surface);
  double legend_x = view.width - MARGIN - GAIN_LEGEND_WIDTH;
  cairo_status_t status;

  cairo_scale (cr, scale, scale);
  gain_color_set_source (picture->palette.background, cr);
  cairo_paint (cr);
  paint_heading (picture, cr, legend_x - 2 * MARGIN);
  gain_picture_paint_legend (picture, cr, lens, legend_x, MARGIN);
  cairo_translate (cr, 0, HEADING_HEIGHT);
  gain_picture_paint (picture, cr, lens, view, scale);

  status = cairo_status (cr);
  cairo_destroy (cr);
  return status;
}

static gboolean
append_new_id (const GMatchInfo *match, GString *out, gpointer numbers)
{
  char *id = g_match_info_fetch (match, 0);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, id));

  if (number == 0)
    number = g_hash_table_size (numbers) + 1;
  g_hash_table_replace (numbers, id, GUINT_TO_POINTER (number));
  g_string_append_printf (out, "layer%u", number);
  return FALSE;
}

/* Cairo numbers its surfaces through the whole process, so the same picture would never read the same twice.
 */
static GBytes *
renumber_surfaces (const GString *svg, GError **error)
{
  g_autoptr (GRegex) ids = g_regex_new ("(?<=id=\"|#)(surface|image|source-)[0-9]+", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *text = g_regex_replace_eval (ids, svg->str, (gssize) svg->len, 0, 0, append_new_id, numbers, error);

  return text != NULL ? g_bytes_new_take (text, strlen (text)) : NULL;
}

GBytes *
gain_schedule_to_svg (GainSchedule *self, GainLens lens, GError **error)
{
  g_autoptr (GainPicture) picture = gain_picture_new (self);
  g_autoptr (GString) svg = g_string_new (NULL);
  GainView view = choose_view (picture);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (gain_picture_append, svg, view.width,
                                                                  view.height + HEADING_HEIGHT);

  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  if (!gain_picture_close_surface (surface, paint_sheet (picture, surface, lens, view, 1), error))
    return NULL;
  return renumber_surfaces (svg, error);
}

GBytes *
gain_schedule_to_png (GainSchedule *self, GainLens lens, GError **error)
{
  g_autoptr (GainPicture) picture = gain_picture_new (self);
  g_autoptr (GString) png = g_string_new (NULL);
  GainView view = choose_view (picture);
  /* Twice as fine where there is room, for dense screens and for print. */
  int scale =
      2 * gain_max (view.width, view.height) <= MAX_SIDE && 4 * view.width * view.height <= MAX_AREA ? 2 : 1;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, scale * (int) view.width,
                                                         scale * ((int) view.height + HEADING_HEIGHT));
  cairo_status_t status = paint_sheet (picture, surface, lens, view, scale);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, gain_picture_append, png);
  if (!gain_picture_close_surface (surface, status, error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&png));
}
