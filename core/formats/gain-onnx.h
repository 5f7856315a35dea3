#pragma once

#include "../model/gain-netlist.h"

G_BEGIN_DECLS

GAIN_API char **gain_onnx_list_inputs (GBytes *model, const char *file_name, GError **error);
GAIN_API GainNetlist *gain_netlist_new_from_onnx (
    GBytes *model, const char *file_name, GBytes *ranges_csv, const char *ranges_file_name, GError **error);

G_END_DECLS
