/* Numbers as people read and type them, in their locale. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A bound is rounded so that what is shown still holds. */
typedef enum
{
  GAIN_ROUND_DOWN = -1,
  GAIN_ROUND_NEAREST = 0,
  GAIN_ROUND_UP = 1,
} GainRounding;

/* Returned by value, so that `gain_readout (…).text` can be an argument. */
typedef struct
{
  char text[64];
} GainReadout;

GainReadout gain_readout (double value, int n_digits, GainRounding rounding);
GainReadout gain_readout_percent (double fraction, GainRounding rounding);
/* With its unit: s, ms, µs or ns. */
GainReadout gain_readout_seconds (double seconds, int n_digits);
/* To one decimal place, rounded down: for bits and headroom, of which more is better. */
GainReadout gain_readout_tenths (double value);

/* To a file's spelling from what was typed: "0,5" or "−1", or a list such as "0,5; 0,25". */
char *gain_numbers_from_typed (const char *typed);
char *gain_numbers_to_typed (const char *numbers);
/* With all its digits, so that a number that is left alone stays what it was. NAN is a blank. */
char *gain_number_to_typed (double value);

G_END_DECLS
