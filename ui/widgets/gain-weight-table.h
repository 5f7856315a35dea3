/* The terms of a weighted cell: each weight as ideal, code and realized. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_WEIGHT_TABLE (gain_weight_table_get_type ())

G_DECLARE_FINAL_TYPE (GainWeightTable, gain_weight_table, GAIN, WEIGHT_TABLE, GainPanel)

/* One cell, as a part of the design and as a net of the circuit. It may lack either, or both. */
void gain_weight_table_show (GainWeightTable *self, GainPartId part, guint net);

G_END_DECLS
