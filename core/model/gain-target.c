#include "model/gain-error-private.h"
#include "model/gain-names-private.h"
#include "model/gain-target-option-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Below this, a converter's step would be lost among the roundings of the arithmetic. */
#define MIN_SUPPLY_VOLTS 1e-9

G_DEFINE_BOXED_TYPE (GainTarget, gain_target, gain_target_ref, gain_target_unref)

static const char *const mode_names[] = {
  [GAIN_MODE_UNIFORM] = "uniform",
  [GAIN_MODE_PER_NET] = "per-net",
  [GAIN_MODE_PER_CHANNEL] = "per-channel",
};

const char *
gain_mode_to_string (GainMode mode)
{
  return mode_names[mode];
}

bool
gain_mode_from_string (const char *text, GainMode *mode)
{
  int index = gain_names_find (mode_names, G_N_ELEMENTS (mode_names), text);

  if (index >= 0)
    *mode = (GainMode) index;
  return index >= 0;
}

GainTarget *
gain_target_new_draft (const char *name)
{
  GainTarget *self = g_atomic_rc_box_new0 (GainTarget);
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  self->name = g_strdup (name);
  self->description = g_strdup ("");
  self->warnings = g_new0 (char *, 1);
  self->mode = GAIN_MODE_PER_NET;
  for (guint i = 0; i < n_options; i++)
    if (options[i].fallback != NULL)
      gain_target_option_parse (&options[i], self, options[i].fallback, NULL);
  return self;
}

static void
list_references (GainTarget *self)
{
  self->n_references = 0;
  for (int exponent = -GAIN_MAX_LOG2; exponent <= GAIN_MAX_LOG2; exponent++)
    {
      double volts = ldexp (1, exponent);
      bool is_offered = false;

      for (guint i = 0; i < self->reference_volts.length; i++)
        is_offered |= self->reference_volts.values[i] == volts;
      if (is_offered)
        self->reference_log2[self->n_references++] = exponent;
    }
}

static bool
blame (const char *name, const char *cause, const GainTargetOption **culprit, GError **error)
{
  if (culprit != NULL)
    *culprit = gain_target_option_find (name);
  return gain_error_set_at (error, GAIN_ERROR_INVALID, name, 0, "%s", cause);
}

bool
gain_target_settle (GainTarget *draft, const GainTargetOption **culprit, GError **error)
{
  if (draft->rail_high_volts - draft->rail_low_volts < MIN_SUPPLY_VOLTS)
    return blame ("rails.high", _ ("the high rail must be above the low rail"), culprit, error);
  if (draft->min_log2 > draft->max_log2)
    return blame ("scale.min-log2", _ ("the least exponent may not be above the greatest"), culprit, error);

  draft->half_span_volts = draft->headroom * (draft->rail_high_volts - draft->rail_low_volts) / 2;
  draft->dac_step_volts = ldexp (2 * draft->half_span_volts, -draft->dac_bits);
  draft->adc_step_volts = ldexp (2 * draft->half_span_volts, -draft->adc_bits);
  draft->max_code = (1 << (draft->weight_bits - 1)) - 1;
  draft->weight_step = draft->weight_max / draft->max_code;
  draft->added_volts = draft->offset_volts + draft->sigmas * draft->noise_volts;
  list_references (draft);
  return true;
}

/**
 * gain_target_ref:
 * @self: a target
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainTarget *
gain_target_ref (GainTarget *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
target_clear (gpointer data)
{
  GainTarget *self = data;

  g_free (self->name);
  g_free (self->description);
  g_strfreev (self->warnings);
}

/**
 * gain_target_unref:
 * @self: (transfer full): a target
 *
 * Drops a reference, and frees the target with the last.
 */
void
gain_target_unref (GainTarget *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, target_clear);
}

/**
 * gain_target_equal:
 * @a: a target
 * @b: another
 *
 * Returns: whether they have the same name, description, mode and options
 */
gboolean
gain_target_equal (const GainTarget *a, const GainTarget *b)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  g_return_val_if_fail (a != NULL && b != NULL, FALSE);

  if (!g_str_equal (a->name, b->name) || !g_str_equal (a->description, b->description) || a->mode != b->mode)
    return FALSE;
  for (guint i = 0; i < n_options && a != b; i++)
    {
      g_autofree char *a_text = gain_target_option_format (&options[i], a);
      g_autofree char *b_text = gain_target_option_format (&options[i], b);

      if (!g_str_equal (a_text, b_text))
        return FALSE;
    }
  return TRUE;
}

/**
 * gain_target_get_name:
 * @self: a target
 *
 * Returns: (transfer none): its name
 */
const char *
gain_target_get_name (const GainTarget *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * gain_target_get_warnings:
 * @self: a target
 *
 * Returns: (transfer none) (array zero-terminated=1): what was odd in its file, each as `file:line: warning:
 *   cause`
 */
const char *const *
gain_target_get_warnings (const GainTarget *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (const char *const *) self->warnings;
}

/**
 * gain_target_get_mode:
 * @self: a target
 *
 * Returns: the mode to solve in when the user names none
 */
GainMode
gain_target_get_mode (const GainTarget *self)
{
  g_return_val_if_fail (self != NULL, GAIN_MODE_PER_NET);

  return self->mode;
}

/**
 * gain_target_dup_option:
 * @self: a target
 * @option: an element and an attribute of a target's file, such as `dac.bits`
 *
 * Returns: (transfer full) (nullable): its value as a file would hold it, or %NULL if there is no such
 *   option
 */
char *
gain_target_dup_option (const GainTarget *self, const char *option)
{
  const GainTargetOption *found;

  g_return_val_if_fail (self != NULL && option != NULL, NULL);

  found = gain_target_option_find (option);
  return found != NULL ? gain_target_option_format (found, self) : NULL;
}

static GainTarget *
copy_as_draft (const GainTarget *self)
{
  GainTarget *draft = g_atomic_rc_box_dup (sizeof *self, (gpointer) self);

  draft->name = g_strdup (self->name);
  draft->description = g_strdup (self->description);
  draft->warnings = g_strdupv (self->warnings);
  return draft;
}

bool
gain_target_refuse_option (const char *name, GError **error)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);
  g_autofree const char **names = g_new0 (const char *, n_options + 1);
  g_autofree char *list = NULL;
  const char *nearest;

  for (guint i = 0; i < n_options; i++)
    names[i] = options[i].name;
  nearest = gain_names_suggest (names, n_options, name);
  list = g_strjoinv (", ", (char **) names);

  if (nearest != NULL)
    g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND,
                 _ ("a target has no option “%s”; did you mean “%s”?"), name, nearest);
  else
    g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND,
                 _ ("a target has no option “%s”; its options are %s"), name, list);
  return false;
}

static bool
set_option (GainTarget *draft, const char *name, const char *value, GError **error)
{
  const GainTargetOption *option = gain_target_option_find (name);

  if (option == NULL)
    return gain_target_refuse_option (name, error);
  return gain_target_option_parse (option, draft, value, error);
}

/**
 * gain_target_with_option:
 * @self: a target
 * @option: an element and an attribute of a target's file, such as `dac.bits`
 * @value: as a file would hold it
 * @error: set if there is no such option, or the target would not be valid
 *
 * Returns: (transfer full): a target that differs from @self in that option, or %NULL
 */
GainTarget *
gain_target_with_option (const GainTarget *self, const char *option, const char *value, GError **error)
{
  g_autoptr (GainTarget) draft = NULL;

  g_return_val_if_fail (self != NULL && option != NULL && value != NULL, NULL);

  draft = copy_as_draft (self);
  if (!set_option (draft, option, value, error) || !gain_target_settle (draft, NULL, error))
    return NULL;
  return g_steal_pointer (&draft);
}

GainTarget *
gain_target_with_settings (const GainTarget *self, const char *const *settings, GError **error)
{
  g_autoptr (GainTarget) draft = copy_as_draft (self);

  for (; settings != NULL && *settings != NULL; settings++)
    {
      g_auto (GStrv) sides = g_strsplit (*settings, "=", 2);

      if (g_strv_length (sides) != 2)
        {
          g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                       _ ("“%s” is not a setting: write an option and its value, as in “dac.bits=10”"),
                       *settings);
          return NULL;
        }
      if (!set_option (draft, g_strstrip (sides[0]), sides[1], error))
        return NULL;
    }
  return gain_target_settle (draft, NULL, error) ? g_steal_pointer (&draft) : NULL;
}

GainTarget *
gain_target_with_description (const GainTarget *self, const char *description, GainMode mode)
{
  GainTarget *copy = gain_target_with_settings (self, NULL, NULL);

  g_free (copy->description);
  copy->description = g_strdup (description);
  copy->mode = mode;
  return copy;
}
