/* Collects cells in any order, and makes a netlist of them or says what is wrong. Strings are copied. */
#pragma once

#include "model/gain-netlist-private.h"

typedef struct GainNetlistBuilder GainNetlistBuilder;

/* @file names the source in messages. */
GainNetlistBuilder *gain_netlist_builder_new (const char *file);
/* For what a user gives: it is held to the limits. What is derived from that, by rewriting, may pass them. */
GainNetlistBuilder *gain_netlist_builder_new_limited (const char *file);
void gain_netlist_builder_free (GainNetlistBuilder *self);

void gain_netlist_builder_set_name (GainNetlistBuilder *self, const char *name);
void gain_netlist_builder_set_description (GainNetlistBuilder *self, const char *description);
/* The line of whatever is added from now on. */
void gain_netlist_builder_set_line (GainNetlistBuilder *self, guint line);
void gain_netlist_builder_warn (GainNetlistBuilder *self, const char *cause);
/* Of warnings that already name their place. */
void gain_netlist_builder_add_warnings (GainNetlistBuilder *self, const char *const *warnings);
/* A netlist with integrators needs one. One without them keeps none, and has a warning. */
void gain_netlist_builder_set_run (GainNetlistBuilder *self, GainRun run);

void gain_netlist_builder_add_input (GainNetlistBuilder *self, const char *id, double min, double max);
void gain_netlist_builder_add_const (GainNetlistBuilder *self, const char *id, double value);
/* Its terms are added as operands. */
void gain_netlist_builder_add_integrator (GainNetlistBuilder *self, const char *id, double initial);
void gain_netlist_builder_add_cell (GainNetlistBuilder *self, const char *id, GainCellKind kind);
/* These two apply to the net that was added last. */
void gain_netlist_builder_add_operand (GainNetlistBuilder *self, const char *from, double weight);
void gain_netlist_builder_pin (GainNetlistBuilder *self, int pin_log2);
void gain_netlist_builder_add_output (GainNetlistBuilder *self,
                                      const char *id,
                                      const char *from,
                                      double tolerance);

/* Reports the first fault in what was added so far. Faults of wiring show only at the finish. */
bool gain_netlist_builder_check (const GainNetlistBuilder *self, GError **error);
/* Reports the first fault, if there was one. After this nothing can be added. */
GainNetlist *gain_netlist_builder_finish (GainNetlistBuilder *self, GError **error);
/* If that fault was a loop: a sentence that names its nets, and the id of one. Else NULL. */
const char *gain_netlist_builder_get_loop (const GainNetlistBuilder *self, const char **id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainNetlistBuilder, gain_netlist_builder_free)
