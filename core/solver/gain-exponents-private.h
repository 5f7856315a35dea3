/* An exponent for each group of a circuit, and the moves by which a search changes them. */
#pragma once

#include "numeric/gain-random-private.h"
#include "solver/gain-ties-private.h"

#define GAIN_MAX_MOVED 48

/* Any broken tie is worse than any clipping, which is worse than any error. */
#define GAIN_CLIP_PENALTY 1e4
#define GAIN_TIE_PENALTY 1e8
/* A score below this has no penalty in it, even where the error's part is negative. */
#define GAIN_CLEAN_SCORE (GAIN_CLIP_PENALTY / 2)

/* It owns nothing. */
typedef struct
{
  const GainTies *ties;
  const double *ceilings; /* by group: the real exponent at which it would touch the rails */
  int shared_log2;        /* the block scale or the one reference, where there is such a thing */
  int *log2;              /* by group */
} GainExponents;

/* The groups that a move has changed. */
typedef struct
{
  guint length;
  guint groups[GAIN_MAX_MOVED];
  int before[GAIN_MAX_MOVED];
} GainMove;

/* @peaks is by net, and the result by group. */
double *gain_find_ceilings (const GainTies *ties, const double *peaks);
/* The block scales, or shared references, that are worth a draft, from the largest down. Returns their
 * number. */
guint gain_list_settings (const GainTies *ties, const double *ceilings, int settings[GAIN_MAX_REFERENCES]);

/* Free groups start at the largest exponent that fits, whatever their ties. */
void gain_exponents_start (GainExponents self);
/* Lowers exponents until the ties hold, as far as lowering can bring that about. @stakes says, by group, what
 * lowering it would cost at the exponent 0. It takes linear time. */
void gain_exponents_settle (GainExponents self, const double *stakes);
/* For a group at @log2 that clips, or is outside the target's window. */
double gain_exponents_penalize (GainExponents self, guint group, int log2);

/* These two begin a move, and return whether they could. */
bool gain_exponents_shift (GainExponents self, GainMove *move, guint group, int by);
bool gain_exponents_mend (GainExponents self, GainMove *move, const GainTie *tie, GainRandom *random);
/* Mends the ties that the move has broken, and those that mending breaks. With the chance @drag, the other
 * end of a weight comes along too, which leaves that weight as it was. Returns the work that it took. */
double gain_exponents_follow_through (GainExponents self, GainMove *move, double drag, GainRandom *random);
void gain_exponents_undo (GainExponents self, const GainMove *move);

/* Sets the exponents and references of @program. */
void gain_exponents_apply (GainExponents self, GainProgram *program);
/* Sets every code to the nearest, for the exponents, rates and time scale that @program has. */
void gain_round_codes (GainProgram *program);

static inline int
gain_nearest_weight_code (double exact, int max_code)
{
  double code = gain_min (fabs (exact) + 0.5, max_code);

  return exact < 0 ? -(int) code : (int) code;
}
