#include "formats/gain-spice-private.h"

#include "formats/gain-spice-bench-private.h"
#include "formats/gain-spice-transient-private.h"
#include "formats/gain-text-private.h"

/* Fractions of H. ngspice's rounding leaves a trace on a net that is exactly zero, which must neither flip a
 * select nor meet the endless slope of a root. */
#define SELECT_TIE 1e-13
#define ROOT_FLOOR 1e-15
/* The search for an operating point starts at zero and overshoots, and must meet only finite numbers. */
#define LOG_FLOOR "1e-30"
#define EXP_CEILING "200"

/* How hard an integrator is held at a rail, against a sum of 1 V. */
#define RAIL_STIFFNESS "1000"

#define TERMS_PER_LINE 4

typedef struct
{
  GString *text;
  const GainProgram *program;
  GStrv nodes; /* by net */
} Deck;

/* The prefixes keep every name clear of `0`, `gnd` and ngspice's own words. */
static GStrv
name_nodes (const GainNetlist *circuit, const GainIdentifiers *names)
{
  GStrv nodes = g_new0 (char *, circuit->n_nets + 1);

  for (guint i = 0; i < circuit->n_nets; i++)
    nodes[i] = g_strconcat (circuit->nets[i].kind == GAIN_CELL_INPUT ? "in_" : "n_", names->nets[i], NULL);
  return nodes;
}

static const char *
operand_node (const Deck *deck, const GainNet *net, guint operand)
{
  return deck->nodes[gain_net_operand (deck->program->circuit, net, operand)];
}

/* ngspice keeps 11 digits of a number in an expression. Whole codes lose none, so terms that cancel still do.
 */
static void
append_weighted_sum (const Deck *deck, const GainNet *net)
{
  g_string_append_printf (deck->text, "%s*(", gain_literal (deck->program->target->weight_step).text);
  for (guint k = 0; k < net->n_operands; k++)
    {
      double code = deck->program->codes[net->first + k];

      if (k > 0)
        g_string_append_printf (deck->text, "%s %c ", k % TERMS_PER_LINE == 0 ? "\n+  " : "",
                                code < 0 ? '-' : '+');
      g_string_append_printf (deck->text, "%.0f*v(%s)", k > 0 ? fabs (code) : code,
                              operand_node (deck, net, k));
    }
  g_string_append_c (deck->text, ')');
}

static void
append_law (const Deck *deck, guint index)
{
  const GainNet *net = &deck->program->circuit->nets[index];
  double rail_volts = deck->program->target->half_span_volts;
  GainLiteral reference = gain_literal (deck->program->reference_volts[index]);
  const char *r = reference.text;
  const char *x = operand_node (deck, net, 0);

  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
    case GAIN_CELL_CONST:
      g_assert_not_reached ();
    case GAIN_CELL_INTEGRATE:
      g_string_append_printf (deck->text, "v(c%s)", deck->nodes[index]);
      break;
    case GAIN_CELL_SUM:
    case GAIN_CELL_GAIN:
      append_weighted_sum (deck, net);
      break;
    case GAIN_CELL_MUL:
      g_string_append_printf (deck->text, "v(%s)*v(%s)/%s", x, operand_node (deck, net, 1), r);
      break;
    case GAIN_CELL_DIV:
      g_string_append_printf (deck->text, "%s*v(%s)/v(%s)", r, x, operand_node (deck, net, 1));
      break;
    case GAIN_CELL_SQRT:
      g_string_append_printf (deck->text, "((v(%s) > %s) ? sqrt(%s*v(%s)) : 0)", x,
                              gain_figure (ROOT_FLOOR * rail_volts, 2).text, r, x);
      break;
    case GAIN_CELL_EXP:
      g_string_append_printf (deck->text, "%s*exp(min(v(%s)/%s, " EXP_CEILING "))", r, x, r);
      break;
    case GAIN_CELL_LOG:
      g_string_append_printf (deck->text, "%s*ln(max(v(%s)/%s, " LOG_FLOOR "))", r, x, r);
      break;
    case GAIN_CELL_TANH:
      g_string_append_printf (deck->text, "%s*tanh(v(%s)/%s)", r, x, r);
      break;
    case GAIN_CELL_SELECT:
      g_string_append_printf (
          deck->text, "((v(%s) < -%s) ? v(%s) : v(%s))", x, gain_figure (SELECT_TIE * rail_volts, 2).text,
          operand_node (deck, net, GAIN_SELECT_NEGATIVE), operand_node (deck, net, GAIN_SELECT_OTHERWISE));
      break;
    }
}

/* A current charges a capacitor, which the net follows. Past a rail the two part, and that drains it. */
static void
append_capacitor (const Deck *deck, guint index)
{
  const GainProgram *program = deck->program;
  const char *node = deck->nodes[index];
  GainLiteral farads = gain_literal (GAIN_SPICE_FARADS);

  g_string_append_printf (deck->text, "Cc%s c%s 0 %s\n.ic v(c%s)=%s\n", node, node, farads.text, node,
                          gain_literal (program->level_codes[index] * program->target->dac_step_volts).text);
  g_string_append_printf (deck->text, "Bc%s 0 c%s I = %s*%s*(", node, node, farads.text,
                          gain_literal (program->rates[index]).text);
  append_weighted_sum (deck, &program->circuit->nets[index]);
  g_string_append_printf (deck->text, "\n+ - " RAIL_STIFFNESS "*(v(c%s) - v(%s)))\n", node, node);
}

static void
append_net (const Deck *deck, guint index)
{
  const GainProgram *program = deck->program;
  const GainNet *net = &program->circuit->nets[index];
  const char *node = deck->nodes[index];
  double rail_volts = program->target->half_span_volts;

  gain_text_line (deck->text, 0, "* %s: %s \"%s\", exponent %d", node, gain_cell_info (net->kind)->element,
                  net->id, program->scale_log2[index]);
  if (net->kind == GAIN_CELL_INTEGRATE)
    append_capacitor (deck, index);
  if (net->kind == GAIN_CELL_CONST)
    {
      double volts = program->level_codes[index] * program->target->dac_step_volts;

      g_string_append_printf (deck->text, "V%s %s 0 dc %s\n", node, node,
                              gain_literal (CLAMP (volts, -rail_volts, rail_volts)).text);
    }
  else if (net->kind != GAIN_CELL_INPUT)
    {
      GainLiteral rail = gain_literal (rail_volts);

      g_string_append_printf (deck->text, "B%s %s 0 V = min(max(", node, node);
      append_law (deck, index);
      g_string_append_printf (deck->text, ", -%s), %s)\n", rail.text, rail.text);
    }
}

/* Each has a buffer, since outputs may share a net or read an input. */
static void
append_output (const Deck *deck, guint index, const char *name)
{
  const GainProgram *program = deck->program;
  const GainOutput *output = &program->circuit->outputs[index];
  GainLiteral rail = gain_literal (program->target->half_span_volts);

  gain_text_line (deck->text, 0, "* out_%s: output \"%s\", exponent %d, zero point %d", name, output->id,
                  program->scale_log2[output->net], program->output_zero_points[index]);
  g_string_append_printf (deck->text, "Bout_%s out_%s 0 V = min(max(v(%s), -%s), %s)\n", name, name,
                          deck->nodes[output->net], rail.text, rail.text);
}

GBytes *
gain_spice_write (const GainExport *job, GError **error)
{
  const GainProgram *program = job->schedule->program;
  const GainNetlist *circuit = program->circuit;
  g_auto (GainIdentifiers) names = gain_identifiers_for (job->schedule);
  g_auto (GStrv) preamble = gain_code_preamble (job->schedule);
  g_auto (GStrv) nodes = name_nodes (circuit, &names);
  Deck deck = { g_string_new (NULL), program, nodes };

  for (char **line = preamble; *line != NULL; line++)
    gain_text_line (deck.text, 0, "* %s", *line);
  if (gain_netlist_is_dynamic (circuit))
    g_string_append_printf (
        deck.text,
        "* An integrator is a capacitor. Time is the machine's: %s s for each unit of model time.\n",
        gain_literal (program->time_scale).text);
  g_string_append_printf (
      deck.text,
      "* Cells settle at once, have none of the target's errors, and clip at +-%s V.\n"
      "* The ports are the inputs, after their DACs, and then the outputs, before their ADCs.\n"
      "* Run it with: ngspice -b FILE\n\n"
      ".subckt gain_%s\n",
      gain_figure (program->target->half_span_volts, 11).text, names.design);
  gain_spice_append_ports (deck.text, circuit, &names);
  for (guint i = 0; i < circuit->n_nets; i++)
    append_net (&deck, i);
  for (guint i = 0; i < circuit->n_outputs; i++)
    append_output (&deck, i, names.outputs[i]);
  g_string_append (deck.text, ".ends\n\n");
  if (gain_netlist_is_dynamic (circuit))
    gain_spice_append_transient (deck.text, job->schedule, &names);
  else
    gain_spice_append_bench (deck.text, job->schedule, &names);
  g_string_append (deck.text, ".end\n");
  return g_string_free_to_bytes (deck.text);
}
