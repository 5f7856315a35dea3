#include "model/gain-hold-private.h"

#include "model/gain-names-private.h"

#include <glib/gi18n-lib.h>

static const char *const hold_names[] = {
  [GAIN_HOLD_UNKNOWN] = "unknown",
  [GAIN_HOLD_PIN] = "pin",
  [GAIN_HOLD_RAILS] = "rails",
  [GAIN_HOLD_WINDOW] = "window",
  [GAIN_HOLD_BLOCK_SCALE] = "block-scale",
  [GAIN_HOLD_FOLLOWS] = "follows",
  [GAIN_HOLD_REFERENCE] = "reference",
  [GAIN_HOLD_WEIGHT] = "weight",
  [GAIN_HOLD_ERROR] = "error",
};

const char *
gain_hold_kind_to_string (GainHoldKind kind)
{
  return hold_names[kind];
}

bool
gain_hold_kind_from_string (const char *text, GainHoldKind *kind)
{
  int index = gain_names_find (hold_names, G_N_ELEMENTS (hold_names), text);

  if (index >= 0)
    *kind = (GainHoldKind) index;
  return index >= 0;
}

char *
gain_hold_describe (GainHold hold, const GainNetlist *circuit)
{
  const char *other = hold.other < circuit->n_nets ? circuit->nets[hold.other].id : _ ("another net");

  switch (hold.kind)
    {
    case GAIN_HOLD_UNKNOWN:
      return g_strdup (_ ("not recorded"));
    case GAIN_HOLD_PIN:
      return g_strdup (_ ("its pin"));
    case GAIN_HOLD_RAILS:
      return g_strdup (_ ("the rails"));
    case GAIN_HOLD_WINDOW:
      return g_strdup (_ ("the target’s greatest exponent"));
    case GAIN_HOLD_BLOCK_SCALE:
      return g_strdup (_ ("the block scale"));
    case GAIN_HOLD_FOLLOWS:
      return g_strdup_printf (_ ("follows %s"), other);
    case GAIN_HOLD_REFERENCE:
      return g_strdup_printf (_ ("the reference of %s"), other);
    case GAIN_HOLD_WEIGHT:
      return g_strdup_printf (_ ("a weight of %s would overflow"), other);
    case GAIN_HOLD_ERROR:
      return g_strdup (_ ("rising would not lessen the error"));
    }
  g_return_val_if_reached (NULL);
}
