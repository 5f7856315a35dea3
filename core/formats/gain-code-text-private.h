/* What the writers of source code share: users' names as identifiers, and remarks on the schedule. All of it
 * is in English, so that a file has the same bytes in any locale. */
#pragma once

#include "model/gain-schedule-private.h"

/* Each is of lower-case letters, digits and single inner underscores, and may start with a digit or be a
 * keyword: it needs a prefix. Within an array they are distinct. */
typedef struct
{
  char *design;
  GStrv nets;
  GStrv outputs;
} GainIdentifiers;

GainIdentifiers gain_identifiers_for (const GainSchedule *schedule);
void gain_identifiers_clear (GainIdentifiers *self);

/* Lines for the head of a file: what was solved, and the verdict. They hold users' text, not yet escaped. */
GStrv gain_code_preamble (const GainSchedule *schedule);

typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE + sizeof ".0"];
} GainLiteral;

/* Reads back to the same double, and never as an integer. @value is finite. */
GainLiteral gain_literal (double value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GainIdentifiers, gain_identifiers_clear)
