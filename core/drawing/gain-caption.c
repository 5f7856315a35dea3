#include "drawing/gain-caption-private.h"

#include "drawing/gain-figure-private.h"

#include <glib/gi18n-lib.h>

static void add_line (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_line (GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0)
    g_string_append_c (text, '\n');

  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

static void
add_definition (GString *text, const GainNode *node)
{
  g_autofree char *low = gain_figure_number (node->range.low, 6);
  g_autofree char *high = gain_figure_number (node->range.high, 6);

  if (gain_node_is_output (node))
    add_line (text, _ ("%s: output"), node->name);
  else if (node->kind == GAIN_CELL_INPUT)
    add_line (text, _ ("%s: input from %s to %s"), node->name, low, high);
  else if (node->kind == GAIN_CELL_CONST)
    add_line (text, _ ("%s: constant %s"), node->name, low);
  else if (node->kind == GAIN_CELL_INTEGRATE)
    add_line (text, _ ("%s: integrator that starts at %s"), node->name, low);
  else
    /* Translators: a net's name, and the kind of its cell. */
    add_line (text, C_ ("net and kind", "%s: %s"), node->name, _ (gain_cell_info (node->kind)->title));
}

static void
add_swing (GString *text, const GainSchedule *schedule, guint net)
{
  g_autofree char *exponent = gain_figure_number (schedule->program->scale_log2[net], 3);
  g_autofree char *swing = gain_figure_swing (schedule->swings[net], 3);
  g_autofree char *headroom = gain_figure_headroom (gain_schedule_headroom_db (schedule, net));

  add_line (text,
            schedule->program->circuit->nets[net].pinned ? _ ("Exponent: %s, pinned") : _ ("Exponent: %s"),
            exponent);
  if (schedule->program->circuit->nets[net].kind == GAIN_CELL_INTEGRATE)
    {
      g_autofree char *rate = gain_figure_rate (schedule->program->rates[net]);

      add_line (text, _ ("Rate: %s"), rate);
    }
  add_line (text, schedule->simulated ? _ ("Simulated swing: %s") : _ ("Swing: within %s"), swing);
  add_line (text, _ ("Headroom: %s"), headroom);
}

static void
add_total (GString *text, const GainSchedule *schedule, guint output)
{
  g_autofree char *total = gain_figure_bound (schedule->budgets[output].total, 3);

  if (gain_schedule_misses_tolerance (schedule, output))
    add_line (text,
              schedule->simulated ? _ ("Simulated error: %s, which misses its tolerance")
                                  : _ ("Error: at most %s, which misses its tolerance"),
              total);
  else
    add_line (text, schedule->simulated ? _ ("Simulated error: %s") : _ ("Error: at most %s"), total);
}

static void
add_output_readings (GString *text, const GainReadings *readings, guint output)
{
  add_total (text, readings->schedule, output);
  if (readings->probe != NULL)
    {
      g_autofree char *exact = gain_figure_number (gain_simulation_get_exact (readings->probe, output), 6);
      g_autofree char *decoded =
          gain_figure_number (gain_simulation_get_decoded (readings->probe, output), 6);
      g_autofree char *error = gain_figure_number (gain_simulation_get_error (readings->probe, output), 3);

      add_line (text, _ ("Simulated at the probe: exact %s, decoded %s, error %s"), exact, decoded, error);
    }
}

static void
add_cell_readings (GString *text, const GainReadings *readings, guint node)
{
  guint net = readings->nets[node];
  g_autofree char *factor = gain_figure_number (readings->factors[node], 4);

  if (net == GAIN_NO_NET)
    {
      if (readings->schedule->origins != NULL)
        add_line (text, "%s", _ ("No net of the rewritten circuit carries just this value"));
      return;
    }

  if (readings->factors[node] != 1)
    add_line (text, _ ("The rewritten circuit carries k = %s times this value"), factor);
  add_swing (text, readings->schedule, net);
  if (readings->probe != NULL)
    {
      g_autofree char *volts = gain_figure_volts (gain_simulation_get_volts (readings->probe, net), 4);

      add_line (text,
                gain_simulation_clips (readings->probe, net) ? _ ("Simulated at the probe: %s, which clips")
                                                             : _ ("Simulated at the probe: %s"),
                volts);
    }
}

static const char *
output_name (const GainReadings *readings)
{
  return readings->schedule->program->circuit->outputs[readings->output].id;
}

char *
gain_caption_node (const GainGraph *graph, const GainReadings *readings, guint node)
{
  const GainNode *described = &graph->nodes[node];
  GString *text = g_string_new (NULL);

  add_definition (text, described);
  if (described->flawed)
    add_line (text, "%s", _ ("It is unfinished: see the list of problems"));
  if (described->n_hidden > 0)
    add_line (text,
              g_dngettext (GETTEXT_PACKAGE, "%u operand is outside the focus",
                           "%u operands are outside the focus", described->n_hidden),
              described->n_hidden);
  if (readings == NULL)
    return g_string_free (text, FALSE);

  if (readings->outputs[node] != GAIN_NONE)
    add_output_readings (text, readings, readings->outputs[node]);
  else if (!gain_node_is_output (described))
    add_cell_readings (text, readings, node);

  if (readings->shares[node] > 0)
    {
      g_autofree char *share = gain_figure_share (readings->shares[node]);

      add_line (text, _ ("%s of the error of %s arises here"), share, output_name (readings));
    }

  if (readings->violations[node] != NULL)
    {
      g_autofree char *sentence =
          gain_violation_describe (readings->violations[node], readings->schedule->program->circuit, true);

      add_line (text, "%s", sentence);
    }

  return g_string_free (text, FALSE);
}

static void
add_weight (GString *text, const GainGraph *graph, const GainReadings *readings, guint edge)
{
  g_autofree char *weight = gain_figure_number (graph->edges[edge].weight, 6);
  g_autofree char *realized = NULL;
  guint slot = readings != NULL ? readings->slots[edge] : GAIN_NONE;

  add_line (text, _ ("Weight: %s"), weight);
  if (slot == GAIN_NONE || readings->schedule->program->circuit->weights[slot] != graph->edges[edge].weight)
    return;

  realized = gain_figure_number (
      gain_program_realized_weight (readings->schedule->program, readings->nets[graph->edges[edge].to], slot),
      6);
  add_line (text, _ ("Realized: %s, with code %d"), realized, readings->schedule->program->codes[slot]);
}

/* GAIN_NONE for a wire that only leads on to others. */
static guint
edge_ending_with (const GainGraph *graph, guint wire)
{
  guint source = graph->wires[wire].source;

  for (guint i = graph->first_leaving[source]; i < graph->first_leaving[source + 1]; i++)
    if (graph->edges[graph->leaving[i]].wire == wire)
      return graph->leaving[i];

  return GAIN_NONE;
}

char *
gain_caption_wire (const GainGraph *graph, const GainReadings *readings, guint wire)
{
  GString *text = g_string_new (graph->nodes[graph->wires[wire].source].name);
  guint edge = edge_ending_with (graph, wire);

  if (edge != GAIN_NONE)
    {
      const GainNode *reader = &graph->nodes[graph->edges[edge].to];

      g_string_append_printf (text, " → %s", reader->name);
      if (!gain_node_is_output (reader) && gain_cell_info (reader->kind)->weighted)
        add_weight (text, graph, readings, edge);
    }

  if (graph->wires[wire].returns)
    add_line (text, "%s", _ ("Feedback: it closes a loop"));
  if (readings != NULL && readings->carried[wire] >= 0.005)
    {
      g_autofree char *share = gain_figure_share (readings->carried[wire]);

      add_line (text, _ ("Carries about %s of the error of %s"), share, output_name (readings));
    }

  return g_string_free (text, FALSE);
}
