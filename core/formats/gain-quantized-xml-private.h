/* A schedule's <quantized>: the program, and what is claimed of each net. */
#pragma once

#include "formats/gain-xml-reader-private.h"
#include "formats/gain-xml-writer-private.h"
#include "model/gain-schedule-private.h"

/* Call it when a <quantized> starts. When that ends, *@result is a schedule with nothing else filled in; the
 * caller frees it, fault or not. @source and @target are borrowed until then. @time_scale is 0 if the
 * schedule states none. */
void gain_quantized_xml_read (
    GainXmlReader *reader, GainNetlist *source, GainTarget *target, double time_scale, GainSchedule **result);
void gain_quantized_xml_write (GainXmlWriter *writer, const GainSchedule *schedule);

/* An attribute that is an exponent, and so within ±GAIN_MAX_LOG2. */
int gain_xml_exponent (GainXmlReader *reader, const char *name);
/* Fails because the attribute @name may not be @value. */
void gain_xml_refuse_value (GainXmlReader *reader, const char *name, const char *value);
