#include "formats/gain-outcomes-private.h"
#include "formats/gain-text-private.h"
#include "model/gain-budget-private.h"
#include "model/gain-number-private.h"
#include "model/gain-violation-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 3
#define INDENT 2
/* A wider grid would wrap in a terminal. */
#define MAX_GRID_COLUMNS 13
#define MEETS_MARK "✓"
#define SIMULATED_MARK "≈"

/* Ends the row that @cells holds, and empties it for the next. */
static void
add_row (GainTable *table, GStrvBuilder *cells)
{
  g_auto (GStrv) row = g_strv_builder_end (cells);

  gain_table_add_cells (table, (const char *const *) row);
}

static const char *
name_problem (const GainOutcome *outcome)
{
  return outcome->violates ? gain_violation_kind_to_string (outcome->violation) : _ ("invalid");
}

static guint
count_legal (GainOutcome *const *outcomes, guint n_outcomes, bool simulated)
{
  guint count = 0;

  for (guint i = 0; i < n_outcomes; i++)
    count += gain_outcome_is_legal (outcomes[i]) && outcomes[i]->simulated == simulated;
  return count;
}

static const char *
basis_mark (const GainOutcome *outcome)
{
  return outcome->simulated ? SIMULATED_MARK : "";
}

static void
add_figure_headings (GStrvBuilder *cells, const GainNetlist *netlist)
{
  const char *error = gain_netlist_is_dynamic (netlist) ? _ ("Error") : _ ("Error at most");

  g_strv_builder_add_many (cells, _ ("Worst output"), error, _ ("Bits"), _ ("Mostly from"), NULL);
}

static void
add_figures (GStrvBuilder *cells, const GainOutcome *outcome, const GainNetlist *netlist)
{
  if (!gain_outcome_is_legal (outcome))
    {
      g_strv_builder_add_many (cells, "", "", "", "", NULL);
      return;
    }

  GainOutputBounds bounds = outcome->bounds[outcome->worst_output];
  GainFigure total = gain_figure_up (bounds.total, DIGITS);
  GainFigure steady = gain_figure_up (bounds.steady, DIGITS);
  GainFigure bits = gain_figure_tenths (outcome->bits);
  g_autofree char *error = bounds.steady < bounds.total
                               ? g_strdup_printf (_ ("%s (steady %s)"), total.text, steady.text)
                               : g_strconcat (basis_mark (outcome), total.text, NULL);

  g_strv_builder_add_many (cells, netlist->outputs[outcome->worst_output].id, error, bits.text,
                           gain_source_get_title (outcome->main_source), NULL);
}

static const char *
verdict (const GainOutcome *outcome, bool judges_tolerances)
{
  if (!gain_outcome_is_legal (outcome))
    return name_problem (outcome);
  if (!judges_tolerances)
    return _ ("legal");
  return outcome->meets_tolerances ? _ ("within tolerance") : _ ("misses tolerance");
}

static void
append_list (GString *out, const GainSweep *self)
{
  g_autofree char *settings = g_strnfill (self->n_axes, 'r');
  g_autofree char *alignments = g_strconcat (settings, "llrrl", NULL);
  g_autoptr (GainTable) table = gain_table_new (alignments);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  bool judges_tolerances = gain_netlist_has_tolerance (self->netlist);

  for (guint axis = 0; axis < self->n_axes; axis++)
    g_strv_builder_add (cells, self->axes[axis].option->name);
  g_strv_builder_add (cells, _ ("Result"));
  add_figure_headings (cells, self->netlist);
  add_row (table, cells);
  for (guint point = 0; point < self->n_points; point++)
    {
      for (guint axis = 0; axis < self->n_axes; axis++)
        g_strv_builder_add (cells, gain_sweep_value_at (self, point, axis));
      g_strv_builder_add (cells, verdict (self->outcomes[point], judges_tolerances));
      add_figures (cells, self->outcomes[point], self->netlist);
      add_row (table, cells);
    }
  gain_table_append_to (table, out, INDENT);
}

/* Errors of several outputs have no common unit but the objective's. */
static char *
grid_cell (const GainOutcome *outcome, bool judges_tolerances)
{
  if (!gain_outcome_is_legal (outcome))
    return g_strdup (name_problem (outcome));

  GainFigure error =
      gain_figure_up (outcome->n_outputs == 1 ? outcome->bounds[0].steady : outcome->objective, DIGITS);

  return g_strconcat (judges_tolerances && outcome->meets_tolerances ? MEETS_MARK " " : "",
                      basis_mark (outcome), error.text, NULL);
}

static bool
any_jumps (const GainSweep *self)
{
  for (guint point = 0; point < self->n_points; point++)
    for (guint o = 0; o < self->netlist->n_outputs; o++)
      if (self->outcomes[point]->bounds[o].steady < self->outcomes[point]->bounds[o].total)
        return true;
  return false;
}

static void
append_grid_legend (GString *out, const GainSweep *self)
{
  bool is_dynamic = gain_netlist_is_dynamic (self->netlist);

  if (self->netlist->n_outputs == 1)
    gain_text_line (out, 0,
                    is_dynamic ? _ ("Each figure is the error of “%s”, up to the horizon.")
                               : _ ("Each figure bounds the error of “%s”."),
                    self->netlist->outputs[0].id);
  else
    gain_text_line (
        out, 0, "%s",
        is_dynamic
            ? _ ("Each figure is the worst output’s error up to the horizon, over its tolerance or else its "
                 "width.")
            : _ ("Each figure bounds the worst output’s error, over its tolerance or else its width."));
  if (any_jumps (self))
    gain_text_line (out, 0, "%s",
                    _ ("The figures leave out the jump where a select takes the wrong branch."));
  if (gain_netlist_has_tolerance (self->netlist))
    gain_text_line (out, 0, _ ("%s marks where all tolerances are met."), MEETS_MARK);
}

static void
append_grid (GString *out, const GainSweep *self)
{
  const GainSweepAxis *down = &self->axes[0];
  const GainSweepAxis *across = &self->axes[1];
  g_autofree char *alignments = g_strnfill (1 + across->n_values, 'r');
  g_autofree char *corner = g_strdup_printf ("%s ↓  %s →", down->option->name, across->option->name);
  g_autoptr (GainTable) table = gain_table_new (alignments);
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  bool judges_tolerances = gain_netlist_has_tolerance (self->netlist);

  g_strv_builder_add (cells, corner);
  g_strv_builder_addv (cells, (const char **) across->values);
  add_row (table, cells);
  for (guint row = 0; row < down->n_values; row++)
    {
      g_strv_builder_add (cells, down->values[row]);
      for (guint column = 0; column < across->n_values; column++)
        {
          g_autofree char *cell =
              grid_cell (self->outcomes[row * across->n_values + column], judges_tolerances);

          g_strv_builder_add (cells, cell);
        }
      add_row (table, cells);
    }
  gain_table_append_to (table, out, INDENT);
  append_grid_legend (g_string_append_c (out, '\n'), self);
}

/* The first point with each kind of problem explains the word that stands for it. */
static void
append_problems (GString *out, const GainSweep *self)
{
  g_autoptr (GHashTable) explained = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint point = 0; point < self->n_points; point++)
    {
      const GainOutcome *outcome = self->outcomes[point];

      if (gain_outcome_is_legal (outcome) || !g_hash_table_add (explained, (gpointer) name_problem (outcome)))
        continue;

      g_autoptr (GString) place = g_string_new (NULL);

      for (guint axis = 0; axis < self->n_axes; axis++)
        g_string_append_printf (place, "%s%s=%s", axis > 0 ? ", " : "", self->axes[axis].option->name,
                                gain_sweep_value_at (self, point, axis));
      gain_text_line (g_string_append_c (out, '\n'), 0, _ ("The first “%s” is at %s:"),
                      name_problem (outcome), place->str);
      gain_text_line (out, INDENT, "%s", outcome->problem);
    }
}

static GString *
begin_report (const GainNetlist *netlist, const GainTarget *target, GainMode mode)
{
  GString *out = g_string_new (NULL);

  gain_text_line (out, 0, _ ("“%s” on %s, in %s mode"), netlist->name, target->name,
                  gain_mode_to_string (mode));
  return g_string_append_c (out, '\n');
}

static GBytes *
end_report (GString *out, GainOutcome *const *outcomes, guint n_outcomes)
{
  g_string_append_c (out, '\n');
  if (count_legal (outcomes, n_outcomes, true) > 0)
    gain_text_line (out, 0, _ ("Results marked %s are simulated: their errors are estimates."),
                    SIMULATED_MARK);
  if (count_legal (outcomes, n_outcomes, false) > 0)
    gain_text_line (
        out, 0, "%s",
        count_legal (outcomes, n_outcomes, true) > 0
            ? _ ("The others are proven within the model: delay, bandwidth and temperature are outside it.")
            : _ ("Bounds are proven within the model: delay, bandwidth and temperature are outside it."));
  else
    gain_text_line (out, 0, "%s", _ ("Delay, bandwidth and temperature are outside the model."));
  return g_string_free_to_bytes (out);
}

GBytes *
gain_sweep_to_report (const GainSweep *self)
{
  GString *out = begin_report (self->netlist, self->target, self->mode);

  if (self->n_axes == 2 && self->axes[1].n_values <= MAX_GRID_COLUMNS)
    append_grid (out, self);
  else
    append_list (out, self);
  append_problems (out, self);
  return end_report (out, self->outcomes, self->n_points);
}

static void
append_choices (GString *out, const GainBitsFound *self)
{
  g_autoptr (GainTable) table = gain_table_new (self->keeps_full_scale ? "rrrrlrrl" : "rrrlrrl");
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_strv_builder_add_many (cells, "dac.bits", "adc.bits", "weights.bits", NULL);
  if (self->keeps_full_scale)
    g_strv_builder_add (cells, "weights.max");
  add_figure_headings (cells, self->netlist);
  add_row (table, cells);
  for (guint i = 0; i < self->choices->len; i++)
    {
      const GainOutcome *choice = self->choices->pdata[i];
      const GainTarget *target = choice->target;

      g_strv_builder_add (cells, gain_number_format (text, target->dac_bits));
      g_strv_builder_add (cells, gain_number_format (text, target->adc_bits));
      g_strv_builder_add (cells,
                          choice->uses_weights ? gain_number_format (text, target->weight_bits) : _ ("any"));
      if (self->keeps_full_scale)
        g_strv_builder_add (cells,
                            choice->uses_weights ? gain_number_format (text, target->weight_max) : _ ("any"));
      add_figures (cells, choice, self->netlist);
      add_row (table, cells);
    }
  gain_table_append_to (table, out, INDENT);
}

static void
append_weights_note (GString *out, const GainBitsFound *self)
{
  char max[G_ASCII_DTOSTR_BUF_SIZE];
  int exponent = 0;

  if (!self->finest->uses_weights)
    gain_text_line (out, 0, "%s", _ ("The design has no weights, so their bits do not matter."));
  else if (!self->keeps_full_scale)
    {
      gain_text_line (out, 0, _ ("weights.max stays at %s."),
                      gain_number_format (max, self->target->weight_max));
      if (frexp (self->target->weight_step, &exponent) == 0.5)
        gain_text_line (
            out, 0, "%s",
            _ ("With --binary-weights it follows the bits, so that weights such as 1 and 0.5 stay exact."));
    }
}

static void
append_obstacle (GString *out, const GainBitsFound *self)
{
  const GainOutcome *finest = self->finest;
  const GainOutput *output = &self->netlist->outputs[finest->worst_output];
  GainFigure total = gain_figure_up (finest->bounds[finest->worst_output].total, DIGITS);
  char tolerance[G_ASCII_DTOSTR_BUF_SIZE];

  if (!gain_outcome_is_legal (finest))
    {
      gain_text_line (
          out, 0, "%s",
          _ ("No bits suffice: even with the most that a target may have, no schedule is legal."));
      gain_text_line (out, INDENT, "%s", finest->problem);
      return;
    }
  gain_text_line (out, 0, "%s",
                  _ ("No bits suffice: even the most that a target may have miss a tolerance."));
  gain_text_line (out, INDENT,
                  finest->simulated ? _ ("The simulated error of “%s” is then %s, and its tolerance is %s.")
                                    : _ ("The bound on “%s” is then %s, and its tolerance is %s."),
                  output->id, total.text, gain_number_format (tolerance, output->tolerance));
  gain_text_line (out, INDENT, _ ("Its largest source: %s."), gain_source_get_title (finest->main_source));
}

GBytes *
gain_bits_found_to_report (const GainBitsFound *self)
{
  GString *out = begin_report (self->netlist, self->target, self->mode);

  if (self->choices->len == 0)
    {
      append_obstacle (out, self);
      return g_string_free_to_bytes (out);
    }
  append_choices (out, self);
  gain_text_line (g_string_append_c (out, '\n'), 0, "%s",
                  _ ("Each row meets all tolerances, and does not with one bit less in any column."));
  append_weights_note (out, self);
  return end_report (out, (GainOutcome *const *) self->choices->pdata, self->choices->len);
}
