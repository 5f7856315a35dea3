/* One option of the target. A value that the target refuses is explained in place, and changes nothing. */
#pragma once

#include "model/gain-target-option-private.h"
#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_OPTION_ROW (gain_option_row_get_type ())

G_DECLARE_FINAL_TYPE (GainOptionRow, gain_option_row, GAIN, OPTION_ROW, GainPanel)

GtkWidget *gain_option_row_new (GainDocument *document, const GainTargetOption *option);
/* Whether its value differs from that of the target as it was chosen. */
gboolean gain_option_row_is_tuned (GainOptionRow *self);

G_END_DECLS
