#include "solver/gain-effort-private.h"

/* About the work of evaluating the formula once. */
static double
size_of (const GainNetlist *circuit)
{
  return circuit->n_slots + 8.0 * circuit->n_nets;
}

GainEffort
gain_effort_live (const GainNetlist *circuit)
{
  double size = size_of (circuit);
  bool small = size <= 6000;
  bool sampled = small && circuit->n_slots * (double) circuit->n_outputs <= 4000;

  return (GainEffort){
    .affine = small,
    .n_points = small ? 32 : 0,
    .sampled = sampled,
    .coarse = !sampled,
    .n_settings = 2,
    .n_starts = 1,
    .n_proofs = 1,
    .n_rounds = 6,
    .survey_work = 4e5 + 200 * size,
    .descend_work = 5e4 + (small ? 60 : 25) * size,
    .anneal_work = small ? 1.5e5 : 0,
    .tune_work = 1e5,
    .secure_work = small ? 4e6 : 40 * size,
    .hunt_work = small ? 3e4 : 0,
    .error_work = small ? 4e5 : 0,
    .swing_work = small ? 2e5 : 0,
    .share_work = small ? 2e5 + 40 * size : 12 * size,
    .error_slack = 0.1,
    .swing_slack = 0.05,
  };
}

GainEffort
gain_effort_full (const GainNetlist *circuit)
{
  double size = size_of (circuit);
  double n_nets = circuit->n_nets;
  bool small = size <= 6000;
  bool affine = n_nets <= 2000 && circuit->n_slots * n_nets <= 2e8;
  bool sampled = small && circuit->n_slots * (double) circuit->n_outputs <= 4000;
  /* Many weights have many more ways to go wrong, and are worth a longer wait. */
  double growth = CLAMP (circuit->n_slots * (double) circuit->n_slots / 400, 1, 60);

  return (GainEffort){
    .affine = affine,
    .n_points = !small                             ? 0
                : sampled && circuit->n_slots > 80 ? 512
                                                   : 128,
    .sampled = sampled,
    .coarse = !sampled || circuit->n_slots > 80,
    .n_settings = 3,
    .n_starts = !affine       ? 1
                : growth > 10 ? 3
                              : 5,
    .n_proofs = affine ? 3 : 1,
    .n_rounds = 8,
    .survey_work = 1e6 * growth,
    .descend_work = 1e5 + 600 * size,
    .anneal_work = affine ? 8e5 * gain_min (growth, 20) : 0,
    .tune_work = 6e5 * gain_min (growth, 30),
    .secure_work = affine ? 1e8 : 100 * size,
    .hunt_work = 3e5 * growth,
    .error_work = affine ? 2e7 * growth : 0,
    .swing_work = affine ? 1e7 * gain_min (growth, 30) : 0,
    .share_work = 2e7 + 1000 * size,
    .error_slack = 0.03,
    .swing_slack = 0.01,
  };
}
