/* The report's tables: what is programmed into the fabric. */
#include "drawing/gain-figure-private.h"
#include "formats/gain-pdf-private.h"

#include <glib/gi18n-lib.h>

#define DIGITS 6
#define MAX_ROWS 200

typedef struct
{
  guint item;
  double urgency;
} Ranked;

static int
compare_items (const void *a, const void *b)
{
  guint x = ((const Ranked *) a)->item;
  guint y = ((const Ranked *) b)->item;

  return (x > y) - (x < y);
}

static int
compare_urgency (const void *a, const void *b)
{
  double x = ((const Ranked *) a)->urgency;
  double y = ((const Ranked *) b)->urgency;

  return x != y ? (x < y) - (x > y) : compare_items (a, b);
}

GArray *
gain_pdf_choose (const GainSchedule *schedule,
                 guint count,
                 guint limit,
                 double (*urgency) (const GainSchedule *schedule, guint item))
{
  g_autoptr (GArray) ranked = g_array_sized_new (FALSE, FALSE, sizeof (Ranked), count);
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < count; i++)
    {
      double value = urgency (schedule, i);
      Ranked entry = { i, isnan (value) ? INFINITY : value };

      g_array_append_val (ranked, entry);
    }
  g_array_sort (ranked, compare_urgency);
  g_array_set_size (ranked, MIN (count, limit));
  g_array_sort (ranked, compare_items);
  for (guint i = 0; i < ranked->len; i++)
    g_array_append_val (chosen, g_array_index (ranked, Ranked, i).item);
  return chosen;
}

static void
begin_table (GainPages *pages, const char *heading, const GainColumn *columns, guint n_columns)
{
  gain_pages_say (pages, GAIN_PROSE_HEADING, "%s", heading);
  gain_pages_begin_table (pages, columns, n_columns);
}

static void
end_table (GainPages *pages, guint n_rows)
{
  gain_pages_end_table (pages);
  if (n_rows > MAX_ROWS)
    gain_pages_say (
        pages, GAIN_PROSE_NOTE,
        g_dngettext (GETTEXT_PACKAGE, "%u more row is left out. The schedule’s file has them all.",
                     "%u more rows are left out. The schedule’s file has them all.", n_rows - MAX_ROWS),
        n_rows - MAX_ROWS);
}

static void
add_converter_row (
    GainPages *pages, const char *id, const char *kind, int scale_log2, double step_volts, int zero_point)
{
  g_autofree char *scale = gain_figure_power (scale_log2);
  g_autofree char *step = gain_figure_number (ldexp (step_volts, -scale_log2), DIGITS);
  g_autofree char *zero = gain_figure_number (zero_point, 10);

  gain_pages_add_row (pages, (const char *[]){ id, kind, scale, step, zero });
}

static void
add_converters (GainPages *pages, const GainProgram *program)
{
  const GainColumn columns[] = { { _ ("Name"), 4 },
                                 { _ ("Converter"), 2 },
                                 { _ ("Scale"), 2, true },
                                 { _ ("Value of one code"), 3, true },
                                 { _ ("Zero point"), 2, true } };
  const GainNetlist *circuit = program->circuit;
  /* Neither kind crowds the other out. */
  guint n_dacs = MIN (circuit->n_inputs, MAX_ROWS - MIN (circuit->n_outputs, MAX_ROWS / 2));
  guint n_adcs = MIN (circuit->n_outputs, MAX_ROWS - n_dacs);

  begin_table (pages, _ ("Converters"), columns, G_N_ELEMENTS (columns));
  for (const guint *net = circuit->inputs; net < circuit->inputs + n_dacs; net++)
    add_converter_row (pages, circuit->nets[*net].id, _ ("DAC"), program->scale_log2[*net],
                       program->target->dac_step_volts, program->level_codes[*net]);
  for (guint i = 0; i < n_adcs; i++)
    add_converter_row (pages, circuit->outputs[i].id, _ ("ADC"), program->scale_log2[circuit->outputs[i].net],
                       program->target->adc_step_volts, program->output_zero_points[i]);
  end_table (pages, circuit->n_inputs + circuit->n_outputs);
}

static double
net_urgency (const GainSchedule *schedule, guint net)
{
  return -gain_schedule_headroom_db (schedule, net);
}

static const char *
swing_title (const GainSchedule *schedule)
{
  if (schedule->simulated)
    return _ ("Simulated swing");
  return schedule->legal ? _ ("Proven swing") : _ ("Unproven swing");
}

static void
add_nets (GainPages *pages, const GainSchedule *schedule)
{
  const GainColumn columns[] = {
    { _ ("Net"), 3.4 },
    { _ ("Cell"), gain_netlist_is_dynamic (schedule->source) ? 2.2 : 1.6 },
    { _ ("Scale"), 1.4, true },
    { swing_title (schedule), 3.8, true },
    { _ ("Headroom"), 2.3, true },
    { _ ("Reference"), 2.8, true },
    { _ ("Held by"), 5.6 },
  };
  const GainProgram *program = schedule->program;
  const GainNetlist *circuit = program->circuit;
  g_autoptr (GArray) shown = gain_pdf_choose (schedule, circuit->n_nets, MAX_ROWS, net_urgency);

  begin_table (pages, shown->len < circuit->n_nets ? _ ("Nets with the least headroom") : _ ("Nets"), columns,
               G_N_ELEMENTS (columns));
  for (guint i = 0; i < shown->len; i++)
    {
      guint net = g_array_index (shown, guint, i);
      g_autofree char *scale = gain_figure_power (program->scale_log2[net]);
      g_autofree char *swing = gain_figure_swing (schedule->swings[net], 4);
      g_autofree char *headroom = gain_figure_headroom (gain_schedule_headroom_db (schedule, net));
      g_autofree char *reference = gain_figure_volts (program->reference_volts[net], DIGITS);
      g_autofree char *hold = gain_hold_describe (schedule->holds[net], circuit);

      gain_pages_add_row (
          pages,
          (const char *[]){ circuit->nets[net].id, gain_cell_info (circuit->nets[net].kind)->element, scale,
                            swing, headroom, program->reference_volts[net] != 0 ? reference : "", hold });
    }
  end_table (pages, circuit->n_nets);
}

static void
add_code_row (GainPages *pages, const char *net, const char *from, int code, double ideal, double realized)
{
  g_autofree char *code_text = gain_figure_number (code, 10);
  g_autofree char *ideal_text = gain_figure_number (ideal, DIGITS);
  g_autofree char *realized_text = gain_figure_number (realized, DIGITS);

  gain_pages_add_row (pages, (const char *[]){ net, from, code_text, ideal_text, realized_text });
}

static guint
count_codes (const GainNet *net)
{
  return gain_cell_info (net->kind)->weighted ? net->n_operands : net->kind == GAIN_CELL_CONST;
}

static void
add_codes (GainPages *pages, const GainProgram *program)
{
  const GainColumn columns[] = { { _ ("Cell"), 3 },
                                 { _ ("From"), 3 },
                                 { _ ("Code"), 2, true },
                                 { _ ("Ideal"), 2.5, true },
                                 { _ ("Realized"), 2.5, true } };
  const GainNetlist *circuit = program->circuit;
  guint n_codes = 0;
  guint n_rows = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    n_codes += count_codes (&circuit->nets[i]);
  if (n_codes == 0)
    return;

  begin_table (pages, _ ("Weights and constants"), columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];

      for (guint slot = net->first; slot < net->first + count_codes (net) && n_rows < MAX_ROWS;
           slot++, n_rows++)
        if (net->kind == GAIN_CELL_CONST)
          add_code_row (pages, net->id, _ ("(constant)"), program->level_codes[i], net->range.low,
                        gain_program_realized_const (program, i));
        else
          add_code_row (pages, net->id, circuit->nets[circuit->operands[slot]].id, program->codes[slot],
                        circuit->weights[slot], gain_program_realized_weight (program, i, slot));
    }
  end_table (pages, n_codes);
}

static void
add_origins (GainPages *pages, const GainSchedule *schedule)
{
  const GainColumn columns[] = {
    { _ ("Net"), 3 }, { _ ("Comes from"), 3 }, { _ ("Times"), 2, true }, { _ ("Plus"), 2, true }
  };
  const GainNetlist *circuit = schedule->program->circuit;

  begin_table (pages, _ ("Rewritten nets"), columns, G_N_ELEMENTS (columns));
  for (guint net = 0; net < MIN (circuit->n_nets, MAX_ROWS); net++)
    {
      GainOrigin origin = schedule->origins[net];
      g_autofree char *factor = gain_figure_number (origin.factor, DIGITS);
      g_autofree char *shift = gain_figure_number (origin.shift, DIGITS);

      gain_pages_add_row (
          pages, (const char *[]){ circuit->nets[net].id,
                                   origin.net != GAIN_NO_NET ? schedule->source->nets[origin.net].id : "",
                                   origin.factor != 0 ? factor : _ ("a part of it"),
                                   origin.factor != 0 ? shift : "" });
    }
  end_table (pages, circuit->n_nets);
}

void
gain_pdf_add_tables (GainPages *pages, const GainSchedule *schedule)
{
  g_autofree char *rails = gain_figure_volts (schedule->program->target->half_span_volts, DIGITS);

  gain_pages_need (pages, 220);
  gain_pages_say (pages, GAIN_PROSE_SECTION, "%s", _ ("Tables"));
  gain_pages_say (
      pages, GAIN_PROSE_BODY,
      _ ("A net’s scale is its volts for each unit of its value, and it may swing by ±%s. Ideal and "
         "realized values are in the formula’s units."),
      rails);
  add_converters (pages, schedule->program);
  add_nets (pages, schedule);
  add_codes (pages, schedule->program);
  if (schedule->origins != NULL)
    add_origins (pages, schedule);
}
