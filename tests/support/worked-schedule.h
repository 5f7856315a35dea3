/* A schedule that was worked out on paper, with only the attributes that the format requires:
 * y = a·b/2 + a/4 + 1/4, with H = 1 V, converter steps of 1/128 V, and every exponent at −1. */
#pragma once

#include "model/gain-schedule.h"

/* Its text. The arguments are pairs of a text that occurs in it, and what replaces that everywhere. */
char *worked_schedule_text (const char *find, ...);
GainSchedule *worked_schedule_parse (const char *text, GError **error);
/* With one such replacement, or none if @find is NULL. It must load. */
GainSchedule *worked_schedule_new (const char *find, const char *replacement);
