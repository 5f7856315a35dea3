#include "analysis/gain-proof-private.h"

#include "analysis/gain-blame-private.h"
#include "model/gain-schedule-private.h"
#include "numeric/gain-heap-private.h"

/* Beyond this many inputs × outputs, no worst input is kept for each output. */
#define MAX_RECORD_SIZE 20000
/* After this much work, each doubling of it must gain this factor for the work to go on. */
#define PATIENCE 2.5e7
#define LEAST_PROGRESS 1.015
/* Of a leaf that may leave a domain: above that of any finite looseness. */
#define UNBOUNDED 1e30

typedef enum
{
  AIM_SAFETY,
  AIM_ERRORS,
  AIM_SWINGS,
} Aim;

typedef struct
{
  GainSide *box;      /* NULL once it is halved */
  GainClaims *claims; /* likewise */
  guint depth;
  guint input; /* that was halved */
  guint lower; /* the upper half follows it */
} Node;

/* What is loosest about a leaf. */
typedef struct
{
  double excess; /* as a fraction of what was found */
  guint net;
  guint output;
  int sign;
} Goal;

struct GainProof
{
  const GainProgram *program;
  const GainNetlist *circuit;
  const bool *jumps;
  GCancellable *cancellable;
  GainEnclosure *enclosure;
  GainHunt *hunt;
  GArray *nodes;
  guint enclosed; /* the node that the enclosure last ran on */
  double work;
  GainClaims *claims; /* of all leaves; NULL when out of date */
};

static Node *
node_at (const GainProof *self, guint index)
{
  return &g_array_index (self->nodes, Node, index);
}

static void
clear_node (gpointer data)
{
  Node *node = data;

  g_clear_pointer (&node->box, g_free);
  g_clear_pointer (&node->claims, g_free);
}

static void
add_leaf (GainProof *self, GainSide *box, guint depth)
{
  Node node = { box, gain_claims_new_for_box (self->enclosure, box, self->jumps), depth };

  self->enclosed = self->nodes->len;
  self->work += gain_enclosure_work (self->circuit, self->enclosure->affine);
  g_array_append_val (self->nodes, node);
}

GainProof *
gain_proof_new (const GainProgram *program, bool affine, const bool *jumps, GCancellable *cancellable)
{
  const GainNetlist *circuit = program->circuit;
  GainProof *self = g_new0 (GainProof, 1);
  GainSide *box = g_new0 (GainSide, circuit->n_inputs + 1);

  self->program = program;
  self->circuit = circuit;
  self->jumps = jumps;
  self->cancellable = cancellable;
  self->enclosure = gain_enclosure_new (program, affine);
  self->hunt = gain_hunt_new (program, (gsize) circuit->n_inputs * circuit->n_outputs <= MAX_RECORD_SIZE);
  self->nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_array_set_clear_func (self->nodes, clear_node);

  gain_box_init (box, program);
  add_leaf (self, box, 0);
  return self;
}

void
gain_proof_free (GainProof *self)
{
  gain_enclosure_free (self->enclosure);
  gain_hunt_free (self->hunt);
  g_array_unref (self->nodes);
  g_free (self->claims);
  g_free (self);
}

static void
consider (Goal *goal, Goal other)
{
  other.excess = gain_min (other.excess, UNBOUNDED);
  if (other.excess > goal->excess)
    *goal = other;
}

/* Causes come first: while a domain is open, all that follows it is unbounded. */
static Goal
safety_goal (const GainProof *self, const GainClaims *claims)
{
  double rail = self->program->target->half_span_volts;
  Goal goal = { 0 };

  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      const GainNet *net = &self->circuit->nets[i];
      GainInterval swing = claims->swings[i];

      if (claims->undefined[i])
        {
          guint from = gain_net_operand (self->circuit, net, net->n_operands - 1);
          bool below = net->kind == GAIN_CELL_DIV && gain_interval_middle (claims->swings[from]) < 0;

          return self->hunt->undefined[i] != NULL ? goal : (Goal){ UNBOUNDED, from, .sign = below ? 1 : -1 };
        }
      if (gain_interval_peak (swing) > rail && self->hunt->clips[i] == NULL)
        consider (&goal,
                  (Goal){ gain_interval_peak (swing) / rail, i, .sign = swing.high > -swing.low ? 1 : -1 });
    }
  return goal;
}

static Goal
error_goal (const GainProof *self, const GainClaims *claims)
{
  Goal goal = { 0 };

  for (guint o = 0; self->hunt->records != NULL && o < self->circuit->n_outputs; o++)
    {
      const GainRecord *record = &self->hunt->records[o];
      guint net = self->circuit->outputs[o].net;
      /* With one input the boxes soon are single codes, and then the bound follows the ADC's real rounding.
       */
      double found = self->circuit->n_inputs > 1 ? record->smooth : record->error;

      if (isfinite (claims->totals[o]) || !self->hunt->refuted)
        consider (&goal, (Goal){ claims->totals[o] / (found + GAIN_TINY) - 1, net, o });
      if (self->jumps != NULL && isfinite (claims->steadies[o]))
        consider (&goal, (Goal){ claims->steadies[o] / (record->steady + GAIN_TINY) - 1, net, o });
    }
  return goal;
}

static Goal
swing_goal (const GainProof *self, const GainClaims *claims)
{
  Goal goal = { 0 };

  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      GainInterval swing = claims->swings[i];
      GainInterval found = self->hunt->swings[i];
      double peak = gain_interval_peak (found);

      if (self->circuit->nets[i].n_operands == 0 || !gain_interval_is_finite (swing))
        continue;
      if (gain_interval_is_empty (found))
        return (Goal){ UNBOUNDED, i, .sign = 1 };
      /* The end that is nearer to zero is only shown, and decides nothing. */
      consider (&goal,
                (Goal){ gain_max (swing.high - peak, (swing.high - found.high) / 4) / (peak + GAIN_TINY), i,
                        .sign = 1 });
      consider (&goal, (Goal){ gain_max (-swing.low - peak, (found.low - swing.low) / 4) / (peak + GAIN_TINY),
                               i, .sign = -1 });
    }
  return goal;
}

static Goal
find_goal (const GainProof *self, guint index, Aim aim)
{
  const Node *node = node_at (self, index);
  Goal goal = aim == AIM_SAFETY   ? safety_goal (self, node->claims)
              : aim == AIM_ERRORS ? error_goal (self, node->claims)
                                  : swing_goal (self, node->claims);

  /* Among unbounded leaves, the largest first. */
  if (goal.excess == UNBOUNDED)
    goal.excess *= 1 + 1.0 / (node->depth + 1);
  return goal;
}

static void
halve (GainProof *self, guint index, guint input)
{
  Node parent = *node_at (self, index);

  *node_at (self, index) = (Node){ .input = input, .lower = self->nodes->len };
  for (guint upper = 0; upper < 2; upper++)
    {
      GainSide *box = g_memdup2 (parent.box, self->circuit->n_inputs * sizeof (GainSide));

      gain_side_halve (&box[input], self->program, input, upper);
      add_leaf (self, box, parent.depth + 1);
    }
  clear_node (&parent);
  g_clear_pointer (&self->claims, g_free);
}

static guint
choose_input (GainProof *self, guint index, Goal goal, Aim aim)
{
  const GainSide *box = node_at (self, index)->box;

  if (self->circuit->n_inputs == 1)
    return gain_side_can_halve (box) ? 0 : GAIN_NO_NET;
  if (self->enclosed != index)
    {
      gain_enclosure_run (self->enclosure, box);
      self->work += gain_enclosure_work (self->circuit, self->enclosure->affine);
      self->enclosed = index;
    }
  return gain_blame_input (self->enclosure, box, goal.net, aim == AIM_ERRORS);
}

static void
enqueue (const GainProof *self, GArray *queue, guint index, Aim aim, double slack)
{
  double excess = find_goal (self, index, aim).excess;

  if (excess > slack)
    gain_heap_push (queue, excess, index);
}

/* A leaf's place in the queue is only an upper bound, as each hunt may raise what has been found. */
static void
work_on (GainProof *self, GArray *queue, guint index, Aim aim, double slack)
{
  Goal goal = find_goal (self, index, aim);
  guint input;

  if (goal.excess <= slack)
    return;
  if (aim == AIM_ERRORS)
    gain_hunt_error (self->hunt, node_at (self, index)->box, goal.output);
  else
    gain_hunt_swing (self->hunt, node_at (self, index)->box, goal.net, goal.sign);

  if (find_goal (self, index, aim).excess < goal.excess * 0.99)
    enqueue (self, queue, index, aim, slack);
  else if ((input = choose_input (self, index, goal, aim)) != GAIN_NO_NET)
    {
      halve (self, index, input);
      enqueue (self, queue, self->nodes->len - 2, aim, slack);
      enqueue (self, queue, self->nodes->len - 1, aim, slack);
    }
}

static void
refine (GainProof *self, Aim aim, double slack, double work, bool until_refuted)
{
  g_autoptr (GArray) queue = gain_heap_new ();
  double start = self->work + self->hunt->work;
  double limit = start + work;
  double review = PATIENCE / 2;
  double reviewed_ratio = INFINITY;

  for (guint index = 0; index < self->nodes->len; index++)
    if (node_at (self, index)->box != NULL)
      enqueue (self, queue, index, aim, slack);

  while (queue->len > 0 && self->work + self->hunt->work < limit && !(until_refuted && self->hunt->refuted)
         && !g_cancellable_is_cancelled (self->cancellable))
    {
      GainHeapEntry top = gain_heap_pop (queue);

      if (aim != AIM_SAFETY && self->work + self->hunt->work - start > review && top.priority < UNBOUNDED)
        {
          if ((1 + top.priority) * LEAST_PROGRESS > reviewed_ratio)
            break;
          reviewed_ratio = 1 + top.priority;
          review *= 2;
        }

      if (find_goal (self, top.index, aim).excess < top.priority * 0.9)
        enqueue (self, queue, top.index, aim, slack);
      else
        work_on (self, queue, top.index, aim, slack);
      self->work += 10.0 * self->circuit->n_nets;
    }
}

void
gain_proof_secure (GainProof *self, double work)
{
  refine (self, AIM_SAFETY, 0, work, !self->hunt->refuted);
}

void
gain_proof_tighten_errors (GainProof *self, double slack, double work)
{
  refine (self, AIM_ERRORS, slack, work, false);
}

void
gain_proof_tighten_swings (GainProof *self, double slack, double work)
{
  refine (self, AIM_SWINGS, slack, work, false);
}

const GainClaims *
gain_proof_get_claims (GainProof *self)
{
  if (self->claims != NULL)
    return self->claims;

  self->claims = gain_claims_new (self->circuit);
  for (guint index = 0; index < self->nodes->len; index++)
    if (node_at (self, index)->claims != NULL)
      gain_claims_include (self->claims, node_at (self, index)->claims, self->circuit);
  gain_claims_round (self->claims, self->program);
  return self->claims;
}

GainHunt *
gain_proof_get_hunt (GainProof *self)
{
  return self->hunt;
}

bool
gain_proof_is_affine (const GainProof *self)
{
  return self->enclosure->affine;
}

void
gain_proof_write_splits (const GainProof *self, GArray *splits)
{
  g_autofree guint *stack = g_new0 (guint, self->nodes->len);

  for (guint depth = 1; depth > 0;)
    {
      const Node *node = node_at (self, stack[--depth]);
      int split = node->box != NULL ? GAIN_SPLIT_LEAF : (int) node->input;

      g_array_append_val (splits, split);
      if (node->box == NULL)
        {
          stack[depth++] = node->lower + 1;
          stack[depth++] = node->lower;
        }
    }
}
