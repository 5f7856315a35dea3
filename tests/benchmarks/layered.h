/* Netlists of any size: layers of sums, with some products and tanh, each wired to its neighbours in the
 * layer before. They fit board12 in per-channel mode. */
#pragma once

#include <glib.h>

/* The XML of one with about @n_cells cells. The same arguments give the same bytes. */
GBytes *layered_netlist_xml (guint n_cells, guint64 seed);
