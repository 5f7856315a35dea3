#pragma once

#include "model/gain-schedule-private.h"

/* Says for each net of @schedule, whose swings are there, what stops its exponent from rising. */
void gain_find_holds (GainSchedule *schedule);
