#include "drawing/gain-card-private.h"
#include "drawing/gain-layout-private.h"
#include "drawing/gain-legend-private.h"
#include "formats/gain-picture-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define MAX_VECTOR_CARDS 1500
#define MAX_VECTOR_WIRES 12000

/* Takes @graph, which is laid out. */
static GainPicture *
new_for_graph (GainGraph *graph, GainSchedule *schedule)
{
  GainPicture *self = g_new0 (GainPicture, 1);

  self->graph = graph;
  self->readings = gain_readings_new (graph, schedule, gain_schedule_worst_output (schedule));
  self->palette = gain_palette_get (false, false);
  self->pen = gain_pen_new (NULL);
  return self;
}

GainPicture *
gain_picture_new (GainSchedule *schedule)
{
  GainGraph *graph = gain_graph_new_for_netlist (schedule->program->circuit);

  gain_layout_graph (graph);
  return new_for_graph (graph, schedule);
}

GainPicture *
gain_picture_new_focus (const GainPicture *whole, guint net)
{
  return new_for_graph (gain_graph_new_focus (whole->graph, net), whole->readings->schedule);
}

void
gain_picture_free (GainPicture *self)
{
  gain_pen_free (self->pen);
  gain_readings_free (self->readings);
  gain_graph_free (self->graph);
  g_free (self);
}

GainBox
gain_picture_get_extent (const GainPicture *self)
{
  return gain_box_grow (self->graph->bounds, GAIN_CARD_OVERHANG + 8);
}

/* It has so many shapes that a file of vectors would be huge, and slow to open. */
static bool
is_crowded (const GainPicture *self)
{
  return self->graph->n_nodes > MAX_VECTOR_CARDS || self->graph->n_wires > MAX_VECTOR_WIRES;
}

static GainScene
scene_of (const GainPicture *self, GainLens lens)
{
  return (GainScene){ .graph = self->graph,
                      .readings = self->readings,
                      .palette = &self->palette,
                      .pen = self->pen,
                      .lens = lens };
}

void
gain_picture_paint (const GainPicture *self, cairo_t *cr, GainLens lens, GainView view, int pixel_scale)
{
  GainScene scene = scene_of (self, lens);

  gain_scene_paint (&scene, cr, &view, is_crowded (self) ? pixel_scale : 0);
}

void
gain_picture_paint_legend (const GainPicture *self, cairo_t *cr, GainLens lens, double x, double y)
{
  GainScene scene = scene_of (self, lens);

  gain_legend_paint (&scene, cr, x, y);
}

char *
gain_picture_dup_verdict (const GainSchedule *schedule)
{
  guint n_problems = schedule->violations->len;

  if (schedule->legal && schedule->simulated)
    return g_strdup (_ ("Legal as simulated: no net clipped in any run that was tried."));
  if (schedule->legal)
    return g_strdup (_ ("Legal. Proven: no net clips, and no error exceeds its bound."));
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "Not legal: the closest attempt has %u problem.",
                                       "Not legal: the closest attempt has %u problems.", n_problems),
                          n_problems);
}

const char *
gain_picture_get_title (const GainSchedule *schedule)
{
  return *schedule->source->name != '\0' ? schedule->source->name : _ ("Unnamed design");
}

cairo_status_t
gain_picture_append (void *string, const unsigned char *data, unsigned int length)
{
  g_string_append_len (string, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

bool
gain_picture_close_surface (cairo_surface_t *surface, cairo_status_t drawing_status, GError **error)
{
  cairo_status_t status;

  cairo_surface_finish (surface);
  status = drawing_status != CAIRO_STATUS_SUCCESS ? drawing_status : cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The drawing could not be made: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}
