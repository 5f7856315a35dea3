#include "document/gain-inquiry.h"

#include "document/gain-readout.h"

#include <math.h>

#define REACH_STEPS 4 /* either side of the present value */

GainInquiry
gain_inquiry_of (GainDocument *document)
{
  return (GainInquiry){
    .netlist = gain_netlist_ref (gain_document_get_netlist (document)),
    .target = gain_target_ref (gain_document_get_target (document)),
    .mode = gain_document_get_mode (document),
    .flags = gain_document_get_rewrite (document) ? GAIN_SOLVE_REWRITE : GAIN_SOLVE_DEFAULT,
  };
}

void
gain_inquiry_clear (GainInquiry *self)
{
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_clear_pointer (&self->target, gain_target_unref);
}

static gboolean
agree_on (const GainTarget *a, const GainTarget *b, const char *option)
{
  g_autofree char *a_value = gain_target_dup_option (a, option);
  g_autofree char *b_value = gain_target_dup_option (b, option);

  return g_str_equal (a_value, b_value);
}

gboolean
gain_inquiry_is_current (const GainInquiry *self, GainDocument *document)
{
  const GainNetlist *netlist = gain_document_get_netlist (document);
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  if (netlist == NULL || self->mode != gain_document_get_mode (document)
      || (self->flags == GAIN_SOLVE_REWRITE) != gain_document_get_rewrite (document))
    return FALSE;
  for (guint i = 0; i < n_options; i++)
    if (!g_strv_contains (self->open_options, options[i].name)
        && !agree_on (self->target, gain_document_get_target (document), options[i].name))
      return FALSE;
  /* An undo makes the same netlist anew. */
  return netlist == self->netlist || gain_netlist_equal (netlist, self->netlist);
}

gboolean
gain_inquiry_is_adopted (const GainInquiry *self, GainDocument *document, const GainTarget *answer)
{
  for (const char *const *option = self->open_options; *option != NULL; option++)
    if (!agree_on (answer, gain_document_get_target (document), *option))
      return FALSE;
  return TRUE;
}

gboolean
gain_inquiry_adopt (const GainInquiry *self, GainDocument *document, const GainTarget *answer, GError **error)
{
  g_auto (GStrv) settings = g_new0 (char *, GAIN_MAX_OPEN_OPTIONS + 1);
  g_autoptr (GainTarget) target = NULL;

  for (guint i = 0; self->open_options[i] != NULL; i++)
    {
      g_autofree char *value = gain_target_dup_option (answer, self->open_options[i]);

      settings[i] = g_strconcat (self->open_options[i], "=", value, NULL);
    }
  target =
      gain_target_with_settings (gain_document_get_target (document), (const char *const *) settings, error);
  if (target != NULL)
    gain_document_set_target (document, target);
  return target != NULL;
}

/* A count such as that of the cells is explored by factors, and so is an error that is small beside its step.
 */
static double
suggest_step (const GainTargetOption *option, double value)
{
  if (option->type == GAIN_OPTION_INTEGER)
    return option->max > GAIN_MAX_LOG2 ? fmax (floor (value / REACH_STEPS), 1) : 1;
  if (option->min == 0 && value > 0)
    return value / REACH_STEPS;
  return option->step;
}

char *
gain_suggest_values (const GainTargetOption *option, const GainTarget *target)
{
  double value = gain_target_get_number (target, option);
  double step = suggest_step (option, value);
  double n_below = fmin (floor ((value - option->min) / step + 1e-9), REACH_STEPS);
  double n_above = fmin (floor ((option->max - value) / step + 1e-9), 2 * REACH_STEPS - n_below);
  double first = value - n_below * step;

  if (fabs (first) < 1e-9 * step)
    first = 0;
  if (option->type == GAIN_OPTION_INTEGER && step == 1)
    return g_strdup_printf ("%.0f..%.0f", first, value + n_above);
  return g_strdup_printf ("%.12g..%.12g:%.12g", first, value + n_above * step, step);
}

char *
gain_values_from_typed (const GainTargetOption *option, const char *typed)
{
  g_autoptr (GRegex) joint = g_regex_new ("\\s*(\\.\\.|:)\\s*", G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GRegex) gap = g_regex_new ("\\s+", G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GString) text = g_string_new (typed);
  g_autofree char *numbers = NULL;
  g_autofree char *joined = NULL;

  g_string_replace (text, "…", "..", 0);
  /* A comma is a decimal one only in a number that may have a fraction, and where no point does that job. */
  if (option->type == GAIN_OPTION_INTEGER
      || g_regex_match_simple ("(?<!\\.)\\.\\d", text->str, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT))
    g_strdelimit (text->str, ",", ' ');
  numbers = gain_numbers_from_typed (text->str);
  joined = g_regex_replace (joint, numbers, -1, 0, "\\1", G_REGEX_MATCH_DEFAULT, NULL);
  return g_regex_replace_literal (gap, joined, -1, 0, ",", G_REGEX_MATCH_DEFAULT, NULL);
}
