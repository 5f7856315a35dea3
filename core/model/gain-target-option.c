#include "model/gain-target-option-private.h"

#include "model/gain-error-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FIELD(name) G_STRUCT_OFFSET (GainTarget, name)
#define MAX_VOLTS 1e6

#define ALL_KINDS ((1U << GAIN_N_CELL_KINDS) - 1)
#define GIVEN_KINDS (1U << GAIN_CELL_INPUT | 1U << GAIN_CELL_CONST)

/* clang-format off */
static const GainTargetOption options[] = {
  { "rails.low", GAIN_OPTION_REAL, N_("Rails"), N_("Low Rail"), N_("V"),
    N_("The lower supply voltage"),
    -MAX_VOLTS, MAX_VOLTS, 0.1, "0", FIELD (rail_low_volts) },
  { "rails.high", GAIN_OPTION_REAL, N_("Rails"), N_("High Rail"), N_("V"),
    N_("The upper supply voltage"),
    -MAX_VOLTS, MAX_VOLTS, 0.1, NULL, FIELD (rail_high_volts) },
  { "rails.headroom", GAIN_OPTION_REAL, N_("Rails"), N_("Headroom"), NULL,
    N_("The share of the supply that a signal may use"),
    0.001, 1, 0.05, NULL, FIELD (headroom) },

  { "scale.min-log2", GAIN_OPTION_INTEGER, N_("Scale"), N_("Least Exponent"), NULL,
    N_("No net is scaled by a smaller power of two"),
    -GAIN_MAX_LOG2, GAIN_MAX_LOG2, 1, NULL, FIELD (min_log2) },
  { "scale.max-log2", GAIN_OPTION_INTEGER, N_("Scale"), N_("Greatest Exponent"), NULL,
    N_("No net is scaled by a larger power of two"),
    -GAIN_MAX_LOG2, GAIN_MAX_LOG2, 1, "0", FIELD (max_log2) },

  { "weights.bits", GAIN_OPTION_INTEGER, N_("Weights"), N_("Weight Bits"), N_("bits"),
    N_("The resolution of a weight, with its sign"),
    2, GAIN_MAX_BITS, 1, NULL, FIELD (weight_bits) },
  { "weights.max", GAIN_OPTION_REAL, N_("Weights"), N_("Largest Weight"), NULL,
    N_("The physical weight of the top code"),
    1e-6, 1e9, 0.25, NULL, FIELD (weight_max) },

  { "reference.volts", GAIN_OPTION_NUMBERS, N_("References"), N_("Voltages"), N_("V"),
    N_("What nonlinear cells may use; only powers of two count"),
    1e-30, 1e30, 0, "", FIELD (reference_volts) },
  { "reference.shared", GAIN_OPTION_BOOLEAN, N_("References"), N_("Shared"), NULL,
    N_("All cells use the same reference"),
    0, 1, 1, "true", FIELD (shared_reference) },

  { "dac.bits", GAIN_OPTION_INTEGER, N_("Converters"), N_("DAC Bits"), N_("bits"),
    N_("The resolution of inputs and constants"),
    1, GAIN_MAX_BITS, 1, NULL, FIELD (dac_bits) },
  { "dac.channels", GAIN_OPTION_INTEGER, N_("Converters"), N_("DAC Channels"), NULL,
    N_("How many inputs there may be"),
    0, GAIN_UNLIMITED, 1, NULL, FIELD (dac_channels) },
  { "adc.bits", GAIN_OPTION_INTEGER, N_("Converters"), N_("ADC Bits"), N_("bits"),
    N_("The resolution of outputs"),
    1, GAIN_MAX_BITS, 1, NULL, FIELD (adc_bits) },
  { "adc.channels", GAIN_OPTION_INTEGER, N_("Converters"), N_("ADC Channels"), NULL,
    N_("How many outputs there may be"),
    0, GAIN_UNLIMITED, 1, NULL, FIELD (adc_channels) },

  { "fabric.cells", GAIN_OPTION_INTEGER, N_("Fabric"), N_("Cells"), NULL,
    N_("How many nets there may be, apart from inputs"),
    0, GAIN_UNLIMITED, 1, NULL, FIELD (cells) },
  { "fabric.multipliers", GAIN_OPTION_INTEGER, N_("Fabric"), N_("Multipliers"), NULL,
    N_("How many cells may multiply or divide"),
    0, GAIN_UNLIMITED, 1, "0", FIELD (multipliers) },
  { "fabric.fan-in", GAIN_OPTION_INTEGER, N_("Fabric"), N_("Fan-In"), NULL,
    N_("How many terms one cell may have"),
    1, GAIN_UNLIMITED, 1, NULL, FIELD (fan_in) },
  { "fabric.kinds", GAIN_OPTION_KINDS, N_("Fabric"), N_("Kinds of Cell"), NULL,
    N_("The only cells that exist; leave it empty for all"),
    0, 0, 0, "", FIELD (kinds) },
  { "integrator.rates", GAIN_OPTION_NUMBERS, N_("Fabric"), N_("Integrator Rates"), N_("1/s"),
    N_("The rates that an integrator can be set to"),
    1e-30, 1e30, 0, "", FIELD (rates) },

  { "errors.gain", GAIN_OPTION_REAL, N_("Errors"), N_("Gain Error"), NULL,
    N_("The largest relative error of a cell or a term"),
    0, 1, 0.001, "0", FIELD (gain_error) },
  { "errors.offset", GAIN_OPTION_REAL, N_("Errors"), N_("Offset"), N_("V"),
    N_("The largest offset of a cell"),
    0, MAX_VOLTS, 0.00005, "0", FIELD (offset_volts) },
  { "errors.noise", GAIN_OPTION_REAL, N_("Errors"), N_("Noise"), N_("V rms"),
    N_("The noise that each cell adds"),
    0, MAX_VOLTS, 0.00001, "0", FIELD (noise_volts) },
  { "errors.sigmas", GAIN_OPTION_REAL, N_("Errors"), N_("Sigmas"), NULL,
    N_("How many standard deviations of noise the bounds allow for"),
    0, 1000, 0.5, "6", FIELD (sigmas) },
};
/* clang-format on */

const GainTargetOption *
gain_target_options (guint *n_options)
{
  *n_options = G_N_ELEMENTS (options);
  return options;
}

const GainTargetOption *
gain_target_option_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if (g_str_equal (options[i].name, name))
      return &options[i];
  return NULL;
}

double
gain_target_get_number (const GainTarget *target, const GainTargetOption *option)
{
  const void *field = (const char *) target + option->offset;

  switch (option->type)
    {
    case GAIN_OPTION_INTEGER:
      return *(const int *) field;
    case GAIN_OPTION_REAL:
      return *(const double *) field;
    case GAIN_OPTION_BOOLEAN:
      return *(const bool *) field;
    case GAIN_OPTION_NUMBERS:
    case GAIN_OPTION_KINDS:
      break;
    }
  g_return_val_if_reached (0);
}

/* The option's name stands where a file's would. */
#define REFUSE(option, error, ...)                                                                           \
  gain_error_set_at (error, GAIN_ERROR_INVALID, (option)->name, 0, __VA_ARGS__)

static bool
parse_number (const GainTargetOption *option, const char *text, double *value, GError **error)
{
  char min[G_ASCII_DTOSTR_BUF_SIZE];
  char max[G_ASCII_DTOSTR_BUF_SIZE];

  if (!gain_number_parse (text, value) || (option->type == GAIN_OPTION_INTEGER && *value != floor (*value)))
    {
      g_autofree char *cause = gain_number_explain (text);

      return REFUSE (option, error, "%s", cause);
    }
  if (*value < option->min || *value > option->max)
    return REFUSE (option, error, _ ("“%s” is out of range: it must be from %s to %s"), text,
                   gain_number_format (min, option->min), gain_number_format (max, option->max));
  return true;
}

static GStrv
split_words (const char *text)
{
  g_auto (GStrv) pieces = g_strsplit_set (text, " \t\r\n", -1);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (char **piece = pieces; *piece != NULL; piece++)
    if (**piece != '\0')
      g_strv_builder_add (words, *piece);
  return g_strv_builder_end (words);
}

static bool
parse_numbers (const GainTargetOption *option, const char *text, GainNumberList *list, GError **error)
{
  g_auto (GStrv) words = split_words (text);

  *list = (GainNumberList){ 0 };
  if (g_strv_length (words) > GAIN_MAX_REFERENCES)
    return REFUSE (option, error, _ ("the list is too long: the limit is %d"), GAIN_MAX_REFERENCES);
  for (char **word = words; *word != NULL; word++)
    if (!parse_number (option, *word, &list->values[list->length++], error))
      return false;
  return true;
}

static bool
parse_kinds (const GainTargetOption *option, const char *text, guint *kinds, GError **error)
{
  g_auto (GStrv) words = split_words (text);
  GainCellKind kind;

  *kinds = words[0] == NULL ? ALL_KINDS : GIVEN_KINDS;
  for (char **word = words; *word != NULL; word++)
    {
      if (!gain_cell_kind_from_element (*word, &kind))
        return REFUSE (option, error, _ ("“%s” is not a kind of cell"), *word);
      *kinds |= 1U << kind;
    }
  return true;
}

static bool
parse_boolean (const GainTargetOption *option, const char *text, bool *value, GError **error)
{
  g_autofree char *word = g_strstrip (g_strdup (text));

  *value = g_str_equal (word, "true");
  return *value || g_str_equal (word, "false")
         || REFUSE (option, error, _ ("“%s” is neither “true” nor “false”"), text);
}

bool
gain_target_option_parse (const GainTargetOption *option, GainTarget *draft, const char *text, GError **error)
{
  void *field = (char *) draft + option->offset;
  double number = 0;

  switch (option->type)
    {
    case GAIN_OPTION_INTEGER:
      if (!parse_number (option, text, &number, error))
        return false;
      *(int *) field = (int) number;
      return true;
    case GAIN_OPTION_REAL:
      return parse_number (option, text, field, error);
    case GAIN_OPTION_BOOLEAN:
      return parse_boolean (option, text, field, error);
    case GAIN_OPTION_NUMBERS:
      return parse_numbers (option, text, field, error);
    case GAIN_OPTION_KINDS:
      return parse_kinds (option, text, field, error);
    }
  g_return_val_if_reached (false);
}

static char *
format_numbers (const GainNumberList *list)
{
  GString *text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < list->length; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "", gain_number_format (number, list->values[i]));
  return g_string_free (text, FALSE);
}

static char *
format_kinds (guint kinds)
{
  GString *text;

  if (kinds == ALL_KINDS || kinds == GIVEN_KINDS)
    return g_strdup (kinds == ALL_KINDS ? "" : "const");

  text = g_string_new (NULL);
  for (guint kind = 0; kind < GAIN_N_CELL_KINDS; kind++)
    if (kinds & ~GIVEN_KINDS & 1U << kind)
      g_string_append_printf (text, "%s ", gain_cell_info ((GainCellKind) kind)->element);
  return g_strchomp (g_string_free (text, FALSE));
}

char *
gain_target_option_format (const GainTargetOption *option, const GainTarget *target)
{
  const void *field = (const char *) target + option->offset;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  switch (option->type)
    {
    case GAIN_OPTION_INTEGER:
    case GAIN_OPTION_REAL:
      return g_strdup (gain_number_format (number, gain_target_get_number (target, option)));
    case GAIN_OPTION_BOOLEAN:
      return g_strdup (*(const bool *) field ? "true" : "false");
    case GAIN_OPTION_NUMBERS:
      return format_numbers (field);
    case GAIN_OPTION_KINDS:
      return format_kinds (*(const guint *) field);
    }
  g_return_val_if_reached (NULL);
}
