/* Walks a tree of boxes, depth first: the hinted one, and below each leaf that leaves a claim open, its own.
 */
#include "check/gain-check-proof-private.h"

#include "check/gain-check-refute-private.h"

/* Work is counted, so that a verdict does not depend on the clock. A unit is about a nanosecond. */
#define MAX_OWN_WORK 5e9
#define MAX_WORK_PER_SEARCH 1e8
#define MAX_POINTS_PER_SEARCH 4000
#define WORK_PER_INTERVAL 60
#define WORK_PER_COEFFICIENT 3
#define WORK_PER_VALUE 15

#define NO_INPUT GAIN_NO_NET

typedef struct
{
  guint input;
  GainCheckSide whole;
  bool upper; /* the walk is in the upper half */
} Halving;

typedef struct
{
  const GainSchedule *schedule;
  GCancellable *cancellable;
  GArray *claims;
  const bool *jumps;
  GainCheckPass *pass;

  GainCheckSide *box;
  GArray *path;    /* of Halving, from the first box to this one */
  guint own_depth; /* how many at the end of the path are the checker's own */
  guint n_hints_read;
  guint n_open_boxes; /* so far, that left a claim open */
  double own_work;    /* what was done beyond the hints */
  bool stopped;
} Proof;

static double
circuit_size (const Proof *self)
{
  const GainNetlist *circuit = self->schedule->program->circuit;

  return (double) circuit->n_nets + circuit->n_slots;
}

/* A hint that is missing or names no input is a leaf. */
static guint
read_hint (Proof *self)
{
  const GArray *splits = self->schedule->hints.splits;
  int input;

  if (self->own_depth > 0 || splits == NULL || self->n_hints_read >= splits->len)
    return NO_INPUT;
  input = g_array_index (splits, int, self->n_hints_read++);
  return input >= 0 && (guint) input < self->schedule->program->circuit->n_inputs ? (guint) input : NO_INPUT;
}

static void
enter_lower_half (Proof *self, guint input)
{
  Halving halving = { input, self->box[input], false };

  g_array_append_val (self->path, halving);
  self->box[input] = gain_check_side_halve (halving.whole, self->schedule->program, input, false);
}

/* Returns false if the whole tree has been walked. */
static bool
enter_next_box (Proof *self)
{
  while (self->path->len > 0)
    {
      Halving *last = &g_array_index (self->path, Halving, self->path->len - 1);

      if (!last->upper)
        {
          last->upper = true;
          self->box[last->input] =
              gain_check_side_halve (last->whole, self->schedule->program, last->input, true);
          return true;
        }
      self->box[last->input] = last->whole;
      g_array_set_size (self->path, self->path->len - 1);
      if (self->own_depth > 0)
        self->own_depth--;
    }
  return false;
}

static GainCheckClaim *
claim_at (const Proof *self, guint index)
{
  return &g_array_index (self->claims, GainCheckClaim, index);
}

static bool
is_open (const GainCheckClaim *claim)
{
  return claim->fault == NULL && claim->proven_depth == G_MAXUINT;
}

static void
run_pass (Proof *self, GainCheckMethod method, bool steady)
{
  guint n_symbols = method == GAIN_CHECK_INTERVALS ? 0 : 2 * self->schedule->program->circuit->n_nets;

  gain_check_pass_run (self->pass, self->box, method, steady ? self->jumps : NULL);
  if (self->own_depth > 0)
    self->own_work += circuit_size (self)
                      * (WORK_PER_INTERVAL * (n_symbols > 0 ? 4 : 1) + WORK_PER_COEFFICIENT * n_symbols);
}

/* Tries @method on the open claims that are @steady bounds, or on the others. */
static void
prove_some (Proof *self, GainCheckMethod method, bool steady)
{
  bool has_run = false;

  for (guint k = 0; k < self->claims->len; k++)
    {
      GainCheckClaim *claim = claim_at (self, k);

      if (!is_open (claim) || (claim->kind == GAIN_CLAIM_STEADY) != steady)
        continue;
      if (!has_run)
        run_pass (self, method, steady);
      has_run = true;
      if (gain_check_claim_is_proven (claim, self->schedule, self->pass))
        claim->proven_depth = self->own_depth;
    }
}

static void
prove_with (Proof *self, GainCheckMethod method)
{
  prove_some (self, method, false);
  prove_some (self, method, true);
}

static void
prove_box (Proof *self)
{
  bool forms_fit = gain_check_forms_fit (self->schedule->program->circuit);

  /* What was proved on a box that holds this one stays proved. */
  for (guint k = 0; k < self->claims->len; k++)
    if (claim_at (self, k)->proven_depth >= self->own_depth)
      claim_at (self, k)->proven_depth = G_MAXUINT;

  if (!forms_fit || (self->own_depth == 0 && !self->schedule->hints.affine))
    prove_with (self, GAIN_CHECK_INTERVALS);
  if (forms_fit && self->own_depth == 0)
    prove_with (self, GAIN_CHECK_FORMS);
  if (forms_fit)
    prove_with (self, GAIN_CHECK_KEEN_FORMS);
}

static bool
refute (Proof *self, const GainCheckClaim *claim)
{
  double work_per_point = WORK_PER_VALUE * circuit_size (self);
  guint n_points = (guint) CLAMP (MAX_WORK_PER_SEARCH / work_per_point, 1, MAX_POINTS_PER_SEARCH);

  self->own_work += n_points * work_per_point;
  return gain_check_refute (self->schedule, self->claims, claim, self->box, self->jumps, n_points);
}

/* Returns the input to halve for an open @claim, or else gives the claim a fault. */
static guint
pursue (Proof *self, GainCheckClaim *claim, bool search)
{
  guint input = NO_INPUT;

  if (self->own_work < MAX_OWN_WORK)
    {
      input = gain_check_box_choose_input (self->box, self->schedule->program, claim->net);
      if ((search || input == NO_INPUT) && refute (self, claim))
        return NO_INPUT;
    }
  if (input == NO_INPUT)
    gain_check_claim_give_up (claim, self->schedule);
  return input;
}

/* Returns the input to halve, or NO_INPUT if this box leaves no claim open. */
static guint
settle_box (Proof *self)
{
  /* Points cost more than boxes, so they are tried ever more rarely: at the open boxes 0, 1, 2, 4, 8… */
  bool search = (self->n_open_boxes & (self->n_open_boxes - 1)) == 0;

  prove_box (self);
  for (guint k = 0; k < self->claims->len && !self->stopped; k++)
    {
      GainCheckClaim *claim = claim_at (self, k);

      if (is_open (claim))
        {
          guint input = pursue (self, claim, search);

          if (input != NO_INPUT)
            {
              self->n_open_boxes++;
              return input;
            }
          self->stopped = g_cancellable_is_cancelled (self->cancellable);
        }

      /* Beyond a broken domain there is nothing to bound. */
      self->stopped |= claim->kind == GAIN_CLAIM_DOMAIN && claim->fault != NULL;
    }
  return NO_INPUT;
}

static void
walk (Proof *self)
{
  while (!self->stopped && !g_cancellable_is_cancelled (self->cancellable))
    {
      guint input = read_hint (self);

      if (input == NO_INPUT)
        {
          input = settle_box (self);
          self->own_depth += input != NO_INPUT;
        }

      if (input != NO_INPUT)
        enter_lower_half (self, input);
      else if (!enter_next_box (self))
        return;
    }
}

void
gain_check_prove (const GainSchedule *schedule, GPtrArray *faults, GCancellable *cancellable)
{
  g_autoptr (GArray) claims = gain_check_list_claims (schedule);
  g_autofree bool *jumps = gain_check_list_jumps (schedule);
  g_autoptr (GainCheckPass) pass = gain_check_pass_new (schedule->program);
  g_autofree GainCheckSide *box = gain_check_box_new (schedule->program);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Halving));
  Proof proof = { schedule, cancellable, claims, jumps, pass, box, path };

  walk (&proof);
  for (guint k = 0; k < claims->len; k++)
    if (claim_at (&proof, k)->fault != NULL)
      g_ptr_array_add (faults, g_steal_pointer (&claim_at (&proof, k)->fault));
}
