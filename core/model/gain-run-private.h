/* How long a netlist with integrators runs, and how fast it may. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Past these, products of rates, weights and times could leave the range of a double. */
#define GAIN_MIN_TIME 1e-30
#define GAIN_MAX_TIME 1e30

typedef struct
{
  double duration; /* in model time: nothing may clip for this long */
  double horizon;  /* errors count up to here */
  /* In machine seconds for each unit of model time. Equal bounds pin it, and 0 is no bound. */
  double min_time_scale;
  double max_time_scale;
} GainRun;

/* A translated sentence on what is wrong with it, or NULL. */
char *gain_run_find_fault (const GainRun *self);
bool gain_run_equal (const GainRun *a, const GainRun *b);
bool gain_run_allows_time_scale (const GainRun *self, double time_scale);
