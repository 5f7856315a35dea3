#include "formats/gain-pdf-private.h"
#include "model/gain-number-private.h"
#include "model/gain-target-option-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PROBLEMS 25
#define MAX_WITNESS_INPUTS 24

typedef struct
{
  const GainSchedule *schedule;
  const GainPicture *picture;
  const GainLevels *levels;
} Report;

static void
add_warnings (GainPages *pages, const GainSchedule *schedule)
{
  guint n_missed = 0;
  guint n_drowned = 0;

  for (guint i = 0; i < schedule->program->circuit->n_outputs; i++)
    {
      n_missed += gain_schedule_misses_tolerance (schedule, i);
      n_drowned += gain_schedule_is_drowned (schedule, i);
    }
  if (n_missed > 0)
    gain_pages_say (pages, GAIN_PROSE_ALARM,
                    g_dngettext (GETTEXT_PACKAGE, "Warning: %u output misses its tolerance.",
                                 "Warning: %u outputs miss their tolerances.", n_missed),
                    n_missed);
  if (n_drowned > 0)
    gain_pages_say (pages, GAIN_PROSE_ALARM,
                    g_dngettext (GETTEXT_PACKAGE, "Warning: %u output may be drowned in error.",
                                 "Warning: %u outputs may be drowned in error.", n_drowned),
                    n_drowned);
}

static void
add_assumptions (GainPages *pages, const GainSchedule *schedule)
{
  bool dynamic = gain_netlist_is_dynamic (schedule->source);
  const char *assumptions[] = {
    dynamic ? _ ("Each input holds still during a run, at any value in its range.")
            : _ ("Each input can take any value in its range, whatever the others do, and none outside it."),
    dynamic ? _ ("Integrators do not leak, and other cells settle at once: there is no delay, bandwidth or "
                 "temperature.")
            : _ ("Cells settle at once: there is no delay, bandwidth or temperature."),
    _ ("The target lists all errors, and noise stays within its number of sigmas."),
  };

  gain_pages_say (pages, GAIN_PROSE_BODY, "%s",
                  schedule->simulated ? _ ("The simulation rests on these assumptions:")
                                      : _ ("A proof rests on these assumptions:"));
  for (guint i = 0; i < G_N_ELEMENTS (assumptions); i++)
    gain_pages_say (pages, GAIN_PROSE_BODY, "•  %s", assumptions[i]);
}

static void
add_verdict (GainPages *pages, const GainSchedule *schedule)
{
  g_autofree char *verdict = gain_picture_dup_verdict (schedule);

  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", _ ("Verdict"));
  gain_pages_say (pages, schedule->legal ? GAIN_PROSE_HEADING : GAIN_PROSE_ALARM, "%s", verdict);
  if (schedule->legal)
    add_warnings (pages, schedule);
  else
    gain_pages_say (pages, GAIN_PROSE_BODY, "%s",
                    schedule->simulated
                        ? _ ("Do not program a machine from it. Its ranges and errors were only simulated.")
                        : _ ("Do not program a machine from it. Its ranges and bounds are not proven."));

  add_assumptions (pages, schedule);
  gain_pages_say (
      pages, GAIN_PROSE_NOTE, "%s",
      schedule->simulated
          ? _ ("Every range and error here comes from simulated runs, and another run may exceed it. "
               "“gainstage-cli check” examines the schedule’s file independently.")
          : _ ("Bounds are rounded up, and ranges outward. What is marked as simulated was sampled, and "
               "proves nothing. “gainstage-cli check” verifies the schedule’s file independently."));
}

/* In full precision, since a rounded witness may be no witness. */
static void
add_witness (GainPages *pages, const GainNetlist *circuit, const double *inputs)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_shown = MIN (circuit->n_inputs, MAX_WITNESS_INPUTS);
  guint n_hidden = circuit->n_inputs - n_shown;

  for (guint i = 0; i < n_shown; i++)
    {
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, "%s%s=%s", i > 0 ? ", " : "", circuit->nets[circuit->inputs[i]].id,
                              gain_number_format (number, inputs[i]));
    }
  if (n_hidden > 0)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE, "Witness: %s, and %u more input",
                                 "Witness: %s, and %u more inputs", n_hidden),
                    text->str, n_hidden);
  else
    gain_pages_say (pages, GAIN_PROSE_NOTE, _ ("Witness: %s"), text->str);
}

static void
add_problems (GainPages *pages, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  guint n_shown = MIN (schedule->violations->len, MAX_PROBLEMS);
  guint n_hidden = schedule->violations->len - n_shown;

  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", _ ("Problems"));
  for (guint i = 0; i < n_shown; i++)
    {
      const GainViolation *violation = &g_array_index (schedule->violations, GainViolation, i);
      g_autofree char *sentence = gain_violation_describe (violation, circuit, true);

      gain_pages_say (pages, GAIN_PROSE_BODY, violation->proven ? _ ("%u.  %s") : _ ("%u.  Unproven: %s"),
                      i + 1, sentence);
      if (violation->witness != NULL && circuit->n_inputs > 0)
        add_witness (pages, circuit, violation->witness);
    }
  if (n_hidden > 0)
    gain_pages_say (pages, GAIN_PROSE_NOTE,
                    g_dngettext (GETTEXT_PACKAGE, "The schedule lists %u more problem.",
                                 "The schedule lists %u more problems.", n_hidden),
                    n_hidden);
  for (guint i = 0; i < MIN (schedule->remedies->len, MAX_PROBLEMS); i++)
    {
      g_autofree char *remedy =
          gain_remedy_describe (&g_array_index (schedule->remedies, GainRemedy, i), circuit, true);

      gain_pages_say (pages, GAIN_PROSE_BODY, _ ("Remedy: %s"), remedy);
    }
}

static char *
dup_option_value (const GainTargetOption *option, const GainTarget *target)
{
  g_autofree char *value = gain_target_option_format (option, target);

  if (option->type == GAIN_OPTION_INTEGER && gain_target_get_number (target, option) == GAIN_UNLIMITED)
    return g_strdup (_ ("unlimited"));
  if (option->type == GAIN_OPTION_BOOLEAN)
    return g_strdup (gain_target_get_number (target, option) != 0 ? _ ("yes") : _ ("no"));
  if (*value == '\0')
    return g_strdup (option->type == GAIN_OPTION_KINDS ? _ ("all") : _ ("none"));
  if (option->type == GAIN_OPTION_NUMBERS)
    {
      g_auto (GStrv) numbers = g_strsplit (value, " ", -1);

      g_free (value);
      value = g_strjoinv (", ", numbers);
    }
  return option->unit != NULL ? g_strdup_printf ("%s %s", value, _ (option->unit)) : g_steal_pointer (&value);
}

static void
add_target (GainPages *pages, const GainTarget *target)
{
  const GainColumn columns[] = {
    { _ ("Part"), 2 }, { _ ("Option"), 3 }, { _ ("Value"), 5 }, { _ ("Name in files"), 3 }
  };
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  gain_pages_say (pages, GAIN_PROSE_SECTION, _ ("Target: %s"), target->name);
  if (*target->description != '\0')
    gain_pages_say (pages, GAIN_PROSE_BODY, "%s", target->description);
  gain_pages_begin_table (pages, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < n_options; i++)
    {
      g_autofree char *value = dup_option_value (&options[i], target);
      bool starts_group = i == 0 || !g_str_equal (options[i].group, options[i - 1].group);

      gain_pages_add_row (pages, (const char *[]){ starts_group ? _ (options[i].group) : "",
                                                   _ (options[i].title), value, options[i].name });
    }
  gain_pages_end_table (pages);
}

static void
add_title (GainPages *pages, const GainSchedule *schedule)
{
  const GainNetlist *source = schedule->source;
  const GainNetlist *circuit = schedule->program->circuit;
  guint n_cells = circuit->n_nets - circuit->n_inputs;

  gain_pages_say (pages, GAIN_PROSE_TITLE, "%s", gain_picture_get_title (schedule));
  gain_pages_say (pages, GAIN_PROSE_NOTE,
                  _ ("Design report for %s, in %s mode. Inputs: %u. Cells: %u. Outputs: %u."),
                  schedule->program->target->name, gain_mode_to_string (schedule->mode), circuit->n_inputs,
                  n_cells, circuit->n_outputs);
  if (*source->description != '\0')
    gain_pages_say (pages, GAIN_PROSE_BODY, "%s", source->description);
  if (schedule->origins != NULL)
    gain_pages_say (pages, GAIN_PROSE_BODY,
                    g_dngettext (GETTEXT_PACKAGE,
                                 "This is the rewritten circuit, with %u cell in place of %u. Errors are "
                                 "measured from the original formula.",
                                 "This is the rewritten circuit, with %u cells in place of %u. Errors are "
                                 "measured from the original formula.",
                                 n_cells),
                    n_cells, source->n_nets - source->n_inputs);
}

static void
fill (GainPages *pages, gconstpointer data)
{
  const Report *report = data;

  add_title (pages, report->schedule);
  add_verdict (pages, report->schedule);
  if (report->schedule->violations->len > 0)
    add_problems (pages, report->schedule);
  if (gain_netlist_is_dynamic (report->schedule->source))
    gain_pdf_add_run (pages, report->schedule->program);
  add_target (pages, report->schedule->program->target);
  gain_pdf_add_graph (pages, report->picture);
  gain_pdf_add_budgets (pages, report->schedule);
  gain_pdf_add_levels (pages, report->levels);
  gain_pdf_add_tables (pages, report->schedule);
}

GBytes *
gain_schedule_to_pdf (GainSchedule *self, GError **error)
{
  g_autoptr (GainPicture) picture = gain_picture_new (self);
  g_autoptr (GainLevels) levels = gain_levels_new (self);
  g_autofree char *title =
      g_strdup_printf (_ ("%s on %s"), gain_picture_get_title (self), self->program->target->name);
  Report report = { self, picture, levels };

  return gain_pages_write (title, fill, &report, error);
}
