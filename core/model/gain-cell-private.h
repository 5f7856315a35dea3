/* The one table that describes each kind of cell. */
#pragma once

#include "model/gain-netlist.h"

#include <stdbool.h>

#define GAIN_N_CELL_KINDS (GAIN_CELL_INTEGRATE + 1)

typedef struct
{
  const char *element;               /* its name in XML */
  const char *title;                 /* for people; marked for translation, not yet translated */
  const char *symbol;                /* on a card */
  const char *operand_attributes[4]; /* in operand order, NULL-terminated; empty if it has terms */
  bool weighted;                     /* each operand has a weight */
  bool referenced;                   /* it needs a reference voltage */
  bool multiplier;                   /* it counts against the fabric's multipliers */
  bool errs;                         /* the target's errors act on its output */
  bool keeps_scale;                  /* its exponent must be that of its one operand */
  bool has_domain;                   /* it is undefined for some values of its last operand */
} GainCellInfo;

const GainCellInfo *gain_cell_info (GainCellKind kind);
bool gain_cell_kind_from_element (const char *element, GainCellKind *kind);

/* A select's operands. */
enum
{
  GAIN_SELECT_TEST,
  GAIN_SELECT_NEGATIVE,
  GAIN_SELECT_OTHERWISE,
};

/* It has any number of operands, from one up. */
static inline bool
gain_cell_has_terms (GainCellKind kind)
{
  return kind == GAIN_CELL_SUM || kind == GAIN_CELL_INTEGRATE;
}

/* Its value is the weighted sum of its operands. */
static inline bool
gain_cell_is_linear (GainCellKind kind)
{
  return kind == GAIN_CELL_SUM || kind == GAIN_CELL_GAIN;
}
