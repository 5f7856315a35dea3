/* One schedule, tried on random inputs or on those of a CSV file. */
#pragma once

#include "document/gain-job.h"
#include "simulate/gain-samples-private.h"

G_BEGIN_DECLS

typedef struct
{
  GainSchedule *schedule;
  GFile *file; /* NULL for random inputs */
  GBytes *csv; /* the file's contents, once they are read */

  /* Once the job has ended there is either a run, or an error. */
  GainSamples *samples;
  GainSampleRun *run;
  GError *error;
} GainSampling;

/* The job's data is a GainSampling. @file is read unless @csv is given. */
GainJob *
gain_sampling_start (GainSchedule *schedule, GFile *file, GBytes *csv, GainJobReport report, gpointer owner);

G_END_DECLS
