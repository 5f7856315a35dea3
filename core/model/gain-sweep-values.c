#include "model/gain-error-private.h"
#include "model/gain-number-private.h"
#include "model/gain-sweep-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DEFAULT_REAL_STEPS 10
/* In steps: 0.3 / 0.1 is a little less than 3, and the range must still reach its end. */
#define ROUNDING_SLACK 1e-9

typedef struct
{
  const GainTargetOption *option;
  GainTarget *draft; /* judges each value, and spells it */
  GStrvBuilder *values;
  GHashTable *seen;
} ValueList;

bool
gain_sweep_refuse_size (GError **error)
{
  g_set_error (error, GAIN_ERROR, GAIN_ERROR_UNSUPPORTED,
               _ ("the sweep has too many points: the limit is %d"), GAIN_SWEEP_MAX_POINTS);
  return false;
}

static bool
add_value (ValueList *list, const char *text, GError **error)
{
  if (!gain_target_option_parse (list->option, list->draft, text, error))
    return false;

  char *value = gain_target_option_format (list->option, list->draft);

  if (g_hash_table_add (list->seen, value))
    g_strv_builder_add (list->values, value);
  return g_hash_table_size (list->seen) <= GAIN_SWEEP_MAX_POINTS || gain_sweep_refuse_size (error);
}

static bool
parse_end (ValueList *list, const char *text, double *value, GError **error)
{
  if (!gain_target_option_parse (list->option, list->draft, text, error))
    return false;
  *value = gain_target_get_number (list->draft, list->option);
  return true;
}

static bool
add_steps (ValueList *list, double first, double last, double step, GError **error)
{
  double n_steps = first == last ? 0 : floor (fabs (last - first) / step + ROUNDING_SLACK);

  if (!(n_steps < GAIN_SWEEP_MAX_POINTS))
    return gain_sweep_refuse_size (error);
  for (guint i = 0; i <= (guint) n_steps; i++)
    {
      double value = first + i * copysign (step, last - first);
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      if (i > 0 && fabs (value) < ROUNDING_SLACK * step)
        value = 0;
      /* Fewer digits than a double has, so that three steps of 0.1 make 0.3. */
      if (!add_value (list, g_ascii_formatd (text, sizeof text, "%.14g", value), error))
        return false;
    }
  return true;
}

static bool
add_range (ValueList *list, const char *text, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "..", 2);
  char *step_text = strchr (ends[1], ':');
  double first = 0;
  double last = 0;

  if (ends[1][0] == '.')
    return gain_error_set_at (error, GAIN_ERROR_INVALID, list->option->name, 0,
                              _ ("“%s” is not a range: write two dots, as in 4..12 or 0..0.5"), text);
  if (step_text != NULL)
    *step_text++ = '\0';
  if (!parse_end (list, ends[0], &first, error) || !parse_end (list, ends[1], &last, error))
    return false;

  double step = list->option->type == GAIN_OPTION_INTEGER ? 1 : fabs (last - first) / DEFAULT_REAL_STEPS;

  if (step_text != NULL && !(gain_number_parse (step_text, &step) && step > 0))
    return gain_error_set_at (error, GAIN_ERROR_INVALID, list->option->name, 0,
                              _ ("“%s” is not a step: it must be a number above zero"), step_text);
  return add_steps (list, first, last, step, error);
}

GStrv
gain_sweep_parse_values (const GainTargetOption *option, const char *text, GError **error)
{
  g_autoptr (GainTarget) draft = gain_target_new_draft ("");
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  ValueList list = { option, draft, values, seen };
  bool has_ranges = option->type == GAIN_OPTION_INTEGER || option->type == GAIN_OPTION_REAL;

  if (items[0] == NULL)
    {
      gain_error_set_at (error, GAIN_ERROR_INVALID, option->name, 0, "%s",
                         _ ("there are no values: write a range such as 4..12, or a list such as 8,10,12"));
      return NULL;
    }
  for (char **item = items; *item != NULL; item++)
    {
      bool is_range = has_ranges && strstr (*item, "..") != NULL;

      if (item != items && (*item)[0] == '0' && g_ascii_isdigit ((*item)[1]))
        {
          gain_error_set_at (error, GAIN_ERROR_INVALID, option->name, 0,
                             _ ("“%s,%s” would be two values: write numbers with a decimal point"), item[-1],
                             *item);
          return NULL;
        }
      if (!(is_range ? add_range (&list, *item, error) : add_value (&list, *item, error)))
        return NULL;
    }
  return g_strv_builder_end (values);
}
