#include "check/gain-check-linear-audit-private.h"

#define MAX_ROUNDS 4096
#define OVERSHOOT (1 + 0x1p-20)

/* One column of a guess, and what it claims to answer. */
typedef struct
{
  const GainSheet *sheet;
  gsize column;
  double *ends; /* by net */
  double size;  /* the most that a run multiplies it by */

  bool levels;                 /* the constants and initial values */
  guint stepped;               /* 1 V on this net, unless it is GAIN_NO_NET */
  guint slot;                  /* or this term, */
  gsize term_from;             /* of this column */
  const GainSheet *term_sheet; /* here, unless it is NULL */
} Response;

/* @sum + @a · @b, rounded up. */
static inline double
accrue (double sum, double a, double b)
{
  return gain_add_up (sum, gain_mul_up (a, b));
}

static inline GainInterval
difference (double a, double b)
{
  return gain_interval_sub (gain_interval_point (a), gain_interval_point (b));
}

static GainInterval
enclose_speed (const GainProgram *program, guint net)
{
  if (program->circuit->nets[net].kind != GAIN_CELL_INTEGRATE)
    return gain_interval_point (1);
  return gain_interval_scale (gain_interval_point (program->rates[net]), program->time_scale);
}

/* The physical weight that would realize the ideal one. */
static GainInterval
enclose_ideal_weight (const GainProgram *program, guint net, guint slot)
{
  const GainNetlist *circuit = program->circuit;
  double ratio = ldexp (1, program->scale_log2[net] - program->scale_log2[circuit->operands[slot]]);

  return gain_interval_div (gain_interval_scale (gain_interval_point (circuit->weights[slot]), ratio),
                            enclose_speed (program, net));
}

GainCheckAudit *
gain_check_audit_new (const GainProgram *program, const GainGuess *guess, bool formula)
{
  const GainNetlist *circuit = program->circuit;
  gsize n = circuit->n_nets;
  GainCheckAudit *self = g_new0 (GainCheckAudit, 1);

  self->program = program;
  self->formula = formula;
  self->weights = g_new0 (GainInterval, circuit->n_slots);
  self->inputs = g_new0 (GainInterval, n);
  self->defects = g_new0 (double, n *GAIN_N_STAGES);
  self->unheeded = g_new0 (double, n *GAIN_N_STAGES);
  self->strays = g_new0 (double, n *GAIN_N_STAGES);
  self->travels = g_new0 (double, n *n *GAIN_N_STAGES);
  self->defect_travels = g_new0 (double, n);
  self->ends = g_new0 (double, (1 + n + guess->mismatch.width) * n);
  self->piece_defects = g_new0 (double, n *GAIN_PIECE_POINTS);

  for (guint i = 0; i < n; i++)
    for (guint k = 0, slot = circuit->nets[i].first; k < circuit->nets[i].n_operands; k++, slot++)
      self->weights[slot] = formula ? enclose_ideal_weight (program, i, slot)
                                    : gain_interval_point (gain_program_physical_weight (program, slot));
  for (guint s = 0; s < circuit->n_states; s++)
    self->ends[circuit->states[s]] = gain_check_audit_level (self, circuit->states[s]);
  return self;
}

void
gain_check_audit_free (GainCheckAudit *self)
{
  g_free (self->weights);
  g_free (self->inputs);
  g_free (self->defects);
  g_free (self->unheeded);
  g_free (self->strays);
  g_free (self->travels);
  g_free (self->defect_travels);
  g_free (self->ends);
  g_free (self->piece_defects);
  g_free (self);
}

double
gain_check_audit_level (const GainCheckAudit *self, guint net)
{
  const GainProgram *program = self->program;

  if (self->formula)
    return ldexp (program->circuit->nets[net].range.low, program->scale_log2[net]);
  return program->level_codes[net] * program->target->dac_step_volts;
}

static bool
errs (const GainCheckAudit *self, guint net)
{
  return !self->formula && gain_cell_info (self->program->circuit->nets[net].kind)->errs;
}

GainInterval
gain_check_audit_step (const GainCheckAudit *self, guint net)
{
  return errs (self, net) ? gain_interval_ball (self->program->target->offset_volts) : self->inputs[net];
}

static inline double
read_point (const Response *response, guint net, guint point)
{
  return gain_sheet_row (response->sheet, net, point)[response->column];
}

/* A control point of what the cell of @net adds up. */
static GainInterval
enclose_sum (const GainCheckAudit *self, const Response *response, guint net, guint point)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  GainInterval sum = gain_interval_point (net == response->stepped ? 1 : 0);

  if (response->levels && cell->kind == GAIN_CELL_CONST)
    return gain_interval_point (gain_check_audit_level (self, net));

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      guint from = circuit->operands[slot];

      sum = gain_interval_add (sum,
                               gain_interval_scale (self->weights[slot], read_point (response, from, point)));
      if (response->term_sheet != NULL && slot == response->slot)
        sum = gain_interval_add (
            sum, gain_interval_scale (self->weights[slot], gain_sheet_row (response->term_sheet, from,
                                                                           point)[response->term_from]));
    }
  return sum;
}

/* A control point of the derivative by the piece's own parameter, at the piece's degree. */
static GainInterval
enclose_slope (const Response *response, guint net, guint point)
{
  double here = read_point (response, net, point);
  double before = point > 0 ? read_point (response, net, point - 1) : here;
  double after = point < GAIN_PIECE_DEGREE ? read_point (response, net, point + 1) : here;

  return gain_interval_add (gain_interval_scale (difference (here, before), point),
                            gain_interval_scale (difference (after, here), GAIN_PIECE_DEGREE - point));
}

/* @pace is 1 / (the piece's length · the net's speed). */
static bool
audit_net (GainCheckAudit *self, const Response *response, guint net, guint stage, GainInterval pace)
{
  gsize n = self->program->circuit->n_nets;
  bool integrates = self->program->circuit->nets[net].kind == GAIN_CELL_INTEGRATE;
  GainInterval last_defect = gain_interval_point (0);
  double defect_travel = 0;
  double travel = 0;

  if (integrates && read_point (response, net, 0) != response->ends[net])
    return false;

  for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
    {
      double volts = read_point (response, net, point);
      double *piece_defect = &self->piece_defects[(gsize) net * GAIN_PIECE_POINTS + point];
      GainInterval shown = integrates ? gain_interval_mul (enclose_slope (response, net, point), pace)
                                      : gain_interval_point (volts);
      GainInterval defect = gain_interval_sub (shown, enclose_sum (self, response, net, point));

      if (!isfinite (volts) || !gain_interval_is_finite (defect))
        return false;
      *piece_defect = accrue (*piece_defect, response->size, gain_interval_peak (defect));
      defect_travel =
          gain_add_up (defect_travel, gain_interval_peak (gain_interval_sub (defect, last_defect)));
      travel = gain_add_up (travel, gain_interval_peak (difference (volts, response->ends[net])));
      last_defect = defect;
      response->ends[net] = volts;
    }

  if (response->stepped != GAIN_NO_NET)
    {
      double *travels = &self->travels[(stage * n + net) * n + response->stepped];
      double *defect_travels = &self->defect_travels[response->stepped];

      /* The defect is taken back to zero between pieces, which covers its jump. */
      *defect_travels =
          gain_add_up (*defect_travels, gain_add_up (defect_travel, gain_interval_peak (last_defect)));
      *travels = gain_add_up (*travels, travel);
    }
  return true;
}

/* They are numbered: the levels', each net's step, and then the columns of the mismatch. */
static Response
find_response (const GainCheckAudit *self, const GainGuess *guess, gsize number)
{
  const GainNetlist *circuit = self->program->circuit;
  Response response = {
    .sheet = self->formula ? &guess->exact : &guess->fabric,
    .column = number,
    .ends = self->ends + number * circuit->n_nets,
    .levels = number == 0,
    .stepped = GAIN_NO_NET,
  };
  gsize scaled_as = number;

  if (number > circuit->n_nets)
    {
      response.term_sheet = response.sheet;
      response.sheet = &guess->mismatch;
      response.column = number - 1 - circuit->n_nets;
      response.slot = (guint) (response.column / (1 + circuit->n_inputs));
      response.term_from = gain_drive_column (circuit, response.column % (1 + circuit->n_inputs));
      scaled_as = response.term_from;
    }
  else if (number > 0)
    response.stepped = (guint) number - 1;

  response.size =
      scaled_as == 0 ? 1 : gain_interval_peak (gain_check_audit_step (self, (guint) scaled_as - 1));
  if (response.term_sheet != NULL)
    response.size = gain_mul_up (response.size, self->program->target->gain_error);
  return response;
}

bool
gain_check_audit_piece (GainCheckAudit *self, const GainGuess *guess, guint stage, GainInterval length)
{
  gsize n = self->program->circuit->n_nets;
  gsize n_responses = 1 + n + (self->formula ? 0 : guess->mismatch.width);

  memset (self->piece_defects, 0, n * GAIN_PIECE_POINTS * sizeof (double));
  for (guint i = 0; i < n; i++)
    {
      GainInterval span = gain_interval_mul (length, enclose_speed (self->program, i));
      GainInterval pace = gain_interval_div (gain_interval_point (1), span);
      double *defect = &self->defects[stage * n + i];

      for (gsize number = 0; number < n_responses; number++)
        {
          Response response = find_response (self, guess, number);

          if (!audit_net (self, &response, i, stage, pace))
            return false;
        }
      for (gsize point = 0; point < GAIN_PIECE_POINTS; point++)
        *defect = gain_max (*defect, self->piece_defects[(gsize) i * GAIN_PIECE_POINTS + point]);
    }
  return true;
}

/* By net: a bound on how far any of its true step responses travels in the whole run. */
static bool
bound_reaches (const GainCheckAudit *self, double *reaches)
{
  gsize n = self->program->circuit->n_nets;

  for (gsize source = 0; source < n; source++)
    if (!(self->defect_travels[source] < 1))
      return false;

  /* The one that travels furthest goes no further than its guess, plus that same travel times its defects'.
   */
  for (gsize source = 0; source < n; source++)
    {
      GainInterval kept = difference (1, self->defect_travels[source]);
      double growth = gain_interval_div (gain_interval_point (1), kept).high;

      for (gsize i = 0; i < n; i++)
        {
          double travel = 0;

          for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
            travel = gain_add_up (travel, self->travels[(stage * n + i) * n + source]);
          reaches[i] = gain_max (reaches[i], gain_mul_up (travel, growth));
        }
    }
  return true;
}

/* The most that is added to @net, beyond what the guess has, within @stage. */
static double
bound_disturbance (const GainCheckAudit *self, gsize stage, guint net)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainTarget *target = self->program->target;
  const GainNet *cell = &circuit->nets[net];
  gsize at = stage * circuit->n_nets;
  double terms = 0;

  if (!errs (self, net))
    return self->defects[at + net];

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    terms = accrue (terms, gain_interval_peak (self->weights[slot]),
                    gain_add_up (self->unheeded[at + circuit->operands[slot]],
                                 self->strays[at + circuit->operands[slot]]));
  return accrue (accrue (self->defects[at + net], target->sigmas, target->noise_volts), target->gain_error,
                 terms);
}

/* Adds to @effects, by net, what @disturbances do @lag stages later. */
static void
add_effects (const GainCheckAudit *self, gsize lag, const double *disturbances, double *effects)
{
  gsize n = self->program->circuit->n_nets;

  for (gsize i = 0; i < n; i++)
    for (gsize source = 0; source < n; source++)
      effects[i] = accrue (effects[i], self->travels[(lag * n + i) * n + source], disturbances[source]);
}

/* Raises the strays of @stage until they are above what they cause. @disturbances, by net, has the largest in
 * the stages before, and gets the largest up to this one. */
static bool
settle_stage (GainCheckAudit *self,
              gsize stage,
              const double *reaches,
              const double *backlog,
              double *disturbances,
              GCancellable *cancellable)
{
  gsize n = self->program->circuit->n_nets;
  double *strays = self->strays + stage * n;
  g_autofree double *effects = g_new (double, n);
  bool settled = false;

  for (guint round = 0; !settled && round < MAX_ROUNDS && !g_cancellable_is_cancelled (cancellable); round++)
    {
      double unguessed = 0;

      for (guint i = 0; i < n; i++)
        {
          disturbances[i] = gain_max (disturbances[i], bound_disturbance (self, stage, i));
          unguessed = accrue (unguessed, self->defect_travels[i], disturbances[i]);
        }
      for (gsize i = 0; i < n; i++)
        effects[i] = accrue (backlog[i], reaches[i], unguessed);
      add_effects (self, 0, disturbances, effects);

      settled = true;
      for (gsize i = 0; i < n; i++)
        {
          if (!isfinite (effects[i]))
            return false;
          settled = settled && effects[i] < strays[i];
          strays[i] = accrue (0x1p-600, effects[i], OVERSHOOT);
        }
    }
  return settled;
}

bool
gain_check_audit_close (GainCheckAudit *self, GCancellable *cancellable)
{
  gsize n = self->program->circuit->n_nets;
  g_autofree double *reaches = g_new0 (double, n);
  g_autofree double *disturbances = g_new0 (double, n);
  g_autofree double *backlogs = g_new0 (double, n *GAIN_N_STAGES);

  if (!bound_reaches (self, reaches))
    return false;

  for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
    {
      if (!settle_stage (self, stage, reaches, backlogs + stage * n, disturbances, cancellable))
        return false;
      for (gsize later = stage + 1; later < GAIN_N_STAGES; later++)
        add_effects (self, later - stage, disturbances, backlogs + later * n);
    }
  return true;
}
