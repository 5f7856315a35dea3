/* Each case takes a schedule that is confirmed, and breaks one rule of the model. */
#include "drafts.h"

#define INPUTS "<input id='a' min='-0.75' max='0.75'/> <input id='b' min='0.5' max='0.75'/>"
#define CELLS                                                                                                \
  "<const id='c' value='0.5'/> <const id='zero' value='0'/> <mul id='p' a='a' b='b'/>"                       \
  "<div id='q' a='c' b='b'/> <sqrt id='r' from='b'/> <tanh id='t' from='a'/>"                                \
  "<sum id='s' pin-log2='0'> <term from='p' weight='0.5'/> <term from='c' weight='0.0625'/> </sum>"          \
  "<select id='m' test='a' negative='zero' otherwise='s'/>"
#define GAIN "<gain id='g' from='a' weight='0.5'/>"
#define OUTPUTS "<output id='y' from='m'/> <output id='z' from='g'/>"
#define NETLIST INPUTS CELLS GAIN OUTPUTS

typedef struct
{
  const char *name;
  const char *text;
  const char *fault;
} TextCase;

/* The source netlist is another one. */
static const TextCase other_sources[] = {
  { "wire", INPUTS CELLS "<gain id='g' from='b' weight='0.5'/>" OUTPUTS, "“g” is not the cell" },
  { "kind", INPUTS CELLS "<tanh id='g' from='a'/>" OUTPUTS, "“g” is not the cell" },
  { "weight", INPUTS CELLS "<gain id='g' from='a' weight='1'/>" OUTPUTS, "“g” is not the cell" },
  { "input-range", "<input id='a' min='-1' max='1'/> <input id='b' min='0.5' max='0.75'/>" CELLS GAIN OUTPUTS,
    "“a” is not the cell" },
  { "missing-net", NETLIST "<const id='k' value='0'/>", "“k” is in the source netlist, and not" },
  { "extra-net", INPUTS CELLS "<output id='y' from='m'/>", "“g” is in the schedule, and not" },
  { "moved-output", INPUTS CELLS GAIN "<output id='y' from='s'/> <output id='z' from='g'/>",
    "Output “y” does not read “s”" },
  { "missing-output", NETLIST "<output id='w' from='p'/>", "Output “w” does not read “p”" },
  { "extra-output", INPUTS CELLS GAIN "<output id='y' from='m'/>", "Output “z” is not in both" },
};

/* The target has just enough, and then has too little. */
#define JUST_ENOUGH "dac.channels=2,adc.channels=2,fabric.cells=9,fabric.multipliers=2,fabric.fan-in=2"
static const TextCase smaller_targets[] = {
  { "dac-channels", "dac.channels=1", "DAC channels are used: 2, and the target has 1" },
  { "adc-channels", "adc.channels=1", "ADC channels are used: 2, and the target has 1" },
  { "cells", "fabric.cells=8", "cells are used: 9, and the target has 8" },
  { "multipliers", "fabric.multipliers=1", "multipliers are used: 2, and the target has 1" },
  { "fan-in", "fabric.fan-in=1", "“s” has too many terms: 2" },
  { "kinds", "fabric.kinds=sum gain mul div sqrt select", "“t” needs a cell of the kind “tanh”" },
  { "window-bottom", "scale.min-log2=1", "“a” has the exponent 0, outside the target’s window" },
  { "window-top", "scale.max-log2=-1", "“a” has the exponent 0, outside the target’s window" },
};

typedef enum
{
  EXPONENT,
  REFERENCE,
  LEVEL_CODE,
  WEIGHT_CODE,
  STATED_WEIGHT,
  SWING_LOW,
  SWING_HIGH,
  BLOCK_SCALE,
  DESCALE,
  MUL_REFERENCE,
  OUTPUT_ZERO_POINT,
  TOTAL,
  TOTAL_AND_TERM,
  SHARE_MOVED,
  STEADY,
} Field;

typedef struct
{
  const char *name;
  GainMode mode;
  Field field;
  const char *net;
  double value;
  const char *fault; /* NULL if the change is allowed */
} FieldCase;

#define FREE GAIN_MODE_PER_CHANNEL
static const FieldCase changed_fields[] = {
  { "pin", FREE, EXPONENT, "s", -1, "“s” is pinned at exponent 0, and has -1" },
  { "huge-exponent", FREE, EXPONENT, "g", G_MININT, "“g” has the exponent *, outside" },
  { "dac-demand", FREE, EXPONENT, "a", 1, "The range of “a” asks 1.5 V" },
  { "product-exponent", FREE, REFERENCE, "p", 0.5, "“p” has the exponent 0, which does not follow" },
  { "quotient-exponent", FREE, EXPONENT, "q", -1, "“q” has the exponent -1, which does not follow" },
  { "root-exponent", FREE, REFERENCE, "r", 0.5, "“r” has the exponent 0, which does not follow" },
  { "function-exponent", FREE, EXPONENT, "t", -1, "“t” has the exponent -1, which does not follow" },
  { "select-exponent", FREE, EXPONENT, "m", 1, "“m” has the exponent 1, and its branch “s” has 0" },
  { "zero-matches-any-exponent", FREE, EXPONENT, "zero", 5, NULL },
  { "reference-not-in-set", FREE, REFERENCE, "p", 0.25, "“p” has a reference of 0.25 V, which is not" },
  { "reference-not-a-power", FREE, REFERENCE, "p", 0.75, "“p” has a reference of 0.75 V, which is not" },
  { "weight-code", FREE, WEIGHT_CODE, "g", -128, "“g” on “a” has the code -128" },
  { "constant-code", FREE, LEVEL_CODE, "c", 128, "“c” has the code 128" },
  { "weight-fidelity", FREE, WEIGHT_CODE, "g", 36, "“g” on “a” is realized as 0.5625, too far" },
  { "weight-within-a-tenth", FREE, WEIGHT_CODE, "g", 35, NULL },
  { "constant-fidelity", FREE, LEVEL_CODE, "c", 57, "“c” is realized as *, too far" },
  { "constant-within-two-steps", FREE, LEVEL_CODE, "zero", 2, NULL },
  { "constant-three-steps-off", FREE, LEVEL_CODE, "zero", 3, "“zero” is realized as *, too far" },
  { "stated-weight", FREE, STATED_WEIGHT, "g", 0.500001, "“g” on “a” is stated as 0.500001" },
  { "stated-weight-right", FREE, STATED_WEIGHT, "g", 0.5, NULL },
  { "input-zero-point", FREE, LEVEL_CODE, "a", 1, "“a” has a zero point" },
  { "output-zero-point", FREE, OUTPUT_ZERO_POINT, "m", 1, "Output “y” has a zero point" },
  { "swing-above-the-rails", FREE, SWING_HIGH, "g", 1.001, "The swing of “g”*not a range within ±1 V" },
  { "swing-below-the-rails", FREE, SWING_LOW, "g", -INFINITY, "The swing of “g”*not a range within ±1 V" },
  { "swing-not-a-number", FREE, SWING_LOW, "g", NAN, "The swing of “g”*not a range" },
  { "terms-do-not-add-up", FREE, TOTAL, "m", 4.001, "“y” add up to 4, and its total is 4.001" },
  { "infinite-total", FREE, TOTAL_AND_TERM, "m", INFINITY, "“y” is not finite" },
  { "negative-term", FREE, SHARE_MOVED, "m", -1, "“y” has a negative term" },
  { "shares-are-free", FREE, SHARE_MOVED, "m", 1, NULL },
  { "steady-not-a-number", FREE, STEADY, "m", NAN, "The steady bound of output “y”" },
  { "input-off-scale", GAIN_MODE_PER_NET, EXPONENT, "b", -1, "“b” has the exponent -1, and the mode" },
  { "output-off-scale", GAIN_MODE_PER_NET, EXPONENT, "g", -1, "“g” has the exponent -1, and the mode" },
  { "inner-net-off-scale", GAIN_MODE_UNIFORM, EXPONENT, "zero", 1,
    "“zero” has the exponent 1, and the mode" },
  { "inner-net-is-free", GAIN_MODE_PER_NET, EXPONENT, "zero", 1, NULL },
  { "reference-off-scale", GAIN_MODE_PER_NET, REFERENCE, "p", 0.5, "“p”*the block scale needs 1 V" },
  { "block-scale", GAIN_MODE_PER_NET, BLOCK_SCALE, "a", -1, "“a”*needs the block scale, -1" },
  { "descale", GAIN_MODE_PER_NET, DESCALE, "a", 1, "The output descale has the exponent 1" },
  { "multiplier-reference", GAIN_MODE_UNIFORM, MUL_REFERENCE, "a", 0.5, "The multiplier reference is 0.5 V" },
};

static void
state_weight (GainSchedule *schedule, guint slot, double weight)
{
  guint n_slots = schedule->program->circuit->n_slots;

  schedule->stated_weights = g_new (double, n_slots);
  for (guint k = 0; k < n_slots; k++)
    schedule->stated_weights[k] = k == slot ? weight : gain_program_physical_weight (schedule->program, k);
}

static void
change (GainSchedule *schedule, Field field, guint net, double value)
{
  GainProgram *program = schedule->program;
  GainBudget *budget = &schedule->budgets[0];
  guint slot = program->circuit->nets[net].first;
  int *integers[STEADY + 1] = {
    [EXPONENT] = &program->scale_log2[net],  [LEVEL_CODE] = &program->level_codes[net],
    [WEIGHT_CODE] = &program->codes[slot],   [BLOCK_SCALE] = &schedule->scale_log2,
    [DESCALE] = &schedule->out_descale_log2, [OUTPUT_ZERO_POINT] = &program->output_zero_points[0],
  };
  double *reals[STEADY + 1] = {
    [REFERENCE] = &program->reference_volts[net],
    [SWING_LOW] = &schedule->swings[net].low,
    [SWING_HIGH] = &schedule->swings[net].high,
    [MUL_REFERENCE] = &schedule->mul_reference_volts,
    [TOTAL] = &budget->total,
    [STEADY] = &budget->steady,
    [SHARE_MOVED] = &budget->terms[1].error,
  };

  if (integers[field] != NULL)
    *integers[field] = (int) value;
  else if (reals[field] != NULL)
    *reals[field] = value;
  else if (field == STATED_WEIGHT)
    state_weight (schedule, slot, value);
  else
    claim_total (schedule, value);

  budget->terms[0].error -= budget->terms[1].error;
  budget->jumps = field == STEADY;
}

static void
test_changed_field (gconstpointer data)
{
  const FieldCase *row = data;
  g_autoptr (GainSchedule) schedule = draft (NETLIST, "");

  schedule->mode = row->mode;
  assert_confirmed (schedule);

  change (schedule, row->field, net_named (schedule, row->net), row->value);
  if (row->fault != NULL)
    assert_fault (schedule, row->fault);
  else
    assert_confirmed (schedule);
}

static void
replace_source (GainSchedule *schedule, const char *cells)
{
  gain_netlist_unref (schedule->source);
  schedule->source = gain_test_netlist (cells);
}

static void
test_other_source (gconstpointer data)
{
  const TextCase *row = data;
  g_autoptr (GainSchedule) schedule = draft (NETLIST, "");

  replace_source (schedule, OUTPUTS GAIN CELLS INPUTS);
  assert_confirmed (schedule);
  replace_source (schedule, row->text);
  assert_fault (schedule, row->fault);
}

static void
test_smaller_target (gconstpointer data)
{
  const TextCase *row = data;
  g_autoptr (GainSchedule) fitting = draft (NETLIST, JUST_ENOUGH);
  g_autoptr (GainSchedule) schedule = draft (NETLIST, row->text);

  assert_confirmed (fitting);
  assert_fault (schedule, row->fault);
}

static GainSchedule *
draft_with_two_references (const char *settings)
{
  GainSchedule *schedule = draft ("<input id='a' min='-0.5' max='0.5'/> <mul id='p' a='a' b='a'/>"
                                  "<mul id='q' a='a' b='a'/> <output id='y' from='q'/>",
                                  settings);

  schedule->program->reference_volts[net_named (schedule, "q")] = 0.5;
  schedule->program->scale_log2[net_named (schedule, "q")] = 1;
  return schedule;
}

static void
test_shared_reference (void)
{
  g_autoptr (GainSchedule) apart = draft_with_two_references ("reference.shared=false");
  g_autoptr (GainSchedule) shared = draft_with_two_references ("reference.shared=true");

  assert_confirmed (apart);
  assert_fault (shared, "“p” and “q” have different references");
}

static void
test_marked_illegal (void)
{
  g_autoptr (GainSchedule) schedule = draft (NETLIST, "");

  schedule->legal = false;
  assert_fault (schedule, "marked as not legal");
}

static void
test_legal_with_violation (void)
{
  g_autoptr (GainSchedule) schedule = draft (NETLIST, "");

  g_array_set_size (schedule->violations, 1);
  assert_fault (schedule, "lists violations");
}

static void
add_case (const char *group, const char *name, gconstpointer row, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/check/%s/%s", group, name);

  g_test_add_data_func (path, row, test);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint k = 0; k < G_N_ELEMENTS (other_sources); k++)
    add_case ("rejects", other_sources[k].name, &other_sources[k], test_other_source);
  for (guint k = 0; k < G_N_ELEMENTS (smaller_targets); k++)
    add_case ("rejects", smaller_targets[k].name, &smaller_targets[k], test_smaller_target);
  for (const FieldCase *row = changed_fields; row < changed_fields + G_N_ELEMENTS (changed_fields); row++)
    add_case (row->fault != NULL ? "rejects" : "allows", row->name, row, test_changed_field);

  g_test_add_func ("/check/rejects/unshared-reference", test_shared_reference);
  g_test_add_func ("/check/rejects/marked-illegal", test_marked_illegal);
  g_test_add_func ("/check/rejects/legal-with-violation", test_legal_with_violation);
  return g_test_run ();
}
