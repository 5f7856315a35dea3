/* The colours of every drawing. They stay apart for colour-blind eyes, and none is ever the only sign. */
#pragma once

#include "model/gain-budget-private.h"

#include <cairo.h>

/* What a graph's colours stand for. */
typedef enum
{
  GAIN_LENS_EXPONENT,
  GAIN_LENS_HEADROOM,
  GAIN_LENS_ERROR,
} GainLens;

#define GAIN_N_LENSES (GAIN_LENS_ERROR + 1)
#define GAIN_TYPE_LENS (gain_lens_get_type ())

/* Its nicks are "exponent", "headroom" and "error". */
GType gain_lens_get_type (void);

/* Opaque sRGB, each part from 0 to 1. */
typedef struct
{
  double red;
  double green;
  double blue;
} GainColor;

#define GAIN_RAMP_STOPS 5

typedef struct
{
  bool dark;
  bool high_contrast;

  GainColor background;
  GainColor card;
  GainColor outline;
  GainColor text;
  GainColor dim_text;
  GainColor wire;
  GainColor neutral; /* where a lens has nothing to say */
  GainColor accent;
  GainColor danger;  /* a proven violation */
  GainColor caution; /* an unproven one */

  GainColor sources[GAIN_N_SOURCES]; /* by GainSource */
  GainColor ramps[GAIN_N_LENSES][GAIN_RAMP_STOPS];
} GainPalette;

GainPalette gain_palette_get (bool dark, bool high_contrast);
/* @level runs from 0 to 1, and the lightness runs one way with it. */
GainColor gain_palette_ramp (const GainPalette *self, GainLens lens, double level);

/* @from at 0, @to at 1. */
GainColor gain_color_mix (GainColor from, GainColor to, double amount);
/* As WCAG defines it: from 1 to 21. */
double gain_color_contrast (GainColor a, GainColor b);
/* Black or white, whichever reads better on @background. */
GainColor gain_color_ink_on (GainColor background);
void gain_color_set_source (GainColor color, cairo_t *cr);
