#pragma once

#include "../model/gain-schedule.h"

G_BEGIN_DECLS

GAIN_API GBytes *gain_schedule_to_json (const GainSchedule *self);

G_END_DECLS
