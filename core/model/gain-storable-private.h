/* Which text a design may hold. It is saved as XML, which has no way to write most control characters. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool gain_storable_allows (gunichar c);
bool gain_storable_allows_text (const char *text);
/* @text, which may be NULL, with U+FFFD in the place of what is not allowed, or is not UTF-8. */
char *gain_storable_dup (const char *text);
