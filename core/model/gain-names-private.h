/* Looking words up in short lists of names. */
#pragma once

#include <glib.h>

/* The index of @text among @names, or −1. */
int gain_names_find (const char *const *names, guint n_names, const char *text);

/* The one of @names that @text most likely misspells, or NULL if none is near. */
const char *gain_names_suggest (const char *const *names, guint n_names, const char *text);
