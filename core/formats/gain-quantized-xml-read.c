#include "formats/gain-netlist-xml-private.h"
#include "formats/gain-quantized-xml-private.h"

#include <glib/gi18n-lib.h>

/* Past any converter or weight, and small enough that a sum of two fits an int. */
#define MAX_CODE ((1 << GAIN_MAX_BITS) - 1)

/* Nets have no numbers until all are read, so what the file says of them waits here, in its order. */
typedef struct
{
  int scale_log2;
  int level_code;
  double reference_volts;
  double rate;
  double ideal_value; /* of a constant, or an integrator's initial one; or NaN */
  GainInterval swing;
  GainHoldKind hold;
  const char *held_by_id; /* or NULL */
  GainOrigin origin;
  guint first_weight;
} NetRecord;

typedef struct
{
  int code;
  double stated;
  double ideal; /* or NaN */
} WeightRecord;

typedef struct
{
  GainNetlist *source;
  GainTarget *target;
  double time_scale;
  GainSchedule **result;
  GHashTable *source_outputs; /* from id to GainOutput */
  GainNetlistBuilder *builder;
  GStringChunk *strings;
  GArray *nets;        /* of NetRecord */
  GArray *weights;     /* of WeightRecord */
  GArray *zero_points; /* of int, for the outputs */
  bool has_origins;
  bool has_integrators;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *self = data;

  g_hash_table_unref (self->source_outputs);
  gain_netlist_builder_free (self->builder);
  g_string_chunk_free (self->strings);
  g_array_unref (self->nets);
  g_array_unref (self->weights);
  g_array_unref (self->zero_points);
  g_free (self);
}

static int
within (GainXmlReader *reader, const char *name, int value, int limit)
{
  if (value >= -limit && value <= limit)
    return value;
  gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("“%s” is %d, and must be from %d to %d"), name, value, -limit,
                 limit);
  return 0;
}

int
gain_xml_exponent (GainXmlReader *reader, const char *name)
{
  return within (reader, name, gain_xml_int (reader, name), GAIN_MAX_LOG2);
}

void
gain_xml_refuse_value (GainXmlReader *reader, const char *name, const char *value)
{
  gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("“%s” is not a possible value of “%s”"), value, name);
}

static int
read_code (GainXmlReader *reader, const char *name)
{
  return within (reader, name, gain_xml_int (reader, name), G_MAXINT);
}

static int
read_zero_point (GainXmlReader *reader)
{
  int zero_point = 0;

  gain_xml_optional_int (reader, "zero-point", &zero_point);
  return within (reader, "zero-point", zero_point, MAX_CODE);
}

static void
read_weight (GainXmlReader *reader, Reading *self)
{
  WeightRecord weight = { .code = read_code (reader, "code"), .ideal = NAN };

  weight.stated = gain_xml_number (reader, "weight");
  gain_xml_optional_number (reader, "ideal", &weight.ideal);
  g_array_append_val (self->weights, weight);
}

static bool
read_term (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *self = data;

  if (!g_str_equal (element, "term"))
    return false;
  gain_netlist_builder_set_line (self->builder, gain_xml_get_line (reader));
  gain_netlist_builder_add_operand (self->builder, gain_xml_string (reader, "from"), 1);
  read_weight (reader, self);
  return true;
}

static void
read_hold (GainXmlReader *reader, Reading *self, NetRecord *record)
{
  const char *kind = gain_xml_optional_string (reader, "held-by");
  const char *other = gain_xml_optional_string (reader, "held-by-net");

  if (kind != NULL && !gain_hold_kind_from_string (kind, &record->hold))
    gain_xml_refuse_value (reader, "held-by", kind);
  if (other != NULL)
    record->held_by_id = g_string_chunk_insert (self->strings, other);
}

static GainOrigin
read_origin (GainXmlReader *reader, Reading *self)
{
  const char *id = gain_xml_optional_string (reader, "origin");
  GainOrigin origin = { GAIN_NO_NET, 0, 0 };

  if (id == NULL)
    return origin;
  self->has_origins = true;
  origin.net = gain_netlist_find_net (self->source, id);
  if (origin.net == GAIN_NO_NET)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("the origin “%s” is not a net of the netlist"), id);
  if (gain_xml_optional_number (reader, "factor", &origin.factor))
    gain_xml_optional_number (reader, "shift", &origin.shift);
  return origin;
}

/* An input's range and a net's pin are the user's, so they come from the source's net of that name. */
static void
add_net (GainXmlReader *reader, Reading *self, GainCellKind kind)
{
  const char *id = gain_xml_string (reader, "id");
  guint twin = gain_netlist_find_net (self->source, id);
  GainNet drawn = twin != GAIN_NO_NET ? self->source->nets[twin] : (GainNet){ 0 };

  if (kind == GAIN_CELL_INPUT)
    {
      gain_xml_optional_number (reader, "min", &drawn.range.low);
      gain_xml_optional_number (reader, "max", &drawn.range.high);
      gain_netlist_builder_add_input (self->builder, id, drawn.range.low, drawn.range.high);
    }
  else
    gain_netlist_builder_add_cell (self->builder, id, kind);
  gain_netlist_xml_read_operands (reader, self->builder, kind, 1);
  if (drawn.pinned)
    gain_netlist_builder_pin (self->builder, drawn.pin_log2);
}

static void
read_integrator (GainXmlReader *reader, Reading *self, NetRecord *record)
{
  record->rate = gain_xml_number (reader, "rate");
  record->level_code = read_code (reader, "initial-code");
  gain_xml_optional_number (reader, "initial", &record->ideal_value);

  if (record->rate < 0)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("an integrator’s rate may not be below zero"));
  else if (!gain_netlist_is_dynamic (self->source))
    gain_xml_fail (reader, GAIN_ERROR_INVALID,
                   _ ("the schedule has an integrator, and its netlist has none"));
  else if (self->time_scale == 0)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("the schedule has an integrator, and no “time-scale”"));
  else if (!self->has_integrators)
    gain_netlist_builder_set_run (self->builder, self->source->run);
  self->has_integrators = true;
}

static void
read_net (GainXmlReader *reader, Reading *self, GainCellKind kind)
{
  static const GainXmlHandler terms = { read_term };
  NetRecord record = { .ideal_value = NAN, .first_weight = self->weights->len };

  add_net (reader, self, kind);
  if (kind == GAIN_CELL_INPUT)
    record.level_code = read_zero_point (reader);
  else if (kind == GAIN_CELL_CONST)
    {
      record.level_code = read_code (reader, "code");
      gain_xml_optional_number (reader, "value", &record.ideal_value);
    }
  else if (kind == GAIN_CELL_GAIN)
    read_weight (reader, self);
  else if (kind == GAIN_CELL_INTEGRATE)
    read_integrator (reader, self, &record);
  else if (gain_cell_info (kind)->referenced)
    record.reference_volts = gain_xml_number (reader, "vref");
  if (gain_cell_has_terms (kind))
    gain_xml_descend (reader, &terms, self);

  record.scale_log2 = gain_xml_exponent (reader, "scale-log2");
  record.swing.low = gain_xml_bound (reader, "volt-min");
  record.swing.high = gain_xml_bound (reader, "volt-max");
  record.origin = read_origin (reader, self);
  read_hold (reader, self, &record);
  g_array_append_val (self->nets, record);
}

static void
read_output (GainXmlReader *reader, Reading *self)
{
  const char *id = gain_xml_string (reader, "id");
  const GainOutput *drawn = g_hash_table_lookup (self->source_outputs, id);
  int zero_point = read_zero_point (reader);

  gain_netlist_builder_add_output (self->builder, id, gain_xml_string (reader, "from"),
                                   drawn != NULL ? drawn->tolerance : 0);
  g_array_append_val (self->zero_points, zero_point);
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  Reading *self = data;
  GainCellKind kind;

  gain_netlist_builder_set_line (self->builder, gain_xml_get_line (reader));
  if (gain_cell_kind_from_element (element, &kind))
    read_net (reader, self, kind);
  else if (g_str_equal (element, "output"))
    read_output (reader, self);
  else
    return false;
  return true;
}

static bool
source_has_net (const GainNetlist *source, const GainNetlist *listed, const GainNet *net)
{
  guint twin = gain_netlist_find_net (source, net->id);
  const GainNet *drawn = twin != GAIN_NO_NET ? &source->nets[twin] : NULL;

  if (drawn == NULL || drawn->kind != net->kind || drawn->n_operands != net->n_operands)
    return false;
  for (guint k = 0; k < net->n_operands; k++)
    if (!g_str_equal (source->nets[gain_net_operand (source, drawn, k)].id,
                      listed->nets[gain_net_operand (listed, net, k)].id))
      return false;
  return true;
}

static bool
is_wired_as_source (const Reading *self, const GainNetlist *listed)
{
  const GainNetlist *source = self->source;

  if (listed->n_nets != source->n_nets || listed->n_outputs != source->n_outputs)
    return false;
  for (guint i = 0; i < listed->n_nets; i++)
    if (!source_has_net (source, listed, &listed->nets[i]))
      return false;
  for (guint i = 0; i < listed->n_outputs; i++)
    {
      const GainOutput *drawn = g_hash_table_lookup (self->source_outputs, listed->outputs[i].id);

      if (drawn == NULL
          || !g_str_equal (source->nets[drawn->net].id, listed->nets[listed->outputs[i].net].id))
        return false;
    }
  return true;
}

static const WeightRecord *
weight_of (const Reading *self, const NetRecord *record, guint operand)
{
  return &g_array_index (self->weights, WeightRecord, record->first_weight + operand);
}

static void
fill_net (const Reading *self, GainSchedule *schedule, guint index, const NetRecord *record)
{
  GainProgram *program = schedule->program;
  const GainNet *net = &program->circuit->nets[index];

  program->scale_log2[index] = record->scale_log2;
  program->level_codes[index] = record->level_code;
  program->reference_volts[index] = record->reference_volts;
  program->rates[index] = record->rate;
  if (schedule->origins != NULL)
    schedule->origins[index] = record->origin;
  schedule->swings[index] = record->swing;
  schedule->holds[index].kind = record->hold;
  /* A hold only informs, so one that names no net is no reason to refuse the file. */
  if (record->held_by_id != NULL)
    schedule->holds[index].other = gain_netlist_find_net (program->circuit, record->held_by_id);

  for (guint k = 0; gain_cell_info (net->kind)->weighted && k < net->n_operands; k++)
    {
      program->codes[net->first + k] = weight_of (self, record, k)->code;
      schedule->stated_weights[net->first + k] = weight_of (self, record, k)->stated;
    }
}

/* For a circuit that is not the source: where the file gives no ideal number, the realized one stands in. */
static void
fill_ideals (const Reading *self, const GainProgram *program)
{
  GainNetlist *circuit = program->circuit;

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const NetRecord *record = &g_array_index (self->nets, NetRecord, i);
      guint index = circuit->file_order[i];
      GainNet *net = &circuit->nets[index];

      if (net->kind == GAIN_CELL_CONST || net->kind == GAIN_CELL_INTEGRATE)
        net->range = gain_interval_point (
            isnan (record->ideal_value) ? gain_program_realized_const (program, index) : record->ideal_value);
      for (guint k = 0; gain_cell_info (net->kind)->weighted && k < net->n_operands; k++)
        {
          double ideal = weight_of (self, record, k)->ideal;
          double realized = gain_program_realized_weight (program, index, net->first + k);

          /* A code of zero, at a speed that overflows. */
          if (isnan (realized))
            realized = 0;
          circuit->weights[net->first + k] = isnan (ideal) ? realized : ideal;
        }
    }
}

static GainSchedule *
assemble (const Reading *self, GainNetlist *listed)
{
  GainNetlist *circuit = !self->has_origins && is_wired_as_source (self, listed) ? self->source : listed;
  GainProgram *program = gain_program_new (circuit, self->target);
  GainSchedule *schedule = gain_schedule_new (self->source, program, GAIN_MODE_PER_NET);

  program->time_scale = self->time_scale;
  schedule->origins = self->has_origins ? g_new0 (GainOrigin, circuit->n_nets) : NULL;
  schedule->stated_weights = g_new0 (double, circuit->n_slots + 1);
  for (guint i = 0; i < listed->n_nets; i++)
    fill_net (self, schedule, gain_netlist_find_net (circuit, listed->nets[listed->file_order[i]].id),
              &g_array_index (self->nets, NetRecord, i));
  for (guint i = 0; i < listed->n_outputs; i++)
    {
      const GainOutput *output = circuit == listed
                                     ? &listed->outputs[i]
                                     : g_hash_table_lookup (self->source_outputs, listed->outputs[i].id);

      program->output_zero_points[output - circuit->outputs] = g_array_index (self->zero_points, int, i);
    }
  if (circuit == listed)
    fill_ideals (self, program);
  return schedule;
}

static void
finish_reading (GainXmlReader *reader, gpointer data)
{
  Reading *self = data;
  GError *error = NULL;

  gain_netlist_builder_set_line (self->builder, gain_xml_get_line (reader));

  g_autoptr (GainNetlist) listed = gain_netlist_builder_finish (self->builder, &error);

  if (listed == NULL)
    gain_xml_take_error (reader, error);
  else if (!self->has_integrators && gain_netlist_is_dynamic (self->source))
    gain_xml_fail (reader, GAIN_ERROR_INVALID,
                   _ ("the netlist has an integrator, and its schedule has none"));
  else if (!self->has_integrators && self->time_scale != 0)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("the schedule has a “time-scale”, and no integrator"));
  else
    *self->result = assemble (self, listed);
}

void
gain_quantized_xml_read (
    GainXmlReader *reader, GainNetlist *source, GainTarget *target, double time_scale, GainSchedule **result)
{
  static const GainXmlHandler content = { read_child, finish_reading, reading_free };
  Reading *self = g_new (Reading, 1);

  *self = (Reading){
    .source = source,
    .target = target,
    .time_scale = time_scale,
    .result = result,
    .source_outputs = g_hash_table_new (g_str_hash, g_str_equal),
    .builder = gain_netlist_builder_new (gain_xml_get_file (reader)),
    .strings = g_string_chunk_new (1024),
    .nets = g_array_sized_new (FALSE, FALSE, sizeof (NetRecord), source->n_nets),
    .weights = g_array_new (FALSE, FALSE, sizeof (WeightRecord)),
    .zero_points = g_array_new (FALSE, FALSE, sizeof (int)),
  };
  for (guint i = 0; i < source->n_outputs; i++)
    g_hash_table_insert (self->source_outputs, (char *) source->outputs[i].id, &source->outputs[i]);
  gain_netlist_builder_set_name (self->builder, source->name);
  gain_netlist_builder_set_description (self->builder, source->description);
  gain_xml_descend (reader, &content, self);
}
