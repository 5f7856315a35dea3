/* What a sweep or a search was asked: the document as it stood, and the options that were left open. */
#pragma once

#include "document/gain-document.h"
#include "model/gain-target-option-private.h"
#include "solver/gain-solve.h"

G_BEGIN_DECLS

#define GAIN_MAX_OPEN_OPTIONS 3

typedef struct
{
  GainNetlist *netlist;
  GainTarget *target;
  GainMode mode;
  GainSolveFlags flags;
  const char *open_options[GAIN_MAX_OPEN_OPTIONS + 1]; /* their names, up to a NULL */
} GainInquiry;

/* With no option open. The document must have a netlist. */
GainInquiry gain_inquiry_of (GainDocument *document);
void gain_inquiry_clear (GainInquiry *self);
/* Whether its answers hold for the document as it is now. */
gboolean gain_inquiry_is_current (const GainInquiry *self, GainDocument *document);
/* Whether the document has the open options as @answer has them. */
gboolean gain_inquiry_is_adopted (const GainInquiry *self, GainDocument *document, const GainTarget *answer);
/* Sets the open options as @answer has them, in one step that can be undone. */
gboolean gain_inquiry_adopt (const GainInquiry *self,
                             GainDocument *document,
                             const GainTarget *answer,
                             GError **error);

/* Values of a numeric option that are worth a look, round the one in @target, as a person would type them. */
char *gain_suggest_values (const GainTargetOption *option, const GainTarget *target);
/* To what gain_sweep_add_axis() takes, from such as "4 .. 12", "8, 10, 12" or "0,5; 0,8". */
char *gain_values_from_typed (const GainTargetOption *option, const char *typed);

G_END_DECLS
