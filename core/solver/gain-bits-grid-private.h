/* Which DAC, ADC and weight bits to try next, given which have met the tolerances so far.
 *
 * Error falls with the converters' bits almost without fail, so a miss is taken to rule out coarser
 * converters. It does not fall so with the weights' bits, since a weight may happen to lie near a code. So
 * each number of weight bits is a plane of its own, and only a miss with the finest weights speaks for the
 * other planes. At the end nothing is taken on trust next to the answer. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fixed, so that the same points are tried on any number of cores. */
#define GAIN_BITS_ROUND 6

typedef struct
{
  int dac;
  int adc;
  int weights;
} GainBits;

typedef struct GainBitsGrid GainBitsGrid;

GainBitsGrid *gain_bits_grid_new (GainBits least, GainBits most);
void gain_bits_grid_free (GainBitsGrid *self);

/* Gives how many points to try at once; none when the search is over. The first round is `most` alone. */
guint gain_bits_grid_choose (const GainBitsGrid *self, GainBits round[GAIN_BITS_ROUND]);
void gain_bits_grid_record (GainBitsGrid *self, GainBits bits, bool meets);
/* It meets the tolerances, and no point with fewer bits is known to. */
bool gain_bits_grid_is_minimal (const GainBitsGrid *self, GainBits bits);
/* From 0 to 1; it never falls. */
double gain_bits_grid_progress (const GainBitsGrid *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainBitsGrid, gain_bits_grid_free)
