/* Each option of a target, described once: files, `--set`, sweeps and the sidebar all follow this table. */
#pragma once

#include "model/gain-target-private.h"

typedef enum
{
  GAIN_OPTION_INTEGER,
  GAIN_OPTION_REAL,
  GAIN_OPTION_BOOLEAN, /* "true" or "false" */
  GAIN_OPTION_NUMBERS, /* separated by spaces */
  GAIN_OPTION_KINDS,   /* cell elements separated by spaces; empty for all */
} GainOptionType;

/* The texts for people are marked for translation, and not yet translated. */
typedef struct
{
  const char *name; /* "element.attribute" */
  GainOptionType type;
  const char *group; /* a heading; options of one group are adjacent */
  const char *title;
  const char *unit; /* or NULL */
  const char *help; /* one line */
  double min;
  double max;
  double step;          /* a handy increment */
  const char *fallback; /* its value where a file gives none, or NULL if it is required */
  gsize offset;         /* of its field in GainTarget */
} GainTargetOption;

const GainTargetOption *gain_target_options (guint *n_options);
const GainTargetOption *gain_target_option_find (const char *name);
/* Sets @error to say that no option has this @name, and which is nearest. Always gives false. */
bool gain_target_refuse_option (const char *name, GError **error);
/* Of an integer, real or boolean option. */
double gain_target_get_number (const GainTarget *target, const GainTargetOption *option);

/* Sets all the "element.attribute=value" of @settings, and only then judges the whole. */
GainTarget *gain_target_with_settings (const GainTarget *self, const char *const *settings, GError **error);

/* For readers: a draft has its fallbacks, takes options one by one, and is a target once it is settled. */
GainTarget *gain_target_new_draft (const char *name);
bool gain_target_option_parse (const GainTargetOption *option,
                               GainTarget *draft,
                               const char *text,
                               GError **error);
/* Judges the options together, and works out what follows. On an error, @culprit is the option to blame. */
bool gain_target_settle (GainTarget *draft, const GainTargetOption **culprit, GError **error);

/* A text that gain_target_option_parse() reads back. */
char *gain_target_option_format (const GainTargetOption *option, const GainTarget *target);
