#pragma once

#include "../model/gain-netlist.h"

G_BEGIN_DECLS

GAIN_API char **gain_fpcore_list_names (GBytes *text, const char *file_name, GError **error);
GAIN_API GainNetlist *
gain_netlist_new_from_fpcore (GBytes *text, const char *file_name, const char *name, GError **error);

G_END_DECLS
