#include "gain-test-random.h"

#include "model/gain-netlist-builder-private.h"
#include "model/gain-target-option-private.h"

typedef struct
{
  char id[16];
  GainInterval range; /* roughly, to keep later cells within their domains */
} Net;

typedef struct
{
  GRand *random;
  GainNetlistBuilder *builder;
  GArray *nets;
  double odd_magnitude; /* that some numbers have, or its reciprocal; or 0 */
  double repeat_chance; /* that an operand is the latest net */
  double select_chance; /* beyond that of any kind */
} Maker;

static bool
chance (GRand *random, double probability)
{
  return probability > 0 && g_rand_double (random) < probability;
}

static double
random_weight (Maker *self)
{
  double magnitude = chance (self->random, 0.3) ? 1 : exp2 (g_rand_double_range (self->random, -4, 2));

  if (self->odd_magnitude != 0 && chance (self->random, 0.2))
    magnitude *= chance (self->random, 0.5) ? self->odd_magnitude : 1 / self->odd_magnitude;
  return chance (self->random, 0.4) ? -magnitude : magnitude;
}

static Net
name_net (Maker *self, GainInterval range)
{
  Net net = { .range = range };

  g_snprintf (net.id, sizeof net.id, "n%u", self->nets->len);
  g_array_append_val (self->nets, net);
  return net;
}

/* Mostly a recent net, so that the graph gets deep. */
static Net
pick (Maker *self)
{
  int n_nets = (int) self->nets->len;
  int first = chance (self->random, 0.6) ? MAX (0, n_nets - 3) : 0;
  int index = chance (self->random, self->repeat_chance) ? n_nets - 1
                                                         : g_rand_int_range (self->random, first, n_nets);

  return g_array_index (self->nets, Net, index);
}

static void
add_input (Maker *self)
{
  static const GainInterval shapes[] = { { -1, 1 },  { -1, 1 },   { 0, 1 },
                                         { 0.5, 1 }, { -0.3, 1 }, { -1, -0.25 } };
  GainInterval shape = shapes[g_rand_int_range (self->random, 0, G_N_ELEMENTS (shapes))];
  GainInterval range = gain_interval_scale (shape, fabs (random_weight (self)));
  Net net;

  if (self->odd_magnitude != 0 && chance (self->random, 0.2))
    range = gain_interval_add (range, gain_interval_point (10 * random_weight (self)));
  if (chance (self->random, 0.05))
    range = gain_interval_point (range.low);
  net = name_net (self, range);
  gain_netlist_builder_add_input (self->builder, net.id, range.low, range.high);
}

static Net
add_const (Maker *self, double value)
{
  Net net = name_net (self, gain_interval_point (value));

  gain_netlist_builder_add_const (self->builder, net.id, value);
  return net;
}

static Net
add_linear (Maker *self, guint n_terms, const Net *operands, const double *weights)
{
  GainInterval range = gain_interval_point (0);
  Net net;

  for (guint i = 0; i < n_terms; i++)
    range = gain_interval_add (range, gain_interval_scale (operands[i].range, weights[i]));
  net = name_net (self, range);
  gain_netlist_builder_add_cell (self->builder, net.id, n_terms == 1 ? GAIN_CELL_GAIN : GAIN_CELL_SUM);
  for (guint i = 0; i < n_terms; i++)
    gain_netlist_builder_add_operand (self->builder, operands[i].id, weights[i]);
  return net;
}

static void
add_plain (Maker *self, GainCellKind kind, GainInterval range, const Net *operands)
{
  Net net = name_net (self, range);

  gain_netlist_builder_add_cell (self->builder, net.id, kind);
  for (guint i = 0; gain_cell_info (kind)->operand_attributes[i] != NULL; i++)
    gain_netlist_builder_add_operand (self->builder, operands[i].id, 1);
}

static void
add_random_linear (Maker *self, guint n_terms)
{
  Net operands[4];
  double weights[G_N_ELEMENTS (operands)];

  for (guint i = 0; i < n_terms; i++)
    {
      operands[i] = pick (self);
      weights[i] = random_weight (self);
    }
  add_linear (self, n_terms, operands, weights);
}

/* A net within ±1, since a cell such as exp has no free exponent. */
static Net
pick_small (Maker *self)
{
  Net net = pick (self);
  double peak = gain_interval_peak (net.range);

  if (peak <= 1 || !isfinite (peak))
    return net;
  return add_linear (self, 1, &net, (double[]){ 0.9 / peak });
}

/* Nearly always a net that stays above zero. */
static Net
pick_positive (Maker *self)
{
  Net net = pick_small (self);

  if (net.range.low > 0.1 || chance (self->random, 0.05))
    return net;
  return add_linear (self, 2, (Net[]){ net, add_const (self, 0.75) }, (double[]){ 0.45, 1 });
}

static void
add_select (Maker *self)
{
  Net a = pick (self);
  Net b = pick (self);
  Net test = a;

  switch (g_rand_int_range (self->random, 0, 5))
    {
    case 0: /* min (a, b) */
      test = add_linear (self, 2, (Net[]){ a, b }, (double[]){ 1, -1 });
      break;
    case 1: /* max (a, b) */
      test = add_linear (self, 2, (Net[]){ a, b }, (double[]){ -1, 1 });
      break;
    case 2: /* |b| */
      test = b;
      a = add_linear (self, 1, &b, (double[]){ -1 });
      break;
    case 3: /* max (b, 0) */
      test = b;
      a = add_const (self, 0);
      break;
    default: /* a jump */
      test = pick (self);
      break;
    }
  add_plain (self, GAIN_CELL_SELECT, gain_interval_hull (a.range, b.range), (Net[]){ test, a, b });
}

static void
add_cell (Maker *self, GainCellKind kind)
{
  Net a;
  Net b;

  switch (kind)
    {
    case GAIN_CELL_INPUT:
      add_input (self);
      break;
    case GAIN_CELL_CONST:
      add_const (self, random_weight (self));
      break;
    case GAIN_CELL_INTEGRATE:
      g_assert_not_reached ();
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      add_random_linear (self, kind == GAIN_CELL_GAIN ? 1 : (guint) g_rand_int_range (self->random, 2, 5));
      break;
    case GAIN_CELL_MUL:
      a = pick (self);
      b = pick_small (self);
      add_plain (self, kind, gain_interval_mul (a.range, b.range), (Net[]){ a, b });
      break;
    case GAIN_CELL_DIV:
      a = pick (self);
      b = pick_positive (self);
      add_plain (self, kind, gain_interval_div (a.range, b.range), (Net[]){ a, b });
      break;
    case GAIN_CELL_SQRT:
    case GAIN_CELL_LOG:
      a = pick_positive (self);
      add_plain (self, kind,
                 kind == GAIN_CELL_LOG ? gain_interval_log (a.range) : gain_interval_sqrt (a.range), &a);
      break;
    case GAIN_CELL_EXP:
    case GAIN_CELL_TANH:
      a = pick_small (self);
      add_plain (self, kind,
                 kind == GAIN_CELL_EXP ? gain_interval_exp (a.range) : gain_interval_tanh (a.range), &a);
      break;
    case GAIN_CELL_SELECT:
      add_select (self);
      break;
    }
}

static GainCellKind
random_kind (Maker *self)
{
  if (chance (self->random, self->select_chance))
    return GAIN_CELL_SELECT;
  if (chance (self->random, 0.25))
    return GAIN_CELL_SUM;
  return (GainCellKind) g_rand_int_range (self->random, GAIN_CELL_CONST, GAIN_CELL_INTEGRATE);
}

static GainNetlist *
make_netlist (Maker self, guint n_cells)
{
  GRand *random = self.random;
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("random");
  g_autoptr (GArray) nets = g_array_new (FALSE, FALSE, sizeof (Net));
  g_autoptr (GError) error = NULL;
  guint n_inputs = (guint) g_rand_int_range (random, 1, 5);
  bool has_pins = chance (random, 0.15);
  GainNetlist *netlist;

  self.builder = builder;
  self.nets = nets;
  gain_netlist_builder_set_name (builder, "random");
  while (nets->len < n_inputs)
    add_input (&self);
  while (nets->len < n_inputs + n_cells)
    {
      add_cell (&self, random_kind (&self));
      if (has_pins && chance (random, 0.2))
        gain_netlist_builder_pin (builder, g_rand_int_range (random, -5, 0));
    }

  gain_netlist_builder_add_output (builder, "y", g_array_index (nets, Net, nets->len - 1).id,
                                   chance (random, 0.3) ? 0.05 : 0);
  if (chance (random, 0.4))
    gain_netlist_builder_add_output (builder, "z", pick (&self).id, 0);

  netlist = gain_netlist_builder_finish (builder, &error);
  g_assert_no_error (error);
  return netlist;
}

GainNetlist *
gain_test_random_netlist (GRand *random, guint n_cells)
{
  return make_netlist ((Maker){ .random = random }, n_cells);
}

GainNetlist *
gain_test_extreme_netlist (GRand *random, guint n_cells)
{
  static const double magnitudes[] = { 1, 1, 1e3, 1e3, 1e12, 1e300 };
  Maker maker = { .random = random };

  maker.odd_magnitude = magnitudes[g_rand_int_range (random, 0, G_N_ELEMENTS (magnitudes))];
  maker.repeat_chance = chance (random, 0.4) ? 0.5 : 0;
  maker.select_chance = chance (random, 0.3) ? 0.7 : 0;
  return make_netlist (maker, n_cells);
}

GainTarget *
gain_test_random_target (GRand *random)
{
  static const char *const choices[][4] = {
    { "rails.high=1.8", "rails.high=2.5", "rails.high=3.3", "rails.high=5" },
    { "scale.min-log2=-12", "scale.min-log2=-20", "scale.min-log2=-60", "scale.min-log2=-60" },
    { "scale.max-log2=0", "scale.max-log2=4", "scale.max-log2=60", "scale.max-log2=60" },
    { "weights.bits=6", "weights.bits=8", "weights.bits=12", "weights.bits=16" },
    { "weights.max=1.984375", "weights.max=3.96875", "weights.max=4", "weights.max=10" },
    { "reference.shared=true", "reference.shared=false", "reference.shared=false", "reference.shared=true" },
    { "dac.bits=6", "dac.bits=8", "dac.bits=12", "dac.bits=16" },
    { "adc.bits=6", "adc.bits=8", "adc.bits=12", "adc.bits=16" },
    { "errors.gain=0", "errors.gain=0", "errors.gain=0.001", "errors.gain=0.01" },
    { "errors.offset=0", "errors.offset=0", "errors.offset=0.00005", "errors.offset=0.001" },
    { "errors.noise=0", "errors.noise=0", "errors.noise=0", "errors.noise=0.00002" },
  };
  const char *settings[G_N_ELEMENTS (choices) + 1] = { NULL };
  g_autoptr (GainTarget) board = gain_test_target ("board12", NULL);
  g_autoptr (GError) error = NULL;
  GainTarget *target;

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    settings[i] = choices[i][g_rand_int_range (random, 0, G_N_ELEMENTS (choices[i]))];
  target = gain_target_with_settings (board, settings, &error);
  g_assert_no_error (error);

  target->mode = (GainMode) g_rand_int_range (random, GAIN_MODE_UNIFORM, GAIN_MODE_PER_CHANNEL + 1);
  return target;
}

GainTarget *
gain_test_extreme_target (GRand *random)
{
  static const char *const choices[][4] = {
    { "scale.min-log2=-200", "scale.min-log2=-200", "scale.min-log2=-200", "scale.min-log2=-3" },
    { "scale.max-log2=200", "scale.max-log2=200", "scale.max-log2=200", "scale.max-log2=0" },
    { "weights.bits=2", "weights.bits=3", "weights.bits=24", "weights.bits=30" },
    { "weights.max=0.5", "weights.max=1", "weights.max=1000", "weights.max=1e9" },
    { "dac.bits=1", "dac.bits=3", "dac.bits=24", "dac.bits=30" },
    { "adc.bits=1", "adc.bits=2", "adc.bits=24", "adc.bits=30" },
    { "errors.gain=1e-12", "errors.gain=0.1", "errors.gain=0.5", "errors.gain=1" },
    { "errors.offset=1e-12", "errors.offset=0.01", "errors.offset=0.1", "errors.offset=0.5" },
    { "fabric.fan-in=2", "fabric.fan-in=2", "fabric.fan-in=3", "fabric.cells=12" },
    { "rails.headroom=1", "rails.headroom=1", "rails.headroom=0.625", "rails.headroom=0.01" },
    { "rails.high=0.01", "rails.high=1", "rails.high=30", "rails.high=1000" },
    { "reference.volts=1024 1 0.0009765625", "reference.volts=0.5", "reference.volts=4 2 1 0.5 0.25",
      "reference.volts=0.3 0.0625 9.313225746154785e-10" },
  };
  const char *settings[G_N_ELEMENTS (choices) + 1] = { NULL };
  g_autoptr (GainTarget) usual = gain_test_random_target (random);
  g_autoptr (GError) error = NULL;
  guint n_settings = 0;
  GainTarget *target;

  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++)
    if (chance (random, 0.35))
      settings[n_settings++] = choices[i][g_rand_int_range (random, 0, G_N_ELEMENTS (choices[i]))];
  target = gain_target_with_settings (usual, settings, &error);
  g_assert_no_error (error);
  return target;
}
