#include "formats/gain-netlist-xml-private.h"
#include "formats/gain-quantized-xml-private.h"

/* Then the source does not say what its weights, constants and ranges are. */
static bool
has_own_circuit (const GainSchedule *schedule)
{
  return schedule->program->circuit != schedule->source;
}

/* A weight that was read is written as it was stated: saving must not hide a fault from the checker. */
static void
put_weight (GainXmlWriter *writer, const GainSchedule *schedule, guint slot)
{
  const GainProgram *program = schedule->program;

  gain_xml_put_int (writer, "code", program->codes[slot]);
  gain_xml_put_number (writer, "weight",
                       schedule->stated_weights != NULL ? schedule->stated_weights[slot]
                                                        : gain_program_physical_weight (program, slot));
  /* Where a file stated none, it was worked out from the code, and may have overflowed. */
  if (has_own_circuit (schedule) && isfinite (program->circuit->weights[slot]))
    gain_xml_put_number (writer, "ideal", program->circuit->weights[slot]);
}

static void
put_zero_point (GainXmlWriter *writer, int zero_point)
{
  if (zero_point != 0)
    gain_xml_put_int (writer, "zero-point", zero_point);
}

static void
put_settings (GainXmlWriter *writer, const GainSchedule *schedule, guint index)
{
  const GainProgram *program = schedule->program;
  const GainNet *net = &program->circuit->nets[index];

  if (net->kind == GAIN_CELL_INPUT)
    {
      put_zero_point (writer, program->level_codes[index]);
      if (has_own_circuit (schedule))
        {
          gain_xml_put_number (writer, "min", net->range.low);
          gain_xml_put_number (writer, "max", net->range.high);
        }
    }
  else if (net->kind == GAIN_CELL_CONST)
    {
      gain_xml_put_int (writer, "code", program->level_codes[index]);
      if (has_own_circuit (schedule))
        gain_xml_put_number (writer, "value", net->range.low);
    }
  else if (net->kind == GAIN_CELL_INTEGRATE)
    {
      gain_xml_put_number (writer, "rate", program->rates[index]);
      gain_xml_put_int (writer, "initial-code", program->level_codes[index]);
      if (has_own_circuit (schedule))
        gain_xml_put_number (writer, "initial", net->range.low);
    }
  else if (net->kind == GAIN_CELL_GAIN)
    put_weight (writer, schedule, net->first);
  else if (gain_cell_info (net->kind)->referenced)
    gain_xml_put_number (writer, "vref", program->reference_volts[index]);
  gain_xml_put_int (writer, "scale-log2", program->scale_log2[index]);
}

static void
put_origin (GainXmlWriter *writer, const GainNetlist *source, GainOrigin origin)
{
  if (origin.net != GAIN_NO_NET)
    gain_xml_put_string (writer, "origin", source->nets[origin.net].id);
  if (origin.factor != 0 || origin.shift != 0)
    gain_xml_put_number (writer, "factor", origin.factor);
  if (origin.shift != 0)
    gain_xml_put_number (writer, "shift", origin.shift);
}

static void
write_net (GainXmlWriter *writer, const GainSchedule *schedule, guint index)
{
  const GainNetlist *circuit = schedule->program->circuit;
  const GainNet *net = &circuit->nets[index];
  GainHold hold = schedule->holds[index];

  gain_netlist_xml_open_net (writer, circuit, net);
  if (schedule->origins != NULL)
    put_origin (writer, schedule->source, schedule->origins[index]);
  put_settings (writer, schedule, index);
  gain_xml_put_number (writer, "volt-min", schedule->swings[index].low);
  gain_xml_put_number (writer, "volt-max", schedule->swings[index].high);
  if (hold.kind != GAIN_HOLD_UNKNOWN)
    gain_xml_put_string (writer, "held-by", gain_hold_kind_to_string (hold.kind));
  if (hold.other != GAIN_NO_NET)
    gain_xml_put_string (writer, "held-by-net", circuit->nets[hold.other].id);

  for (guint slot = net->first; gain_cell_has_terms (net->kind) && slot < net->first + net->n_operands;
       slot++)
    {
      gain_xml_open (writer, "term");
      gain_xml_put_string (writer, "from", circuit->nets[circuit->operands[slot]].id);
      put_weight (writer, schedule, slot);
      gain_xml_close (writer);
    }
  gain_xml_close (writer);
}

void
gain_quantized_xml_write (GainXmlWriter *writer, const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;

  gain_xml_open (writer, "quantized");
  for (guint i = 0; i < circuit->n_nets; i++)
    write_net (writer, schedule, circuit->file_order[i]);
  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      gain_xml_open (writer, "output");
      gain_xml_put_string (writer, "id", circuit->outputs[i].id);
      gain_xml_put_string (writer, "from", circuit->nets[circuit->outputs[i].net].id);
      put_zero_point (writer, schedule->program->output_zero_points[i]);
      gain_xml_close (writer);
    }
  gain_xml_close (writer);
}
