/* One rule for each kind of cell. Each fills in a net from its operands, and leaves what its forms cannot
 * express in their slack. */
#pragma once

#include "analysis/gain-enclosure-private.h"

void gain_enclose_input (GainEnclosure *self, guint net, const GainSide *side);
void gain_enclose_const (GainEnclosure *self, guint net);
void gain_enclose_linear (GainEnclosure *self, guint net);
void gain_enclose_product (GainEnclosure *self, guint net);
void gain_enclose_quotient (GainEnclosure *self, guint net);
void gain_enclose_function (GainEnclosure *self, guint net);
void gain_enclose_select (GainEnclosure *self, guint net);

/* For a cell whose exponent does not follow from its operands', once its rule has run: it computes some other
 * function than the formula's, so only its volts say what it puts out. */
void gain_enclose_misscaled (GainEnclosure *self, guint net);

static inline GainEnclosed *
gain_enclosed_operand (const GainEnclosure *self, guint net, guint operand)
{
  return &self->nets[gain_net_operand (self->circuit, &self->circuit->nets[net], operand)];
}

/* A zeroed form, as long as those of @net. */
static inline GainAffine *
gain_enclosure_scratch (GainEnclosure *self, guint index, guint net)
{
  self->scratch[index].length = self->nets[net].exact_form.length;
  gain_affine_reset (&self->scratch[index], 0);
  return &self->scratch[index];
}
