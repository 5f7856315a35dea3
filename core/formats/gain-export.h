#pragma once

#include "../model/gain-schedule.h"

G_BEGIN_DECLS

/**
 * GainExportFlags:
 * @GAIN_EXPORT_DEFAULT: refuse to write an illegal schedule in a format that drives a machine
 * @GAIN_EXPORT_FORCE: write it all the same; the file then says that it is not legal
 */
typedef enum /*< flags >*/
{
  GAIN_EXPORT_DEFAULT = 0,
  GAIN_EXPORT_FORCE = 1 << 0,
} GainExportFlags;

GAIN_API GStrv gain_export_list_formats (void);
GAIN_API GBytes *gain_schedule_export (
    GainSchedule *self, const char *format, const char *lens, GainExportFlags flags, GError **error);

G_END_DECLS
