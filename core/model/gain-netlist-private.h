#pragma once

#include "model/gain-cell-private.h"
#include "model/gain-run-private.h"
#include "model/gain-setup-private.h"
#include "numeric/gain-interval-private.h"

typedef struct
{
  const char *id;
  GainCellKind kind;
  guint first; /* its operands are the slots first … first + n_operands − 1 */
  guint n_operands;
  guint input;        /* of an input: its place in GainNetlist.inputs */
  GainInterval range; /* of an input; a constant's value, or an integrator's initial one, is both ends */
  int pin_log2;
  bool pinned;
  guint line; /* in its file, or 0 */
} GainNet;

typedef struct
{
  const char *id;
  guint net;
  double tolerance; /* 0: none */
  guint line;
} GainOutput;

struct GainNetlist
{
  const char *name;        /* never NULL */
  const char *description; /* never NULL */

  guint n_nets;
  GainNet *nets;     /* in dataflow order: the file's, wherever that allows. Integrators may read ahead */
  guint *file_order; /* the nets as the file lists them */

  guint n_slots;
  guint *operands; /* by slot: the net that is read */
  double *weights; /* by slot; 1 in a cell without weights */

  guint *first_reader; /* net i is read by readers[first_reader[i] … first_reader[i + 1] − 1] */
  guint *readers;      /* nets, once for each slot */

  guint n_inputs;
  guint *inputs; /* nets */
  guint n_outputs;
  GainOutput *outputs;

  guint n_states;
  guint *states; /* the nets that are integrators, rising */
  GainRun run;   /* all zero if there are none */

  GainSetup setup;       /* what its file has saved, which is no part of the formula */
  GStrv warnings;        /* each as `file:line: warning: cause`; never NULL */
  GHashTable *net_by_id; /* to the index + 1 */
  GStringChunk *strings;
  GainNetlist *original; /* of a copy with other pins: it owns all here but the nets; else NULL */
};

static inline guint
gain_net_operand (const GainNetlist *netlist, const GainNet *net, guint operand)
{
  return netlist->operands[net->first + operand];
}

static inline bool
gain_netlist_is_dynamic (const GainNetlist *self)
{
  return self->n_states > 0;
}

/* It has only inputs, constants, sums, gains and integrators. */
bool gain_netlist_is_linear (const GainNetlist *self);
bool gain_netlist_has_tolerance (const GainNetlist *self);
bool gain_netlist_has_weights (const GainNetlist *self);

/* A copy in which @net has no pin; with GAIN_NO_NET, no net has one. Nets keep their indices. */
GainNetlist *gain_netlist_without_pin (const GainNetlist *self, guint net);
