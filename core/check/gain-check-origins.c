/* Does a rewritten circuit, with its ideal weights, compute the source? By induction over its nets: what each
 * claims to carry has to follow from its cell, and from what the nets before it were shown to carry. */
#include "check/gain-check-combination-private.h"
#include "check/gain-check-rules-private.h"

#include <glib/gi18n-lib.h>

#define ONE gain_check_amount (1)

typedef struct
{
  const GainProgram *program;
  const GainNetlist *source;
  const GainNetlist *circuit;
  const GainOrigin *origins;
  guint n_shown;               /* the origins of the nets before this one hold */
  GainCheckCombination *built; /* of the circuit's nets; the other two are of the source's */
  GainCheckCombination *carried;
  GainCheckCombination *drawn;
  bool *guarded; /* by net of the source: a cell of the circuit has the same domain */
} Induction;

/* Sets `carried` to what @net of the circuit carries. */
static void
trace (Induction *self, guint net)
{
  gain_check_combination_clear (self->built);
  gain_check_combination_clear (self->carried);
  gain_check_combination_add (self->built, net, ONE);

  for (; net != GAIN_NO_NET; net = gain_check_combination_lead (self->built))
    {
      const GainOrigin *origin = &self->origins[net];
      GainCheckAmount amount;

      /* Every other kind of cell has been shown to carry a source net. */
      if ((net >= self->n_shown || origin->factor == 0) && gain_check_combination_expand_lead (self->built))
        continue;

      amount = gain_check_combination_take_lead (self->built);
      gain_check_combination_add (self->carried, origin->net,
                                  gain_check_amount_times (amount, gain_check_amount (origin->factor)));
      gain_check_combination_add_constant (
          self->carried, gain_check_amount_times (amount, gain_check_amount (origin->shift)));
    }
  gain_check_combination_add_constant (self->carried, self->built->constant);
}

/* Whether @net of the circuit is @factor times @drawn of the source, plus @shift. */
static bool
carries (Induction *self, guint net, guint drawn, GainCheckAmount factor, double shift)
{
  trace (self, net);
  gain_check_combination_add (self->carried, drawn, gain_check_amount_times (factor, gain_check_amount (-1)));
  gain_check_combination_add_constant (
      self->carried, gain_check_amount_times (gain_check_amount (shift), gain_check_amount (-1)));
  return gain_check_combination_vanishes (self->carried);
}

/* If @net is a multiple of @drawn, the first net that both sides lead with most likely tells which. With
 * @to_the_end, that is a net that cannot be expanded, and it tells for certain. */
static GainCheckAmount
guess_factor (Induction *self, guint net, guint drawn, bool to_the_end)
{
  trace (self, net);
  gain_check_combination_clear (self->drawn);
  gain_check_combination_add (self->drawn, drawn, ONE);

  for (;;)
    {
      guint ours = gain_check_combination_lead (self->carried);
      guint theirs = gain_check_combination_lead (self->drawn);
      bool ours_is_later = theirs == GAIN_NO_NET || (ours != GAIN_NO_NET && ours > theirs);

      if (ours == GAIN_NO_NET && theirs == GAIN_NO_NET)
        return gain_check_amount_is_negligible (self->drawn->constant)
                   ? ONE
                   : gain_check_amount_over (self->carried->constant, self->drawn->constant);
      if ((ours != theirs || to_the_end)
          && gain_check_combination_expand_lead (ours_is_later ? self->carried : self->drawn))
        continue;
      return ours == theirs
                 ? gain_check_amount_over (self->carried->amounts[ours], self->drawn->amounts[ours])
                 : gain_check_amount (NAN);
    }
}

/* Whether @net is a multiple of @drawn, other than zero. */
static bool
find_factor (Induction *self, guint net, guint drawn, GainCheckAmount *factor)
{
  for (int to_the_end = 0; to_the_end <= 1; to_the_end++)
    {
      *factor = guess_factor (self, net, drawn, to_the_end);
      if (!gain_check_amount_is_negligible (*factor) && carries (self, net, drawn, *factor, 0))
        return true;
    }
  return false;
}

/* Whether @left times @right is @factor times the source's product of @to. Either may be zero throughout, and
 * then has any factor; so each has its turn at fixing the other's. */
static bool
product_follows (Induction *self, guint left, guint right, const guint *to, GainCheckAmount factor)
{
  GainCheckAmount found;

  return (find_factor (self, left, to[0], &found)
          && carries (self, right, to[1], gain_check_amount_over (factor, found), 0))
         || (find_factor (self, right, to[1], &found)
             && carries (self, left, to[0], gain_check_amount_over (factor, found), 0));
}

/* Whether @cell gives @factor times the value of @drawn, which is of its kind, plus @shift. */
static bool
cell_follows (
    Induction *self, const GainNet *cell, const GainNet *drawn, GainCheckAmount factor, double shift)
{
  const guint *from = self->circuit->operands + cell->first;
  const guint *to = self->source->operands + drawn->first;
  GainCheckAmount found;

  if (shift != 0 && cell->kind != GAIN_CELL_SELECT)
    return false;

  switch (cell->kind)
    {
    case GAIN_CELL_MUL:
      return product_follows (self, from[0], from[1], to, factor)
             || product_follows (self, from[1], from[0], to, factor);
    case GAIN_CELL_DIV:
      return find_factor (self, from[1], to[1], &found)
             && carries (self, from[0], to[0], gain_check_amount_times (factor, found), 0);
    case GAIN_CELL_SQRT:
      return factor.value > 0 && carries (self, from[0], to[0], gain_check_amount_times (factor, factor), 0);
    case GAIN_CELL_EXP:
    case GAIN_CELL_LOG:
    case GAIN_CELL_TANH:
      return gain_check_amount_is_negligible (gain_check_amount_plus (factor, gain_check_amount (-1)))
             && carries (self, from[0], to[0], ONE, 0);
    case GAIN_CELL_SELECT:
      return find_factor (self, from[GAIN_SELECT_TEST], to[GAIN_SELECT_TEST], &found) && found.value > 0
             && carries (self, from[GAIN_SELECT_NEGATIVE], to[GAIN_SELECT_NEGATIVE], factor, shift)
             && carries (self, from[GAIN_SELECT_OTHERWISE], to[GAIN_SELECT_OTHERWISE], factor, shift);
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
    case GAIN_CELL_INTEGRATE:
      break;
    }
  g_assert_not_reached ();
}

/* A cell may have taken over the gains that follow it in the source. */
static bool
nonlinear_follows (Induction *self, guint net)
{
  const GainOrigin *origin = &self->origins[net];
  const GainNet *cell = &self->circuit->nets[net];
  const GainNet *drawn = &self->source->nets[origin->net];
  GainCheckAmount factor = gain_check_amount (origin->factor);

  while (gain_cell_is_linear (drawn->kind) && drawn->n_operands == 1)
    {
      factor = gain_check_amount_times (factor, gain_check_amount (self->source->weights[drawn->first]));
      drawn = &self->source->nets[gain_net_operand (self->source, drawn, 0)];
    }
  if (drawn->kind != cell->kind || factor.value == 0)
    return false;

  self->guarded[drawn - self->source->nets] = true;
  return cell_follows (self, cell, drawn, factor, origin->shift);
}

static bool
input_follows (const Induction *self, guint net)
{
  const GainOrigin *origin = &self->origins[net];
  double shift = gain_check_input_shift (self->program, net);

  return g_str_equal (self->source->nets[origin->net].id, self->circuit->nets[net].id) && origin->factor == 1
         && fabs (origin->shift - shift) <= 2 * DBL_EPSILON * fabs (shift);
}

static bool
origin_follows (Induction *self, guint net)
{
  const GainOrigin *origin = &self->origins[net];
  GainCellKind kind = self->circuit->nets[net].kind;

  if (kind == GAIN_CELL_INPUT)
    return input_follows (self, net);
  if (kind == GAIN_CELL_CONST || gain_cell_is_linear (kind))
    return carries (self, net, origin->net, gain_check_amount (origin->factor), origin->shift);
  return nonlinear_follows (self, net);
}

static bool
check_origin (Induction *self, guint net, GPtrArray *faults)
{
  const GainOrigin *origin = &self->origins[net];
  const GainNet *cell = &self->circuit->nets[net];

  if (origin->factor == 0 && (cell->kind == GAIN_CELL_CONST || gain_cell_is_linear (cell->kind)))
    return true;

  if (origin->factor == 0 || origin->net >= self->source->n_nets)
    gain_check_add_fault (faults, _ ("“%s” does not say which net of the source it carries."), cell->id);
  else if (!origin_follows (self, net))
    gain_check_add_fault (faults,
                          _ ("“%s” is said to carry %.9g times the source’s “%s” plus %.9g, which does not "
                             "follow from its cell."),
                          cell->id, origin->factor, self->source->nets[origin->net].id, origin->shift);
  else
    return true;
  return false;
}

static void
check_outputs (Induction *self, GPtrArray *faults)
{
  g_autoptr (GHashTable) drawn_by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint k = 0; k < self->source->n_outputs; k++)
    g_hash_table_insert (drawn_by_id, (gpointer) self->source->outputs[k].id, &self->source->outputs[k]);

  for (guint k = 0; k < self->circuit->n_outputs; k++)
    {
      const GainOutput *built = &self->circuit->outputs[k];
      const GainOutput *drawn = g_hash_table_lookup (drawn_by_id, built->id);
      double shift = ldexp (self->program->output_zero_points[k] * self->program->target->adc_step_volts,
                            -self->program->scale_log2[built->net]);

      if (!carries (self, built->net, drawn->net, ONE, shift))
        gain_check_add_fault (faults, _ ("Output “%s” does not decode to the source’s “%s”."), built->id,
                              self->source->nets[drawn->net].id);
    }
}

/* The proofs look only at the circuit, and a source that is not defined everywhere has no legal schedule. */
static void
check_domains (const Induction *self, GPtrArray *faults)
{
  for (guint i = 0; i < self->source->n_nets; i++)
    if (gain_check_has_domain (self->source->nets[i].kind) && !self->guarded[i])
      gain_check_add_fault (faults,
                            _ ("No cell stands for the source’s “%s”, so its domain cannot be confirmed."),
                            self->source->nets[i].id);
}

/* An exponent means what the user meant only while the net keeps its scale. */
static void
check_pinned_nets (Induction *self, GPtrArray *faults)
{
  for (guint i = 0; i < self->source->n_nets; i++)
    {
      const GainNet *drawn = &self->source->nets[i];
      guint built;

      if (!drawn->pinned)
        continue;
      built = gain_netlist_find_net (self->circuit, drawn->id);
      if (built == GAIN_NO_NET || !carries (self, built, i, ONE, self->origins[built].shift))
        gain_check_add_fault (faults, _ ("“%s” is pinned, and the rewritten circuit does not keep it."),
                              drawn->id);
    }
}

bool
gain_check_origins (const GainSchedule *schedule, GPtrArray *faults)
{
  const GainNetlist *source = schedule->source;
  const GainNetlist *circuit = schedule->program->circuit;
  g_autoptr (GainCheckCombination) built = gain_check_combination_new (circuit);
  g_autoptr (GainCheckCombination) carried = gain_check_combination_new (source);
  g_autoptr (GainCheckCombination) drawn = gain_check_combination_new (source);
  g_autofree bool *guarded = g_new0 (bool, source->n_nets);
  Induction self = {
    schedule->program, source, circuit, schedule->origins, 0, built, carried, drawn, guarded
  };
  guint n_faults = faults->len;

  /* Each step rests on those before it, so there is nothing to say after the first that fails. */
  for (; self.n_shown < circuit->n_nets; self.n_shown++)
    if (!check_origin (&self, self.n_shown, faults))
      return false;

  check_outputs (&self, faults);
  check_domains (&self, faults);
  check_pinned_nets (&self, faults);
  return faults->len == n_faults;
}
