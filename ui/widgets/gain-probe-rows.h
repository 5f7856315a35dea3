/* The rows of the probe's two lists. */
#pragma once

#include "model/gain-netlist-private.h"
#include "simulate/gain-simulation-private.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A name, a slider and a GainField whose subject is the input. The handlers get @owner, then the control. */
GtkWidget *
gain_probe_input_row_new (GtkLabel *complaint, GCallback on_slid, GCallback on_typed, gpointer owner);
void gain_probe_input_row_fill (GtkWidget *row, guint input, const GainNet *net, double value);

/* A GainRowNew: a name, and the exact value, the decoded one and the error. */
GtkWidget *gain_probe_output_row_new (gpointer unused);
void gain_probe_output_row_fill (GtkWidget *row, guint output, const char *id, const GainSimulation *probe);

G_END_DECLS
