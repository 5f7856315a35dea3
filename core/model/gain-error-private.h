#pragma once

#include "model/gain-error.h"

#include <stdbool.h>

/* "file:line: cause", or "file: cause" if @line is 0. */
char *gain_message_at (const char *file, guint line, const char *cause);

/* Sets @error to a message in that form. It returns false, for the caller to return in turn. */
bool gain_error_set_at (GError **error, GainError code, const char *file, guint line, const char *format, ...)
    G_GNUC_PRINTF (5, 6);
