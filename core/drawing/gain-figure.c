#include "drawing/gain-figure-private.h"

#include <glib/gi18n-lib.h>

/* Keeps 0.3, which is not quite 3/10, from being rounded out to 0.31. */
#define DECIMAL_SLACK 1e-12

/* Turns printf's "-1e-05" into "−1e−5". */
static char *
typeset (const char *text)
{
  GString *string = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c++)
    if (*c == '-')
      g_string_append (string, "−");
    else if (*c != '+' && !(*c == '0' && c - text >= 2 && c[-2] == 'e'))
      g_string_append_c (string, *c);

  if (strchr (text, 'f') != NULL)
    g_string_replace (string, "inf", "∞", 1);

  return g_string_free (string, FALSE);
}

char *
gain_figure_number (double value, int digits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  bool whole = fabs (value) >= 100 && fabs (value) < 1e5 && digits < 5;

  g_snprintf (text, sizeof text, whole ? "%.*f" : "%.*g", whole ? 0 : digits, value == 0 ? 0 : value);
  return typeset (text);
}

char *
gain_figure_volts (double volts, int digits)
{
  g_autofree char *number = gain_figure_number (volts, digits);

  /* Translators: volts. */
  return g_strdup_printf (_ ("%s V"), number);
}

static char *
dup_power (const char *base, int exponent)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *digits = g_strdup_printf ("%d", exponent);
  GString *text = g_string_new (base);

  for (const char *digit = digits; *digit != '\0'; digit++)
    g_string_append (text, *digit == '-' ? "⁻" : raised[*digit - '0']);

  return g_string_free (text, FALSE);
}

char *
gain_figure_power (int exponent)
{
  return dup_power ("2", exponent);
}

static double
last_digit (double magnitude, int digits)
{
  return gain_min (pow (10, floor (log10 (magnitude)) + 1 - digits), magnitude < 1e5 ? 1 : INFINITY);
}

static double
round_up (double value, double unit)
{
  double rounded = ceil (value / unit - fabs (value / unit) * DECIMAL_SLACK) * unit;

  return isfinite (rounded) ? rounded : value;
}

char *
gain_figure_swing (GainInterval volts, int digits)
{
  double unit = last_digit (gain_max (fabs (volts.low), fabs (volts.high)), digits);
  double low = -round_up (-volts.low, unit);
  double high = round_up (volts.high, unit);
  g_autofree char *low_text = gain_figure_number (low, digits);
  g_autofree char *high_text = gain_figure_number (high, digits);

  if (volts.low == volts.high)
    return gain_figure_volts (volts.low, digits);
  if (low == -high)
    return g_strdup_printf (_ ("±%s V"), high_text);

  /* Translators: a range of volts, where there is little room. */
  return g_strdup_printf (_ ("%s…%s V"), low_text, high_text);
}

char *
gain_figure_bound (double error, int digits)
{
  return gain_figure_number (round_up (error, last_digit (error, digits)), digits);
}

char *
gain_figure_headroom (double headroom_db)
{
  bool tenths = headroom_db < 10;
  double rounded =
      headroom_db < 0 ? gain_min (headroom_db, -0.1) : -round_up (-headroom_db, tenths ? 0.1 : 1);
  /* Translators: decibels. */
  g_autofree char *text = g_strdup_printf (_ ("%.*f dB"), tenths ? 1 : 0, rounded == 0 ? 0 : rounded);

  return typeset (text);
}

char *
gain_figure_share (double share)
{
  if (share > 0 && share < 0.005)
    return g_strdup (_ ("< 1%"));

  return g_strdup_printf (_ ("%.0f%%"), 100 * share);
}

char *
gain_figure_seconds (double seconds, int digits)
{
  static const struct
  {
    const char *symbol;
    double seconds;
    double least; /* it serves from so many seconds up */
  } units[] = {
    /* Translators: this and the next five are symbols for units of time. */
    { NC_ ("unit", "h"), 3600, 7200 },  { NC_ ("unit", "min"), 60, 600 },   { NC_ ("unit", "s"), 1, 1 },
    { NC_ ("unit", "ms"), 1e-3, 1e-3 }, { NC_ ("unit", "µs"), 1e-6, 1e-6 }, { NC_ ("unit", "ns"), 1e-9, 0 },
  };
  g_autofree char *number = NULL;
  guint unit = 0;

  while (unit + 1 < G_N_ELEMENTS (units)
         && (seconds != 0 ? fabs (seconds) : 1) < units[unit].least * (1 - DECIMAL_SLACK))
    unit++;

  number = gain_figure_number (seconds / units[unit].seconds, digits);
  return g_strconcat (number, " ", g_dpgettext2 (GETTEXT_PACKAGE, "unit", units[unit].symbol), NULL);
}

char *
gain_figure_rate (double per_second)
{
  double decades = round (log10 (per_second));
  bool is_power = decades >= 4 && isfinite (decades) && pow (10, decades) == per_second;
  g_autofree char *number = is_power ? dup_power ("10", (int) decades) : gain_figure_number (per_second, 6);

  /* Translators: per second. */
  return g_strdup_printf (_ ("%s/s"), number);
}
