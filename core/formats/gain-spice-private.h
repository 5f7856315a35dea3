/* A deck for ngspice: the fabric as a subcircuit, and a bench that tries it. */
#pragma once

#include "formats/gain-export-private.h"

GBytes *gain_spice_write (const GainExport *job, GError **error);
