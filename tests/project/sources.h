/* The product's source files, for the tests that read them. */
#pragma once

#include <glib.h>

char *find_source_root (void);
/* Each .c, .h and .ui file of core/, ui/ and app/, by its path from the root. */
GStrv list_sources (void);
char *read_source (const char *file);
