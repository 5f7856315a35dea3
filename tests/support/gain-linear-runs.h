/* Runs of a small linear fabric and its formula, by Runge and Kutta's rule, with none of the library's help.
 */
#pragma once

#include "model/gain-program-private.h"

#define MAX_RUN_NETS 8

typedef struct
{
  GainInterval swings[MAX_RUN_NETS]; /* in volts */
  double error;                      /* of the first output, up to the horizon */
} Extremes;

/* Gives each weight and level its nearest code, at the exponents and speeds that @program has. */
void round_to_codes (GainProgram *program);

/* Climbs toward the worst input, offsets, gain errors and noise. @program has one input, which is its first
 * net, and a horizon that is all or half of its duration. */
Extremes search_runs (const GainProgram *program, GRand *random);
