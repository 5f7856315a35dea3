#pragma once

#include "gain-target.h"

G_BEGIN_DECLS

/**
 * GAIN_NO_NET:
 *
 * Stands where a net's index would, when there is none.
 */
#define GAIN_NO_NET G_MAXUINT

/**
 * GainCellKind:
 *
 * What drives a net. Later releases may add kinds.
 */
typedef enum
{
  GAIN_CELL_INPUT,
  GAIN_CELL_CONST,
  GAIN_CELL_SUM,
  GAIN_CELL_GAIN,
  GAIN_CELL_MUL,
  GAIN_CELL_DIV,
  GAIN_CELL_SQRT,
  GAIN_CELL_EXP,
  GAIN_CELL_LOG,
  GAIN_CELL_TANH,
  GAIN_CELL_SELECT,
  GAIN_CELL_INTEGRATE,
} GainCellKind;

/**
 * GainNetlist:
 *
 * A formula as a dataflow graph. It is valid and immutable, so threads may share it. Nets are numbered in
 * dataflow order: only an integrator reads later nets. Inputs and outputs are numbered apart from that, in
 * the order of their file.
 */
typedef struct GainNetlist GainNetlist;

#define GAIN_TYPE_NETLIST (gain_netlist_get_type ())

GAIN_API GType gain_netlist_get_type (void);
GAIN_API GainNetlist *gain_netlist_ref (GainNetlist *self);
GAIN_API void gain_netlist_unref (GainNetlist *self);
GAIN_API gboolean gain_netlist_equal (const GainNetlist *a, const GainNetlist *b);

GAIN_API const char *gain_netlist_get_name (const GainNetlist *self);
GAIN_API const char *const *gain_netlist_get_warnings (const GainNetlist *self);

GAIN_API GainTarget *gain_netlist_get_saved_target (const GainNetlist *self);
GAIN_API gboolean gain_netlist_get_saved_mode (const GainNetlist *self, GainMode *mode);
GAIN_API gboolean gain_netlist_get_saved_rewrite (const GainNetlist *self);

GAIN_API gboolean gain_netlist_get_run (const GainNetlist *self, double *duration, double *horizon);
GAIN_API GainNetlist *
gain_netlist_with_time_scale (GainNetlist *self, double min_seconds, double max_seconds, GError **error);

GAIN_API guint gain_netlist_get_n_nets (const GainNetlist *self);
GAIN_API guint gain_netlist_find_net (const GainNetlist *self, const char *id);
GAIN_API const char *gain_netlist_get_net_id (const GainNetlist *self, guint net);
GAIN_API GainCellKind gain_netlist_get_kind (const GainNetlist *self, guint net);
GAIN_API guint gain_netlist_get_n_operands (const GainNetlist *self, guint net);
GAIN_API guint gain_netlist_get_operand (const GainNetlist *self, guint net, guint operand);
GAIN_API double gain_netlist_get_weight (const GainNetlist *self, guint net, guint operand);
GAIN_API gboolean gain_netlist_get_range (const GainNetlist *self, guint net, double *min, double *max);
GAIN_API double gain_netlist_get_initial (const GainNetlist *self, guint net);

GAIN_API guint gain_netlist_get_n_inputs (const GainNetlist *self);
GAIN_API guint gain_netlist_get_input_net (const GainNetlist *self, guint input);
GAIN_API guint gain_netlist_get_n_outputs (const GainNetlist *self);
GAIN_API const char *gain_netlist_get_output_id (const GainNetlist *self, guint output);
GAIN_API guint gain_netlist_get_output_net (const GainNetlist *self, guint output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainNetlist, gain_netlist_unref)

G_END_DECLS
