#include "drawing/gain-plot-axis-private.h"

/* In steps: 0.3 / 0.1 is a little less than 3, and the tick at that end must stay. */
#define ROUNDING_SLACK 1e-9

static const double round_factors[] = { 1, 2, 5, 10 };

double
gain_axis_place (GainAxis self, double value)
{
  GainInterval range = self.range;

  if (!(value > range.low))
    return 0;
  if (value >= range.high)
    return 1;
  if (self.logarithmic)
    return (log (value) - log (range.low)) / (log (range.high) - log (range.low));
  return (value - range.low) / (range.high - range.low);
}

/* Gives false if there are more than @room. */
static bool
list_multiples (GainInterval range, double step, guint room, GainTicks *ticks)
{
  double first = ceil (range.low / step - ROUNDING_SLACK);
  double count = floor (range.high / step + ROUNDING_SLACK) - first + 1;

  if (!(count <= room))
    return false;
  for (ticks->length = 0; ticks->length < count; ticks->length++)
    ticks->values[ticks->length] = (first + ticks->length) * step;
  return true;
}

static GainTicks
linear_ticks (GainInterval range, guint room, double least_step)
{
  double decade = pow (10, floor (log10 (gain_max ((range.high - range.low) / room, least_step))));
  GainTicks ticks = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (round_factors); i++)
    if (list_multiples (range, round_factors[i] * decade, room, &ticks))
      return ticks;
  list_multiples (range, 20 * decade, room, &ticks);
  return ticks;
}

static GainTicks
logarithmic_ticks (GainInterval range, guint room)
{
  GainInterval decades = { log10 (range.low), log10 (range.high) };
  GainTicks ticks = { 0 };

  if (decades.high - decades.low < 1)
    return linear_ticks (range, room, 0);
  if (3 * (decades.high - decades.low) + 1 > room)
    {
      ticks = linear_ticks (decades, room, 1);
      for (guint i = 0; i < ticks.length; i++)
        ticks.values[i] = pow (10, ticks.values[i]);
      return ticks;
    }

  for (int decade = (int) floor (decades.low); decade <= decades.high; decade++)
    for (guint i = 0; round_factors[i] < 10 && ticks.length < room; i++)
      {
        double value = round_factors[i] * pow (10, decade);

        if (value >= range.low && value <= range.high)
          ticks.values[ticks.length++] = value;
      }
  return ticks;
}

GainTicks
gain_axis_ticks (GainAxis self, guint room)
{
  room = CLAMP (room, 2, GAIN_MAX_TICKS);
  return self.logarithmic ? logarithmic_ticks (self.range, room) : linear_ticks (self.range, room, 0);
}
