#include "analysis/gain-watch-private.h"

#define LOST_FACTOR 1e3
/* The integration's own error may take a value that only tends to zero this far below, for its scale. */
#define ROOT_SLACK 1e-5
#define N_HALVINGS 20

GainWatch *
gain_watch_new (const GainSystem *system, const double *limits)
{
  guint n_nets = system->netlist->n_nets;
  GainWatch *self = g_new (GainWatch, 1);

  *self = (GainWatch){ system, limits, g_new (GainInterval, n_nets), g_new (double, n_nets),
                       g_new (double, n_nets) };
  for (guint i = 0; i < n_nets; i++)
    {
      self->ranges[i] = GAIN_INTERVAL_EMPTY;
      self->clip_times[i] = self->fault_times[i] = INFINITY;
    }
  return self;
}

void
gain_watch_free (GainWatch *self)
{
  g_free (self->ranges);
  g_free (self->clip_times);
  g_free (self->fault_times);
  g_free (self);
}

static bool
clips (const GainWatch *self, guint i, const double *values)
{
  return self->limits != NULL && fabs (values[i]) > self->limits[i];
}

/* A divisor may step over zero, so it is held to the side on which it has been. A select may jump over it. */
static bool
leaves_domain (const GainWatch *self, guint i, const double *values)
{
  const GainNetlist *netlist = self->system->netlist;
  const GainNet *net = &netlist->nets[i];
  guint from;

  if (!gain_cell_info (net->kind)->has_domain)
    return false;
  from = gain_net_operand (netlist, net, net->n_operands - 1);
  if (net->kind == GAIN_CELL_SQRT)
    return self->limits == NULL && values[from] < -ROOT_SLACK * self->system->scales[from];
  if (net->kind == GAIN_CELL_LOG)
    return values[from] <= 0;
  if (values[from] == 0 || netlist->nets[from].kind == GAIN_CELL_SELECT)
    return values[from] == 0;
  return values[from] > 0 ? self->ranges[from].low < 0 : self->ranges[from].high > 0;
}

/* The moment within @span at which something goes wrong that is wrong at its end. */
static double
find_onset (const GainWatch *self,
            GainFlow *flow,
            GainInterval span,
            guint net,
            bool (*is_wrong) (const GainWatch *, guint, const double *))
{
  for (guint k = 0; k < N_HALVINGS; k++)
    {
      double middle = gain_interval_middle (span);

      *(is_wrong (self, net, gain_flow_get_values (flow, middle)) ? &span.high : &span.low) = middle;
    }
  return span.high;
}

static void
look (GainWatch *self, GainFlow *flow, GainInterval span, double start)
{
  guint n_nets = self->system->netlist->n_nets;
  const double *values = gain_flow_get_values (flow, span.high);

  for (guint i = 0; i < n_nets; i++)
    {
      bool new_clip = clips (self, i, values) && isinf (self->clip_times[i]);
      bool new_fault = leaves_domain (self, i, values) && isinf (self->fault_times[i]);

      if (new_clip)
        self->clip_times[i] = start + find_onset (self, flow, span, i, clips);
      if (new_fault)
        self->fault_times[i] = start + find_onset (self, flow, span, i, leaves_domain);
      if (new_clip || new_fault)
        values = gain_flow_get_values (flow, span.high);
    }
  for (guint i = 0; i < n_nets; i++)
    if (isfinite (values[i]))
      {
        self->ranges[i] = gain_interval_hull (self->ranges[i], gain_interval_point (values[i]));
        self->lost |=
            self->limits != NULL && fabs (values[i]) > LOST_FACTOR * self->limits[i] && span.high > 0;
      }
}

void
gain_watch_step (GainWatch *self, GainFlow *flow, double start)
{
  GainInterval step = gain_flow_get_step (flow);
  double middle = gain_interval_middle (step);

  look (self, flow, (GainInterval){ step.low, middle }, start);
  look (self, flow, (GainInterval){ middle, step.high }, start);
}
