/* What differential equations do across their inputs' ranges, whatever the fabric. All of it is simulated. */
#pragma once

#include "analysis/gain-path-private.h"

typedef struct
{
  const GainNetlist *netlist;
  gsize n_parameters;
  double *scales;   /* by net */
  GPtrArray *paths; /* of GainPath */

  GainInterval *ranges; /* by net, over all paths and the whole duration */
  guint *holders;       /* as GainPath.extremes: the path with the furthest one */
  double *widths;       /* by output */
  double *units;        /* by output: its tolerance, or else its width */
  double tolerance;     /* of its flows */
} GainCourse;

/* Follows the corners that matter, and more inputs where a net peaks between them. Each run may err by about
 * @resolution of each net's peak. @netlist must outlive it. NULL if the equations are too large, cannot be
 * followed, or it is cancelled. */
GainCourse *
gain_course_new (const GainNetlist *netlist, double resolution, GCancellable *cancellable, GError **error);
/* Follows more inputs, for about @work nanoseconds. The widths stay. */
bool gain_course_deepen (GainCourse *self, double work, GCancellable *cancellable, GError **error);
void gain_course_free (GainCourse *self);

static inline const GainPath *
gain_course_path (const GainCourse *self, guint index)
{
  return self->paths->pdata[index];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainCourse, gain_course_free)
