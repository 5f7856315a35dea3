/* What holds between the answers to related problems, on seeded random netlists and targets. */

#include "gain-test-random.h"
#include "model/gain-netlist-builder-private.h"
#include "solver/gain-candidate-private.h"
#include "solving.h"

static double
objective_of (GainNetlist *netlist, GainTarget *target, GainMode mode, GainSolveFlags flags)
{
  g_autoptr (GainSchedule) schedule = gain_solve (netlist, target, mode, flags, NULL, NULL);

  return schedule->legal ? gain_schedule_objective (schedule) : INFINITY;
}

static void
test_freedom_and_effort_never_hurt (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (11);
  guint n_gains = 0;

  for (guint round = 0; round < 16; round++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 6);
      g_autoptr (GainTarget) target = gain_test_random_target (random);
      double stricter_live = INFINITY;
      double stricter_full = INFINITY;

      for (GainMode mode = 0; mode <= GAIN_MODE_PER_CHANNEL; mode++)
        {
          double live = objective_of (netlist, target, mode, GAIN_SOLVE_LIVE);
          double full = objective_of (netlist, target, mode, GAIN_SOLVE_DEFAULT);

          g_assert_cmpfloat (live, <=, stricter_live);
          g_assert_cmpfloat (full, <=, stricter_full);
          g_assert_cmpfloat (full, <=, live);
          n_gains += mode > 0 && full < stricter_full;
          stricter_live = live;
          stricter_full = full;
        }
    }
  g_assert_cmpuint (n_gains, >, 8);
}

static guint *
shuffled (GRand *random, guint count)
{
  guint *order = g_new0 (guint, count + 1);

  for (guint k = 0; k < count; k++)
    {
      guint other = g_rand_int_range (random, 0, (int) k + 1);

      order[k] = order[other];
      order[other] = k;
    }
  return order;
}

static void
add_disguised (GainNetlistBuilder *builder, const GainNetlist *netlist, guint i, char **names, bool reverse)
{
  const GainNet *net = &netlist->nets[i];

  if (net->kind == GAIN_CELL_INPUT)
    gain_netlist_builder_add_input (builder, names[i], net->range.low, net->range.high);
  else if (net->kind == GAIN_CELL_CONST)
    gain_netlist_builder_add_const (builder, names[i], net->range.low);
  else
    gain_netlist_builder_add_cell (builder, names[i], net->kind);
  for (guint k = 0; k < net->n_operands; k++)
    {
      guint slot = net->first + (reverse && net->kind == GAIN_CELL_SUM ? net->n_operands - 1 - k : k);

      gain_netlist_builder_add_operand (builder, names[netlist->operands[slot]], netlist->weights[slot]);
    }
  if (net->pinned)
    gain_netlist_builder_pin (builder, net->pin_log2);
}

/* The same formula with other names and, if @reorder, with its nets, terms and outputs in another order. */
static GainNetlist *
disguise (const GainNetlist *netlist, GRand *random, bool reorder)
{
  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new ("disguised");
  g_autofree guint *order = shuffled (random, netlist->n_nets);
  g_auto (GStrv) names = g_new0 (char *, netlist->n_nets + 1);

  for (guint i = 0; i < netlist->n_nets; i++)
    names[i] = g_strdup_printf ("net %u", order[i]);
  for (guint k = 0; k < netlist->n_nets; k++)
    add_disguised (builder, netlist, reorder ? order[k] : netlist->file_order[k], names, reorder);
  for (guint o = 0; o < netlist->n_outputs; o++)
    {
      const GainOutput *output = &netlist->outputs[reorder ? netlist->n_outputs - 1 - o : o];

      gain_netlist_builder_add_output (builder, output->id, names[output->net], output->tolerance);
    }
  return gain_netlist_builder_finish (builder, NULL);
}

static void
test_names_and_order_do_not_matter (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (12);

  for (guint round = 0; round < 60; round++)
    {
      g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 10);
      g_autoptr (GainNetlist) renamed = disguise (netlist, random, false);
      g_autoptr (GainNetlist) reordered = disguise (netlist, random, true);
      g_autoptr (GainTarget) target = gain_test_random_target (random);
      GainSolveFlags flags = round % 12 == 0 ? GAIN_SOLVE_DEFAULT : GAIN_SOLVE_LIVE;
      double objective = objective_of (netlist, target, target->mode, flags);
      double other = objective_of (reordered, target, target->mode, flags);

      g_assert_cmpfloat (objective_of (renamed, target, target->mode, flags), ==, objective);
      g_assert_true (other <= 1.02 * objective && objective <= 1.02 * other);
    }
}

static void
note_progress (double fraction, gpointer user_data)
{
  GArray *fractions = user_data;

  g_array_append_val (fractions, fraction);
}

static void
test_progress_rises_to_one (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (13);
  g_autoptr (GainNetlist) netlist = gain_test_random_netlist (random, 6);
  g_autoptr (GainTarget) target = gain_test_target ("board12", NULL);
  g_autoptr (GArray) fractions = g_array_new (FALSE, FALSE, sizeof (double));

  gain_schedule_unref (gain_solve_with_progress (netlist, target, target->mode, GAIN_SOLVE_DEFAULT,
                                                 note_progress, fractions, NULL, NULL));
  g_assert_cmpuint (fractions->len, >, 3);
  for (guint k = 1; k < fractions->len; k++)
    g_assert_cmpfloat (g_array_index (fractions, double, k - 1), <=, g_array_index (fractions, double, k));
  g_assert_cmpfloat (g_array_index (fractions, double, fractions->len - 1), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/properties/freedom-and-effort-never-hurt", test_freedom_and_effort_never_hurt);
  g_test_add_func ("/solver/properties/names-and-order-do-not-matter", test_names_and_order_do_not_matter);
  g_test_add_func ("/solver/properties/progress-rises-to-one", test_progress_rises_to_one);
  return g_test_run ();
}
