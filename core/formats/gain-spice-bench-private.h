/* The half of a SPICE deck that drives the subcircuit, and sets its outputs beside the simulator's. */
#pragma once

#include "formats/gain-code-text-private.h"

/* The subcircuit's ports, each on a line that continues the last. */
void gain_spice_append_ports (GString *deck, const GainNetlist *circuit, const GainIdentifiers *names);
void gain_spice_append_bench (GString *deck, const GainSchedule *schedule, const GainIdentifiers *names);
/* The subcircuit in use, with a node named for each port. */
void gain_spice_append_instance (GString *deck, const GainNetlist *circuit, const GainIdentifiers *names);
