#include "check/gain-check-claim-private.h"

#include "simulate/gain-evaluate-private.h"

#include <glib/gi18n-lib.h>

#define MAX_INPUTS_SHOWN 8

static void
clear_claim (gpointer claim)
{
  g_free (((GainCheckClaim *) claim)->fault);
}

static void
add_claim (GArray *claims, GainCheckClaim claim)
{
  claim.proven_depth = G_MAXUINT;
  g_array_append_val (claims, claim);
}

/* By net: the narrowest band that a budget gives a select, or 0. */
static double *
list_bands (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  double *bands = g_new0 (double, circuit->n_nets);

  for (guint k = 0; k < circuit->n_outputs; k++)
    for (guint t = 0; t < schedule->budgets[k].n_terms; t++)
      {
        const GainBudgetTerm *term = &schedule->budgets[k].terms[t];

        if (term->source == GAIN_SOURCE_SELECT_FLIP && term->band > 0 && term->net < circuit->n_nets
            && circuit->nets[term->net].kind == GAIN_CELL_SELECT)
          bands[term->net] = bands[term->net] > 0 ? gain_min (bands[term->net], term->band) : term->band;
      }
  return bands;
}

GArray *
gain_check_list_claims (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree double *bands = list_bands (schedule);
  GArray *claims =
      g_array_sized_new (FALSE, FALSE, sizeof (GainCheckClaim), circuit->n_nets + circuit->n_outputs);

  g_array_set_clear_func (claims, clear_claim);
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      if (gain_check_has_domain (circuit->nets[i].kind))
        add_claim (claims, (GainCheckClaim){ GAIN_CLAIM_DOMAIN, i });
      add_claim (claims, (GainCheckClaim){ GAIN_CLAIM_SWING, i });
      if (bands[i] > 0)
        add_claim (claims, (GainCheckClaim){ GAIN_CLAIM_BAND, i, .band = bands[i] });
    }
  for (guint k = 0; k < circuit->n_outputs; k++)
    {
      const GainBudget *budget = &schedule->budgets[k];

      add_claim (claims, (GainCheckClaim){ GAIN_CLAIM_TOTAL, circuit->outputs[k].net, k });
      if (budget->jumps && budget->steady < budget->total)
        add_claim (claims, (GainCheckClaim){ GAIN_CLAIM_STEADY, circuit->outputs[k].net, k });
    }
  return claims;
}

bool *
gain_check_list_jumps (const GainSchedule *schedule)
{
  guint n_nets = schedule->program->circuit->n_nets;
  g_autofree double *bands = list_bands (schedule);
  bool *jumps = g_new (bool, n_nets);

  for (guint i = 0; i < n_nets; i++)
    jumps[i] = bands[i] > 0;
  return jumps;
}

static guint
test_net (const GainCheckClaim *self, const GainNetlist *circuit)
{
  return gain_net_operand (circuit, &circuit->nets[self->net], GAIN_SELECT_TEST);
}

bool
gain_check_is_in_domain (GainCellKind kind, GainInterval exact, GainInterval realized)
{
  if (kind == GAIN_CELL_SQRT)
    return exact.low >= 0;
  if (kind == GAIN_CELL_LOG)
    return exact.low > 0 && realized.low > 0;
  return (exact.low > 0 || exact.high < 0) && (realized.low > 0 || realized.high < 0);
}

static GainInterval
allowed_volts (const GainCheckClaim *self, const GainSchedule *schedule)
{
  return gain_interval_widen (schedule->swings[self->net],
                              GAIN_CHECK_TOLERANCE * schedule->program->target->half_span_volts);
}

static double
claimed_error (const GainCheckClaim *self, const GainSchedule *schedule)
{
  const GainBudget *budget = &schedule->budgets[self->output];

  return self->kind == GAIN_CLAIM_STEADY ? budget->steady : budget->total;
}

/* Of a bound in the units of @net. */
static double
with_tolerance (double claimed, const GainSchedule *schedule, guint net)
{
  double peak = ldexp (gain_interval_peak (schedule->swings[net]), -schedule->program->scale_log2[net]);

  return claimed + GAIN_CHECK_TOLERANCE * (claimed + peak);
}

static double
allowed_error (const GainCheckClaim *self, const GainSchedule *schedule)
{
  return with_tolerance (claimed_error (self, schedule), schedule, self->net);
}

static double
allowed_band (const GainCheckClaim *self, const GainSchedule *schedule)
{
  return with_tolerance (self->band, schedule, test_net (self, schedule->program->circuit));
}

static bool
is_within (GainInterval range, GainInterval limits)
{
  return gain_interval_is_empty (range) || (limits.low <= range.low && range.high <= limits.high);
}

bool
gain_check_claim_is_proven (const GainCheckClaim *self,
                            const GainSchedule *schedule,
                            const GainCheckPass *pass)
{
  const GainProgram *program = schedule->program;
  const GainCheckNet *net = &pass->nets[self->net];

  if ((pass->steadied != NULL) != (self->kind == GAIN_CLAIM_STEADY))
    return false;

  switch (self->kind)
    {
    case GAIN_CLAIM_DOMAIN:
      net = &pass->nets[gain_check_guarded_net (program->circuit, self->net)];
      return gain_check_is_in_domain (program->circuit->nets[self->net].kind, net->exact, net->realized);
    case GAIN_CLAIM_SWING:
      return is_within (gain_interval_scale (net->realized, ldexp (1, program->scale_log2[self->net])),
                        allowed_volts (self, schedule));
    case GAIN_CLAIM_BAND:
      return net->band <= allowed_band (self, schedule);
    case GAIN_CLAIM_TOTAL:
    case GAIN_CLAIM_STEADY:
      return pass->vacuous
             || is_within (gain_check_pass_output_error (pass, self->output),
                           gain_interval_ball (allowed_error (self, schedule)));
    }
  g_assert_not_reached ();
}

static double
domain_excess (const GainCheckClaim *self, const GainProgram *program, const GainCheckPoint *point)
{
  GainCellKind kind = program->circuit->nets[self->net].kind;
  guint from = gain_check_guarded_net (program->circuit, self->net);
  double exact = point->values[from];
  double realized = ldexp (point->volts[from], -program->scale_log2[from]);

  if (isnan (exact) || isnan (realized))
    return -INFINITY;
  if (!gain_check_is_in_domain (kind, gain_interval_point (exact), gain_interval_point (realized)))
    return 1;
  return kind == GAIN_CELL_SQRT ? -exact : -gain_min (fabs (exact), fabs (realized));
}

/* Without a flip, it leads toward the threshold. */
static double
band_excess (const GainCheckClaim *self, const GainSchedule *schedule, const GainCheckPoint *point)
{
  double test = fabs (point->values[test_net (self, schedule->program->circuit)]);
  double band = allowed_band (self, schedule);

  return point->flips[self->net] ? test - band : -test - band;
}

/* An output's zero point is in both the code and the value of its net, and drops out. */
static double
error_at (const GainCheckClaim *self, const GainProgram *program, const GainCheckPoint *point)
{
  double volts = point->volts[self->net];
  double read_volts = isnan (volts) ? NAN : gain_adc_code (program, volts) * program->target->adc_step_volts;

  return fabs (ldexp (read_volts, -program->scale_log2[self->net]) - point->values[self->net]);
}

double
gain_check_claim_excess (const GainCheckClaim *self,
                         const GainSchedule *schedule,
                         const GainCheckPoint *point)
{
  GainInterval allowed;

  switch (self->kind)
    {
    case GAIN_CLAIM_DOMAIN:
      return domain_excess (self, schedule->program, point);
    case GAIN_CLAIM_SWING:
      allowed = allowed_volts (self, schedule);
      return gain_max (allowed.low - point->volts[self->net], point->volts[self->net] - allowed.high);
    case GAIN_CLAIM_BAND:
      return band_excess (self, schedule, point);
    case GAIN_CLAIM_TOTAL:
    case GAIN_CLAIM_STEADY:
      if (self->kind == GAIN_CLAIM_STEADY && point->flipped)
        return -INFINITY;
      return error_at (self, schedule->program, point) - allowed_error (self, schedule);
    }
  g_assert_not_reached ();
}

char *
gain_check_describe_broken_domain (const GainNetlist *circuit, guint net)
{
  const GainNet *cell = &circuit->nets[net];
  const char *from = circuit->nets[gain_check_guarded_net (circuit, net)].id;

  if (cell->kind == GAIN_CELL_SQRT)
    return g_strdup_printf (_ ("“%s” takes the root of “%s”, whose value goes below zero."), cell->id, from);
  if (cell->kind == GAIN_CELL_LOG)
    return g_strdup_printf (_ ("“%s” takes the logarithm of “%s”, which reaches zero or less."), cell->id,
                            from);
  return g_strdup_printf (_ ("“%s” divides by “%s”, which reaches zero."), cell->id, from);
}

static char *
describe_refutation (const GainCheckClaim *self, const GainSchedule *schedule, const GainCheckPoint *point)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const char *output = circuit->outputs[self->output].id;
  GainInterval swing = schedule->swings[self->net];

  switch (self->kind)
    {
    case GAIN_CLAIM_DOMAIN:
      return gain_check_describe_broken_domain (circuit, self->net);
    case GAIN_CLAIM_SWING:
      return g_strdup_printf (_ ("“%s” reaches %.9g V, outside its claimed swing of %.9g to %.9g V."),
                              circuit->nets[self->net].id, point->volts[self->net], swing.low, swing.high);
    case GAIN_CLAIM_BAND:
      return g_strdup_printf (
          _ ("“%s” takes the wrong branch with its test at %.9g, outside its claimed band of %.9g."),
          circuit->nets[self->net].id, point->values[test_net (self, circuit)], self->band);
    case GAIN_CLAIM_TOTAL:
      return g_strdup_printf (_ ("Output “%s” errs by %.9g, more than its claimed total of %.9g."), output,
                              error_at (self, schedule->program, point), claimed_error (self, schedule));
    case GAIN_CLAIM_STEADY:
      return g_strdup_printf (
          _ ("Output “%s” errs by %.9g on the right branches, more than its claimed steady bound of %.9g."),
          output, error_at (self, schedule->program, point), claimed_error (self, schedule));
    }
  g_assert_not_reached ();
}

char *
gain_check_list_inputs (const GainNetlist *circuit, const double *inputs)
{
  GString *text = g_string_new (NULL);

  /* With semicolons, since a number may have a decimal comma. */
  for (guint k = 0; k < MIN (circuit->n_inputs, MAX_INPUTS_SHOWN); k++)
    g_string_append_printf (text, "%s%s = %.12g", k > 0 ? "; " : "", circuit->nets[circuit->inputs[k]].id,
                            inputs[k]);
  if (circuit->n_inputs > MAX_INPUTS_SHOWN)
    g_string_append (text, "; …");
  return g_string_free (text, FALSE);
}

void
gain_check_claim_refute (GainCheckClaim *self, const GainSchedule *schedule, const GainCheckPoint *point)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree char *sentence = describe_refutation (self, schedule, point);
  g_autofree char *inputs = gain_check_list_inputs (circuit, point->inputs);

  if (circuit->n_inputs == 0)
    self->fault = g_steal_pointer (&sentence);
  else
    /* Translators: a sentence that says what goes wrong, and then a list such as “a = 1; b = 2”. */
    self->fault = g_strdup_printf (_ ("%s It happens at %s."), sentence, inputs);
}

static char *
describe_doubt (const GainCheckClaim *self, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const char *net = circuit->nets[self->net].id;
  const char *output = circuit->outputs[self->output].id;
  GainInterval swing = schedule->swings[self->net];

  switch (self->kind)
    {
    case GAIN_CLAIM_DOMAIN:
      return g_strdup_printf (_ ("It could not be confirmed that “%s” stays in the domain of “%s”."),
                              circuit->nets[gain_check_guarded_net (circuit, self->net)].id, net);
    case GAIN_CLAIM_SWING:
      return g_strdup_printf (_ ("The swing of “%s”, %.9g to %.9g V, could not be confirmed."), net,
                              swing.low, swing.high);
    case GAIN_CLAIM_BAND:
      return g_strdup_printf (_ ("The band of “%s”, %.9g, could not be confirmed."), net, self->band);
    case GAIN_CLAIM_TOTAL:
      return g_strdup_printf (_ ("The total of output “%s”, %.9g, could not be confirmed."), output,
                              claimed_error (self, schedule));
    case GAIN_CLAIM_STEADY:
      return g_strdup_printf (_ ("The steady bound of output “%s”, %.9g, could not be confirmed."), output,
                              claimed_error (self, schedule));
    }
  g_assert_not_reached ();
}

void
gain_check_claim_give_up (GainCheckClaim *self, const GainSchedule *schedule)
{
  self->fault = describe_doubt (self, schedule);
}
