/* A <target> within another document. */
#pragma once

#include "formats/gain-target-xml.h"
#include "formats/gain-xml-reader-private.h"
#include "formats/gain-xml-writer-private.h"

/* Call it when a <target> starts. *@result is replaced when that ends; the caller frees it, fault or not. */
void gain_target_xml_read (GainXmlReader *reader, GainTarget **result);
void gain_target_xml_write (GainXmlWriter *writer, const GainTarget *target);
