/* Says why a system cannot be followed any further. */
#include "simulate/gain-system-private.h"

#include <glib/gi18n-lib.h>

/* A net that has grown to this many times its scale has run away. */
#define RUNAWAY_GROWTH 1e4
/* An operand below this share of its scale has reached zero. */
#define VANISHING 1e-4
/* A test below this share of its scale is about to flip. */
#define AT_THRESHOLD 1e-3
#define MAX_INPUTS_LISTED 6

/* The first division or logarithm whose operand is all but zero, or GAIN_NO_NET. */
static guint
find_singular (const GainSystem *self, const double *values)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    {
      const GainNet *net = &self->netlist->nets[i];
      guint from;

      if (net->kind != GAIN_CELL_DIV && net->kind != GAIN_CELL_LOG)
        continue;
      from = gain_net_operand (self->netlist, net, net->n_operands - 1);
      if ((net->kind == GAIN_CELL_LOG ? values[from] : fabs (values[from])) < VANISHING * self->scales[from])
        return i;
    }
  return GAIN_NO_NET;
}

bool
gain_system_is_switching (const GainSystem *self, const double *values)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    if (self->netlist->nets[i].kind == GAIN_CELL_SELECT)
      {
        guint test = gain_net_operand (self->netlist, &self->netlist->nets[i], GAIN_SELECT_TEST);

        if (fabs (values[test] + self->added[i]) < AT_THRESHOLD * self->scales[test])
          return true;
      }
  return false;
}

guint
gain_system_find_runaway (const GainSystem *self, const double *values)
{
  guint furthest = GAIN_NO_NET;
  double most = RUNAWAY_GROWTH;

  for (guint i = 0; i < self->netlist->n_nets; i++)
    {
      double growth = fabs (values[i]) / self->scales[i];

      /* What reads an integrator follows it, so it is the integrator that is to blame. */
      if (self->netlist->nets[i].kind == GAIN_CELL_INTEGRATE && !(growth < RUNAWAY_GROWTH))
        return i;
      if (!(growth <= most) && !isnan (most))
        {
          furthest = i;
          most = growth;
        }
    }
  return furthest;
}

/* The first net that is past what a run can follow, or GAIN_NO_NET. */
static guint
find_huge (const GainSystem *self, const double *values)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    if (fabs (values[i]) >= GAIN_HUGE)
      return i;
  return GAIN_NO_NET;
}

static char *
describe_failure (const GainSystem *self, const double *values, double time)
{
  const GainNetlist *netlist = self->netlist;
  guint runaway = gain_system_find_runaway (self, values);
  guint singular = find_singular (self, values);
  guint huge = find_huge (self, values);

  if (singular != GAIN_NO_NET
      && (runaway == GAIN_NO_NET || netlist->nets[runaway].kind != GAIN_CELL_INTEGRATE))
    {
      const GainNet *net = &netlist->nets[singular];

      return g_strdup_printf (
          _ ("the equations have no solution past time %.4g: “%s” is undefined once “%s” reaches zero"), time,
          net->id, netlist->nets[gain_net_operand (netlist, net, net->n_operands - 1)].id);
    }
  /* It has not grown: it was so from the start. */
  if (huge != GAIN_NO_NET && (runaway == GAIN_NO_NET || time == 0))
    return g_strdup_printf (
        _ ("the equations cannot be followed, as the size of “%s” is above %.0e; give it a larger unit"),
        netlist->nets[huge].id, GAIN_HUGE);
  if (runaway != GAIN_NO_NET)
    return g_strdup_printf (_ ("the equations run away: “%s” grows without bound by time %.4g"),
                            netlist->nets[runaway].id, time);
  return g_strdup_printf (_ ("the equations cannot be followed past time %.4g of %.4g, as that takes too "
                             "many steps; shorten the run, or smooth a select that chatters"),
                          time, netlist->run.duration);
}

void
gain_system_set_failure (const GainSystem *self, const double *values, double time, GError **error)
{
  const GainNetlist *netlist = self->netlist;
  g_autofree char *cause = describe_failure (self, values, time);
  g_autoptr (GString) inputs = g_string_new (NULL);

  for (guint j = 0; j < MIN (netlist->n_inputs, MAX_INPUTS_LISTED); j++)
    g_string_append_printf (inputs, "%s%s = %.6g", j == 0 ? " (" : "; ", netlist->nets[netlist->inputs[j]].id,
                            self->levels[netlist->inputs[j]]);
  if (netlist->n_inputs > 0)
    g_string_append (inputs, netlist->n_inputs > MAX_INPUTS_LISTED ? "; …)" : ")");
  g_set_error (error, GAIN_ERROR, GAIN_ERROR_RUNAWAY, "%s%s", cause, inputs->str);
}
