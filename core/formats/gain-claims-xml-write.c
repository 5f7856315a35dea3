#include "formats/gain-claims-xml-private.h"
#include "formats/gain-problem-names-private.h"
#include "model/gain-number-private.h"

static void
put_net (GainXmlWriter *writer, const char *name, const GainNetlist *circuit, guint net)
{
  if (net != GAIN_NO_NET)
    gain_xml_put_string (writer, name, circuit->nets[net].id);
}

static void
put_unless_zero (GainXmlWriter *writer, const char *name, double value)
{
  if (value != 0)
    gain_xml_put_number (writer, name, value);
}

static void
put_worst_found (GainXmlWriter *writer, const GainBudget *budget, guint n_inputs)
{
  g_autoptr (GString) list = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < n_inputs; i++)
    {
      if (i > 0)
        g_string_append_c (list, ' ');
      g_string_append (list, gain_number_format (number, budget->worst_input[i]));
    }
  gain_xml_put_number (writer, "found", budget->found);
  gain_xml_put_string (writer, "found-at", list->str);
}

static void
write_budget (GainXmlWriter *writer, const GainBudget *budget, const GainNetlist *circuit, guint output)
{
  gain_xml_open (writer, "budget");
  gain_xml_put_string (writer, "output", circuit->outputs[output].id);
  gain_xml_put_number (writer, "total", budget->total);
  if (budget->jumps)
    gain_xml_put_number (writer, "steady", budget->steady);
  put_unless_zero (writer, "width", budget->width);
  if (gain_budget_has_worst_case (budget, circuit))
    put_worst_found (writer, budget, circuit->n_inputs);
  if (gain_netlist_is_dynamic (circuit))
    {
      gain_xml_put_number (writer, "worst-time", budget->worst_time);
      gain_xml_put_number (writer, "within-until", budget->within_until);
    }

  for (guint i = 0; i < budget->n_terms; i++)
    {
      const GainBudgetTerm *term = &budget->terms[i];

      gain_xml_open (writer, "term");
      gain_xml_put_string (writer, "source", gain_source_to_string (term->source));
      put_net (writer, "net", circuit, term->net);
      gain_xml_put_number (writer, "error", term->error);
      put_unless_zero (writer, "band", term->band);
      gain_xml_close (writer);
    }
  gain_xml_close (writer);
}

static void
write_violation (GainXmlWriter *writer, const GainViolation *violation, const GainNetlist *circuit)
{
  g_autofree char *message = gain_violation_describe (violation, circuit, false);

  gain_xml_open (writer, "violation");
  gain_xml_put_string (writer, "kind", gain_violation_kind_to_string (gain_violation_get_kind (violation)));
  put_net (writer, "net", circuit, violation->net);
  if (violation->cause == GAIN_CAUSE_CLIPS || violation->excess_db != 0)
    gain_xml_put_number (writer, "excess-db", violation->excess_db);
  if (violation->timed)
    gain_xml_put_number (writer, "time", violation->time);
  gain_xml_put_boolean (writer, "proven", violation->proven);
  gain_xml_put_string (writer, "cause", gain_cause_to_string (violation->cause));
  put_net (writer, "other", circuit, violation->other);
  put_unless_zero (writer, "amount", violation->amount);
  put_unless_zero (writer, "limit", violation->limit);
  gain_xml_put_string (writer, "message", message);

  for (guint i = 0; violation->witness != NULL && i < circuit->n_inputs; i++)
    {
      gain_xml_open (writer, "witness");
      put_net (writer, "input", circuit, circuit->inputs[i]);
      gain_xml_put_number (writer, "value", violation->witness[i]);
      gain_xml_close (writer);
    }
  gain_xml_close (writer);
}

static void
write_remedy (GainXmlWriter *writer, const GainRemedy *remedy, const GainNetlist *circuit)
{
  g_autofree char *message = gain_remedy_describe (remedy, circuit, false);

  gain_xml_open (writer, "remedy");
  gain_xml_put_string (writer, "kind", gain_remedy_kind_to_string (remedy->kind));
  gain_xml_put_string (writer, "mode", gain_mode_to_string (remedy->mode));
  put_net (writer, "net", circuit, remedy->net);
  gain_xml_put_string (writer, "message", message);
  gain_xml_close (writer);
}

static void
write_proof (GainXmlWriter *writer, const GainProofHints *hints)
{
  g_autoptr (GString) splits = g_string_new (NULL);

  for (guint i = 0; i < hints->splits->len; i++)
    {
      int input = g_array_index (hints->splits, int, i);

      if (input == GAIN_SPLIT_LEAF)
        g_string_append (splits, " .");
      else
        g_string_append_printf (splits, " %d", input);
    }
  gain_xml_open (writer, "proof");
  gain_xml_put_string (writer, "method", hints->affine ? "affine" : "intervals");
  if (splits->len > 0)
    gain_xml_put_string (writer, "splits", splits->str + 1);
  gain_xml_close (writer);
}

void
gain_claims_xml_write (GainXmlWriter *writer, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;

  for (guint i = 0; i < circuit->n_outputs; i++)
    write_budget (writer, &schedule->budgets[i], circuit, i);
  for (guint i = 0; i < schedule->violations->len; i++)
    write_violation (writer, &g_array_index (schedule->violations, GainViolation, i), circuit);
  for (guint i = 0; i < schedule->remedies->len; i++)
    write_remedy (writer, &g_array_index (schedule->remedies, GainRemedy, i), circuit);
  if (!schedule->simulated)
    write_proof (writer, &schedule->hints);
}
