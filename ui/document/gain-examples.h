/* The netlists of data/examples, which are built into the program. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The texts for people are marked for translation, and not yet translated. */
typedef struct
{
  const char *name;
  const char *title;
  const char *summary;
} GainExample;

const GainExample *gain_examples (guint *n_examples);
GFile *gain_example_dup_file (const char *name);
gboolean gain_file_is_example (GFile *file);

G_END_DECLS
