/* The shape of a wire. */
#include "drawing/gain-graph-private.h"

#define ARC_HANDLE 0.5523 /* of the radius, for the cubic that is nearest to a quarter of a circle */
#define MIN_ARROW_RUN 30

static void
set_s_curve (GainPoint curve[4], GainPoint from, GainPoint to)
{
  curve[0] = from;
  curve[1] = (GainPoint){ (from.x + to.x) / 2, from.y };
  curve[2] = (GainPoint){ (from.x + to.x) / 2, to.y };
  curve[3] = to;
}

/* Two corners, with an upright run between them. */
static void
set_u_turn (GainPoint curves[2][4], double x, double from_y, double to_y, double reach)
{
  double rise = copysign (gain_min (fabs (reach), fabs (to_y - from_y) / 2), to_y - from_y);

  curves[0][0] = (GainPoint){ x, from_y };
  curves[0][1] = (GainPoint){ x + ARC_HANDLE * reach, from_y };
  curves[0][2] = (GainPoint){ x + reach, from_y + (1 - ARC_HANDLE) * rise };
  curves[0][3] = (GainPoint){ x + reach, from_y + rise };
  curves[1][0] = (GainPoint){ x + reach, to_y - rise };
  curves[1][1] = (GainPoint){ x + reach, to_y - (1 - ARC_HANDLE) * rise };
  curves[1][2] = (GainPoint){ x + ARC_HANDLE * reach, to_y };
  curves[1][3] = (GainPoint){ x, to_y };
}

guint
gain_wire_get_curves (const GainWire *self, GainPoint curves[GAIN_MAX_CURVES][4])
{
  GainPoint start = { self->bend_start_x, self->start_y };
  GainPoint end = { self->bend_end_x, self->end_y };
  double run_y = gain_wire_get_detour_y (self);

  switch (self->shape)
    {
    case GAIN_WIRE_BEND:
      break;
    case GAIN_WIRE_TURN:
      set_u_turn (curves, start.x, start.y, end.y, self->reach);
      return 2;
    case GAIN_WIRE_DETOUR:
      set_s_curve (curves[0], start, (GainPoint){ start.x + self->reach, run_y });
      set_s_curve (curves[1], (GainPoint){ end.x - self->reach, run_y }, end);
      return 2;
    case GAIN_WIRE_SWITCHBACK:
      set_u_turn (curves, start.x, start.y, run_y, self->reach);
      set_u_turn (curves + 2, end.x, run_y, end.y, -self->reach);
      return 4;
    }

  set_s_curve (curves[0], start, end);
  return 1;
}

static void
get_cubic_point (const GainPoint curve[4], double t, double *x, double *y)
{
  double s = 1 - t;

  *x = s * s * (s * curve[0].x + 3 * t * curve[1].x) + t * t * (3 * s * curve[2].x + t * curve[3].x);
  *y = s * s * (s * curve[0].y + 3 * t * curve[1].y) + t * t * (3 * s * curve[2].y + t * curve[3].y);
}

/* An equal part of @t for each curve, and for each run between two. */
static void
get_compound_point (const GainWire *self, double t, double *x, double *y)
{
  GainPoint curves[GAIN_MAX_CURVES][4] = { 0 };
  guint n_pieces = 2 * gain_wire_get_curves (self, curves) - 1;
  guint piece = MIN ((guint) (t * n_pieces), n_pieces - 1);
  const GainPoint *curve = curves[piece / 2];
  double along = t * n_pieces - piece;

  if (piece % 2 == 0)
    get_cubic_point (curve, along, x, y);
  else
    {
      *x = curve[3].x + along * (curves[piece / 2 + 1][0].x - curve[3].x);
      *y = curve[3].y + along * (curves[piece / 2 + 1][0].y - curve[3].y);
    }
}

void
gain_wire_get_bend_point (const GainWire *self, double t, double *x, double *y)
{
  if (self->shape != GAIN_WIRE_BEND)
    {
      get_compound_point (self, t, x, y);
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
  double x = self->bend_start_x + self->reach;
  double y = gain_wire_get_detour_y (self);

  if (self->shape == GAIN_WIRE_BEND)
    return box;

  return gain_box_union (
      box, (GainBox){ self->shape == GAIN_WIRE_TURN ? x : self->bend_end_x - self->reach, y, x, y });
}

bool
gain_wire_find_arrow (const GainWire *self, GainPoint *at)
{
  bool switchback = self->shape == GAIN_WIRE_SWITCHBACK;
  double right = switchback ? self->bend_start_x : self->bend_end_x;
  double left = switchback ? self->bend_end_x : self->end_x;

  *at = (GainPoint){ (left + right) / 2, switchback ? gain_wire_get_detour_y (self) : self->end_y };
  return self->returns && right - left >= MIN_ARROW_RUN;
}
