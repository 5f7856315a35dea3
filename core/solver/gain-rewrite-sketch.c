#include "solver/gain-rewrite-sketch-private.h"

#include "model/gain-netlist-builder-private.h"

GainVariant *
gain_variant_new (GainNetlist *circuit, GainOrigin *origins)
{
  GainVariant *self = g_rc_box_new0 (GainVariant);

  self->circuit = gain_netlist_ref (circuit);
  self->origins = origins != NULL ? origins : g_new0 (GainOrigin, circuit->n_nets);
  for (guint i = 0; origins == NULL && i < circuit->n_nets; i++)
    self->origins[i] = (GainOrigin){ i, 1, 0 };
  return self;
}

GainVariant *
gain_variant_copy (const GainVariant *self)
{
  return gain_variant_new (self->circuit,
                           g_memdup2 (self->origins, self->circuit->n_nets * sizeof (GainOrigin)));
}

GainVariant *
gain_variant_ref (GainVariant *self)
{
  return g_rc_box_acquire (self);
}

static void
variant_clear (gpointer data)
{
  GainVariant *self = data;

  gain_netlist_unref (self->circuit);
  g_free (self->origins);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
}

void
gain_variant_unref (GainVariant *self)
{
  g_rc_box_release_full (self, variant_clear);
}

static void
net_free (gpointer data)
{
  GainSketchNet *net = data;

  g_array_unref (net->terms);
  g_free (net);
}

static guint
add_net (GainSketch *self, GainNet cell, GainOrigin origin, const char *role)
{
  GainSketchNet *net = g_new (GainSketchNet, 1);

  *net =
      (GainSketchNet){ cell, g_array_new (FALSE, FALSE, sizeof (GainSketchTerm)), origin, role, GAIN_NO_NET };
  g_ptr_array_add (self->nets, net);
  return self->nets->len - 1;
}

GainSketch *
gain_sketch_new (const GainNetlist *source, const GainTarget *target, const GainVariant *guide)
{
  const GainNetlist *circuit = guide->circuit;
  GainSketch *self = g_new (GainSketch, 1);

  *self = (GainSketch){ source, target, guide, g_ptr_array_new_full (circuit->n_nets, net_free),
                        g_new0 (guint, circuit->n_outputs) };
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];

      add_net (self, *cell, guide->origins[i], NULL);
      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        {
          GainSketchNet *operand = gain_sketch_net (self, circuit->operands[slot]);

          gain_sketch_add_term (self, i, circuit->operands[slot], circuit->weights[slot]);
          operand->n_readers++;
          operand->feeds_nonlinear |= !gain_cell_is_linear (cell->kind);
          operand->feeds_select |= cell->kind == GAIN_CELL_SELECT;
        }
    }
  for (guint o = 0; o < circuit->n_outputs; o++)
    {
      self->outputs[o] = circuit->outputs[o].net;
      gain_sketch_net (self, self->outputs[o])->feeds_output = true;
    }
  return self;
}

void
gain_sketch_free (GainSketch *self)
{
  g_ptr_array_unref (self->nets);
  g_free (self->outputs);
  g_free (self);
}

static bool
has_kind (const GainSketch *self, GainCellKind kind)
{
  return (self->target->kinds & (1U << kind)) != 0;
}

bool
gain_sketch_has_room (const GainSketch *self, guint n_cells)
{
  return (has_kind (self, GAIN_CELL_SUM) || has_kind (self, GAIN_CELL_GAIN))
         && self->nets->len - self->source->n_inputs + n_cells <= (guint) self->target->cells;
}

bool
gain_sketch_can_add (const GainSketch *self)
{
  return has_kind (self, GAIN_CELL_SUM) && self->target->fan_in >= 2;
}

guint
gain_sketch_add_linear (GainSketch *self, GainOrigin origin, const char *role)
{
  return add_net (self, (GainNet){ .kind = GAIN_CELL_GAIN }, origin, role);
}

guint
gain_sketch_add_const (GainSketch *self, GainOrigin origin, const char *role, double value)
{
  return add_net (self, (GainNet){ .kind = GAIN_CELL_CONST, .range = gain_interval_point (value) }, origin,
                  role);
}

void
gain_sketch_add_term (GainSketch *self, guint net, guint from, double weight)
{
  GainSketchTerm term = { from, weight };

  g_array_append_val (gain_sketch_net (self, net)->terms, term);
}

double
gain_sketch_scale_number (GainSketchNet *net, double number, double factor)
{
  if (number != 0 && factor != 1 && !isnormal (number * factor))
    net->origin.factor = NAN;
  return number * factor;
}

void
gain_sketch_scale (GainSketch *self, const double *factors)
{
  for (guint i = 0; i < self->guide->circuit->n_nets; i++)
    {
      GainSketchNet *net = gain_sketch_net (self, i);

      net->origin.factor *= factors[i];
      net->origin.shift *= factors[i];
      if (net->net.kind == GAIN_CELL_CONST)
        net->net.range = gain_interval_point (gain_sketch_scale_number (net, net->net.range.low, factors[i]));
      for (guint k = 0; gain_cell_is_linear (net->net.kind) && k < net->terms->len; k++)
        {
          GainSketchTerm *term = gain_sketch_term (net, k);

          term->weight = gain_sketch_scale_number (net, term->weight, factors[i] / factors[term->from]);
        }
    }
}

static void
redirect (const GainSketch *self, guint *net)
{
  while (gain_sketch_net (self, *net)->stand_in != GAIN_NO_NET)
    *net = gain_sketch_net (self, *net)->stand_in;
}

static void
use_stand_ins (GainSketch *self)
{
  for (guint i = 0; i < self->guide->circuit->n_nets; i++)
    {
      GainSketchNet *net = gain_sketch_net (self, i);

      if (net->stand_in != GAIN_NO_NET)
        redirect (self, &net->stand_in);
      for (guint k = 0; k < net->terms->len; k++)
        redirect (self, &gain_sketch_term (net, k)->from);
    }
  for (guint o = 0; o < self->source->n_outputs; o++)
    redirect (self, &self->outputs[o]);
}

/* Each partial sum joins the end of the queue, which gives the fewest cells in the shallowest tree. */
static void
split (GainSketch *self, guint index)
{
  GArray *terms = gain_sketch_net (self, index)->terms;
  guint fan_in = (guint) self->target->fan_in;
  guint taken = 0;

  while (terms->len - taken > fan_in)
    {
      guint count = MIN (fan_in, terms->len - taken - fan_in + 1);
      guint part = gain_sketch_add_linear (self, gain_sketch_helper_of (self, index), "part");

      g_array_append_vals (gain_sketch_net (self, part)->terms, &g_array_index (terms, GainSketchTerm, taken),
                           count);
      gain_sketch_add_term (self, index, part, 1);
      taken += count;
    }
  g_array_remove_range (terms, 0, taken);
}

static void
fit_linear_cells (GainSketch *self)
{
  for (guint i = 0; i < self->nets->len; i++)
    {
      GainSketchNet *net = gain_sketch_net (self, i);

      if (!gain_cell_is_linear (net->net.kind))
        continue;
      if (gain_sketch_can_add (self))
        split (self, i);
      if (net->terms->len > 1 || !has_kind (self, GAIN_CELL_GAIN))
        net->net.kind = GAIN_CELL_SUM;
      else if (!has_kind (self, GAIN_CELL_SUM))
        net->net.kind = GAIN_CELL_GAIN;
    }
}

/* A net that the user left unused is still theirs. */
static bool
must_stay (const GainSketchNet *net)
{
  bool passive = gain_cell_is_linear (net->net.kind) || net->net.kind == GAIN_CELL_CONST;

  return !passive || net->net.pinned || (net->net.id != NULL && net->n_readers == 0 && !net->feeds_output);
}

static bool *
find_needed (const GainSketch *self)
{
  bool *needed = g_new0 (bool, self->nets->len);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  g_array_append_vals (pending, self->outputs, self->source->n_outputs);
  for (guint i = 0; i < self->nets->len; i++)
    if (must_stay (gain_sketch_net (self, i)))
      g_array_append_val (pending, i);

  for (guint next = 0; next < pending->len; next++)
    {
      guint index = g_array_index (pending, guint, next);
      const GainSketchNet *net = gain_sketch_net (self, index);

      for (guint k = 0; !needed[index] && k < net->terms->len; k++)
        g_array_append_val (pending, gain_sketch_term (net, k)->from);
      needed[index] = true;
    }
  return needed;
}

/* Gives each new net an id that neither the source nor the guide has. Returns the owner of those ids. */
static GHashTable *
name_new_nets (GainSketch *self)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint *last_numbers = g_new0 (guint, self->source->n_nets);

  for (guint i = self->guide->circuit->n_nets; i < self->nets->len; i++)
    {
      GainSketchNet *net = gain_sketch_net (self, i);
      const char *stem = self->source->nets[net->origin.net].id;
      char *id = g_strdup_printf ("%s_%s", stem, net->role);

      while (gain_netlist_find_net (self->source, id) != GAIN_NO_NET
             || gain_netlist_find_net (self->guide->circuit, id) != GAIN_NO_NET
             || g_hash_table_contains (ids, id))
        {
          g_free (id);
          id = g_strdup_printf ("%s_%s%u", stem, net->role, ++last_numbers[net->origin.net] + 1);
        }
      g_hash_table_add (ids, id);
      net->net.id = id;
    }
  return ids;
}

static void
build_net (const GainSketch *self, GainNetlistBuilder *builder, const GainSketchNet *net)
{
  if (net->net.kind == GAIN_CELL_INPUT)
    gain_netlist_builder_add_input (builder, net->net.id, net->net.range.low, net->net.range.high);
  else if (net->net.kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (builder, net->net.id, net->net.range.low);
  else
    gain_netlist_builder_add_cell (builder, net->net.id, net->net.kind);

  for (guint k = 0; k < net->terms->len; k++)
    gain_netlist_builder_add_operand (builder,
                                      gain_sketch_net (self, gain_sketch_term (net, k)->from)->net.id,
                                      gain_sketch_term (net, k)->weight);
  if (net->net.pinned)
    gain_netlist_builder_pin (builder, net->net.pin_log2);
}

/* The inputs come first, so that no new wire can change their order. */
static GainNetlist *
build (const GainSketch *self, const bool *needed)
{
  const GainNetlist *guide = self->guide->circuit;
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new (NULL);

  gain_netlist_builder_set_name (builder, guide->name);
  gain_netlist_builder_set_description (builder, guide->description);
  for (guint input = 0; input < guide->n_inputs; input++)
    build_net (self, builder, gain_sketch_net (self, guide->inputs[input]));
  for (guint i = 0; i < self->nets->len; i++)
    if (needed[i] && gain_sketch_net (self, i)->net.kind != GAIN_CELL_INPUT)
      build_net (self, builder, gain_sketch_net (self, i));
  for (guint o = 0; o < guide->n_outputs; o++)
    gain_netlist_builder_add_output (builder, guide->outputs[o].id,
                                     gain_sketch_net (self, self->outputs[o])->net.id,
                                     guide->outputs[o].tolerance);
  return gain_netlist_builder_finish (builder, NULL);
}

GainVariant *
gain_sketch_finish (GainSketch *self)
{
  use_stand_ins (self);
  fit_linear_cells (self);

  g_autofree bool *needed = find_needed (self);
  G_GNUC_UNUSED g_autoptr (GHashTable) ids = name_new_nets (self);
  g_autoptr (GainNetlist) circuit = build (self, needed);
  g_autofree GainOrigin *origins = NULL;

  if (circuit == NULL)
    return NULL;
  origins = g_new0 (GainOrigin, circuit->n_nets);
  for (guint i = 0; i < self->nets->len; i++)
    {
      const GainSketchNet *net = gain_sketch_net (self, i);

      /* Products of factors within these limits stay exact to a rounding. */
      if (!(fabs (net->origin.factor) < 0x1p250)
          || (net->origin.factor != 0 && fabs (net->origin.factor) < 0x1p-250)
          || !isfinite (net->origin.shift))
        return NULL;
      if (needed[i])
        origins[gain_netlist_find_net (circuit, net->net.id)] = net->origin;
    }
  return gain_variant_new (circuit, g_steal_pointer (&origins));
}
