#pragma once

#include "analysis/gain-enclosure-private.h"

/* Which input to halve, so that the last run's enclosure of @net, or of its error, tightens most. Returns
 * GAIN_NO_NET if no input that it depends on can be halved. */
guint gain_blame_input (const GainEnclosure *enclosure, const GainSide *box, guint net, bool error);
