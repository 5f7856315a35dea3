#include "analysis/gain-survey-private.h"

#include "analysis/gain-seam-private.h"
#include "simulate/gain-slope-private.h"

GainSurvey *
gain_survey_alloc (const GainNetlist *circuit, const GainTarget *target, guint n_points)
{
  GainSurvey *self = g_new0 (GainSurvey, 1);

  self->circuit = circuit;
  self->target = target;
  self->n_points = n_points;
  self->values = g_new0 (double, (gsize) circuit->n_nets *n_points);
  self->slopes = g_new0 (double, (gsize) circuit->n_slots *n_points);
  self->thresholds = g_new (GainThreshold, n_points);
  self->ranges = g_new0 (GainInterval, circuit->n_nets);
  self->gaps = g_new0 (double, circuit->n_nets);
  for (guint p = 0; p < n_points; p++)
    self->thresholds[p] = (GainThreshold){ GAIN_NO_NET, 0 };
  return self;
}

void
gain_survey_free (GainSurvey *self)
{
  g_free (self->values);
  g_free (self->slopes);
  g_free (self->thresholds);
  g_free (self->ranges);
  g_free (self->gaps);
  g_free (self->jumps);
  g_free (self);
}

double
gain_survey_typical_error (const GainSurvey *self, guint net)
{
  const GainTarget *target = self->target;
  double volts = gain_max (3 * target->added_volts, target->dac_step_volts / 4);

  return gain_interval_peak (self->ranges[net]) * volts / target->half_span_volts + 1e-200;
}

void
gain_survey_mark_jump (GainSurvey *self, guint select, double gap)
{
  if (self->jumps == NULL)
    self->jumps = g_new0 (bool, self->circuit->n_nets);
  self->jumps[select] = true;
  self->gaps[select] = gain_max (gap, self->gaps[select]);
}

void
gain_survey_pull_back (const GainSurvey *self, double *pulls, guint last_net)
{
  const GainNetlist *circuit = self->circuit;
  gsize n = self->n_points;

  for (guint i = last_net + 1; i-- > 0;)
    {
      const GainNet *net = &circuit->nets[i];

      if (n == 1 && pulls[i] == 0)
        continue;
      for (guint slot = net->first; slot < net->first + net->n_operands; slot++)
        if (n == 1)
          pulls[circuit->operands[slot]] += gain_min (pulls[i] * self->slopes[slot], 1e200);
        else
          gain_vector_add_product (pulls + circuit->operands[slot] * n, 1, pulls + i * n,
                                   self->slopes + slot * n, n);
    }
}

/* The largest slope over the ranges. A select counts each branch as taken half of the time. */
static double
coarse_slope (const GainSurvey *self, guint i, guint operand)
{
  const GainNet *net = &self->circuit->nets[i];
  guint first = gain_net_operand (self->circuit, net, 0);
  guint last = gain_net_operand (self->circuit, net, net->n_operands - 1);
  GainInterval of = self->ranges[last];
  double reach = gain_survey_typical_error (self, last);
  double least = gain_max (gain_max (of.low, -of.high), 0);

  if (gain_cell_is_linear (net->kind))
    return fabs (self->circuit->weights[net->first + operand]);
  if (net->kind == GAIN_CELL_SELECT)
    return operand == GAIN_SELECT_TEST ? 0.01 * self->values[i] / (self->values[first] + GAIN_TINY) : 0.5;
  if (net->kind == GAIN_CELL_MUL)
    return self->values[operand == 0 ? last : first];
  least = net->kind == GAIN_CELL_SQRT ? least : gain_max (least, reach);
  return fabs (gain_cell_slope (net->kind, operand, least, least,
                                net->kind == GAIN_CELL_TANH ? tanh (least) : self->values[i], reach));
}

static void
note_coarse_jump (GainSurvey *self, const GainEnclosure *enclosure, guint select)
{
  GainInterval gap = gain_seam_from_wiring (enclosure, select).exact_gap;
  double least = gain_max (gap.low, -gap.high);

  if (least > 1e-9 * self->values[select])
    gain_survey_mark_jump (self, select, gain_min (gain_interval_peak (gap), 1e100));
}

/* A program that does nothing: the exact values are enclosed all the same. */
static GainProgram *
blank_program (GainNetlist *circuit, GainTarget *target)
{
  GainProgram *program = gain_program_new (circuit, target);

  for (guint i = 0; i < circuit->n_nets; i++)
    program->reference_volts[i] = 1;
  return program;
}

/* An unbounded net has no good scale. The largest of its operands' ranges is as good as any. */
static GainInterval
stand_in_range (const GainSurvey *self, const GainNet *net)
{
  double peak = 1;

  for (guint k = 0; k < net->n_operands; k++)
    peak = gain_max (peak, self->values[gain_net_operand (self->circuit, net, k)]);
  return gain_interval_ball (peak);
}

GainSurvey *
gain_survey_new_coarse (GainNetlist *circuit, GainTarget *target, bool affine)
{
  GainSurvey *self = gain_survey_alloc (circuit, target, 1);
  g_autoptr (GainProgram) program = blank_program (circuit, target);
  g_autoptr (GainEnclosure) enclosure = gain_enclosure_new (program, affine);
  g_autofree GainSide *box = g_new0 (GainSide, circuit->n_inputs + 1);

  self->coarse = true;
  gain_box_init (box, program);
  gain_enclosure_run (enclosure, box);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      GainInterval range = enclosure->nets[i].exact;

      self->ranges[i] = gain_interval_is_finite (range) ? range : stand_in_range (self, net);
      self->values[i] = gain_interval_peak (self->ranges[i]);
      for (guint k = 0; k < net->n_operands; k++)
        self->slopes[net->first + k] = gain_min (coarse_slope (self, i, k), 1e100);
      if (net->kind == GAIN_CELL_SELECT)
        note_coarse_jump (self, enclosure, i);
    }
  return self;
}
