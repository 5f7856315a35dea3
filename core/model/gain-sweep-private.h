#pragma once

#include "model/gain-outcome-private.h"
#include "model/gain-sweep.h"
#include "model/gain-target-option-private.h"

typedef struct
{
  const GainTargetOption *option;
  GStrv values; /* as a file would hold them */
  guint n_values;
} GainSweepAxis;

struct GainSweep
{
  GainNetlist *netlist;
  GainTarget *target; /* what the points have in common */
  guint n_axes;
  GainSweepAxis *axes;
  guint n_points;
  GainOutcome **outcomes; /* by point; each is set once, atomically */
  bool has_run;
  GainMode mode; /* once it has */
};

const char *gain_sweep_value_at (const GainSweep *self, guint point, guint axis);
/* The point at which the options that vary are as in @target. */
bool gain_sweep_find_point (const GainSweep *self, const GainTarget *target, guint *point);
/* Fails if the point's settings contradict each other. */
GainTarget *gain_sweep_dup_target (const GainSweep *self, guint point, GError **error);

/* The values that @text stands for, each once. gain_sweep_add_axis() has the syntax. */
GStrv gain_sweep_parse_values (const GainTargetOption *option, const char *text, GError **error);
/* Always gives false. */
bool gain_sweep_refuse_size (GError **error);
