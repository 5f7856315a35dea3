/* The ranges of inputs, from a table of ranges (a name, `min` and `max` in each row) or one of samples. */
#pragma once

#include "numeric/gain-interval-private.h"

#include <glib.h>

/* One range for each of @ids, of which there is at least one. Free it with g_free(). */
GainInterval *
gain_ranges_from_csv (GBytes *csv, const char *file_name, const char *const *ids, GError **error);
