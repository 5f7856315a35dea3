/* What stops a net's exponent from rising. */
#pragma once

#include "model/gain-netlist-private.h"

typedef enum
{
  GAIN_HOLD_UNKNOWN, /* the file did not say */
  GAIN_HOLD_PIN,
  GAIN_HOLD_RAILS,
  GAIN_HOLD_WINDOW,      /* it is the target's largest */
  GAIN_HOLD_BLOCK_SCALE, /* the mode puts it on the block scale */
  GAIN_HOLD_FOLLOWS,     /* it follows other */
  GAIN_HOLD_REFERENCE,   /* other would need a reference that it cannot have */
  GAIN_HOLD_WEIGHT,      /* a weight of other would overflow */
  GAIN_HOLD_ERROR,       /* it could rise, and the error would be no less */
} GainHoldKind;

typedef struct
{
  GainHoldKind kind;
  guint other; /* or GAIN_NO_NET */
} GainHold;

const char *gain_hold_kind_to_string (GainHoldKind kind);
bool gain_hold_kind_from_string (const char *text, GainHoldKind *kind);
/* A translated phrase: "the rails", "follows mul1", "a weight of sum2 would overflow". */
char *gain_hold_describe (GainHold hold, const GainNetlist *circuit);
