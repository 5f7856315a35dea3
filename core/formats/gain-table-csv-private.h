/* The table that one programs a machine from. */
#pragma once

#include "formats/gain-export-private.h"

GBytes *gain_table_csv_write (const GainExport *job, GError **error);
