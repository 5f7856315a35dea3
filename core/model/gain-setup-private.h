/* How a design is to be solved. */
#pragma once

#include "model/gain-target-private.h"

typedef struct
{
  GainTarget *base_target; /* as it was chosen; NULL if the file names none */
  GainTarget *target;      /* as it is tuned; likewise */
  bool has_mode;           /* else the target's is used */
  GainMode mode;
  bool rewrite;
} GainSetup;

/* Where @setup has only one target, the copy has that as both. */
void gain_setup_copy (GainSetup *copy, const GainSetup *setup);
void gain_setup_clear (GainSetup *self);
bool gain_setup_equal (const GainSetup *a, const GainSetup *b);
