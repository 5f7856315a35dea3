#include "model/gain-storable-private.h"

#define REPLACEMENT_CHARACTER 0xfffd

bool
gain_storable_allows (gunichar c)
{
  return c < ' ' ? c == '\t' || c == '\n' || c == '\r' : g_unichar_validate (c) && c != 0xfffe && c != 0xffff;
}

bool
gain_storable_allows_text (const char *text)
{
  while (g_ascii_isprint (*text))
    text++;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (!gain_storable_allows (g_utf8_get_char_validated (text, -1)))
      return false;
  return true;
}

char *
gain_storable_dup (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  GString *storable = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (storable, gain_storable_allows (c) ? c : REPLACEMENT_CHARACTER);
    }
  return g_string_free (storable, FALSE);
}
