/* Numbers as files hold them: the same in every locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* @text with the minus signs, spaces and wide digits of typeset text made plain, and no spaces round it. */
char *gain_number_to_ascii (const char *text);

/* A finite decimal number, with nothing round it but spaces. One that a double cannot hold is refused. */
bool gain_number_parse (const char *text, double *value);
/* The same, or INF or -INF. */
bool gain_number_parse_bound (const char *text, double *value);
/* A number that is whole and fits an int: "8", and also "8.0" or "1e3". */
bool gain_number_parse_int (const char *text, int *value);

/* A short text that reads back to the same double: "0.1", "1e-7", "INF"; never "-0". Returns @buffer. */
char *gain_number_format (char buffer[G_ASCII_DTOSTR_BUF_SIZE], double value);

/* Whether @text is spelled as a number, though it may be out of range. */
bool gain_number_is_decimal (const char *text);
/* Why gain_number_parse() or its integer twin refused @text: a translated sentence without a full stop. */
char *gain_number_explain (const char *text);
