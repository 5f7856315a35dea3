/* Makes a design from a file in another format, in as many runs as there are questions for the user. */
#pragma once

#include "document/gain-job.h"
#include "formats/gain-import-private.h"
#include "model/gain-design-private.h"

G_BEGIN_DECLS

typedef struct
{
  GFile *file;
  GBytes *contents;
  const GainImportFormat *format;

  /* A run that ends with neither a design nor an error leaves one of these questions. */
  GStrv names;  /* of formulas, to set `name` to one */
  GStrv inputs; /* which need `ranges` or `ranges_file` */

  char *name;
  GFile *ranges_file;
  GBytes *ranges;

  GainDesign *design;
  char *equations; /* the file's text, if that is what it holds */
  GStrv notes;
  GError *error;
} GainImporter;

/* Judged by its name alone. */
gboolean gain_file_is_for_import (GFile *file);

/* It counts references, so that a job may outlive the window. */
GainImporter *gain_importer_new (GFile *file);
void gain_importer_unref (GainImporter *self);
/* Leave @self alone until the job has ended. */
GainJob *gain_importer_start (GainImporter *self, GainJobReport report, gpointer owner);
/* Answers the question of ranges with one for all. */
void gain_importer_set_range (GainImporter *self, GainInterval range);

G_END_DECLS
