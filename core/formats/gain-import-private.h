/* The formats that a netlist can be made from, described once for the command line and the window. */
#pragma once

#include "../model/gain-netlist.h"

G_BEGIN_DECLS

typedef struct
{
  GBytes *contents;
  const char *file_name;
  const char *name; /* nullable: which of the file's formulas to take */
  GBytes *ranges;   /* nullable: CSV, for a format that gives its inputs no ranges */
  const char *ranges_file_name;
} GainImport;

typedef struct
{
  const char *title; /* untranslated */
  const char *suffix;
  gboolean (*recognizes) (GBytes *contents);
  GainNetlist *(*read) (const GainImport *import, GError **error);
  /* NULL unless a file may hold several formulas, of which GainImport.name picks one. */
  char **(*list_names) (GBytes *contents, const char *file_name, GError **error);
  /* NULL unless the inputs need GainImport.ranges. */
  char **(*list_inputs) (GBytes *contents, const char *file_name, GError **error);
} GainImportFormat;

/* By the suffix, or else by the contents. NULL for XML, and for a file that is none of them. */
const GainImportFormat *gain_import_find_format (GBytes *contents, const char *file_name);

/* From XML, or from any format that needs no second file. */
GainNetlist *gain_import_load_netlist (const char *path, GError **error);

G_END_DECLS
