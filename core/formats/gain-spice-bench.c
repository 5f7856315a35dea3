#include "formats/gain-spice-bench-private.h"

#include "formats/gain-text-private.h"
#include "simulate/gain-evaluate-private.h"

#define MAX_CORNERS_LOG2 6
#define MAX_CORNERS (1U << MAX_CORNERS_LOG2)
#define MIN_CORNERS 4
#define CORNER_BUDGET_SLOTS 20000 /* over all corners: a few seconds of ngspice */
#define MAX_WORST_INPUTS 16
#define MAX_WITNESSES 4
#define CORNER_SEED 1
#define NO_VALUE "1e99"

typedef struct
{
  char *title;
  double *inputs;
} Case;

static void
clear_case (gpointer data)
{
  Case *self = data;

  g_free (self->title);
  g_free (self->inputs);
}

/* Takes @title. */
static void
add_case (GArray *cases, char *title, const double *inputs, guint n_inputs)
{
  g_array_set_size (cases, cases->len + 1);

  Case *added = &g_array_index (cases, Case, cases->len - 1);

  added->title = title;
  added->inputs = g_memdup2 (inputs, n_inputs * sizeof (double));
}

/* That of a rewritten circuit has a zero point's shift in it, which the DAC adds again. */
static GainInterval
declared_range (const GainSchedule *schedule, guint input)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainNet *net = &circuit->nets[circuit->inputs[input]];
  guint source_net = gain_netlist_find_net (schedule->source, net->id);

  return source_net != GAIN_NO_NET ? schedule->source->nets[source_net].range : net->range;
}

/* All of them if they are few; else the lowest, the highest and a seeded choice. */
static void
add_corners (GArray *cases, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  bool all = circuit->n_inputs <= MAX_CORNERS_LOG2;
  guint affordable = CORNER_BUDGET_SLOTS / (circuit->n_slots + 1);
  guint n_corners = all ? 1U << circuit->n_inputs : CLAMP (affordable, MIN_CORNERS, MAX_CORNERS);
  g_autofree double *inputs = g_new0 (double, circuit->n_inputs);
  g_autoptr (GRand) random = g_rand_new_with_seed (CORNER_SEED);

  for (guint corner = 0; corner < n_corners; corner++)
    {
      for (guint i = 0; i < circuit->n_inputs; i++)
        {
          GainInterval range = declared_range (schedule, i);
          bool high = corner == 1;

          if (all)
            high = (corner >> i & 1) != 0;
          else if (corner > 1)
            high = g_rand_boolean (random);
          inputs[i] = high ? range.high : range.low;
        }
      add_case (cases, g_strdup ("a corner"), inputs, circuit->n_inputs);
    }
}

static GArray *
choose_cases (const GainSchedule *schedule, const GainIdentifiers *names)
{
  const GainNetlist *circuit = schedule->program->circuit;
  GArray *cases = g_array_new (FALSE, TRUE, sizeof (Case));
  guint worst = gain_schedule_worst_output (schedule);

  g_array_set_clear_func (cases, clear_case);
  add_corners (cases, schedule);
  if (circuit->n_inputs == 0)
    return cases;

  for (guint i = 0; i < circuit->n_outputs; i++)
    if ((i < MAX_WORST_INPUTS || i == worst) && schedule->budgets[i].worst_input != NULL)
      add_case (cases, g_strdup_printf ("the worst input of out_%s", names->outputs[i]),
                schedule->budgets[i].worst_input, circuit->n_inputs);
  for (guint i = 0; i < MIN (schedule->violations->len, MAX_WITNESSES); i++)
    {
      const double *witness = g_array_index (schedule->violations, GainViolation, i).witness;

      if (witness != NULL)
        add_case (cases, g_strdup_printf ("the witness of problem %u", i + 1), witness, circuit->n_inputs);
    }
  return cases;
}

void
gain_spice_append_ports (GString *deck, const GainNetlist *circuit, const GainIdentifiers *names)
{
  for (guint i = 0; i < circuit->n_inputs; i++)
    g_string_append_printf (deck, "+ in_%s\n", names->nets[circuit->inputs[i]]);
  for (guint i = 0; i < circuit->n_outputs; i++)
    g_string_append_printf (deck, "+ out_%s\n", names->outputs[i]);
}

void
gain_spice_append_instance (GString *deck, const GainNetlist *circuit, const GainIdentifiers *names)
{
  g_string_append (deck, "Xfabric\n");
  gain_spice_append_ports (deck, circuit, names);
  g_string_append_printf (deck, "+ gain_%s\n\n", names->design);
}

static void
append_circuit (GString *deck, const GainProgram *program, const GainIdentifiers *names)
{
  const GainNetlist *circuit = program->circuit;

  g_string_append (
      deck, "* The test bench. ngspice's own tolerances would stop a thousandth short of the answer.\n");
  /* Each of Newton's steps settles at least one more cell, as there are no loops. */
  g_string_append_printf (deck, ".options reltol=1e-9 vntol=%s itl1=%u noinit norefvalue\n",
                          gain_figure (1e-10 * program->target->half_span_volts, 2).text,
                          100 + 2 * circuit->n_nets);
  for (guint i = 0; i < circuit->n_inputs; i++)
    {
      const char *name = names->nets[circuit->inputs[i]];

      g_string_append_printf (deck, "Vin_%s in_%s 0 dc 0\n", name, name);
    }
  gain_spice_append_instance (deck, circuit, names);
}

static void
append_case (
    GString *deck, const GainProgram *program, const GainIdentifiers *names, const GArray *cases, guint index)
{
  const GainNetlist *circuit = program->circuit;
  const Case *self = &g_array_index (cases, Case, index);
  g_autofree double *volts = g_new0 (double, circuit->n_nets);
  /* ngspice takes a vector of one element for a scalar, which has no index. */
  g_autofree char *element = cases->len > 1 ? g_strdup_printf ("[%u]", index) : g_strdup ("");

  gain_evaluate_fabric (program, self->inputs, (GainErrors){ NULL, NULL }, volts);
  g_string_append_printf (deck, "\necho Case %u: %s\n", index, self->title);
  for (guint i = 0; i < circuit->n_inputs; i++)
    g_string_append_printf (deck, "alter vin_%s dc = %s\n", names->nets[circuit->inputs[i]],
                            gain_literal (volts[circuit->inputs[i]]).text);
  g_string_append (deck, "op\n");
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      const char *name = names->outputs[i];
      double expected = volts[circuit->outputs[i].net];
      GainLiteral literal = isfinite (expected) ? gain_literal (expected) : (GainLiteral){ NO_VALUE };

      g_string_append_printf (deck, "let const.got_%s%s = v(out_%s)\n", name, element, name);
      g_string_append_printf (deck, "let const.expected_%s%s = %s\n", name, element, literal.text);
    }
  g_string_append (deck, "destroy all\n");
}

void
gain_spice_append_bench (GString *deck, const GainSchedule *schedule, const GainIdentifiers *names)
{
  const GainProgram *program = schedule->program;
  g_autoptr (GArray) cases = choose_cases (schedule, names);

  append_circuit (deck, program, names);
  g_string_append (deck, "* The expected volts are those of Gainstage's simulator, in which nothing clips.\n"
                         "* " NO_VALUE " stands where there is no value.\n"
                         ".control\n"
                         "set numdgt = 12\n"
                         "set width = 120\n"
                         "set nobreak\n"
                         "set noprintscale\n");
  if (!schedule->legal)
    g_string_append (deck, "echo ILLEGAL SCHEDULE: exported by force\n");
  for (char **name = names->outputs; *name != NULL; name++)
    g_string_append_printf (deck, "let got_%s = " NO_VALUE " * unitvec(%u)\nlet expected_%s = got_%s\n",
                            *name, cases->len, *name, *name);
  for (guint i = 0; i < cases->len; i++)
    append_case (deck, program, names, cases, i);
  for (char **name = names->outputs; *name != NULL; name++)
    g_string_append_printf (deck,
                            "\necho\n"
                            "echo Volts at out_%s in each case\n"
                            "let output = got_%s\n"
                            "let expected = expected_%s\n"
                            "let difference = output - expected\n"
                            "print col output expected difference\n",
                            *name, *name, *name);
  g_string_append (deck, "quit\n.endc\n");
}
