/* Many inputs, and what a schedule does with them. All of it is simulated. */
#pragma once

#include "simulate/gain-trace-private.h"

typedef struct
{
  guint n_inputs;
  GArray *values; /* of double: row by row, a finite value for each input */
  GArray *lines;  /* of guint, by row: where its file has it */
} GainSamples;

GainSamples *gain_samples_new (guint n_inputs);
/* Each input is uniform over its declared range. The rows' lines count from 1. */
GainSamples *gain_samples_new_random (const GainNetlist *netlist, guint n_rows, guint64 seed);
/* Up to @wanted: as many rows as take a moment to simulate, and never just a handful. A row of a netlist with
 * integrators is a whole run, so those are far fewer, and one if there are no inputs. */
guint gain_samples_affordable (const GainNetlist *netlist, guint wanted);
/* Up to @wanted: as many runs of a netlist with integrators as take a moment. It makes one to find out. */
guint gain_runs_affordable (const GainNetlist *netlist, guint wanted);
void gain_samples_free (GainSamples *self);
void gain_samples_add (GainSamples *self, const double *inputs, guint line);
const double *gain_samples_get_row (const GainSamples *self, guint row);

typedef struct
{
  guint clipped_net;   /* the first that clips, or GAIN_NO_NET */
  guint outside_input; /* the first that is outside its declared range, or GAIN_NO_NET */
} GainSampleStatus;

/* Over the rows where the output has a value; with no such row, the errors and bits are NaN. */
typedef struct
{
  guint n_undefined; /* rows where the formula or the fabric gives no number */
  guint worst_row;
  double max_error;
  double rms_error;
  double effective_bits; /* of an ideal converter that spans the output's width and has this rms error */
} GainSampleErrors;

/* With integrators each row is a run. It clips if it does at any time, and an output's values are those at
 * its worst error up to the horizon: NaN if the run stops before that. */
typedef struct
{
  guint n_rows;
  guint n_clipped;
  guint n_outside;
  GainSampleStatus *statuses; /* by row */
  double *decoded;            /* row by row, for each output */
  double *exact;              /* likewise */
  double *times;              /* likewise, in model time; NULL without integrators */
  GainSampleErrors *errors;   /* by output */
} GainSampleRun;

GainSampleRun *gain_sample_run_new (GainSchedule *schedule,
                                    const GainSamples *samples,
                                    GCancellable *cancellable,
                                    GError **error);
void gain_sample_run_free (GainSampleRun *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSamples, gain_samples_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSampleRun, gain_sample_run_free)
