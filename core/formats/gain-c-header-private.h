/* A header for firmware, in C99 that is also C++. */
#pragma once

#include "formats/gain-export-private.h"

GBytes *gain_c_header_write (const GainExport *job, GError **error);
