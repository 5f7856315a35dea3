/* SplitMix64. GRand allocates and is too slow for the inner loop of a search. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 state;
} GainRandom;

static inline guint64
gain_mix (guint64 bits)
{
  bits = (bits ^ (bits >> 30)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static inline guint64
gain_random_bits (GainRandom *self)
{
  self->state += G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return gain_mix (self->state);
}

/* In [0, 1). */
static inline double
gain_random_unit (GainRandom *self)
{
  return (double) (gint64) (gain_random_bits (self) >> 11) * 0x1p-53;
}

static inline guint
gain_random_below (GainRandom *self, guint count)
{
  return (guint) (((gain_random_bits (self) >> 32) * count) >> 32);
}

static inline int
gain_random_sign (GainRandom *self)
{
  return gain_random_below (self, 2) ? 1 : -1;
}
