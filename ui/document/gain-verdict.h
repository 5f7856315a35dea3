/* The answers to "does it fit?" and "how accurate is it?", in words. */
#pragma once

#include "model/gain-schedule-private.h"
#include "simulate/gain-simulation.h"

G_BEGIN_DECLS

typedef enum
{
  GAIN_VERDICT_PROVEN,
  GAIN_VERDICT_SIMULATED,  /* it fitted, and was accurate, in every run that was tried */
  GAIN_VERDICT_INACCURATE, /* it fits, and misses a tolerance or drowns an output */
  GAIN_VERDICT_UNPROVEN,
  GAIN_VERDICT_BROKEN,
} GainVerdict;

GainVerdict gain_verdict_of (const GainSchedule *schedule);
char *gain_verdict_describe_fit (const GainSchedule *schedule);
/* Of the worst output, or else the first violation. */
char *gain_verdict_describe_accuracy (const GainSchedule *schedule);
/* The machine time of a run, and for how long the worst output holds. NULL unless it is a legal one of a
 * design with integrators. */
char *gain_verdict_describe_run (const GainSchedule *schedule);
/* "was 3.3%", for the output that is now the worst. NULL if there is nothing to say. */
char *gain_verdict_describe_change (const GainSchedule *schedule, const GainSchedule *previous);
/* What is amiss at the probe, or NULL. @selected may be GAIN_NO_NET. */
char *gain_verdict_describe_probe (const GainSimulation *probe, guint selected);

G_END_DECLS
