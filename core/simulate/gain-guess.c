#include "simulate/gain-guess-private.h"

#include "numeric/gain-vector-private.h"

/* These keep a proof's tables, which grow with the square of the nets, within about 200 MB. */
#define MAX_NETS 600
#define MAX_MISMATCH_SIZE (1 << 19)
/* Below this share of a run, a double cannot tell where a piece ends. */
#define MIN_SHARE 0x1p-50
/* What a proof spends on one term at one control point, and on any piece at all, in multiplications. */
#define TERM_WORK 16
#define PIECE_WORK 32768

/* The fabric or the formula, in volts. */
struct GainGuessCircuit
{
  double *weights; /* by slot */
  double *levels;  /* by net: of a constant; where an integrator starts */
  /* As multiples of each state, and then for each column with the states at zero. */
  double *values; /* by net, and state or column */
  double *slopes; /* by state or column, and state */
};

static gsize
count_columns (const GainNetlist *netlist)
{
  return 1 + (gsize) netlist->n_nets;
}

/* Adds the terms of @net to @to. @rows has @length numbers for each net. */
static void
add_terms (const GainGuessCircuit *self,
           const GainNetlist *netlist,
           guint net,
           const double *rows,
           gsize length,
           double *to)
{
  const GainNet *cell = &netlist->nets[net];

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    gain_vector_add_scaled (to, self->weights[slot], rows + netlist->operands[slot] * length, length);
}

static void
add_drive (const GainGuessCircuit *self, const GainNetlist *netlist, guint net, double *columns)
{
  if (netlist->nets[net].kind == GAIN_CELL_CONST)
    columns[0] += self->levels[net];
  columns[1 + net] += 1;
}

static void
find_slopes (GainGuessCircuit *self, const GainProgram *program)
{
  const GainNetlist *netlist = program->circuit;
  gsize n = netlist->n_states;
  gsize length = n + count_columns (netlist);
  g_autofree double *sum = g_new (double, length);

  self->values = g_new0 (double, length * netlist->n_nets);
  self->slopes = g_new0 (double, n *length);
  for (gsize s = 0; s < n; s++)
    self->values[netlist->states[s] * length + s] = 1;
  for (guint i = 0; i < netlist->n_nets; i++)
    if (netlist->nets[i].kind != GAIN_CELL_INTEGRATE)
      {
        add_drive (self, netlist, i, self->values + i * length + n);
        add_terms (self, netlist, i, self->values, length, self->values + i * length);
      }

  for (gsize s = 0; s < n; s++)
    {
      memset (sum, 0, length * sizeof (double));
      add_drive (self, netlist, netlist->states[s], sum + n);
      add_terms (self, netlist, netlist->states[s], self->values, length, sum);
      for (gsize k = 0; k < length; k++)
        self->slopes[k * n + s] = sum[k] * gain_program_speed (program, netlist->states[s]);
    }
}

static GainGuessCircuit *
circuit_new (const GainProgram *program, bool exact)
{
  const GainNetlist *netlist = program->circuit;
  const int *scale_log2 = program->scale_log2;
  GainGuessCircuit *self = g_new0 (GainGuessCircuit, 1);

  self->weights = g_new0 (double, netlist->n_slots);
  self->levels = g_new0 (double, netlist->n_nets);
  for (guint i = 0; i < netlist->n_nets; i++)
    {
      const GainNet *cell = &netlist->nets[i];

      self->levels[i] = exact ? ldexp (cell->range.low, scale_log2[i])
                              : program->level_codes[i] * program->target->dac_step_volts;
      for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
        self->weights[slot] =
            exact ? ldexp (netlist->weights[slot], scale_log2[i] - scale_log2[netlist->operands[slot]])
                        / gain_program_speed (program, i)
                  : gain_program_physical_weight (program, slot);
    }
  find_slopes (self, program);
  return self;
}

static void
circuit_free (GainGuessCircuit *self)
{
  g_free (self->weights);
  g_free (self->levels);
  g_free (self->values);
  g_free (self->slopes);
  g_free (self);
}

/* A norm of the matrix, which no mode is faster than. */
static double
find_pace (const GainGuessCircuit *self, gsize n_states)
{
  double pace = 0;

  for (gsize s = 0; self != NULL && s < n_states; s++)
    pace = gain_max (pace, gain_vector_mass (self->slopes + s * n_states, n_states));
  return pace;
}

static GainStepper *
follow_circuit (const GainGuessCircuit *self, const GainNetlist *netlist, double length)
{
  g_autofree double *starts = g_new0 (double, count_columns (netlist) * netlist->n_states);

  for (guint s = 0; s < netlist->n_states; s++)
    starts[s] = self->levels[netlist->states[s]];
  return gain_stepper_new (netlist->n_states, count_columns (netlist), self->slopes, starts, length);
}

/* Its states are the fabric's, and then their derivatives, which the term at @slot of @net drives. */
static GainStepper *
follow_mismatch (
    const GainGuessCircuit *self, const GainNetlist *netlist, guint net, guint slot, double length)
{
  gsize n = netlist->n_states;
  gsize n_drives = 1 + (gsize) netlist->n_inputs;
  const double *operand = self->values + netlist->operands[slot] * (n + count_columns (netlist));
  const double *push = self->slopes + (n + 1 + net) * n;
  g_autofree double *slopes = g_new0 (double, (2 * n + n_drives) * 2 * n);
  g_autofree double *starts = g_new0 (double, n_drives * 2 * n);

  for (gsize k = 0; k < n + n_drives; k++)
    {
      gsize from = k < n ? k : n + gain_drive_column (netlist, k - n);
      double *row = slopes + (k < n ? k : n + k) * 2 * n;

      memcpy (row, self->slopes + from * n, n * sizeof (double));
      gain_vector_add_scaled (row + n, self->weights[slot] * operand[from], push, n);
    }
  for (gsize s = 0; s < n; s++)
    {
      memcpy (slopes + (n + s) * 2 * n + n, self->slopes + s * n, n * sizeof (double));
      starts[s] = self->levels[netlist->states[s]];
    }
  return gain_stepper_new (2 * n, n_drives, slopes, starts, length);
}

static GainSheet
sheet_new (const GainNetlist *netlist, gsize width)
{
  return (GainSheet){ width, g_new0 (double, width * netlist->n_nets * GAIN_PIECE_POINTS) };
}

static void
start_steppers (GainGuess *self, double length)
{
  const GainNetlist *netlist = self->program->circuit;
  guint64 n_mismatches = netlist->n_slots * (1 + (guint64) netlist->n_inputs);
  guint64 size = n_mismatches * MAX (netlist->n_states * netlist->n_states, netlist->n_nets);

  self->fabric = sheet_new (netlist, count_columns (netlist));
  g_ptr_array_add (self->steppers, follow_circuit (self->fabric_circuit, netlist, length));

  if (self->program->target->gain_error > 0 && size <= MAX_MISMATCH_SIZE)
    {
      self->mismatch = sheet_new (netlist, n_mismatches);
      g_ptr_array_set_size (self->steppers, (int) (1 + netlist->n_slots));
      for (guint i = 0; i < netlist->n_nets; i++)
        for (guint k = 0, slot = netlist->nets[i].first; k < netlist->nets[i].n_operands; k++, slot++)
          self->steppers->pdata[1 + slot] = follow_mismatch (self->fabric_circuit, netlist, i, slot, length);
    }

  if (self->exact_circuit != NULL)
    {
      self->exact = sheet_new (netlist, count_columns (netlist));
      g_ptr_array_add (self->steppers, follow_circuit (self->exact_circuit, netlist, length));
    }
}

GainGuess *
gain_guess_new (const GainProgram *program, double end, bool with_exact, guint64 max_work)
{
  guint n_states = program->circuit->n_states;
  g_autoptr (GainGuess) self = NULL;
  double pace;

  if (program->circuit->n_nets > MAX_NETS)
    return NULL;

  self = g_new0 (GainGuess, 1);
  self->program = program;
  self->max_work = max_work;
  self->fabric_circuit = circuit_new (program, false);
  self->exact_circuit = with_exact ? circuit_new (program, true) : NULL;
  self->steppers = g_ptr_array_new_with_free_func ((GDestroyNotify) gain_stepper_free);

  pace = gain_max (find_pace (self->fabric_circuit, n_states), find_pace (self->exact_circuit, n_states));
  self->share = 1.0 / GAIN_N_STAGES;
  while (!(pace * end * self->share <= 0.25))
    {
      self->share /= 2;
      if (self->share < MIN_SHARE)
        return NULL;
    }

  start_steppers (self, end * self->share);
  return g_steal_pointer (&self);
}

void
gain_guess_free (GainGuess *self)
{
  g_clear_pointer (&self->fabric_circuit, circuit_free);
  g_clear_pointer (&self->exact_circuit, circuit_free);
  g_ptr_array_unref (self->steppers);
  g_free (self->fabric.points);
  g_free (self->exact.points);
  g_free (self->mismatch.points);
  g_free (self);
}

/* The last states of @stepper are the integrators', and its solutions go to the columns from @column on. */
static void
copy_states (GainSheet *sheet, const GainNetlist *netlist, const GainStepper *stepper, gsize column)
{
  const double *points = stepper->points + (stepper->n_states - netlist->n_states);

  for (guint s = 0; s < netlist->n_states; s++)
    for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
      {
        double *row = gain_sheet_row (sheet, netlist->states[s], point) + column;

        for (gsize k = 0; k < stepper->n_solutions; k++)
          row[k] = points[point * stepper->size + k * stepper->n_states + s];
      }
}

static void
add_mismatch_drives (const GainGuess *self, guint net, guint point, double *columns)
{
  const GainNetlist *netlist = self->program->circuit;
  const GainNet *cell = &netlist->nets[net];
  gsize n_drives = 1 + (gsize) netlist->n_inputs;

  for (guint slot = cell->first; slot < cell->first + cell->n_operands; slot++)
    {
      const double *operand = gain_sheet_row (&self->fabric, netlist->operands[slot], point);

      for (gsize drive = 0; drive < n_drives; drive++)
        columns[slot * n_drives + drive] +=
            self->fabric_circuit->weights[slot] * operand[gain_drive_column (netlist, drive)];
    }
}

/* Works out the other nets from the integrators. */
static void
settle (GainGuess *self, GainSheet *sheet, const GainGuessCircuit *circuit)
{
  const GainNetlist *netlist = self->program->circuit;
  gsize length = GAIN_PIECE_POINTS * sheet->width;

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      if (netlist->nets[i].kind == GAIN_CELL_INTEGRATE)
        continue;

      memset (gain_sheet_row (sheet, i, 0), 0, length * sizeof (double));
      for (guint point = 0; point < GAIN_PIECE_POINTS; point++)
        if (sheet == &self->mismatch)
          add_mismatch_drives (self, i, point, gain_sheet_row (sheet, i, point));
        else
          add_drive (circuit, netlist, i, gain_sheet_row (sheet, i, point));
      add_terms (circuit, netlist, i, sheet->points, length, gain_sheet_row (sheet, i, 0));
    }
  self->work += TERM_WORK * length * (netlist->n_slots + 4 * (guint64) netlist->n_nets);
}

/* A linear system's modes are all there from the start, so pieces only ever grow. */
static bool
can_lengthen (const GainGuess *self)
{
  return self->done > 0 && self->share < 1.0 / GAIN_N_STAGES && fmod (self->done, 2 * self->share) == 0
         && gain_stepper_is_smooth (self->steppers->pdata[0])
         && (self->exact_circuit == NULL
             || gain_stepper_is_smooth (self->steppers->pdata[self->steppers->len - 1]));
}

bool
gain_guess_advance (GainGuess *self)
{
  const GainNetlist *netlist = self->program->circuit;
  GainStepper **steppers = (GainStepper **) self->steppers->pdata;
  bool lengthen = can_lengthen (self);
  guint64 work = self->work;

  for (guint k = 0; k < self->steppers->len; k++)
    {
      if (lengthen)
        gain_stepper_double_length (steppers[k]);
      gain_stepper_advance (steppers[k]);
      work += steppers[k]->work;
    }
  self->share *= lengthen ? 2 : 1;
  self->done += self->share;
  self->work += PIECE_WORK;

  copy_states (&self->fabric, netlist, steppers[0], 0);
  settle (self, &self->fabric, self->fabric_circuit);
  if (self->mismatch.width > 0)
    {
      for (gsize slot = 0; slot < netlist->n_slots; slot++)
        copy_states (&self->mismatch, netlist, steppers[1 + slot], slot * (1 + netlist->n_inputs));
      settle (self, &self->mismatch, self->fabric_circuit);
    }
  if (self->exact.width > 0)
    {
      copy_states (&self->exact, netlist, steppers[self->steppers->len - 1], 0);
      settle (self, &self->exact, self->exact_circuit);
    }
  return work <= self->max_work;
}
