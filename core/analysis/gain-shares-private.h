/* Shares out each proven total among its sources and nets, in proportion to what each does alone. */
#pragma once

#include "analysis/gain-claims-private.h"
#include "analysis/gain-survey-private.h"
#include "model/gain-schedule-private.h"

/* Fills in the total, steady and terms of each budget, whose width is already there. The worst outputs get
 * terms that name their nets, until @work is spent; the others get one for each source. @jumps is as the
 * proof had it. */
void gain_share_out (GainSchedule *schedule,
                     const GainSurvey *survey,
                     const GainClaims *claims,
                     const bool *jumps,
                     double work);
