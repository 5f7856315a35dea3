/* Circuits that compute what the source does, and the editable copy that leads from one to the next. */
#pragma once

#include "model/gain-schedule-private.h"

/* It is reference-counted, and does not change once it has its schedule. An input with a zero point is pinned
 * and has its shifted range, so the solver takes it for any other. */
typedef struct
{
  GainNetlist *circuit;
  GainOrigin *origins;    /* by net */
  GainSchedule *schedule; /* of the circuit, as if that were the source; or NULL */
} GainVariant;

/* Takes @origins; with NULL, each net is its own. */
GainVariant *gain_variant_new (GainNetlist *circuit, GainOrigin *origins);
/* The same circuit, with no schedule yet. */
GainVariant *gain_variant_copy (const GainVariant *self);
GainVariant *gain_variant_ref (GainVariant *self);
void gain_variant_unref (GainVariant *self);

typedef struct
{
  guint from;
  double weight;
} GainSketchTerm;

typedef struct
{
  GainNet net; /* its id is NULL if it is new, and its slots mean nothing */
  GArray *terms;
  GainOrigin origin;
  const char *role; /* of a new net: what its id ends in */
  guint stand_in;   /* what the guide's cells and outputs read in its place, or GAIN_NO_NET */

  /* How the guide uses it. */
  guint n_readers;
  bool feeds_output;
  bool feeds_nonlinear;
  bool feeds_select;
} GainSketchNet;

typedef struct
{
  const GainNetlist *source;
  const GainTarget *target;
  const GainVariant *guide; /* what was copied; its nets keep their indices */
  GPtrArray *nets;          /* of GainSketchNet */
  guint *outputs;           /* by output: its net */
} GainSketch;

/* The arguments must outlive it. */
GainSketch *gain_sketch_new (const GainNetlist *source, const GainTarget *target, const GainVariant *guide);
void gain_sketch_free (GainSketch *self);

static inline GainSketchNet *
gain_sketch_net (const GainSketch *self, guint net)
{
  return self->nets->pdata[net];
}

static inline GainSketchTerm *
gain_sketch_term (const GainSketchNet *net, guint term)
{
  return &g_array_index (net->terms, GainSketchTerm, term);
}

/* The product, for use in @net. One that underflows is no longer the source's, and spoils the sketch. */
double gain_sketch_scale_number (GainSketchNet *net, double number, double factor);

/* The origin of a net that serves @net, and carries no multiple of anything. */
static inline GainOrigin
gain_sketch_helper_of (const GainSketch *self, guint net)
{
  return (GainOrigin){ gain_sketch_net (self, net)->origin.net, 0, 0 };
}

/* Whether the fabric has @n_cells more to spare. */
bool gain_sketch_has_room (const GainSketch *self, guint n_cells);
/* Whether a cell can have more than one term. */
bool gain_sketch_can_add (const GainSketch *self);

/* These two return the new net. A linear cell starts with no terms. */
guint gain_sketch_add_linear (GainSketch *self, GainOrigin origin, const char *role);
guint gain_sketch_add_const (GainSketch *self, GainOrigin origin, const char *role, double value);
void gain_sketch_add_term (GainSketch *self, guint net, guint from, double weight);

/* Makes each of the guide's nets carry @factors, by net, times what it did. The factors of a nonlinear cell
 * must be those that follow from its operands'. */
void gain_sketch_scale (GainSketch *self, const double *factors);

/* Splits the sums that are too wide, gives each linear cell a kind that the fabric has, and drops those that
 * have lost their readers. Returns NULL if a number has overflowed. After this it can only be freed. */
GainVariant *gain_sketch_finish (GainSketch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainVariant, gain_variant_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSketch, gain_sketch_free)
