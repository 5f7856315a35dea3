/* Numbers as a drawing writes them: short, in the user's locale, with a true minus sign. */
#pragma once

#include "numeric/gain-interval-private.h"

char *gain_figure_number (double value, int digits);
char *gain_figure_volts (double volts, int digits);
/* 2⁻³ */
char *gain_figure_power (int exponent);
/* "±0.61 V" or "0…1.2 V". The ends round outward, so the text never claims more than was proven. */
char *gain_figure_swing (GainInterval volts, int digits);
/* Rounds up, for the same reason. */
char *gain_figure_bound (double error, int digits);
/* Room to spare rounds down, and a net that clips never reads 0.0 dB. */
char *gain_figure_headroom (double headroom_db);
/* @share runs from 0 to 1. */
char *gain_figure_share (double share);
/* "2.5 ms", from nanoseconds to hours. */
char *gain_figure_seconds (double seconds, int digits);
/* An integrator's: "100/s", or "10⁴/s" for a large power of ten. */
char *gain_figure_rate (double per_second);
