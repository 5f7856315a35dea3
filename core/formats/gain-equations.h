#pragma once

#include "../model/gain-netlist.h"

G_BEGIN_DECLS

GAIN_API GainNetlist *gain_netlist_new_from_equations (GBytes *text, const char *file_name, GError **error);
GAIN_API GBytes *gain_netlist_to_equations (const GainNetlist *self);

G_END_DECLS
