/* The formats that a schedule is written in. The library, the command line and the window follow one table.
 */
#pragma once

#include "formats/gain-export.h"

#include <stdbool.h>

typedef struct
{
  GainSchedule *schedule;
  const char *lens; /* as the user named it, for the writer to judge; NULL for the default */
} GainExport;

typedef struct
{
  const char *name;
  const char *title;   /* untranslated */
  const char *summary; /* untranslated */
  const char *suffix;  /* of a file's name, with its dot */
  GBytes *(*write) (const GainExport *job, GError **error);
  bool needs_legal;
  bool takes_lens;
} GainExportFormat;

const GainExportFormat *gain_export_formats (guint *n_formats);
/* The error lists the formats that there are. */
const GainExportFormat *gain_export_find_format (const char *name, GError **error);
