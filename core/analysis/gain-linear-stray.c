#include "analysis/gain-linear-stray-private.h"

#include "numeric/gain-vector-private.h"

/* With control points below this nothing overflows, and GAIN_TINY covers what underflows. */
#define MAX_MASS 0x1p80
#define MAX_ROUNDS 200
/* What a bound is raised by, to get above the fixed point and to leave the checker room. */
#define ROOM (1 + 0x1p-10)

static void
read_cells (GainStray *self, const GainInterval *inputs)
{
  const GainProgram *program = self->program;
  const GainNetlist *circuit = program->circuit;

  self->sizes[0] = 1;
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];
      double volts = gain_power_of_two (program->scale_log2[i]);

      self->levels[i] =
          self->exact ? cell->range.low * volts : program->level_codes[i] * program->target->dac_step_volts;
      if (cell->kind == GAIN_CELL_INTEGRATE)
        self->ends[i * (1 + (gsize) circuit->n_nets)] = self->levels[i];
      if (cell->kind == GAIN_CELL_INPUT)
        self->sizes[1 + i] = gain_interval_peak (inputs[i]);
      else if (!self->exact && gain_cell_info (cell->kind)->errs)
        self->sizes[1 + i] = program->target->offset_volts;

      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        {
          double ratio = volts * gain_power_of_two (-program->scale_log2[circuit->operands[slot]]);

          self->weights[slot] = self->exact
                                    ? circuit->weights[slot] * (ratio / gain_program_speed (program, i))
                                    : gain_program_physical_weight (program, slot);
        }
    }
}

GainStray *
gain_stray_new (const GainGuess *guess, const GainProgram *program, bool exact, const GainInterval *inputs)
{
  const GainNetlist *circuit = program->circuit;
  gsize n = circuit->n_nets;
  gsize n_mismatches = exact ? 0 : guess->mismatch.width;
  GainStray *self = g_new0 (GainStray, 1);

  self->program = program;
  self->exact = exact;
  self->weights = g_new0 (double, circuit->n_slots);
  self->levels = g_new0 (double, n);
  self->sizes = g_new0 (double, 1 + n);
  self->mismatch_sizes = g_new0 (double, n_mismatches);
  self->residuals = g_new0 (double, n *GAIN_N_STAGES);
  self->exposures = g_new0 (double, n *GAIN_N_STAGES);
  self->bounds = g_new0 (double, n *GAIN_N_STAGES);
  self->kernels = g_new0 (double, n *n *GAIN_N_STAGES);
  self->flaws = g_new0 (double, n);
  self->ends = g_new0 (double, (1 + n) * n);
  self->mismatch_ends = g_new0 (double, n *n_mismatches);
  self->misses = g_new0 (double, MAX (1 + n, n_mismatches) * GAIN_PIECE_POINTS);
  self->masses = g_new0 (double, MAX (1 + n, n_mismatches) * GAIN_PIECE_POINTS);

  read_cells (self, inputs);
  for (gsize k = 0; k < n_mismatches; k++)
    self->mismatch_sizes[k] =
        program->target->gain_error * self->sizes[gain_drive_column (circuit, k % (1 + circuit->n_inputs))];
  return self;
}

void
gain_stray_free (GainStray *self)
{
  g_free (self->weights);
  g_free (self->levels);
  g_free (self->sizes);
  g_free (self->mismatch_sizes);
  g_free (self->residuals);
  g_free (self->exposures);
  g_free (self->bounds);
  g_free (self->kernels);
  g_free (self->flaws);
  g_free (self->ends);
  g_free (self->mismatch_ends);
  g_free (self->misses);
  g_free (self->masses);
  g_free (self);
}

static inline void
add_miss (GainStray *self, gsize at, double amount)
{
  self->misses[at] += amount;
  self->masses[at] += fabs (amount);
}

/* The terms of @net less its left side, which for an integrator is its slope over its speed. */
static void
weigh_equation (GainStray *self, const GainSheet *sheet, guint net, double length)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  const double *points = gain_sheet_row (sheet, net, 0);
  gsize width = sheet->width;
  gsize size = GAIN_PIECE_POINTS * width;
  double pace = 1 / (length * gain_program_speed (self->program, net));

  memset (self->misses, 0, size * sizeof (double));
  memset (self->masses, 0, size * sizeof (double));
  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      const double *operand = gain_sheet_row (sheet, circuit->operands[slot], 0);

      gain_vector_add_scaled (self->misses, self->weights[slot], operand, size);
      gain_vector_add_magnitude (self->masses, fabs (self->weights[slot]), operand, size);
    }

  if (cell->kind != GAIN_CELL_INTEGRATE)
    {
      gain_vector_add_scaled (self->misses, -1, points, size);
      gain_vector_add_magnitude (self->masses, 1, points, size);
      return;
    }

  /* The derivative, raised to the piece's own degree: each leg counts toward the points at both its ends. */
  for (guint leg = 0; leg < GAIN_PIECE_DEGREE; leg++)
    for (gsize at = leg * width; at < (leg + 1) * width; at++)
      {
        double fall = (points[at] - points[at + width]) * pace;

        add_miss (self, at, (GAIN_PIECE_DEGREE - leg) * fall);
        add_miss (self, at + width, (leg + 1) * fall);
      }
}

/* Turns the misses into bounds on their magnitudes, rounding included. Returns their peak in any run. */
static double
bound_misses (GainStray *self, guint net, gsize width, const double *sizes)
{
  double rounding = (self->program->circuit->nets[net].n_operands + 16) * DBL_EPSILON;
  double peak = 0;

  for (gsize at = 0; at < GAIN_PIECE_POINTS * width; at++)
    self->misses[at] = fabs (self->misses[at]) + rounding * self->masses[at] + 0x1p-500;
  for (gsize point = 0; point < GAIN_PIECE_POINTS; point++)
    peak = gain_max (peak, gain_vector_dot (self->misses + point * width, sizes, width));
  return peak;
}

static double
measure_responses (GainStray *self, const GainSheet *sheet, guint net, double length)
{
  bool constant = self->program->circuit->nets[net].kind == GAIN_CELL_CONST;
  double peak;

  weigh_equation (self, sheet, net, length);
  for (gsize point = 0; point < GAIN_PIECE_POINTS; point++)
    {
      add_miss (self, point * sheet->width, constant ? self->levels[net] : 0);
      add_miss (self, point * sheet->width + 1 + net, 1);
    }
  peak = bound_misses (self, net, sheet->width, self->sizes);

  /* From zero, along its control points and back to zero, a residual varies by at most twice their sum. */
  for (gsize point = 0; point < GAIN_PIECE_POINTS; point++)
    gain_vector_add_scaled (self->flaws, 2, self->misses + point * sheet->width + 1, sheet->width - 1);
  return peak;
}

static double
measure_mismatch (GainStray *self, const GainGuess *guess, guint net, double length)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainNet *cell = &circuit->nets[net];
  gsize n_drives = 1 + (gsize) circuit->n_inputs;

  weigh_equation (self, &guess->mismatch, net, length);
  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
      {
        const double *operand = gain_sheet_row (&guess->fabric, circuit->operands[slot], point);

        for (gsize drive = 0; drive < n_drives; drive++)
          add_miss (self, point * guess->mismatch.width + slot * n_drives + drive,
                    self->weights[slot] * operand[gain_drive_column (circuit, drive)]);
      }
  return bound_misses (self, net, guess->mismatch.width, self->mismatch_sizes);
}

/* A Bézier curve varies no more than its control points do. */
static void
add_variation (GainStray *self, const GainSheet *sheet, guint net, guint stage)
{
  gsize n = self->program->circuit->n_nets;
  double *kernel = self->kernels + (stage * n + net) * n;
  const double *before = self->ends + net * sheet->width;

  for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
    {
      const double *row = gain_sheet_row (sheet, net, point);

      for (gsize source = 0; source < n; source++)
        kernel[source] += fabs (row[1 + source] - before[1 + source]);
      before = row;
    }
}

/* Notes the new @ends. Returns false if an integrator jumps, or a number is wild. */
static bool
join_piece (const GainNetlist *circuit, const GainSheet *sheet, double *ends)
{
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const double *start = gain_sheet_row (sheet, i, 0);
      double *end = ends + i * sheet->width;

      for (gsize k = 0; circuit->nets[i].kind == GAIN_CELL_INTEGRATE && k < sheet->width; k++)
        if (start[k] != end[k])
          return false;
      memcpy (end, gain_sheet_row (sheet, i, GAIN_PIECE_DEGREE), sheet->width * sizeof (double));
    }
  return gain_vector_mass (sheet->points, sheet->width * circuit->n_nets * GAIN_PIECE_POINTS) < MAX_MASS;
}

bool
gain_stray_add_piece (GainStray *self, const GainGuess *guess, guint stage, double length)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainSheet *sheet = self->exact ? &guess->exact : &guess->fabric;
  bool with_mismatch = !self->exact && guess->mismatch.width > 0;
  double *residuals = self->residuals + (gsize) stage * circuit->n_nets;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      double residual = measure_responses (self, sheet, i, length);

      if (with_mismatch)
        residual += measure_mismatch (self, guess, i, length);
      if (!isfinite (residual))
        return false;
      residuals[i] = gain_max (residuals[i], residual);
      add_variation (self, sheet, i, stage);
    }
  return join_piece (circuit, sheet, self->ends)
         && (!with_mismatch || join_piece (circuit, &guess->mismatch, self->mismatch_ends));
}

/* The true variations K and the guessed ones K̃ obey K ≤ K̃ + K · flaws. The first stage takes the excess. */
static bool
correct_kernels (GainStray *self)
{
  gsize n = self->program->circuit->n_nets;
  g_autofree double *whole = g_new (double, n);
  double worst = gain_vector_peak (self->flaws, n);

  if (!(worst < 0.25) || !isfinite (gain_vector_mass (self->flaws, n)))
    return false;

  for (gsize i = 0; i < n; i++)
    {
      memset (whole, 0, n * sizeof (double));
      for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
        gain_vector_add_scaled (whole, 1, self->kernels + (stage * n + i) * n, n);
      gain_vector_add_scaled (self->kernels + i * n, ROOM * gain_vector_peak (whole, n) / (1 - worst),
                              self->flaws, n);
    }
  return true;
}

/* By net: the most that drives the stray up to the end of @stage, if its present bounds hold. */
static void
find_pushes (const GainStray *self, gsize stage, double *pushes)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainTarget *target = self->program->target;
  gsize at = stage * circuit->n_nets;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *cell = &circuit->nets[i];

      pushes[i] = self->residuals[at + i];
      if (self->exact || !gain_cell_info (cell->kind)->errs)
        continue;

      pushes[i] += target->sigmas * target->noise_volts;
      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        pushes[i] +=
            target->gain_error * fabs (self->weights[slot])
            * (self->exposures[at + circuit->operands[slot]] + self->bounds[at + circuit->operands[slot]]);
    }
}

/* Gain errors feed the stray back into itself. Bounds that yield smaller ones hold. @pushes is by stage and
 * net, and known for the earlier stages. */
static bool
bound_stage (GainStray *self, gsize stage, double *pushes)
{
  gsize n = self->program->circuit->n_nets;
  double *bounds = self->bounds + stage * n;
  g_autofree double *inherited = g_new0 (double, n);

  for (gsize lag = 1; lag <= stage; lag++)
    for (gsize i = 0; i < n; i++)
      inherited[i] += gain_vector_dot (self->kernels + (lag * n + i) * n, pushes + (stage - lag) * n, n);

  for (guint round = 0; round < MAX_ROUNDS; round++)
    {
      bool holds = true;

      find_pushes (self, stage, pushes + stage * n);
      for (gsize i = 0; i < n; i++)
        {
          double yield = inherited[i] + gain_vector_dot (self->kernels + i * n, pushes + stage * n, n);

          yield = yield * GAIN_SUM_SLACK + 0x1p-500;
          holds = holds && yield < bounds[i];
          bounds[i] = yield * ROOM;
        }
      if (holds)
        return true;
    }
  return false;
}

bool
gain_stray_finish (GainStray *self)
{
  gsize n = self->program->circuit->n_nets;
  g_autofree double *pushes = g_new0 (double, n *GAIN_N_STAGES);

  for (gsize at = n; at < GAIN_N_STAGES * n; at++)
    {
      self->residuals[at] = gain_max (self->residuals[at], self->residuals[at - n]);
      self->exposures[at] = gain_max (self->exposures[at], self->exposures[at - n]);
    }

  if (!correct_kernels (self))
    return false;
  for (gsize stage = 0; stage < GAIN_N_STAGES; stage++)
    if (!bound_stage (self, stage, pushes))
      return false;
  return true;
}
