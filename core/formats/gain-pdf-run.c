/* The report's part on a run: how fast it goes, and how each integrator is set. */
#include "drawing/gain-figure-private.h"
#include "formats/gain-pdf-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 6
#define FULL_DIGITS 12 /* each realized weight is in proportion to the time scale */
#define MAX_INTEGRATORS 200

static void
add_times (GainPages *pages, const GainProgram *program)
{
  const GainRun *run = &program->circuit->run;
  g_autofree char *duration = gain_figure_number (run->duration, DIGITS);
  g_autofree char *horizon = gain_figure_number (run->horizon, DIGITS);
  g_autofree char *scale = gain_figure_seconds (program->time_scale, FULL_DIGITS);
  g_autofree char *machine = gain_figure_seconds (run->duration * program->time_scale, 4);

  gain_pages_say (pages, GAIN_PROSE_BODY,
                  _ ("The run lasts %s in model time. Swings cover all of it, and errors count up to %s."),
                  duration, horizon);
  gain_pages_say (pages, GAIN_PROSE_BODY,
                  _ ("The time scale is %s for each unit of model time, so a run takes %s of machine time."),
                  scale, machine);
}

static void
add_integrator_row (GainPages *pages, const GainProgram *program, guint net)
{
  const GainNet *cell = &program->circuit->nets[net];
  g_autofree char *rate = gain_figure_rate (program->rates[net]);
  g_autofree char *code = gain_figure_number (program->level_codes[net], 10);
  g_autofree char *ideal = gain_figure_number (cell->range.low, DIGITS);
  g_autofree char *realized = gain_figure_number (gain_program_realized_const (program, net), DIGITS);

  gain_pages_add_row (pages, (const char *[]){ cell->id, rate, code, ideal, realized });
}

void
gain_pdf_add_run (GainPages *pages, const GainProgram *program)
{
  const GainColumn columns[] = {
    { _ ("Integrator"), 3 },         { _ ("Rate"), 2, true },
    { _ ("Initial code"), 2, true }, { _ ("Ideal initial value"), 3, true },
    { _ ("Realized"), 2, true },
  };
  const GainNetlist *circuit = program->circuit;
  guint n_shown = MIN (circuit->n_states, MAX_INTEGRATORS);
  guint n_hidden = circuit->n_states - n_shown;

  gain_pages_need (pages, 150);
  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", C_ ("noun", "Run"));
  add_times (pages, program);

  gain_pages_begin_table (pages, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < n_shown; i++)
    add_integrator_row (pages, program, circuit->states[i]);
  gain_pages_end_table (pages);
  if (n_hidden > 0)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE,
                                 "%u more row is left out. The schedule’s file has them all.",
                                 "%u more rows are left out. The schedule’s file has them all.", n_hidden),
                    n_hidden);
}
