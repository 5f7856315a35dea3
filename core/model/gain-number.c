#include "model/gain-number-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define DIGITS "0123456789"
#define EN_DASH 0x2013
#define MINUS_SIGN 0x2212
#define FULLWIDTH_FIRST 0xff01 /* the twins of “!” to “~” */
#define FULLWIDTH_LAST 0xff5e

/* digits · 10^exponent */
typedef struct
{
  guint64 digits;
  int exponent;
} Decimal;

static const char *
skip_spaces (const char *text)
{
  while (g_ascii_isspace (*text))
    text++;
  return text;
}

static const char *
skip_sign (const char *text)
{
  return text + (*text == '+' || *text == '-');
}

/* strtod() would also take hexadecimal, "nan", and any text that only begins with a number. */
static bool
is_decimal (const char *text, bool *is_zero)
{
  const char *at = skip_sign (skip_spaces (text));
  bool has_digit = false;
  bool has_point = false;

  *is_zero = true;
  for (; g_ascii_isdigit (*at) || (*at == '.' && !has_point); at++)
    {
      has_point |= *at == '.';
      has_digit |= *at != '.';
      *is_zero &= *at == '.' || *at == '0';
    }
  if (*at == 'e' || *at == 'E')
    {
      at = skip_sign (at + 1);
      if (!g_ascii_isdigit (*at))
        return false;
      at += strspn (at, DIGITS);
    }
  return has_digit && *skip_spaces (at) == '\0';
}

static bool
parse_ascii (const char *text, double *value)
{
  bool is_zero;
  double number;

  if (!is_decimal (text, &is_zero))
    return false;
  number = is_zero ? 0 : g_ascii_strtod (skip_spaces (text), NULL);
  if (!isfinite (number) || (number == 0 && !is_zero))
    return false;
  *value = number;
  return true;
}

/* Unicode's own compatibility forms would not do: they make 102 of 10². */
char *
gain_number_to_ascii (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *ascii = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c == MINUS_SIGN || c == EN_DASH)
        c = '-';
      else if (c >= FULLWIDTH_FIRST && c <= FULLWIDTH_LAST)
        c = c - FULLWIDTH_FIRST + '!';
      else if (g_unichar_isspace (c))
        c = ' ';
      g_string_append_unichar (ascii, c);
    }
  return g_strstrip (g_string_free (ascii, FALSE));
}

bool
gain_number_parse (const char *text, double *value)
{
  if (parse_ascii (text, value))
    return true;

  g_autofree char *ascii = gain_number_to_ascii (text);

  return parse_ascii (ascii, value);
}

bool
gain_number_parse_bound (const char *text, double *value)
{
  const char *sign = skip_spaces (text);
  const char *word = skip_sign (sign);

  if (strncmp (word, "INF", 3) != 0 || *skip_spaces (word + 3) != '\0')
    return gain_number_parse (text, value);
  *value = *sign == '-' ? -INFINITY : INFINITY;
  return true;
}

bool
gain_number_parse_int (const char *text, int *value)
{
  double number;

  if (!gain_number_parse (text, &number) || fabs (number) > G_MAXINT || number != floor (number))
    return false;
  *value = (int) number;
  return true;
}

bool
gain_number_is_decimal (const char *text)
{
  bool is_zero;

  return is_decimal (text, &is_zero);
}

char *
gain_number_explain (const char *text)
{
  g_autofree char *pointed = g_strdelimit (g_strdup (text), ",", '.');
  double number;

  if (gain_number_parse (text, &number) && number != floor (number))
    return g_strdup_printf (_ ("“%s” is not a whole number"), text);
  if (gain_number_is_decimal (text))
    return g_strdup_printf (_ ("“%s” is out of range"), text);
  if (gain_number_is_decimal (pointed))
    return g_strdup_printf (_ ("“%s” is not a number: write it with a decimal point, as “%s”"), text,
                            pointed);
  return g_strdup_printf (_ ("“%s” is not a finite number"), text);
}

/* The first of 15, 16 and 17 digits that reads back. */
static Decimal
round_with_libc (double magnitude)
{
  static const char *const formats[] = { "%.14e", "%.15e", "%.16e" };
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  Decimal decimal = { 0, 1 };
  const char *at;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], magnitude), NULL) == magnitude)
      break;

  for (at = text; *at != 'e'; at++)
    if (*at != '.')
      decimal = (Decimal){ 10 * decimal.digits + (guint64) (*at - '0'), decimal.exponent - 1 };
  decimal.exponent += (int) g_ascii_strtoll (at + 1, NULL, 10);
  return decimal;
}

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Wide;

static Wide
power_of_five (int exponent)
{
  Wide power = 1;

  for (Wide square = 5; exponent > 0; exponent /= 2, square *= square)
    if (exponent % 2 != 0)
      power *= square;
  return power;
}

/* The same digits, ten times as fast, for the magnitudes that are common. With magnitude = m · 2^(e − 53),
 * magnitude · 10^k = m · 5^k / 2^(53 − e − k), whose numerator is exact in 128 bits while k ≤ 31. */
static Decimal
round_to_decimal (double magnitude)
{
  int e;
  guint64 m = (guint64) (frexp (magnitude, &e) * 0x1p53);
  /* The double below a power of two is half as far away as the one above. */
  Wide gaps_below = m == (guint64) 1 << 52 ? 4 : 2;

  if (magnitude < 1e-13 || magnitude >= 1e13)
    return round_with_libc (magnitude);

  /* The logarithm's estimate gives 14 or 15 digits at first, and 17 always read back. */
  for (int k = 13 - (int) floor ((e - 1) * (G_LN2 / G_LN10));; k++)
    {
      int shift = 53 - e - k;
      Wide gap = power_of_five (k);
      Wide exact = m * gap;
      Wide is_odd = (exact >> shift) & 1;
      Wide digits = (exact + ((Wide) 1 << (shift - 1)) - 1 + is_odd) >> shift;
      Wide rounded = digits << shift;

      if (rounded >= exact ? 2 * (rounded - exact) < gap : gaps_below * (exact - rounded) < gap)
        return (Decimal){ (guint64) digits, -k };
    }
}
#else
#define round_to_decimal round_with_libc
#endif

/* Plain from 0.00001 to 10^15, and with an exponent beyond. */
static void
write_decimal (char *out, Decimal decimal)
{
  char reversed[DBL_DECIMAL_DIG + 2];
  int n_digits = 0;
  int leading_log10;
  int whole_digits;
  bool plain;

  for (; decimal.digits % 10 == 0; decimal.digits /= 10)
    decimal.exponent++;
  for (; decimal.digits > 0; decimal.digits /= 10)
    reversed[n_digits++] = DIGITS[decimal.digits % 10];

  leading_log10 = decimal.exponent + n_digits - 1;
  plain = leading_log10 >= -5 && leading_log10 < 15;
  whole_digits = plain ? leading_log10 + 1 : 1;

  for (int i = MIN (0, whole_digits - 1); i < MAX (n_digits, whole_digits); i++)
    {
      if (i == whole_digits)
        *out++ = '.';
      *out++ = (char) (i >= 0 && i < n_digits ? reversed[n_digits - 1 - i] : '0');
    }
  *out = '\0';
  if (!plain)
    g_snprintf (out, sizeof "e-308", "e%d", leading_log10);
}

char *
gain_number_format (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
  char *out = buffer;

  if (value < 0)
    *out++ = '-';

  if (value == 0)
    g_stpcpy (out, "0");
  else if (isfinite (value))
    write_decimal (out, round_to_decimal (fabs (value)));
  else
    g_stpcpy (out, isnan (value) ? "NaN" : "INF");
  return buffer;
}
