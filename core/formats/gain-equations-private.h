/* Equations for an editor, which marks a mistake where it is. */
#pragma once

#include "formats/gain-equations.h"

/* Lines and columns count from 1. The length is in characters, within the line; at its end it is 0. */
typedef struct
{
  guint line, column, length;
  char *cause;
} GainEquationsMistake;

/* On failure it returns NULL and fills @mistake, whose cause the caller frees. The netlist has no name. */
GainNetlist *gain_equations_parse (const char *utf8, GainEquationsMistake *mistake);
