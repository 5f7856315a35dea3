/* One run of the exact equations: its outputs at a series of moments, and how each parameter pulls on them.
 */
#pragma once

#include "analysis/gain-watch-private.h"

#include <gio/gio.h>

/* A net's least or greatest value up to the horizon. */
typedef struct
{
  double value;
  double *pulls;   /* by parameter */
  bool is_at_flip; /* of a select */
} GainExtreme;

typedef struct
{
  const GainNetlist *netlist;
  gsize n_parameters;
  double *inputs;

  /* A moment is a row of doubles: its time, each output, and in `early` each output's pulls by parameter. */
  GArray *early; /* up to the horizon, or to where chaos has made the pulls meaningless */
  GArray *late;  /* the rest of the duration */
  bool forgets;  /* chaos has ended the early moments before the horizon */
  bool flips;    /* a select flips among the early moments */

  GainInterval *ranges;  /* by net, over the duration */
  GainInterval *spans;   /* by output, up to the horizon */
  double *fault_times;   /* by net: when it leaves its domain; infinite if it does not */
  GainExtreme *extremes; /* by net: its least, then its greatest */
  guint n_steps;
  double work;       /* that it took, in about nanoseconds */
  double plain_work; /* of such a run without the pulls */
} GainPath;

/* About how large each net gets up to the horizon, from a rough run at @inputs. NULL if that run fails. */
double *gain_find_scales (const GainNetlist *netlist, const double *inputs, guint *n_steps, GError **error);

/* NULL if the equations cannot be followed, or if it is cancelled. @tolerance is as for a flow. */
GainPath *gain_path_new (const GainNetlist *netlist,
                         const double *inputs,
                         const double *scales,
                         double tolerance,
                         GCancellable *cancellable,
                         GError **error);
void gain_path_free (GainPath *self);

static inline guint
gain_path_count (const GainPath *self)
{
  return self->early->len + self->late->len;
}

static inline const double *
gain_path_moment (const GainPath *self, guint k)
{
  GArray *part = k < self->early->len ? self->early : self->late;
  gsize index = k < self->early->len ? k : k - self->early->len;

  return (const double *) (const void *) (part->data + index * g_array_get_element_size (part));
}

static inline double
gain_moment_time (const double *moment)
{
  return moment[0];
}

static inline double
gain_moment_output (const double *moment, guint output)
{
  return moment[1 + output];
}

/* @k is an early moment. */
static inline const double *
gain_path_pulls (const GainPath *self, guint k, guint output)
{
  return gain_path_moment (self, k) + 1 + self->netlist->n_outputs + output * self->n_parameters;
}
