/* Inputs from a table, and simulated outputs and traces to one. */
#pragma once

#include "simulate/gain-samples-private.h"

/* Finds the row that names every input of @netlist, and reads those columns of the rows below it. */
GainSamples *
gain_samples_new_from_csv (GBytes *csv, const char *file_name, const GainNetlist *netlist, GError **error);

GainSamples *gain_samples_new_from_csv_file (const char *path, const GainNetlist *netlist, GError **error);

GBytes *
gain_sample_run_to_csv (const GainSampleRun *run, const GainSamples *samples, const GainNetlist *circuit);
GBytes *gain_trace_to_csv (const GainTrace *self);
