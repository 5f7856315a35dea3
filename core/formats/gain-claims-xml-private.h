/* What a schedule says about its program: the budgets, violations, remedies and proof hints. */
#pragma once

#include "formats/gain-xml-reader-private.h"
#include "formats/gain-xml-writer-private.h"
#include "model/gain-schedule-private.h"

typedef struct GainClaimsReading GainClaimsReading;

/* Fills in @schedule, which is borrowed. An output is unbounded until its budget is read. */
GainClaimsReading *gain_claims_reading_new (GainSchedule *schedule);
void gain_claims_reading_free (GainClaimsReading *self);
/* Call it when a child of <schedule> starts. Returns whether that is a claim. */
bool gain_claims_xml_read (GainXmlReader *reader, const char *element, GainClaimsReading *self);

void gain_claims_xml_write (GainXmlWriter *writer, const GainSchedule *schedule);
