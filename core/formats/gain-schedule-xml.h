#pragma once

#include "../model/gain-schedule.h"

G_BEGIN_DECLS

GAIN_API GainSchedule *gain_schedule_new_from_file (const char *path, GError **error);
GAIN_API GainSchedule *gain_schedule_new_from_bytes (GBytes *xml, const char *file_name, GError **error);
GAIN_API GBytes *gain_schedule_to_xml (const GainSchedule *self);

G_END_DECLS
