/* The checker's own affine forms: center + Σ coefficient · symbol ± slack, with each symbol in [−1, 1]. */
#pragma once

#include "numeric/gain-interval-private.h"

typedef struct
{
  double center;
  double slack; /* shared with no other form; it takes every rounding error too */
  double mass;  /* at least |center| + Σ |coefficient|, which bounds those rounding errors */
  guint n_symbols;
  double *coefficients; /* borrowed */
} GainCheckForm;

void gain_check_form_set_zero (GainCheckForm *self, guint n_symbols);
/* @other has no more symbols than @self. */
void gain_check_form_add (GainCheckForm *self, double factor, const GainCheckForm *other);
void gain_check_form_add_interval (GainCheckForm *self, GainInterval interval);
/* Adds any member of @factor times a quantity that has the form @other and lies in @range. */
void gain_check_form_add_scaled (GainCheckForm *self,
                                 GainInterval factor,
                                 const GainCheckForm *other,
                                 GainInterval range);
/* Adds the product of two quantities, each given by its form and its range. */
void gain_check_form_add_product (GainCheckForm *self,
                                  const GainCheckForm *p,
                                  GainInterval p_range,
                                  const GainCheckForm *q,
                                  GainInterval q_range);

/* Everything, if the form is not finite. */
GainInterval gain_check_form_range (const GainCheckForm *self);
/* The multiple of @other whose coefficients are nearest to those of @self; 0 if there is none. */
double gain_check_form_fit (const GainCheckForm *self, const GainCheckForm *other);
/* Moves the slack to the last symbol, which no form may use yet. A form that is worse than @range becomes it.
 */
void gain_check_form_seal (GainCheckForm *self, GainInterval range);
