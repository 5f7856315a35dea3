/* Maps values to a line, and picks round numbers to mark on it. */
#pragma once

#include "numeric/gain-interval-private.h"

#define GAIN_MAX_TICKS 24

typedef struct
{
  GainInterval range; /* finite and of some width; above zero if it is logarithmic */
  bool logarithmic;
} GainAxis;

typedef struct
{
  guint length;
  double values[GAIN_MAX_TICKS]; /* rising */
} GainTicks;

/* 0 at the low end and 1 at the high one. What lies beyond an end is at that end. */
double gain_axis_place (GainAxis self, double value);
/* At most @room, and as many as can be 1, 2 or 5 times a power of ten apart. */
GainTicks gain_axis_ticks (GainAxis self, guint room);
