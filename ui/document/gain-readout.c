#include "document/gain-readout.h"

#include "formats/gain-text-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#define MINUS "−"

static double
round_to_digits (double value, int n_digits, GainRounding rounding)
{
  GainFigure figure = rounding == GAIN_ROUND_UP     ? gain_figure_up (value, n_digits)
                      : rounding == GAIN_ROUND_DOWN ? gain_figure_down (value, n_digits)
                                                    : gain_figure (value, n_digits);

  return g_ascii_strtod (figure.text, NULL);
}

static GainReadout
print (const char *format, int precision, double value)
{
  GainReadout magnitude = { "∞" };
  GainReadout readout;

  if (isnan (value))
    return (GainReadout){ "—" };
  if (isfinite (value))
    g_snprintf (magnitude.text, sizeof magnitude.text, format, precision, fabs (value));
  g_snprintf (readout.text, sizeof readout.text, "%s%s", value < 0 ? MINUS : "", magnitude.text);
  return readout;
}

GainReadout
gain_readout (double value, int n_digits, GainRounding rounding)
{
  /* At least six digits of room, so that 250 is not spelt 2.5e+02. */
  return print ("%.*g", MAX (n_digits, 6),
                isfinite (value) ? round_to_digits (value, n_digits, rounding) : value);
}

GainReadout
gain_readout_percent (double fraction, GainRounding rounding)
{
  GainReadout readout;

  /* Translators: a percentage */
  g_snprintf (readout.text, sizeof readout.text, _ ("%s%%"),
              gain_readout (100 * fraction, fraction < 1 ? 2 : 3, rounding).text);
  return readout;
}

GainReadout
gain_readout_seconds (double seconds, int n_digits)
{
  static const char *const units[] = { "s", "ms", "µs", "ns" };
  double number = round_to_digits (seconds, n_digits, GAIN_ROUND_NEAREST);
  GainReadout readout;
  gsize unit = 0;

  for (; number > 0 && number < 1 && unit + 1 < G_N_ELEMENTS (units); unit++)
    number *= 1000;
  g_snprintf (readout.text, sizeof readout.text, "%.40s\u00a0%s",
              gain_readout (number, n_digits, GAIN_ROUND_NEAREST).text, units[unit]);
  return readout;
}

GainReadout
gain_readout_tenths (double value)
{
  return print ("%.*f", 1, floor (10 * value) / 10);
}

char *
gain_numbers_from_typed (const char *typed)
{
  GString *numbers = g_string_new (typed);

  g_string_replace (numbers, MINUS, "-", 0);
  g_string_replace (numbers, ";", " ", 0);
  g_string_replace (numbers, ", ", " ", 0);
  g_string_replace (numbers, ",", ".", 0);
  return g_strstrip (g_string_free (numbers, FALSE));
}

char *
gain_numbers_to_typed (const char *numbers)
{
  char *typed = g_strdup (numbers);

  return g_str_equal (localeconv ()->decimal_point, ",") ? g_strdelimit (typed, ".", ',') : typed;
}

char *
gain_number_to_typed (double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return gain_numbers_to_typed (isnan (value) ? "" : gain_number_format (buffer, value));
}
