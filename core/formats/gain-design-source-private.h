/* What a design keeps of its file. A save is that text, changed where the design differs from what it said.
 */
#pragma once

#include "formats/gain-design-xml-private.h"
#include "formats/gain-xml-patch-private.h"
#include "model/gain-design-state-private.h"

typedef struct
{
  const char *id;
  bool is_output;
  double x;
  double y;
  GainPartId part; /* GAIN_NO_PART if the file has no part of that name */
} GainSavedCard;

typedef struct
{
  char *text; /* in UTF-8 */
  GainDesignHeader header;
  GPtrArray *records; /* by part, which is the order of their elements */
  GArray *cards;      /* of GainSavedCard, in the order of their elements */
} GainDesignSource;

/* Brings the <layout> of the <netlist> that is @root up to date. */
void gain_design_patch_layout (const GainDesign *self,
                               const GArray *cards,
                               GainXmlPatch *patch,
                               GainXmlNode *root);
/* Sets a number's attribute if it has changed, and else leaves its spelling alone. */
void gain_design_patch_number (
    GainXmlPatch *patch, const GainXmlNode *node, const char *name, double saved, double value);
