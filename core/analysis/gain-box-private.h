/* A box of inputs is an array of sides, one for each input. */
#pragma once

#include "model/gain-program-private.h"

typedef struct
{
  GainInterval values;
  int low_code; /* the DAC's codes for those values */
  int high_code;
} GainSide;

/* The declared ranges. */
void gain_box_init (GainSide *box, const GainProgram *program);

bool gain_side_can_halve (const GainSide *side);
/* Keeps one half. The two halves together cover the side. */
void gain_side_halve (GainSide *side, const GainProgram *program, guint input, bool upper);
