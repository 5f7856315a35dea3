#include "formats/gain-problem-names-private.h"
#include "formats/gain-report-private.h"
#include "formats/gain-report-sections-private.h"
#include "formats/gain-text-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 4
#define MAX_NETS 40
#define MAX_OUTPUTS 10
#define MAX_TERMS 6
#define MAX_VIOLATIONS 10
#define MAX_INPUTS 12

typedef struct
{
  guint index;
  double urgency;
} Ranked;

static int
compare_urgency (const void *a, const void *b)
{
  const Ranked *x = a;
  const Ranked *y = b;

  if (x->urgency != y->urgency)
    return x->urgency > y->urgency ? -1 : 1;
  return x->index < y->index ? -1 : 1;
}

/* All @count items in their own order; or, if there are more than @limit, the most urgent first. */
static Ranked *
rank (const GainSchedule *self, guint count, guint limit, double (*urgency) (const GainSchedule *, guint))
{
  Ranked *ranked = g_new (Ranked, count);

  for (guint i = 0; i < count; i++)
    {
      double value = urgency (self, i);

      ranked[i] = (Ranked){ i, isnan (value) ? INFINITY : value };
    }
  if (count > limit)
    qsort (ranked, count, sizeof (Ranked), compare_urgency);
  return ranked;
}

static void
append_assumptions (GString *out)
{
  gain_text_line (
      out, 0, "%s",
      _ ("The model: independent inputs, cells that settle at once, and no errors but the target’s."));
  gain_text_line (out, 0, "%s", _ ("Delay, bandwidth and temperature are outside it."));
}

static guint
count_outputs (const GainSchedule *self, bool (*is_counted) (const GainSchedule *, guint))
{
  guint count = 0;

  for (guint i = 0; i < self->program->circuit->n_outputs; i++)
    count += is_counted (self, i);
  return count;
}

static void
append_verdict (GString *out, const GainSchedule *self)
{
  guint n_problems = self->violations->len;
  guint n_missed = count_outputs (self, gain_schedule_misses_tolerance);
  guint n_drowned = count_outputs (self, gain_schedule_is_drowned);

  if (!self->legal)
    {
      gain_text_line (out, 0,
                      g_dngettext (GETTEXT_PACKAGE, "Not legal: the closest attempt has %u problem.",
                                   "Not legal: the closest attempt has %u problems.", n_problems),
                      n_problems);
      return;
    }
  gain_text_line (
      out, 0, "%s",
      self->simulated ? _ (
          "Legal. Simulated: no net clipped in the runs that were tried. Swings and errors are estimates.")
                      : _ ("Legal. Proven: no net clips, and no error exceeds its bound."));
  if (n_missed > 0)
    gain_text_line (out, 0,
                    g_dngettext (GETTEXT_PACKAGE, "Warning: %u output misses its tolerance.",
                                 "Warning: %u outputs miss their tolerances.", n_missed),
                    n_missed);
  if (n_drowned > 0)
    gain_text_line (out, 0,
                    g_dngettext (GETTEXT_PACKAGE, "Warning: %u output may be drowned in error.",
                                 "Warning: %u outputs may be drowned in error.", n_drowned),
                    n_drowned);
}

static void
add_rewriting_row (GainTable *table, const GainSchedule *self)
{
  const GainProgram *program = self->program;
  guint n_cells = program->circuit->n_nets - program->circuit->n_inputs;
  g_autofree char *cells = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u cell in place of %u", "%u cells in place of %u", n_cells), n_cells,
      self->source->n_nets - self->source->n_inputs);

  gain_table_add_row (table, _ ("Rewritten"), cells, NULL);
}

static void
append_setting (GString *out, const GainSchedule *self)
{
  const GainTarget *target = self->program->target;
  g_autoptr (GainTable) table = gain_table_new ("ll");
  /* Translators: a target's name, the volts that a net may swing, and three bit counts. */
  g_autofree char *summary = g_strdup_printf (_ ("%s: ±%s V, %d-bit DAC, %d-bit ADC, %d-bit weights"),
                                              target->name, gain_figure (target->half_span_volts, 6).text,
                                              target->dac_bits, target->adc_bits, target->weight_bits);
  g_autofree char *scale =
      g_strdup_printf (_ ("2^%d, with an output descale of 2^%d and a reference of %s V"), self->scale_log2,
                       self->out_descale_log2, gain_figure (self->mul_reference_volts, 17).text);

  if (*self->source->name != '\0')
    gain_table_add_row (table, _ ("Netlist"), self->source->name, NULL);
  gain_table_add_row (table, _ ("Target"), summary, NULL);
  gain_table_add_row (table, _ ("Mode"), gain_mode_to_string (self->mode), NULL);
  if (self->mode != GAIN_MODE_PER_CHANNEL)
    gain_table_add_row (table, _ ("Block scale"), scale, NULL);
  if (self->program->circuit != self->source)
    add_rewriting_row (table, self);
  if (gain_netlist_is_dynamic (self->source))
    gain_report_add_run_rows (table, self);
  g_string_append_c (out, '\n');
  gain_table_append_to (table, out, 2);
}

/* A witness is given in full precision, since a rounded one may be no witness. */
static char *
describe_inputs (const GainNetlist *circuit, const double *inputs, bool exactly)
{
  GString *text = g_string_new (NULL);
  guint n_shown = MIN (circuit->n_inputs, MAX_INPUTS);
  guint n_hidden = circuit->n_inputs - n_shown;

  for (guint i = 0; i < n_shown; i++)
    {
      char exact[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, "%s%s=%s", i > 0 ? ", " : "", circuit->nets[circuit->inputs[i]].id,
                              exactly ? gain_number_format (exact, inputs[i])
                                      : gain_figure (inputs[i], 6).text);
    }
  if (n_hidden > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, ", and %u more input", ", and %u more inputs", n_hidden),
        n_hidden);
  return g_string_free (text, FALSE);
}

static void
append_violation (GString *out, const GainViolation *violation, const GainNetlist *circuit)
{
  const char *kind = gain_violation_kind_to_string (gain_violation_get_kind (violation));
  g_autofree char *sentence = gain_violation_describe (violation, circuit, true);

  gain_text_line (out, 2, violation->proven ? _ ("%s: %s") : _ ("%s, unproven: %s"), kind, sentence);
  if (violation->witness != NULL && circuit->n_inputs > 0)
    {
      g_autofree char *inputs = describe_inputs (circuit, violation->witness, true);

      gain_text_line (out, 4, _ ("Witness: %s"), inputs);
    }
}

static void
append_problems (GString *out, const GainSchedule *self)
{
  const GainNetlist *circuit = self->program->circuit;
  guint n_shown = MIN (self->violations->len, MAX_VIOLATIONS);
  guint n_hidden = self->violations->len - n_shown;

  if (n_shown == 0)
    return;
  g_string_append_printf (out, "\n%s\n", _ ("Problems"));
  for (guint i = 0; i < n_shown; i++)
    append_violation (out, &g_array_index (self->violations, GainViolation, i), circuit);
  if (n_hidden > 0)
    gain_text_line (out, 2,
                    g_dngettext (GETTEXT_PACKAGE, "The schedule lists %u more problem.",
                                 "The schedule lists %u more problems.", n_hidden),
                    n_hidden);
  for (guint i = 0; i < self->remedies->len; i++)
    {
      g_autofree char *remedy =
          gain_remedy_describe (&g_array_index (self->remedies, GainRemedy, i), circuit, true);

      gain_text_line (out, 2, _ ("Remedy: %s"), remedy);
    }
}

static double
net_urgency (const GainSchedule *self, guint net)
{
  return -gain_schedule_headroom_db (self, net);
}

static void
add_net_row (GainTable *table, const GainSchedule *self, guint net)
{
  const GainNetlist *circuit = self->program->circuit;
  g_autofree char *hold = gain_hold_describe (self->holds[net], circuit);

  gain_table_add_row (table, circuit->nets[net].id, gain_cell_info (circuit->nets[net].kind)->element,
                      gain_figure (self->program->scale_log2[net], DIGITS).text,
                      gain_figure_down (self->swings[net].low, DIGITS).text,
                      gain_figure_up (self->swings[net].high, DIGITS).text,
                      gain_figure_tenths (gain_schedule_headroom_db (self, net)).text, hold, NULL);
}

static void
append_nets (GString *out, const GainSchedule *self)
{
  guint n_nets = self->program->circuit->n_nets;
  g_autofree Ranked *ranked = rank (self, n_nets, MAX_NETS, net_urgency);
  g_autoptr (GainTable) table = gain_table_new ("llrrrrl");

  gain_table_add_row (table, _ ("Net"), _ ("Cell"), _ ("Exponent"), _ ("Min V"), _ ("Max V"),
                      _ ("Headroom dB"), _ ("Held by"), NULL);
  g_string_append_c (out, '\n');
  if (n_nets <= MAX_NETS)
    {
      gain_text_line (out, 0, "%s", _ ("Nets"));
      for (guint i = 0; i < n_nets; i++)
        add_net_row (table, self, i);
    }
  else
    {
      gain_text_line (out, 0, _ ("Nets with the least headroom and the most, of %u in all"), n_nets);
      for (guint i = 0; i < MAX_NETS / 4; i++)
        add_net_row (table, self, ranked[i].index);
      gain_table_add_row (table, "…", "", "", "", "", "", "", NULL);
      for (guint i = n_nets - MAX_NETS / 4; i < n_nets; i++)
        add_net_row (table, self, ranked[i].index);
    }
  gain_table_append_to (table, out, 2);
}

static void
add_term_row (GainTable *table, const char *title, const char *net, double error, double total)
{
  g_autofree char *share = NULL;

  /* Translators: a percentage. */
  share = isfinite (total) && total > 0 ? g_strdup_printf (_ ("%.0f%%"), 100 * error / total) : g_strdup ("");
  gain_table_add_row (table, title, net, gain_figure_up (error, DIGITS).text, share, NULL);
}

static void
append_terms (GString *out, const GainBudget *budget, const GainNetlist *circuit)
{
  guint n_shown = budget->n_terms <= MAX_TERMS + 1 ? budget->n_terms : MAX_TERMS;
  guint n_hidden = budget->n_terms - n_shown;
  g_autoptr (GainTable) table = gain_table_new ("llrr");

  if (n_shown == 0)
    return;
  gain_table_add_row (table, C_ ("of an error", "Source"), _ ("Net"), _ ("Error"), _ ("Share"), NULL);
  for (const GainBudgetTerm *term = budget->terms; term < budget->terms + n_shown; term++)
    add_term_row (table, gain_source_get_title (term->source),
                  term->net != GAIN_NO_NET ? circuit->nets[term->net].id : "", term->error, budget->total);
  if (n_hidden > 0)
    {
      g_autofree char *title = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u smaller term", "%u smaller terms", n_hidden), n_hidden);
      double rest = 0;

      for (guint i = n_shown; i < budget->n_terms; i++)
        rest += budget->terms[i].error;
      add_term_row (table, title, "", rest, budget->total);
    }
  g_string_append_c (out, '\n');
  gain_table_append_to (table, out, 2);
}

static void
add_bound_row (GainTable *table, const char *title, const GainBudget *budget, double bound)
{
  double bits = gain_budget_bits (budget, bound);
  g_autofree char *note =
      isfinite (bits) && bits > 0 ? g_strdup_printf (_ ("%s bits"), gain_figure_tenths (bits).text) : NULL;

  gain_table_add_row (table, title, gain_figure_up (bound, DIGITS).text, note != NULL ? note : "", NULL);
}

static const char *
title_of_total (const GainSchedule *self)
{
  if (self->simulated)
    return self->legal ? _ ("Simulated total") : _ ("Simulated total, if nothing clipped");
  return self->legal ? _ ("Proven bound") : _ ("Bound, if nothing clipped");
}

static char *
describe_worst_case (const GainBudget *budget, const GainNetlist *circuit)
{
  g_autofree char *inputs = describe_inputs (circuit, budget->worst_input, false);
  GainFigure time = gain_figure (budget->worst_time, DIGITS);

  if (!gain_netlist_is_dynamic (circuit))
    return g_strdup_printf (_ ("at %s"), inputs);
  return circuit->n_inputs > 0 ? g_strdup_printf (_ ("at time %s, with %s"), time.text, inputs)
                               : g_strdup_printf (_ ("at time %s"), time.text);
}

static void
append_budget (GString *out, const GainSchedule *self, guint output)
{
  const GainNetlist *circuit = self->program->circuit;
  const GainBudget *budget = &self->budgets[output];
  double tolerance = circuit->outputs[output].tolerance;
  g_autoptr (GainTable) table = gain_table_new ("lrl");

  g_string_append_c (out, '\n');
  gain_text_line (out, 0, _ ("Error of output %s"), circuit->outputs[output].id);
  add_bound_row (table, title_of_total (self), budget, budget->total);
  if (budget->jumps)
    add_bound_row (table, _ ("Bound, away from jumps"), budget, budget->steady);
  if (gain_budget_has_worst_case (budget, circuit))
    {
      g_autofree char *where = describe_worst_case (budget, circuit);

      gain_table_add_row (table, _ ("Worst found (simulated)"), gain_figure (budget->found, DIGITS).text,
                          where, NULL);
    }
  if (tolerance > 0)
    {
      const char *kept = self->legal ? C_ ("tolerance", "met") : "";

      gain_table_add_row (table, _ ("Tolerance"), gain_figure (tolerance, 15).text,
                          gain_schedule_misses_tolerance (self, output) ? C_ ("tolerance", "missed") : kept,
                          NULL);
    }
  gain_table_append_to (table, out, 2);
  if (gain_schedule_is_drowned (self, output))
    gain_text_line (out, 2,
                    self->simulated
                        ? _ ("Drowned: the total is above a tenth of the output’s width, which is about %s.")
                        : _ ("Drowned: the bound is above a tenth of the output’s width, which is about %s."),
                    gain_figure (budget->width, DIGITS).text);
  if (gain_netlist_is_dynamic (circuit))
    gain_report_append_time_within (out, self, output);
  append_terms (out, budget, circuit);
}

static double
output_urgency (const GainSchedule *self, guint output)
{
  return self->budgets[output].total / gain_schedule_unit (self, output);
}

static void
append_budgets (GString *out, const GainSchedule *self)
{
  guint n_outputs = self->program->circuit->n_outputs;
  guint n_shown = MIN (n_outputs, MAX_OUTPUTS);
  guint n_hidden = n_outputs - n_shown;
  g_autofree Ranked *ranked = rank (self, n_outputs, MAX_OUTPUTS, output_urgency);

  for (guint i = 0; i < n_shown; i++)
    append_budget (out, self, ranked[i].index);
  if (n_hidden == 0)
    return;
  g_string_append_c (out, '\n');
  gain_text_line (out, 0,
                  g_dngettext (GETTEXT_PACKAGE, "The schedule has %u more output, which does no worse.",
                               "The schedule has %u more outputs, which do no worse.", n_hidden),
                  n_hidden);
}

GBytes *
gain_schedule_to_report (const GainSchedule *self)
{
  GString *out = g_string_new (NULL);

  append_verdict (out, self);
  append_assumptions (out);
  append_setting (out, self);
  append_problems (out, self);
  append_nets (out, self);
  if (self->origins != NULL)
    gain_report_append_origins (out, self);
  if (gain_netlist_is_dynamic (self->source))
    gain_report_append_integrators (out, self);
  append_budgets (out, self);
  return g_string_free_to_bytes (out);
}

GBytes *
gain_check_to_report (const GainSchedule *schedule, const char *const *faults)
{
  GString *out = g_string_new (NULL);
  guint n_faults = g_strv_length ((char **) faults);

  if (n_faults == 0 && schedule->simulated && gain_netlist_is_dynamic (schedule->source))
    {
      gain_text_line (
          out, 0, "%s",
          _ ("No fault found: the schedule keeps the target’s rules, and new simulations agree with it."));
      gain_text_line (
          out, 0, "%s",
          _ ("Its ranges and errors were only simulated. That proves nothing: another run may clip."));
      append_assumptions (out);
    }
  else if (n_faults == 0)
    {
      gain_text_line (
          out, 0, "%s",
          _ ("Confirmed: the schedule keeps the target’s rules, and its ranges and bounds hold."));
      append_assumptions (out);
    }
  else
    gain_text_line (out, 0,
                    g_dngettext (GETTEXT_PACKAGE, "Not confirmed: the check found %u fault.",
                                 "Not confirmed: the check found %u faults.", n_faults),
                    n_faults);
  for (guint i = 0; i < n_faults; i++)
    gain_text_line (out, 2, "%s", faults[i]);
  return g_string_free_to_bytes (out);
}
