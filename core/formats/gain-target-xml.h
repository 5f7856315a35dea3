#pragma once

#include "../model/gain-target.h"

G_BEGIN_DECLS

/**
 * GAIN_DEFAULT_TARGET:
 *
 * The name of the target to solve for when neither the user nor the netlist names one.
 */
#define GAIN_DEFAULT_TARGET "board12"

GAIN_API GainTarget *gain_target_new_from_file (const char *path, GError **error);
GAIN_API GainTarget *gain_target_new_from_bytes (GBytes *xml, const char *file_name, GError **error);
GAIN_API GainTarget *gain_target_new_from_name (const char *name, GError **error);
GAIN_API char **gain_target_list_names (void);
GAIN_API gboolean gain_target_save_as (const GainTarget *self,
                                       const char *name,
                                       GainTarget **saved,
                                       GError **error);
GAIN_API GBytes *gain_target_to_xml (const GainTarget *self);

G_END_DECLS
