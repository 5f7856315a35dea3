/* One axis of a sweep: an option, and the values to try. Enter activates sweep.run. */
#pragma once

#include "model/gain-sweep-private.h"
#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_SWEEP_ROW (gain_sweep_row_get_type ())

G_DECLARE_FINAL_TYPE (GainSweepRow, gain_sweep_row, GAIN, SWEEP_ROW, GainPanel)

/* Lists the options, and chooses the one of that @name. If it @is_optional, the list starts with none. */
void gain_sweep_row_set_up (GainSweepRow *self, const char *name, gboolean is_optional);
/* Adds nothing if no option is chosen. */
gboolean gain_sweep_row_add_to (GainSweepRow *self, GainSweep *sweep, GError **error);

G_END_DECLS
