/* A program on its way from a draft to a schedule. */
#pragma once

#include "analysis/gain-proof-private.h"
#include "model/gain-schedule-private.h"
#include "solver/gain-study-private.h"
#include "solver/gain-ties-private.h"

typedef struct
{
  const GainStudy *study;
  GainProgram *program;
  GainMode mode;
  int shared_log2;
  double score; /* the draft's */

  GainProof *proof;   /* NULL until it is secured */
  GArray *violations; /* likewise */
} GainCandidate;

/* Takes @program. */
GainCandidate *gain_candidate_new (
    const GainStudy *study, GainProgram *program, GainMode mode, int shared_log2, double score);
void gain_candidate_free (GainCandidate *self);

/* Finds out whether it is legal. */
void gain_candidate_secure (GainCandidate *self);
bool gain_candidate_is_legal (const GainCandidate *self);
/* Of one that is not legal: how far from it. */
double gain_candidate_distance (const GainCandidate *self);

/* Hunts for its worst errors. Returns the least that its objective can be. */
double gain_candidate_hunt (GainCandidate *self);
/* What its objective is likely to be once its proof is tight. */
double gain_candidate_promise (GainCandidate *self);
/* Tightens its bounds, with that @share of the effort's work. Returns its objective. */
double gain_candidate_tighten (GainCandidate *self, double share);

/* Tightens its swings too. Returns its objective, which is then final. */
double gain_candidate_complete (GainCandidate *self);
GainSchedule *gain_candidate_to_schedule (GainCandidate *self);

/* The worst output's steady error, for its unit. */
double gain_schedule_objective (const GainSchedule *schedule);
/* Its block scale, or else the log2 of its first reference. */
int gain_schedule_shared_log2 (const GainSchedule *schedule);
/* In per-channel mode, which has none, it clears it. */
void gain_schedule_set_block_scale (GainSchedule *schedule, int scale_log2);
/* How far a program with these is from legal. */
double gain_violations_distance (const GArray *violations, bool unproven_too);
