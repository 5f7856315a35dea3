#include "formats/gain-onnx-circuit-private.h"

#include <float.h>
#include <math.h>

typedef struct
{
  guint net;
  double weight;
} Term;

typedef struct
{
  const char *id;
  GainCellKind kind;
  GainLinear operands; /* a sum's constant is a weight on the net that carries 1 */
  GainInterval range;  /* of an input; a constant's value is both ends */
  guint place_in_sum;  /* its index + 1 in the open sum, or 0 */
  bool needed;
} Net;

typedef struct
{
  const char *id;
  guint net;
} Output;

struct GainCircuit
{
  GArray *nets;
  GArray *terms;
  GArray *outputs;
  GArray *sum; /* of Term */
  double sum_constant;
  GHashTable *wires; /* from a GainLinear to the index + 1 of the net that carries it */
  GHashTable *ids;
  guint layer;
  guint n_sums; /* in this layer */
  guint n_cells;
  guint64 n_steps;
};

#define NET(self, index) (&g_array_index ((self)->nets, Net, index))
#define TERM(self, value, index) g_array_index ((self)->terms, Term, (value).first + (index))

static guint
linear_hash (gconstpointer data)
{
  const GainLinear *value = data;
  g_autoptr (GBytes) bytes = g_bytes_new_static (value, sizeof *value);

  return g_bytes_hash (bytes);
}

static gboolean
linear_equal (gconstpointer first, gconstpointer second)
{
  const GainLinear *a = first;
  const GainLinear *b = second;

  return a->first == b->first && a->n_terms == b->n_terms
         && (a->constant == b->constant || (isnan (a->constant) && isnan (b->constant)));
}

GainCircuit *
gain_circuit_new (void)
{
  GainCircuit *self = g_new0 (GainCircuit, 1);

  self->nets = g_array_new (FALSE, FALSE, sizeof (Net));
  self->terms = g_array_new (FALSE, FALSE, sizeof (Term));
  self->outputs = g_array_new (FALSE, FALSE, sizeof (Output));
  self->sum = g_array_new (FALSE, FALSE, sizeof (Term));
  self->wires = g_hash_table_new_full (linear_hash, linear_equal, g_free, NULL);
  self->ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->layer = 1;
  return self;
}

void
gain_circuit_free (GainCircuit *self)
{
  g_array_unref (self->nets);
  g_array_unref (self->terms);
  g_array_unref (self->outputs);
  g_array_unref (self->sum);
  g_hash_table_unref (self->wires);
  g_hash_table_unref (self->ids);
  g_free (self);
}

bool
gain_circuit_spend (GainCircuit *self, guint64 n_steps)
{
  self->n_steps += n_steps;
  return self->n_steps <= GAIN_MAX_ONNX_STEPS && self->nets->len <= GAIN_MAX_NETS
         && self->terms->len <= GAIN_MAX_TERMS;
}

void
gain_circuit_next_layer (GainCircuit *self)
{
  self->layer += self->n_sums + self->n_cells > 0;
  self->n_sums = self->n_cells = 0;
}

/* Takes @id. Inputs come first, so only a made-up name ever has to give way. */
static guint
add_net (GainCircuit *self, char *id, Net net)
{
  g_autoptr (GString) unique = g_string_new (id);
  char *kept = NULL;

  g_free (id);
  while (g_hash_table_contains (self->ids, unique->str))
    g_string_append_c (unique, '_');
  net.id = kept = g_strdup (unique->str);
  g_hash_table_add (self->ids, kept);
  g_array_append_val (self->nets, net);
  return self->nets->len - 1;
}

static GainLinear
value_of (GainCircuit *self, guint net)
{
  g_array_append_vals (self->terms, &(Term){ net, 1 }, 1);
  return (GainLinear){ .first = self->terms->len - 1, .n_terms = 1 };
}

static guint
add_constant (GainCircuit *self, double value)
{
  char *id = value == 0   ? g_strdup ("zero")
             : value == 1 ? g_strdup ("one")
                          : g_strdup_printf ("c%u_%u", self->layer, self->n_sums++);

  return add_net (self, id, (Net){ .kind = GAIN_CELL_CONST, .range = { value, value } });
}

static guint
add_sum (GainCircuit *self, GainLinear value)
{
  bool is_gain = value.n_terms == 1 && value.constant == 0;

  return add_net (self, g_strdup_printf ("s%u_%u", self->layer, self->n_sums++),
                  (Net){ .kind = is_gain ? GAIN_CELL_GAIN : GAIN_CELL_SUM, .operands = value });
}

static guint
wire (GainCircuit *self, GainLinear value)
{
  if (value.n_terms == 1 && value.constant == 0 && TERM (self, value, 0).weight == 1)
    return TERM (self, value, 0).net;

  value.constant += 0.0; /* −0 must hash as 0 does */

  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->wires, &value));

  if (known != 0)
    return known - 1;

  guint net = value.n_terms == 0 ? add_constant (self, value.constant) : add_sum (self, value);

  g_hash_table_insert (self->wires, g_memdup2 (&value, sizeof value), GUINT_TO_POINTER (net + 1));
  return net;
}

static GainLinear
add_cell (GainCircuit *self, GainCellKind kind, const GainLinear *operands, guint n_operands)
{
  Net net = { .kind = kind, .operands = { .first = self->terms->len, .n_terms = n_operands } };

  if (!gain_circuit_spend (self, n_operands))
    return gain_linear_constant (0);
  for (guint i = 0; i < n_operands; i++)
    g_array_append_vals (self->terms, &(Term){ wire (self, operands[i]), 1 }, 1);
  return value_of (self, add_net (self, g_strdup_printf ("h%u_%u", self->layer, self->n_cells++), net));
}

GainLinear
gain_circuit_input (GainCircuit *self, const char *id, GainInterval range)
{
  Net net = { .kind = GAIN_CELL_INPUT, .range = range, .needed = true };

  return value_of (self, add_net (self, g_strdup (id), net));
}

void
gain_circuit_output (GainCircuit *self, const char *id, GainLinear value)
{
  Output output = { id, wire (self, value) };

  NET (self, output.net)->needed = true;
  g_array_append_val (self->outputs, output);
}

GainLinear
gain_circuit_settle (GainCircuit *self, GainLinear value)
{
  double constant = value.constant;

  if (!gain_circuit_spend (self, value.n_terms))
    return value;
  for (guint i = 0; i < value.n_terms; i++)
    {
      const Net *net = NET (self, TERM (self, value, i).net);

      if (net->kind != GAIN_CELL_INPUT || net->range.low != net->range.high)
        return value;
      constant += TERM (self, value, i).weight * net->range.low;
    }
  return gain_linear_constant (constant);
}

void
gain_circuit_add (GainCircuit *self, GainLinear value, double weight)
{
  if (weight == 0 || !gain_circuit_spend (self, value.n_terms))
    return;

  self->sum_constant += weight * value.constant;
  for (guint i = 0; i < value.n_terms; i++)
    {
      Term term = TERM (self, value, i);
      Net *net = NET (self, term.net);

      if (net->place_in_sum == 0)
        net->place_in_sum = g_array_append_vals (self->sum, &(Term){ term.net, 0 }, 1)->len;
      g_array_index (self->sum, Term, net->place_in_sum - 1).weight += weight * term.weight;
    }
}

GainLinear
gain_circuit_take_sum (GainCircuit *self)
{
  guint first = self->terms->len;
  GainLinear value = gain_linear_constant (self->sum_constant);

  for (guint i = 0; i < self->sum->len; i++)
    {
      Term term = g_array_index (self->sum, Term, i);

      NET (self, term.net)->place_in_sum = 0;
      if (term.weight != 0)
        g_array_append_val (self->terms, term);
    }
  value.n_terms = self->terms->len - first;
  value.first = value.n_terms > 0 ? first : 0;
  g_array_set_size (self->sum, 0);
  self->sum_constant = 0;
  return value;
}

GainLinear
gain_circuit_affine (GainCircuit *self, GainLinear value, double weight, double offset)
{
  if (weight != 1)
    {
      gain_circuit_add (self, value, weight);
      value = gain_circuit_take_sum (self);
    }
  value.constant += offset;
  return value;
}

void
gain_circuit_add_product (GainCircuit *self, GainLinear a, GainLinear b, double weight)
{
  if (b.n_terms == 0)
    gain_circuit_add (self, a, weight * b.constant);
  else if (a.n_terms == 0)
    gain_circuit_add (self, b, weight * a.constant);
  else
    gain_circuit_add (self, add_cell (self, GAIN_CELL_MUL, (GainLinear[]){ a, b }, 2), weight);
}

void
gain_circuit_add_quotient (GainCircuit *self, GainLinear a, GainLinear b)
{
  if (b.n_terms == 0)
    gain_circuit_add (self, a, 1 / b.constant);
  else
    gain_circuit_add (self, add_cell (self, GAIN_CELL_DIV, (GainLinear[]){ a, b }, 2), 1);
}

GainLinear
gain_circuit_tanh (GainCircuit *self, GainLinear value)
{
  return value.n_terms == 0 ? gain_linear_constant (tanh (value.constant))
                            : add_cell (self, GAIN_CELL_TANH, &value, 1);
}

static GainLinear
choose (GainCircuit *self, GainLinear test, GainLinear negative, GainLinear otherwise)
{
  if (test.n_terms == 0)
    return test.constant < 0 ? negative : otherwise;
  return add_cell (self, GAIN_CELL_SELECT, (GainLinear[]){ test, negative, otherwise }, 3);
}

GainLinear
gain_circuit_rectify (GainCircuit *self, GainLinear value, double slope_below_zero)
{
  if (value.n_terms > 0)
    value = value_of (self, wire (self, value));
  return choose (self, value, gain_circuit_affine (self, value, slope_below_zero, 0), value);
}

static GainLinear
difference (GainCircuit *self, GainLinear a, GainLinear b)
{
  if (b.n_terms == 0)
    return gain_circuit_affine (self, a, 1, -b.constant);
  gain_circuit_add (self, a, 1);
  gain_circuit_add (self, b, -1);
  return gain_circuit_take_sum (self);
}

/* Exporters write the greatest float for a side that has no limit. */
GainLinear
gain_circuit_clamp (GainCircuit *self, GainLinear value, GainLinear low, GainLinear high)
{
  if (low.n_terms > 0 || low.constant > -FLT_MAX)
    value = choose (self, difference (self, value, low), low, value);
  if (high.n_terms > 0 || high.constant < FLT_MAX)
    value = choose (self, difference (self, value, high), value, high);
  return value;
}

/* A net reads only earlier ones, so one pass backwards finds all. Gives whether any has a bias. */
static bool
mark_needed (GainCircuit *self)
{
  bool has_bias = false;

  for (guint i = self->nets->len; i-- > 0;)
    {
      const Net *net = NET (self, i);

      has_bias |= net->needed && net->operands.constant != 0;
      for (guint j = 0; net->needed && j < net->operands.n_terms; j++)
        NET (self, TERM (self, net->operands, j).net)->needed = true;
    }
  return has_bias;
}

static void
build_cell (const GainCircuit *self, const Net *net, guint one, GainNetlistBuilder *builder)
{
  gain_netlist_builder_add_cell (builder, net->id, net->kind);
  for (guint i = 0; i < net->operands.n_terms; i++)
    {
      Term term = TERM (self, net->operands, i);

      gain_netlist_builder_add_operand (builder, NET (self, term.net)->id, term.weight);
    }
  if (net->operands.constant != 0)
    gain_netlist_builder_add_operand (builder, NET (self, one)->id, net->operands.constant);
}

void
gain_circuit_build (GainCircuit *self, GainNetlistBuilder *builder)
{
  guint one = wire (self, gain_linear_constant (1));

  if (mark_needed (self))
    NET (self, one)->needed = true;

  for (const Net *net = NET (self, 0); net < NET (self, self->nets->len); net++)
    if (net->kind == GAIN_CELL_INPUT)
      gain_netlist_builder_add_input (builder, net->id, net->range.low, net->range.high);
    else if (net->kind == GAIN_CELL_CONST && net->needed)
      gain_netlist_builder_add_const (builder, net->id, net->range.low);
  for (const Net *net = NET (self, 0); net < NET (self, self->nets->len); net++)
    if (net->needed && net->operands.n_terms > 0)
      build_cell (self, net, one, builder);
  for (guint i = 0; i < self->outputs->len; i++)
    {
      Output output = g_array_index (self->outputs, Output, i);

      gain_netlist_builder_add_output (builder, output.id, NET (self, output.net)->id, 0);
    }
}
