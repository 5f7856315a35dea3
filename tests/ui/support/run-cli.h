#pragma once

#include <glib.h>

/* What the real gainstage-cli prints for these arguments, up to a NULL. It must succeed. */
char *run_cli (const char *argument, ...) G_GNUC_NULL_TERMINATED;
/* The number after the first member of that @name. */
double json_number (const char *json, const char *name);
