#include "formats/gain-csv-private.h"
#include "formats/gain-outcomes-private.h"
#include "formats/gain-problem-names-private.h"
#include "model/gain-number-private.h"
#include "model/gain-violation-private.h"

static void
end_headings (GString *csv, const GainNetlist *netlist)
{
  g_string_append (csv, "legal,problem,meets-tolerances,objective,bits");
  if (gain_netlist_is_dynamic (netlist))
    g_string_append (csv, ",basis");
  for (guint o = 0; o < netlist->n_outputs; o++)
    {
      g_autofree char *total = g_strconcat (netlist->outputs[o].id, ".total", NULL);
      g_autofree char *steady = g_strconcat (netlist->outputs[o].id, ".steady", NULL);

      gain_csv_append_text (g_string_append_c (csv, ','), total);
      gain_csv_append_text (g_string_append_c (csv, ','), steady);
    }
  g_string_append_c (csv, '\n');
}

/* An empty cell leaves a gap in a spreadsheet's chart. */
static void
append_number (GString *csv, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_c (csv, ',');
  if (isfinite (value))
    g_string_append (csv, gain_number_format (text, value));
}

static void
end_row (GString *csv, const GainOutcome *outcome, const GainNetlist *netlist)
{
  const char *problem = outcome->target == NULL ? "invalid" : "";

  if (outcome->violates)
    problem = gain_violation_kind_to_string (outcome->violation);
  g_string_append_printf (csv, "%d,%s,%d", gain_outcome_is_legal (outcome), problem,
                          outcome->meets_tolerances);
  append_number (csv, outcome->objective);
  append_number (csv, outcome->bits);
  if (gain_netlist_is_dynamic (netlist))
    g_string_append_printf (csv, ",%s",
                            outcome->target != NULL ? gain_basis_to_string (outcome->simulated) : "");
  for (guint o = 0; o < outcome->n_outputs; o++)
    {
      append_number (csv, outcome->bounds[o].total);
      append_number (csv, outcome->bounds[o].steady);
    }
  g_string_append_c (csv, '\n');
}

GBytes *
gain_sweep_to_csv (const GainSweep *self)
{
  GString *csv = g_string_new (NULL);

  for (guint axis = 0; axis < self->n_axes; axis++)
    g_string_append_printf (csv, "%s,", self->axes[axis].option->name);
  end_headings (csv, self->netlist);
  for (guint point = 0; point < self->n_points; point++)
    {
      for (guint axis = 0; axis < self->n_axes; axis++)
        g_string_append_printf (csv, "%s,", gain_sweep_value_at (self, point, axis));
      end_row (csv, self->outcomes[point], self->netlist);
    }
  return g_string_free_to_bytes (csv);
}

GBytes *
gain_bits_found_to_csv (const GainBitsFound *self)
{
  GString *csv = g_string_new ("dac.bits,adc.bits,weights.bits,weights.max,");

  end_headings (csv, self->netlist);
  for (guint i = 0; i < self->choices->len; i++)
    {
      const GainOutcome *choice = self->choices->pdata[i];

      g_string_append_printf (csv, "%d,%d", choice->target->dac_bits, choice->target->adc_bits);
      append_number (csv, choice->uses_weights ? (double) choice->target->weight_bits : NAN);
      append_number (csv, choice->uses_weights ? choice->target->weight_max : NAN);
      end_row (g_string_append_c (csv, ','), choice, self->netlist);
    }
  return g_string_free_to_bytes (csv);
}
