/* What a schedule says of one net of its circuit, in words. Ranges are rounded outward. */
#pragma once

#include "model/gain-schedule-private.h"

G_BEGIN_DECLS

char *gain_net_describe_values (const GainSchedule *schedule, guint net);
char *gain_net_describe_volts (const GainSchedule *schedule, guint net);
char *gain_net_describe_headroom (const GainSchedule *schedule, guint net);
/* What it carries in terms of the source, "0.5 × sum1 − 2"; NULL unless a rewrite has changed that. */
char *gain_net_describe_origin (const GainSchedule *schedule, guint net);

G_END_DECLS
