#pragma once

#include "../model/gain-netlist.h"

G_BEGIN_DECLS

GAIN_API GainNetlist *gain_netlist_new_from_file (const char *path, GError **error);
GAIN_API GainNetlist *gain_netlist_new_from_bytes (GBytes *xml, const char *file_name, GError **error);
GAIN_API GBytes *gain_netlist_to_xml (const GainNetlist *self);

G_END_DECLS
