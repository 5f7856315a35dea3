/* A <target> within another document. */
#pragma once

#include "formats/gain-target-xml.h"
#include "formats/gain-xml-reader-private.h"
#include "formats/gain-xml-writer-private.h"

/* Call it when a <target> starts. *@result is replaced when that ends; the caller frees it, fault or not. */
void gain_target_xml_read (GainXmlReader *reader, GainTarget **result);
void gain_target_xml_write (GainXmlWriter *writer, const GainTarget *target);

bool gain_target_is_built_in (const char *name);
/* Where the user's own target of that name is stored, whether or not there is one. */
char *gain_target_dup_user_path (const char *name);
