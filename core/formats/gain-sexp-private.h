/* S-expressions, as FPCore writes them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum
{
  GAIN_SEXP_ATOM,
  GAIN_SEXP_STRING,
  GAIN_SEXP_LIST,
} GainSexpKind;

typedef struct GainSexp GainSexp;

struct GainSexp
{
  GainSexpKind kind;
  guint line;
  char *text; /* of a list, its opening bracket */
  guint n_items;
  GainSexp **items;
};

/* Owns every expression of @contents. The first is a list of those at the top level. */
GPtrArray *gain_sexp_parse (GBytes *contents, const char *file_name, GError **error);

bool gain_sexp_is_atom (const GainSexp *self, const char *text);
/* The atom that a list starts with, or else "". */
const char *gain_sexp_get_head (const GainSexp *self);
/* For a message: the outer two levels, cut short. */
char *gain_sexp_abridge (const GainSexp *self);
