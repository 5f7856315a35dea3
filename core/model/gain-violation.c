#include "model/gain-violation-private.h"

#include "model/gain-target-private.h"

#include <glib/gi18n-lib.h>

static const char *const kind_names[] = {
  [GAIN_VIOLATION_RANGE] = "range",       [GAIN_VIOLATION_DOMAIN] = "domain",
  [GAIN_VIOLATION_WEIGHT] = "weight",     [GAIN_VIOLATION_REFERENCE] = "reference",
  [GAIN_VIOLATION_EXPONENT] = "exponent", [GAIN_VIOLATION_FAN_IN] = "fan-in",
  [GAIN_VIOLATION_CAPACITY] = "capacity", [GAIN_VIOLATION_CAPABILITY] = "capability",
};

/* The sentences have named blanks, which a translation may use in any order. */
static const struct
{
  const char *name;
  GainViolationKind kind;
  const char *sentence;
  const char *unproven_sentence; /* NULL where the cause is a plain fact */
} causes[GAIN_N_CAUSES] = {
  /* clang-format off */
  [GAIN_CAUSE_CLIPS] = { "clips", GAIN_VIOLATION_RANGE,
    /* Translators: here and below, keep the words in braces as they are. */
    N_("“{net}” clips: it can swing to {amount} V, which is {excess} dB past the limit of ±{limit} V."),
    N_("“{net}” may clip, but that is unproven: its bound of {amount} V is past the limit of ±{limit} V, "
       "and no input was found that drives it past.") },
  [GAIN_CAUSE_ZERO_DIVISOR] = { "zero-divisor", GAIN_VIOLATION_DOMAIN,
    N_("“{net}” divides by “{other}”, which reaches zero."),
    N_("“{net}” may divide by zero, but that is unproven: “{other}” could not be shown to stay clear of zero, "
       "and no input was found that takes it there.") },
  [GAIN_CAUSE_LOG_OF_ZERO] = { "log-of-zero", GAIN_VIOLATION_DOMAIN,
    N_("“{net}” takes the logarithm of “{other}”, which reaches zero or less."),
    N_("“{net}” may take the logarithm of zero or less, but that is unproven: “{other}” could not be shown to "
       "stay above zero, and no input was found that takes it there.") },
  [GAIN_CAUSE_ROOT_OF_NEGATIVE] = { "root-of-negative", GAIN_VIOLATION_DOMAIN,
    N_("“{net}” takes the square root of “{other}”, which goes below zero."),
    N_("“{net}” may take the square root of a negative value, but that is unproven: “{other}” could not be "
       "shown to stay at zero or above, and no input was found that takes it below.") },
  [GAIN_CAUSE_WEIGHT_OVERFLOW] = { "weight-overflow", GAIN_VIOLATION_WEIGHT,
    N_("“{net}” needs a physical weight of {amount} on “{other}”, and the target’s weights end at ±{limit}.") },
  [GAIN_CAUSE_NO_REFERENCE] = { "no-reference", GAIN_VIOLATION_REFERENCE,
    N_("“{net}” needs a reference voltage that is a power of two, and the target offers none.") },
  [GAIN_CAUSE_WRONG_REFERENCE] = { "wrong-reference", GAIN_VIOLATION_REFERENCE,
    N_("The exponents round “{net}” call for a reference of {amount} V, and it has {limit} V.") },
  [GAIN_CAUSE_OUTSIDE_WINDOW] = { "outside-window", GAIN_VIOLATION_EXPONENT,
    N_("“{net}” needs the exponent {amount}, and the target’s exponents end at {limit}.") },
  [GAIN_CAUSE_EXPONENT_MISMATCH] = { "exponent-mismatch", GAIN_VIOLATION_EXPONENT,
    N_("“{net}” has the exponent {amount}, and must have {limit} to go with “{other}”.") },
  [GAIN_CAUSE_OFF_BLOCK_SCALE] = { "off-block-scale", GAIN_VIOLATION_EXPONENT,
    N_("“{net}” has the exponent {amount}, and this mode needs it on the block scale, {limit}.") },
  [GAIN_CAUSE_FAN_IN] = { "fan-in", GAIN_VIOLATION_FAN_IN,
    N_("“{net}” has too many terms: {amount}, where the target’s fan-in is {limit}.") },
  [GAIN_CAUSE_DAC_CHANNELS] = { "dac-channels", GAIN_VIOLATION_CAPACITY,
    N_("There are too few DAC channels: the inputs need {amount}, and the target has {limit}.") },
  [GAIN_CAUSE_ADC_CHANNELS] = { "adc-channels", GAIN_VIOLATION_CAPACITY,
    N_("There are too few ADC channels: the outputs need {amount}, and the target has {limit}.") },
  [GAIN_CAUSE_CELLS] = { "cells", GAIN_VIOLATION_CAPACITY,
    N_("There are too few cells: the netlist needs {amount}, and the target has {limit}.") },
  [GAIN_CAUSE_MULTIPLIERS] = { "multipliers", GAIN_VIOLATION_CAPACITY,
    N_("There are too few multipliers: the products and quotients need {amount}, and the target has {limit}.") },
  [GAIN_CAUSE_MISSING_KIND] = { "missing-kind", GAIN_VIOLATION_CAPABILITY,
    N_("“{net}” needs a cell of the kind “{kind}”, and the target has none.") },
  [GAIN_CAUSE_NO_RATE] = { "no-rate", GAIN_VIOLATION_CAPABILITY,
    N_("“{net}” is an integrator, and the target lists no rates for one.") },
  /* clang-format on */
};

void
gain_violation_clear (GainViolation *self)
{
  g_clear_pointer (&self->witness, g_free);
}

GainViolationKind
gain_violation_get_kind (const GainViolation *self)
{
  return causes[self->cause].kind;
}

const char *
gain_violation_kind_to_string (GainViolationKind kind)
{
  return kind_names[kind];
}

const char *
gain_cause_to_string (GainCause cause)
{
  return causes[cause].name;
}

bool
gain_cause_from_string (const char *text, GainCause *cause)
{
  for (guint i = 0; i < GAIN_N_CAUSES; i++)
    if (g_strcmp0 (causes[i].name, text) == 0)
      {
        *cause = (GainCause) i;
        return true;
      }
  return false;
}

static const char *
say (const char *sentence, bool translated)
{
  return translated ? _ (sentence) : sentence;
}

/* Counts and exponents are given in full, and the rest as @format has it. */
static void
append_number (GString *text, const char *format, double value, bool translated)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (value == floor (value) && fabs (value) <= G_MAXINT)
    g_string_append_printf (text, "%d", (int) value);
  else if (isinf (value))
    g_string_append (text, value < 0 ? "-∞" : "∞");
  else if (translated)
    g_string_append_printf (text, format, value);
  else
    g_string_append (text, g_ascii_formatd (number, sizeof number, format, value));
}

static const char *
net_id (const GainNetlist *circuit, guint net)
{
  return net < circuit->n_nets ? circuit->nets[net].id : "?";
}

static void
fill_blank (
    GString *text, const char *blank, const GainViolation *self, const GainNetlist *circuit, bool translated)
{
  /* With too few digits, a near miss would read as “0.72 V is past the limit of 0.72 V”. */
  const char *format = fabs (fabs (self->amount) - self->limit) < 1e-3 * self->limit ? "%.8g" : "%.4g";

  if (g_str_has_prefix (blank, "{net}"))
    g_string_append (text, net_id (circuit, self->net));
  else if (g_str_has_prefix (blank, "{other}"))
    g_string_append (text, net_id (circuit, self->other));
  else if (g_str_has_prefix (blank, "{amount}"))
    append_number (text, format, self->amount, translated);
  else if (g_str_has_prefix (blank, "{limit}"))
    append_number (text, format, self->limit, translated);
  else if (g_str_has_prefix (blank, "{excess}"))
    append_number (text, self->excess_db < 1000 ? "%.3g" : "%.0f", self->excess_db, translated);
  else if (g_str_has_prefix (blank, "{time}"))
    append_number (text, "%.4g", self->time, translated);
  else if (g_str_has_prefix (blank, "{kind}") && self->net < circuit->n_nets)
    g_string_append (text, gain_cell_info (circuit->nets[self->net].kind)->element);
}

/* For what was seen in a run; NULL if the cause has nothing to do with time. */
static const char *
timed_sentence (GainCause cause)
{
  if (cause == GAIN_CAUSE_CLIPS)
    return N_ ("“{net}” clips at time {time} of a simulated run: it swings to {amount} V, which is {excess} "
               "dB past the limit of ±{limit} V.");
  if (cause == GAIN_CAUSE_ZERO_DIVISOR)
    return N_ ("“{net}” divides by “{other}”, which reaches zero at time {time} of a simulated run.");
  if (cause == GAIN_CAUSE_LOG_OF_ZERO)
    return N_ (
        "“{net}” takes the logarithm of “{other}”, which reaches zero at time {time} of a simulated run.");
  if (cause == GAIN_CAUSE_ROOT_OF_NEGATIVE)
    return N_ ("“{net}” takes the square root of “{other}”, which goes below zero at time {time} of a "
               "simulated run.");
  return NULL;
}

static const char *
choose_sentence (const GainViolation *self)
{
  if (self->timed && self->proven && timed_sentence (self->cause) != NULL)
    return timed_sentence (self->cause);
  if (self->cause == GAIN_CAUSE_CLIPS && !isfinite (self->amount))
    return self->proven ? N_ ("“{net}” clips: nothing bounds its swing, and the limit is ±{limit} V.")
                        : N_ ("“{net}” may clip, but that is unproven: no bound was found for its swing, and "
                              "no input that drives it past ±{limit} V.");
  if (self->cause == GAIN_CAUSE_EXPONENT_MISMATCH && self->other == GAIN_NO_NET)
    return N_ ("“{net}” has the exponent {amount}, and its cell needs {limit}.");
  if (!self->proven && causes[self->cause].unproven_sentence != NULL)
    return causes[self->cause].unproven_sentence;
  return causes[self->cause].sentence;
}

char *
gain_violation_describe (const GainViolation *self, const GainNetlist *circuit, bool translated)
{
  GString *text = g_string_new (NULL);

  for (const char *at = say (choose_sentence (self), translated); *at != '\0'; at++)
    {
      const char *blank_end = *at == '{' ? strchr (at, '}') : NULL;

      if (blank_end == NULL)
        {
          g_string_append_c (text, *at);
          continue;
        }
      fill_blank (text, at, self, circuit, translated);
      at = blank_end;
    }
  return g_string_free (text, FALSE);
}

char *
gain_remedy_describe (const GainRemedy *self, const GainNetlist *circuit, bool translated)
{
  switch (self->kind)
    {
    case GAIN_REMEDY_MODE:
      return g_strdup_printf (say (N_ ("There is a legal schedule in %s mode."), translated),
                              gain_mode_to_string (self->mode));
    case GAIN_REMEDY_REWRITE:
      return g_strdup_printf (say (N_ ("There is a legal schedule in %s mode with --rewrite."), translated),
                              gain_mode_to_string (self->mode));
    case GAIN_REMEDY_FREE_TIME_SCALE:
      return g_strdup (
          say (N_ ("There is a legal schedule without the bounds on the time scale."), translated));
    case GAIN_REMEDY_DROP_PIN:
      if (self->net == GAIN_NO_NET)
        return g_strdup (say (N_ ("There is a legal schedule without the pins."), translated));
      return g_strdup_printf (say (N_ ("There is a legal schedule without the pin on “%s”."), translated),
                              net_id (circuit, self->net));
    }
  g_return_val_if_reached (NULL);
}
