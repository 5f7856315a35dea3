#pragma once

#include "solver/gain-rewrite-sketch-private.h"

/* Turns the schedule of @variant, which was solved per net or per channel, into one of @source in @mode. It
 * takes that schedule. Returns NULL if @mode is uniform and a pin is off the block scale. */
GainSchedule *gain_variant_adopt (GainVariant *variant, GainNetlist *source, GainMode mode);
