/* Looks for a point at which a claim fails. Finding none confirms nothing. */
#pragma once

#include "check/gain-check-claim-private.h"

/* Climbs toward a failure of @aim, starting in @box, for at most @n_points. If it finds one it returns true,
 * and has given a fault to all the @claims that fail there. */
bool gain_check_refute (const GainSchedule *schedule,
                        GArray *claims,
                        const GainCheckClaim *aim,
                        const GainCheckSide *box,
                        const bool *jumps,
                        guint n_points);
