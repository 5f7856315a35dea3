/* Costs in processor time, summed over threads, which other work on the machine hardly changes. */
#pragma once

#include <glib.h>

typedef struct
{
  double seconds;
  double peak_mib;
} Cost;

/* What this process has used so far. */
double measure_seconds (void);
/* The least of @n_runs runs of a program, which must succeed. A child's peak memory is never below what its
 * parent holds, so the caller must be small. */
Cost measure_program (const char *const *argv, guint n_runs);
