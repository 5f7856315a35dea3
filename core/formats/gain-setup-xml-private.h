/* A design's <setup>: its target, mode and rewriting. */
#pragma once

#include "formats/gain-xml-patch-private.h"
#include "formats/gain-xml-reader-private.h"
#include "model/gain-setup-private.h"

/* Call it when a <setup> starts. @line is that of an earlier one or 0, and becomes this one's. The caller
 * clears @setup, fault or not. */
void gain_setup_xml_read (GainXmlReader *reader, GainSetup *setup, guint *line);
/* Makes the <netlist> that is @root, which held @saved, hold @setup. */
void
gain_setup_xml_patch (GainXmlPatch *patch, GainXmlNode *root, const GainSetup *saved, const GainSetup *setup);
