#include "model/gain-error-private.h"

/**
 * gain_error_quark:
 *
 * Returns: the domain of the errors in #GainError
 */
GQuark
gain_error_quark (void)
{
  return g_quark_from_static_string ("gain-error-quark");
}

char *
gain_message_at (const char *file, guint line, const char *cause)
{
  if (file == NULL)
    return g_strdup (cause);
  if (line == 0)
    return g_strdup_printf ("%s: %s", file, cause);
  return g_strdup_printf ("%s:%u: %s", file, line, cause);
}

bool
gain_error_set_at (GError **error, GainError code, const char *file, guint line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  message = gain_message_at (file, line, cause);
  g_set_error_literal (error, GAIN_ERROR, (int) code, message);
  return false;
}
