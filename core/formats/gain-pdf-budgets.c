/* The report's error budgets: a row for each output, and the terms of those that do worst. */
#include "drawing/gain-figure-private.h"
#include "drawing/gain-pen-private.h"
#include "formats/gain-pdf-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 4
#define MAX_OUTPUTS 100
#define MAX_BUDGETS 8
#define MAX_TERMS 10
#define BAR_HEIGHT 9
#define KEY_HEIGHT 13
#define KEY_COLUMNS 3

static double
output_urgency (const GainSchedule *schedule, guint output)
{
  return schedule->budgets[output].total / gain_schedule_unit (schedule, output);
}

static const char *
judge_output (const GainSchedule *schedule, guint output)
{
  if (!schedule->legal)
    return schedule->simulated ? _ ("not legal") : _ ("unproven");
  if (gain_schedule_misses_tolerance (schedule, output))
    return C_ ("tolerance", "missed");
  if (schedule->program->circuit->outputs[output].tolerance > 0)
    return C_ ("tolerance", "met");
  return gain_schedule_is_drowned (schedule, output) ? _ ("drowned") : "";
}

static void
add_output_row (GainPages *pages, const GainSchedule *schedule, guint index)
{
  const GainOutput *output = &schedule->program->circuit->outputs[index];
  const GainBudget *budget = &schedule->budgets[index];
  double bits = gain_budget_bits (budget, budget->total);
  g_autofree char *bound = gain_figure_bound (budget->total, DIGITS);
  g_autofree char *found = gain_figure_number (budget->found, DIGITS);
  g_autofree char *tolerance = gain_figure_number (output->tolerance, 10);
  g_autofree char *whole_bits = g_strdup_printf ("%.1f", floor (10 * bits) / 10);

  gain_pages_add_row (
      pages, (const char *[]){ output->id, bound, isfinite (bits) && bits > 0 ? whole_bits : "–",
                               budget->worst_input != NULL ? found : "–",
                               output->tolerance > 0 ? tolerance : "–", judge_output (schedule, index) });
}

static const char *
total_title (const GainSchedule *schedule)
{
  if (schedule->simulated)
    return _ ("Simulated error");
  return schedule->legal ? _ ("Proven bound") : _ ("Bound, if nothing clipped");
}

static void
add_outputs (GainPages *pages, const GainSchedule *schedule)
{
  const GainColumn columns[] = {
    { _ ("Output"), 4 },
    { total_title (schedule), 3.5, true },
    { _ ("Bits"), 1.5, true },
    { _ ("Worst found (simulated)"), 5, true },
    { _ ("Tolerance"), 2.5, true },
    { "", 2.5 },
  };
  guint n_outputs = schedule->program->circuit->n_outputs;
  g_autoptr (GArray) shown = gain_pdf_choose (schedule, n_outputs, MAX_OUTPUTS, output_urgency);

  gain_pages_begin_table (pages, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < shown->len; i++)
    add_output_row (pages, schedule, g_array_index (shown, guint, i));
  gain_pages_end_table (pages);
  if (shown->len < n_outputs)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE, "The schedule has %u more output, which does no worse.",
                                 "The schedule has %u more outputs, which do no worse.",
                                 n_outputs - shown->len),
                    n_outputs - shown->len);
}

/* The share of each source, with a key under it. */
static void
add_bar (GainPages *pages, GainPen *pen, const GainBudget *budget)
{
  GainPalette palette = gain_palette_get (false, false);
  double shares[GAIN_N_SOURCES] = { 0 };
  double key_width = (double) GAIN_PAGE_WIDTH / KEY_COLUMNS;
  double left = 0;
  int n_keys = 0;
  int n_key_rows;
  cairo_t *cr;

  for (guint i = 0; i < budget->n_terms; i++)
    shares[budget->terms[i].source] += budget->terms[i].error / budget->total;
  for (int source = 0; source < GAIN_N_SOURCES; source++)
    n_keys += shares[source] > 0;
  n_key_rows = (n_keys + KEY_COLUMNS - 1) / KEY_COLUMNS;

  cr = gain_pages_begin_figure (pages, BAR_HEIGHT + 4 + KEY_HEIGHT * n_key_rows);
  for (int source = 0, key = 0; source < GAIN_N_SOURCES; source++)
    if (shares[source] > 0)
      {
        g_autofree char *share = gain_figure_share (shares[source]);
        g_autofree char *text = g_strdup_printf ("%s  %s", gain_source_get_title (source), share);
        double right = gain_min (left + shares[source] * GAIN_PAGE_WIDTH, GAIN_PAGE_WIDTH);
        int row = key / KEY_COLUMNS;
        double x = key_width * (key % KEY_COLUMNS);
        double y = BAR_HEIGHT + 4 + KEY_HEIGHT * (row + 0.5);

        if (right - left > 1)
          gain_fill_rounded_box (cr, (GainBox){ left, 0, right - 1, BAR_HEIGHT }, 2, palette.sources[source]);
        gain_fill_rounded_box (cr, (GainBox){ x, y - 3.5, x + 7, y + 3.5 }, 2, palette.sources[source]);
        gain_pen_write (pen, cr, text, x + 11, y,
                        (GainTextStyle){ 8.5, false, palette.text, 0, key_width - 14 });
        left = right;
        key++;
      }
  gain_pages_end_figure (pages);
}

static void
add_term_row (GainPages *pages, const char *title, const char *net, double error, double total)
{
  g_autofree char *bound = gain_figure_bound (error, DIGITS);
  g_autofree char *share = isfinite (total) && total > 0 ? gain_figure_share (error / total) : g_strdup ("–");

  gain_pages_add_row (pages, (const char *[]){ title, net, bound, share });
}

static void
add_terms (GainPages *pages, const GainBudget *budget, const GainNetlist *circuit)
{
  const GainColumn columns[] = {
    { C_ ("of an error", "Source"), 4 }, { _ ("Net"), 4 }, { _ ("Error"), 2, true }, { _ ("Share"), 2, true }
  };
  guint n_shown = budget->n_terms <= MAX_TERMS + 1 ? budget->n_terms : MAX_TERMS;
  guint n_hidden = budget->n_terms - n_shown;

  gain_pages_begin_table (pages, columns, G_N_ELEMENTS (columns));
  for (const GainBudgetTerm *term = budget->terms; term < budget->terms + n_shown; term++)
    add_term_row (pages, gain_source_get_title (term->source),
                  term->net != GAIN_NO_NET ? circuit->nets[term->net].id : "", term->error, budget->total);
  if (n_hidden > 0)
    {
      g_autofree char *title = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u smaller term", "%u smaller terms", n_hidden), n_hidden);
      GainInterval rest = gain_interval_point (0);

      for (guint i = n_shown; i < budget->n_terms; i++)
        rest = gain_interval_add (rest, gain_interval_point (budget->terms[i].error));
      add_term_row (pages, title, "", rest.high, budget->total);
    }
  gain_pages_end_table (pages);
}

static void
add_span_within (GainPages *pages, const GainSchedule *schedule, guint output)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree char *until = gain_figure_number (schedule->budgets[output].within_until, DIGITS);

  gain_pages_say (pages, GAIN_PROSE_BODY,
                  circuit->outputs[output].tolerance > 0
                      ? _ ("In simulation it stays within its tolerance up to time %s.")
                      : _ ("In simulation it stays within a tenth of its range up to time %s."),
                  until);
}

static void
add_budget (GainPages *pages, GainPen *pen, const GainSchedule *schedule, guint output)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainBudget *budget = &schedule->budgets[output];

  if (budget->n_terms == 0)
    return;
  gain_pages_need (pages, 150);
  gain_pages_say (pages, GAIN_PROSE_HEADING, _ ("Error of output %s"), circuit->outputs[output].id);
  if (schedule->legal && gain_netlist_is_dynamic (circuit))
    add_span_within (pages, schedule, output);
  if (budget->jumps)
    {
      g_autofree char *steady = gain_figure_bound (budget->steady, DIGITS);

      gain_pages_say (
          pages, GAIN_PROSE_BODY,
          _ ("A select can take the wrong branch near its jump. Away from jumps, the bound is %s."), steady);
    }
  if (isfinite (budget->total) && budget->total > 0)
    add_bar (pages, pen, budget);
  add_terms (pages, budget, circuit);
}

void
gain_pdf_add_budgets (GainPages *pages, const GainSchedule *schedule)
{
  guint n_outputs = schedule->program->circuit->n_outputs;
  g_autoptr (GArray) shown = gain_pdf_choose (schedule, n_outputs, MAX_BUDGETS, output_urgency);
  g_autoptr (GainPen) pen = gain_pen_new (NULL);

  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", _ ("Error budgets"));
  gain_pages_say (
      pages, GAIN_PROSE_BODY, "%s",
      _ ("Errors are in the formula’s units. The bits are those of a converter that spans the output "
         "and errs as much."));
  add_outputs (pages, schedule);
  for (guint i = 0; i < shown->len; i++)
    add_budget (pages, pen, schedule, g_array_index (shown, guint, i));
  if (shown->len < n_outputs)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE, "The terms of %u output that does no worse are left out.",
                                 "The terms of %u outputs that do no worse are left out.",
                                 n_outputs - shown->len),
                    n_outputs - shown->len);
}
