/* The shape of a wire. */
#include "drawing/gain-graph-private.h"

#define U_TURN_HANDLE (4.0 / 3) /* a cubic reaches three quarters of the way to its control points */

static void
set_s_curve (GainPoint curve[4], GainPoint from, GainPoint to)
{
  curve[0] = from;
  curve[1] = (GainPoint){ (from.x + to.x) / 2, from.y };
  curve[2] = (GainPoint){ (from.x + to.x) / 2, to.y };
  curve[3] = to;
}

static void
set_u_turn (GainPoint curve[4], double x, double from_y, double to_y, double reach)
{
  curve[0] = (GainPoint){ x, from_y };
  curve[1] = (GainPoint){ x + U_TURN_HANDLE * reach, from_y };
  curve[2] = (GainPoint){ x + U_TURN_HANDLE * reach, to_y };
  curve[3] = (GainPoint){ x, to_y };
}

static double
detour_y (const GainWire *self)
{
  return (self->start_y + self->end_y) / 2 + self->sag;
}

guint
gain_wire_get_curves (const GainWire *self, GainPoint curves[2][4])
{
  GainPoint start = { self->bend_start_x, self->start_y };
  GainPoint end = { self->bend_end_x, self->end_y };

  if (self->reach == 0)
    {
      set_s_curve (curves[0], start, end);
      return 1;
    }

  if (end.x > start.x)
    {
      set_s_curve (curves[0], start, (GainPoint){ start.x + self->reach, detour_y (self) });
      set_s_curve (curves[1], (GainPoint){ end.x - self->reach, detour_y (self) }, end);
    }
  else
    {
      set_u_turn (curves[0], start.x, start.y, detour_y (self), self->reach);
      set_u_turn (curves[1], end.x, detour_y (self), end.y, -self->reach);
    }
  return 2;
}

static void
get_cubic_point (const GainPoint curve[4], double t, double *x, double *y)
{
  double s = 1 - t;

  *x = s * s * (s * curve[0].x + 3 * t * curve[1].x) + t * t * (3 * s * curve[2].x + t * curve[3].x);
  *y = s * s * (s * curve[0].y + 3 * t * curve[1].y) + t * t * (3 * s * curve[2].y + t * curve[3].y);
}

/* A third of @t for each turn, and a third for the run between them. */
static void
get_detour_point (const GainWire *self, double t, double *x, double *y)
{
  GainPoint curves[2][4] = { 0 };

  gain_wire_get_curves (self, curves);
  if (3 * t <= 1)
    get_cubic_point (curves[0], 3 * t, x, y);
  else if (3 * t >= 2)
    get_cubic_point (curves[1], 3 * t - 2, x, y);
  else
    {
      *x = curves[0][3].x + (3 * t - 1) * (curves[1][0].x - curves[0][3].x);
      *y = detour_y (self);
    }
}

void
gain_wire_get_bend_point (const GainWire *self, double t, double *x, double *y)
{
  if (self->reach > 0)
    {
      get_detour_point (self, t, x, y);
      return;
    }

  /* The cubic whose two control points stand halfway across. */
  *x = self->bend_start_x + (self->bend_end_x - self->bend_start_x) * t * (1.5 + t * (t - 1.5));
  *y = self->start_y + (self->end_y - self->start_y) * t * t * (3 - 2 * t);
}

GainBox
gain_wire_get_box (const GainWire *self)
{
  GainBox box = { gain_min (self->start_x, self->end_x), gain_min (self->start_y, self->end_y),
                  gain_max (self->start_x, self->end_x), gain_max (self->start_y, self->end_y) };

  if (self->reach == 0)
    return box;

  return gain_box_union (box, (GainBox){ self->bend_end_x - self->reach, detour_y (self),
                                         self->bend_start_x + self->reach, detour_y (self) });
}
