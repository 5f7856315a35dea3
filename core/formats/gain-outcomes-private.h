/* What a sweep or a search for the fewest bits found: for people, for programs and for spreadsheets. */
#pragma once

#include "model/gain-netlist-private.h"
#include "model/gain-sweep-private.h"

typedef struct
{
  const GainNetlist *netlist;
  const GainTarget *target; /* as it was before the search */
  GainMode mode;
  const GPtrArray *choices; /* of GainOutcome */
  const GainOutcome *finest;
  bool keeps_full_scale; /* rather than the largest weight */
} GainBitsFound;

/* The sweep must have run to its end. */
GBytes *gain_sweep_to_report (const GainSweep *self);
GBytes *gain_sweep_to_json (const GainSweep *self);
GBytes *gain_sweep_to_csv (const GainSweep *self);

GBytes *gain_bits_found_to_report (const GainBitsFound *self);
GBytes *gain_bits_found_to_json (const GainBitsFound *self);
GBytes *gain_bits_found_to_csv (const GainBitsFound *self);
