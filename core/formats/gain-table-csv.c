#include "formats/gain-table-csv-private.h"

#include "formats/gain-csv-private.h"
#include "model/gain-number-private.h"
#include "model/gain-schedule-private.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* In the order of the columns. NAN leaves a cell empty. */
typedef struct
{
  const char *kind;
  const char *name;
  const char *from;
  double index;
  double code;
  double zero_point;
  double scale_log2;
  double physical;
  double realized;
  double ideal;
} Row;

static void
append_row (GString *csv, const GainSchedule *schedule, Row row)
{
  const double numbers[] = { row.index,    row.code,     row.zero_point, row.scale_log2,
                             row.physical, row.realized, row.ideal };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (csv, "%s,", row.kind);
  gain_csv_append_text (csv, row.name);
  g_string_append_c (csv, ',');
  gain_csv_append_text (csv, row.from);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_string_append_printf (csv, ",%s", isnan (numbers[i]) ? "" : gain_number_format (buffer, numbers[i]));
  /* On every row, so that no sorting or filtering hides it. */
  g_string_append (
      csv, schedule->legal ? "\n" : ",ILLEGAL SCHEDULE exported by force: it is not legal on its target\n");
}

static void
append_dac (GString *csv, const GainSchedule *schedule, guint channel)
{
  const GainProgram *program = schedule->program;
  guint net = program->circuit->inputs[channel];
  int scale_log2 = program->scale_log2[net];
  double step_volts = program->target->dac_step_volts;

  append_row (csv, schedule,
              (Row){ "dac", program->circuit->nets[net].id, "", channel, NAN, program->level_codes[net],
                     scale_log2, step_volts, ldexp (step_volts, -scale_log2), NAN });
}

static void
append_adc (GString *csv, const GainSchedule *schedule, guint channel)
{
  const GainProgram *program = schedule->program;
  const GainOutput *output = &program->circuit->outputs[channel];
  int scale_log2 = program->scale_log2[output->net];
  double step_volts = program->target->adc_step_volts;

  append_row (csv, schedule,
              (Row){ "adc", output->id, program->circuit->nets[output->net].id, channel, NAN,
                     program->output_zero_points[channel], scale_log2, step_volts,
                     ldexp (step_volts, -scale_log2), NAN });
}

static void
append_cell (GString *csv, const GainSchedule *schedule, guint index)
{
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  const GainNet *net = &circuit->nets[index];
  const GainCellInfo *info = gain_cell_info (net->kind);
  int scale_log2 = program->scale_log2[index];
  int level_code = program->level_codes[index];

  if (net->kind == GAIN_CELL_INTEGRATE)
    append_row (csv, schedule,
                (Row){ "rate", net->id, "", NAN, NAN, NAN, scale_log2, program->rates[index],
                       gain_program_speed (program, index), NAN });
  if (net->kind == GAIN_CELL_CONST || net->kind == GAIN_CELL_INTEGRATE)
    append_row (csv, schedule,
                (Row){ net->kind == GAIN_CELL_CONST ? "const" : "initial", net->id, "", NAN, level_code, NAN,
                       scale_log2, level_code * program->target->dac_step_volts,
                       gain_program_realized_const (program, index), net->range.low });
  if (info->referenced)
    append_row (csv, schedule,
                (Row){ "reference", net->id, "", NAN, NAN, NAN, scale_log2, program->reference_volts[index],
                       NAN, NAN });
  for (guint k = 0, slot = net->first; info->weighted && k < net->n_operands; k++, slot++)
    append_row (csv, schedule,
                (Row){ "weight", net->id, circuit->nets[circuit->operands[slot]].id, k, program->codes[slot],
                       NAN, scale_log2, gain_program_physical_weight (program, slot),
                       gain_program_realized_weight (program, index, slot), circuit->weights[slot] });
}

static void
append_time (GString *csv, const GainSchedule *schedule, const char *kind, double model_time)
{
  append_row (
      csv, schedule,
      (Row){ kind, "", "", NAN, NAN, NAN, NAN, model_time * schedule->program->time_scale, model_time, NAN });
}

static void
append_run (GString *csv, const GainSchedule *schedule)
{
  append_row (
      csv, schedule,
      (Row){ "basis", schedule->simulated ? "simulated" : "proven", "", NAN, NAN, NAN, NAN, NAN, NAN, NAN });
  append_time (csv, schedule, "time-scale", 1);
  append_time (csv, schedule, "duration", schedule->source->run.duration);
  append_time (csv, schedule, "horizon", schedule->source->run.horizon);
}

GBytes *
gain_table_csv_write (const GainExport *job, GError **error)
{
  const GainSchedule *schedule = job->schedule;
  const GainNetlist *circuit = schedule->program->circuit;
  GString *csv = g_string_new ("kind,name,from,index,code,zero_point,scale_log2,physical,realized,ideal");

  g_string_append (csv, schedule->legal ? "\n" : ",warning\n");
  if (gain_netlist_is_dynamic (circuit))
    append_run (csv, schedule);
  for (guint i = 0; i < circuit->n_inputs; i++)
    append_dac (csv, schedule, i);
  for (guint i = 0; i < circuit->n_nets; i++)
    append_cell (csv, schedule, i);
  for (guint i = 0; i < circuit->n_outputs; i++)
    append_adc (csv, schedule, i);

  /* Without the mark Excel does not take it for UTF-8; with it, simple scripts stumble. */
  if (!g_str_is_ascii (csv->str))
    g_string_prepend (csv, BYTE_ORDER_MARK);
  return g_string_free_to_bytes (csv);
}
