#include "gain-test-systems.h"

#include "model/gain-netlist-builder-private.h"
#include "model/gain-target-option-private.h"

#define MAX_STATES 4
#define MAX_INPUTS 2
#define MAX_TERMS (MAX_STATES + 3)

/* The equations are thought of in numbers near 1, and written in units that need scaling. */
typedef struct
{
  char id[16];
  double unit;
} Net;

typedef struct
{
  Net from;
  double weight; /* between numbers near 1 */
} Term;

typedef struct
{
  GRand *random;
  GainNetlistBuilder *builder;
  guint n_cells;
  Net states[MAX_STATES];
  guint n_states;
  Net inputs[MAX_INPUTS];
  guint n_inputs;
  double coupling[MAX_STATES][MAX_STATES];
  double speed;
  double pin_chance;
  bool linear;
} Maker;

typedef enum
{
  PRODUCT,
  CUBE,
  SATURATION,
  RATIO,
  SMOOTH_ROOT,
  BELL,
  LOGARITHM,
  MAGNITUDE,
  RAMP,
  RELAY,
  BARE_ROOT, /* this and the next may leave their domains */
  BARE_QUOTIENT,
  N_SHAPES,
} Shape;

static bool
chance (Maker *self, double probability)
{
  return g_rand_double (self->random) < probability;
}

static guint
pick (Maker *self, guint n_choices)
{
  return (guint) g_rand_int_range (self->random, 0, (int) n_choices);
}

/* Between two powers of ten, and of three digits, as people write numbers. */
static double
magnitude (Maker *self, double min_log10, double max_log10)
{
  double exponent = g_rand_double_range (self->random, min_log10, max_log10);
  double last_digit = pow (10, floor (exponent) - 2);

  return round (pow (10, exponent) / last_digit) * last_digit;
}

static double
signed_magnitude (Maker *self, double min_log10, double max_log10)
{
  double sign = chance (self, 0.5) ? 1 : -1;

  return sign * magnitude (self, min_log10, max_log10);
}

static Net
name_net (const char *prefix, guint index, double unit)
{
  Net net = { .unit = unit };

  g_snprintf (net.id, sizeof net.id, "%s%u", prefix, index);
  return net;
}

static Net
add_const (Maker *self, double value)
{
  Net net = name_net ("n", self->n_cells++, 1);

  gain_netlist_builder_add_const (self->builder, net.id, value);
  return net;
}

static Net
add_cell (Maker *self, GainCellKind kind, double unit, const Net *operands)
{
  Net net = name_net ("n", self->n_cells++, unit);

  gain_netlist_builder_add_cell (self->builder, net.id, kind);
  for (guint k = 0; gain_cell_info (kind)->operand_attributes[k] != NULL; k++)
    gain_netlist_builder_add_operand (self->builder, operands[k].id, 1);
  return net;
}

static void
add_terms (Maker *self, const Term *terms, guint n_terms, double factor)
{
  for (guint k = 0; k < n_terms; k++)
    gain_netlist_builder_add_operand (self->builder, terms[k].from.id,
                                      factor * terms[k].weight / terms[k].from.unit);
}

static Net
add_sum (Maker *self, const Term *terms, guint n_terms)
{
  Net net = name_net ("n", self->n_cells++, 1);

  gain_netlist_builder_add_cell (self->builder, net.id, n_terms == 1 ? GAIN_CELL_GAIN : GAIN_CELL_SUM);
  add_terms (self, terms, n_terms, 1);
  return net;
}

static Net
add_gain (Maker *self, Net from, double weight)
{
  return add_sum (self, &(Term){ from, weight }, 1);
}

static Net
add_product (Maker *self, Net a, Net b)
{
  return add_cell (self, GAIN_CELL_MUL, a.unit * b.unit, (Net[]){ a, b });
}

/* 1/2 + x²/4 */
static Net
add_positive (Maker *self, Net x)
{
  Net square = add_product (self, x, x);

  return add_sum (self, (Term[]){ { square, 0.25 }, { add_const (self, 0.5), 1 } }, 2);
}

static Net
pick_variable (Maker *self)
{
  guint index = pick (self, self->n_states + self->n_inputs);

  return index < self->n_states ? self->states[index] : self->inputs[index - self->n_states];
}

static Net
add_nonlinear (Maker *self, Shape shape, Net x)
{
  Net other;

  switch (shape)
    {
    case PRODUCT:
      return add_product (self, x, pick_variable (self));
    case CUBE:
      return add_product (self, x, add_product (self, x, x));
    case SATURATION:
      return add_cell (self, GAIN_CELL_TANH, 1, (Net[]){ add_gain (self, x, 0.5) });
    case RATIO:
      return add_cell (self, GAIN_CELL_DIV, x.unit, (Net[]){ x, add_positive (self, x) });
    case SMOOTH_ROOT:
      return add_cell (self, GAIN_CELL_SQRT, 1, (Net[]){ add_positive (self, x) });
    case BELL:
      return add_cell (self, GAIN_CELL_EXP, 1, (Net[]){ add_gain (self, add_product (self, x, x), -0.5) });
    case LOGARITHM:
      return add_cell (self, GAIN_CELL_LOG, 1, (Net[]){ add_positive (self, x) });
    case MAGNITUDE:
      return add_cell (self, GAIN_CELL_SELECT, x.unit, (Net[]){ x, add_gain (self, x, -x.unit), x });
    case RAMP:
      return add_cell (self, GAIN_CELL_SELECT, x.unit, (Net[]){ x, add_const (self, 0), x });
    case RELAY:
      other = add_const (self, -0.25);
      return add_cell (self, GAIN_CELL_SELECT, 1, (Net[]){ x, other, add_const (self, 0.25) });
    case BARE_ROOT:
      return add_cell (self, GAIN_CELL_SQRT, sqrt (x.unit), &x);
    case BARE_QUOTIENT:
      other = pick_variable (self);
      return add_cell (self, GAIN_CELL_DIV, x.unit / other.unit, (Net[]){ x, other });
    case N_SHAPES:
      break;
    }
  g_assert_not_reached ();
}

static guint
list_terms (Maker *self, guint state, Term *terms)
{
  guint n_terms = 0;

  for (guint k = 0; k < self->n_states; k++)
    if (self->coupling[state][k] != 0)
      terms[n_terms++] = (Term){ self->states[k], self->coupling[state][k] };
  if (state < self->n_inputs)
    terms[n_terms++] = (Term){ self->inputs[state], signed_magnitude (self, -1, 0) };
  if (n_terms == 0 || chance (self, 0.2))
    terms[n_terms++] = (Term){ add_const (self, signed_magnitude (self, -1, 0)), 1 };
  if (!self->linear && (state == 0 || chance (self, 0.4)))
    {
      Shape shape = (Shape) pick (self, N_SHAPES);
      Net from = add_nonlinear (self, shape, self->states[pick (self, self->n_states)]);

      terms[n_terms++] = (Term){ from, signed_magnitude (self, -1, 0) };
    }
  return n_terms;
}

static void
add_state (Maker *self, guint state)
{
  Net net = self->states[state];
  Term terms[MAX_TERMS];
  guint n_terms = list_terms (self, state, terms);
  bool stiff = state > 0 && self->coupling[state][state] != 0 && chance (self, 0.15);
  double speed = self->speed * (stiff ? magnitude (self, 1.5, 3.5) : 1);
  double initial = state > 0 && chance (self, 0.4) ? 0 : magnitude (self, -0.7, 0);

  if (n_terms > 1 && chance (self, 0.2))
    {
      terms[0] = (Term){ add_sum (self, terms, n_terms), 1 };
      n_terms = 1;
    }
  gain_netlist_builder_add_integrator (self->builder, net.id, initial * net.unit);
  add_terms (self, terms, n_terms, speed * net.unit);
  if (chance (self, self->pin_chance))
    gain_netlist_builder_pin (self->builder, -ilogb (net.unit) + 2 - (int) pick (self, 5));
}

/* Damping on the diagonal and a skew coupling beside it: the linear part never gains energy. */
static void
choose_states (Maker *self, double unit_log10)
{
  double damping_chance = chance (self, 0.2) ? 0 : 0.85;

  self->n_states = 1 + pick (self, MAX_STATES);
  for (guint i = 0; i < self->n_states; i++)
    {
      self->states[i] = name_net ("x", i, magnitude (self, -unit_log10, unit_log10));
      self->coupling[i][i] = chance (self, damping_chance) ? -magnitude (self, -1, 0.3) : 0;
      for (guint k = 0; k < i; k++)
        {
          self->coupling[i][k] = k + 1 == i || chance (self, 0.2) ? signed_magnitude (self, -0.5, 0.5) : 0;
          self->coupling[k][i] = -self->coupling[i][k];
        }
    }
}

static void
add_inputs (Maker *self, double unit_log10)
{
  static const GainInterval shapes[] = { { -1, 1 }, { 0, 1 }, { 0.5, 1 }, { 0.9, 1.1 }, { 1, 1 } };

  self->n_inputs = pick (self, MAX_INPUTS + 1);
  g_assert (self->n_inputs <= MAX_INPUTS);
  for (guint k = 0; k < self->n_inputs; k++)
    {
      GainInterval shape = shapes[pick (self, G_N_ELEMENTS (shapes))];
      Net net = self->inputs[k] = name_net ("a", k, magnitude (self, -unit_log10, unit_log10));

      gain_netlist_builder_add_input (self->builder, net.id, shape.low * net.unit, shape.high * net.unit);
    }
}

static void
add_run (Maker *self)
{
  GainRun run = { .duration = magnitude (self, 0.3, 1.2) / self->speed };
  double time_scale = self->speed * magnitude (self, -5, -2);

  run.horizon = chance (self, 0.25) ? run.duration / 4 : run.duration;
  if (chance (self, 0.15))
    run.min_time_scale = time_scale;
  if (chance (self, run.min_time_scale > 0 ? 0.6 : 0.1))
    run.max_time_scale = time_scale * (chance (self, 0.5) ? 1 : 3);
  gain_netlist_builder_set_run (self->builder, run);
}

GainNetlist *
gain_test_random_system (GRand *random)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("random");
  g_autoptr (GError) error = NULL;
  Maker self = { .random = random, .builder = builder };
  double unit_log10 = chance (&self, 0.3) ? 3 : 0.5;
  GainNetlist *netlist;
  Net last;

  self.linear = chance (&self, 0.35);
  self.speed = chance (&self, 0.5) ? 1 : magnitude (&self, -3, 4);
  self.pin_chance = chance (&self, 0.15) ? 0.5 : 0;
  gain_netlist_builder_set_name (builder, "random");
  add_inputs (&self, unit_log10);
  choose_states (&self, unit_log10);
  for (guint i = 0; i < self.n_states; i++)
    add_state (&self, i);
  add_run (&self);

  last = self.states[self.n_states - 1];
  gain_netlist_builder_add_output (builder, "y", last.id, chance (&self, 0.3) ? 0.02 * last.unit : 0);
  if (chance (&self, 0.4))
    gain_netlist_builder_add_output (builder, "z", self.n_cells > 0 ? "n0" : "x0", 0);

  netlist = gain_netlist_builder_finish (builder, &error);
  g_assert_no_error (error);
  return netlist;
}

GainTarget *
gain_test_random_board (GRand *random)
{
  static const char *const names[] = { "board12", "board12", "board8", "board8", "ideal", "sky130-fpaa" };
  static const char *const choices[][2] = {
    { "errors.gain=0.001", "errors.gain=0.01" },
    { "errors.noise=0.00002", "errors.offset=0.001" },
    { "dac.bits=8", "dac.bits=16" },
    { "weights.bits=6", "weights.bits=16" },
  };
  Maker self = { .random = random };
  const char *settings[G_N_ELEMENTS (choices) + 1] = { NULL };
  g_autoptr (GainTarget) board = gain_test_target (names[pick (&self, G_N_ELEMENTS (names))], NULL);
  g_autoptr (GError) error = NULL;
  guint n_settings = 0;
  GainTarget *target;

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (chance (&self, 0.25))
      settings[n_settings++] = choices[i][pick (&self, 2)];
  target = gain_target_with_settings (board, settings, &error);
  g_assert_no_error (error);

  target->mode = chance (&self, 0.5) ? GAIN_MODE_PER_CHANNEL : (GainMode) pick (&self, GAIN_MODE_PER_CHANNEL);
  return target;
}
