#pragma once

#include "simulate/gain-simulation-private.h"
#include "simulate/gain-system-private.h"
#include "simulate/gain-trace.h"

/* The largest size that something had, and the model time when it first had it. */
typedef struct
{
  double size;
  double time;
} GainPeak;

/* The peaks and the overload are of the whole run, however few of its times were kept. */
struct GainTrace
{
  GainSchedule *schedule;
  double *inputs; /* by input */
  GainSystem *formula;
  GainSystem *fabric;

  guint n_times;  /* at least 1 */
  double *times;  /* rising from 0 */
  double *values; /* time by time, for each net: the formula's; NaN where the source has no such net */
  double *volts;  /* likewise, the fabric's */
  double *exact;  /* time by time, for each output */

  GainPeak *peaks_volts;  /* by net */
  GainPeak *worst_errors; /* by output: of decoded less exact, up to the horizon */
  double *worst_decoded;  /* by output: at the time of its worst error, as is the next */
  double *worst_exact;
  double
      *missed_at; /* by output: when its error first passes its tolerance; ∞ if it never does, or has none */

  guint overload_net;   /* the first to pass the rails, or GAIN_NO_NET */
  double overload_time; /* one of the times, unless those are an even grid */
  double reached;       /* the model time up to which it was followed */
  char *stop_reason;    /* a sentence, or NULL if the run reached its end */
};

/* All zero is what gain_trace_new() does. */
typedef struct
{
  GainErrors errors; /* they hold still; the arrays are not kept */
  guint n_times;     /* from 2 up: that many, evenly spaced over the run; else the trace's own choice */
  bool to_horizon;   /* it ends there, and not at the duration */
  bool rough;        /* for one of many runs: the errors to about a hundredth of a converter's step */
} GainTraceOptions;

GainTrace *gain_trace_new_full (GainSchedule *schedule,
                                const double *inputs,
                                GainTraceOptions options,
                                GCancellable *cancellable,
                                GError **error);

/* Whether @net is driven past the rails at any time. */
bool gain_trace_clips (const GainTrace *self, guint net);
/* The last step that is not after @time, or else the first. */
guint gain_trace_find_step (const GainTrace *self, double time);

/* Moves @point to where the formula's nets have @formula, and the fabric's have the realized values @fabric.
 */
void gain_trace_place (GainSimulation *point, const double *formula, const double *fabric);
/* Drops a quarter or more of the times, of which there are at least eight: those that lines between their
 * neighbours replace best. Peaks, worst errors, the horizon and the overload are the last to go. */
void gain_trace_thin (GainTrace *self);
