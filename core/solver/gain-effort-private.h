/* How hard the solver tries. Work is counted, in units of about a nanosecond, and never timed: so results
 * repeat. */
#pragma once

#include "model/gain-netlist-private.h"

typedef struct
{
  bool affine;    /* proofs use affine forms */
  guint n_points; /* of the sampled survey; 0 if the circuit is too large for one */
  bool sampled;   /* the search runs on the sampled survey */
  bool coarse;    /* it runs on the coarse one; both may be set */

  guint n_settings; /* block scales or references that are searched further */
  guint n_starts;   /* of annealing, for each of those */
  guint n_proofs;   /* drafts that are proved in each round */
  guint n_rounds;   /* of searching again with what the proofs have shown */

  double survey_work;
  double descend_work; /* for each start */
  double anneal_work;  /* for each start */
  double tune_work;    /* for each draft */
  double secure_work;
  double hunt_work;
  double error_work;
  double swing_work;
  double share_work;

  double error_slack; /* a bound this near to an error that was found is tight enough */
  double swing_slack;
} GainEffort;

GainEffort gain_effort_live (const GainNetlist *circuit);
GainEffort gain_effort_full (const GainNetlist *circuit);
