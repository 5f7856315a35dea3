#include "formats/gain-c-header-private.h"

#include "formats/gain-code-text-private.h"
#include "formats/gain-text-private.h"
#include "model/gain-quant.h"

typedef struct
{
  GString *text;
  const GainSchedule *schedule;
  const GainProgram *program;
  const GainNetlist *circuit;
  const GainIdentifiers *names;
  const char *prefix;
  const char *macro_prefix;
} Header;

static void put (const Header *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* `$` stands for the prefix of the header's names and `@` for that of its macros, so users' text never comes
 * this way. */
static void
put (const Header *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *c = text; *c != '\0'; c++)
    if (*c == '$' || *c == '@')
      g_string_append (self->text, *c == '$' ? self->prefix : self->macro_prefix);
    else
      g_string_append_c (self->text, *c);
}

/* A backslash parts whatever would end the comment, start another or make a trigraph. */
static void
put_within_comment (const Header *self, const char *text)
{
  g_autoptr (GString) harmless = g_string_new (NULL);

  gain_text_append_harmless (harmless, text);
  for (const char *c = harmless->str; *c != '\0'; c++)
    {
      g_string_append_c (self->text, *c);
      if ((c[0] == '*' && c[1] == '/') || (c[0] == '/' && c[1] == '*') || (c[0] == '?' && c[1] == '?'))
        g_string_append_c (self->text, '\\');
    }
}

static void
end_line_with_name (const Header *self, const char *id)
{
  put (self, " /* \"");
  put_within_comment (self, id);
  put (self, "\" */\n");
}

static void
put_index (const Header *self, const char *group, const char *identifier, guint index, const char *id)
{
  g_autofree char *upper = g_ascii_strup (identifier, -1);

  put (self, "#define @_%s_%s %u", group, upper, index);
  end_line_with_name (self, id);
}

static void
put_head (const Header *self)
{
  const GainTarget *target = self->program->target;
  g_auto (GStrv) preamble = gain_code_preamble (self->schedule);

  for (char **line = preamble; *line != NULL; line++)
    {
      put (self, "%s", line == preamble ? "/* " : " * ");
      put_within_comment (self, *line);
      put (self, "\n");
    }
  put (self, " * Codes are signed too. This file is C99 and C++, and needs no library. */\n"
             "#ifndef @_H\n"
             "#define @_H\n\n"
             "#include <stdint.h>\n\n"
             "#ifdef __GNUC__\n"
             "#define @_STATIC static __attribute__ ((unused))\n"
             "#else\n"
             "#define @_STATIC static\n"
             "#endif\n\n");
  put (self, "#define @_LEGAL %d\n", self->schedule->legal);
  put (self, "#define @_SIMULATED %d\n", self->schedule->simulated);
  put (self, "#define @_RAIL_VOLTS %s\n", gain_literal (target->half_span_volts).text);
  put (self, "#define @_DAC_BITS %d\n", target->dac_bits);
  put (self, "#define @_DAC_MIN_CODE (%d)\n", -(1 << (target->dac_bits - 1)));
  put (self, "#define @_DAC_MAX_CODE %d\n", (1 << (target->dac_bits - 1)) - 1);
  put (self, "#define @_DAC_STEP_VOLTS %s\n", gain_literal (target->dac_step_volts).text);
  put (self, "#define @_ADC_BITS %d\n", target->adc_bits);
  put (self, "#define @_ADC_STEP_VOLTS %s\n", gain_literal (target->adc_step_volts).text);
  put (self, "#define @_WEIGHT_BITS %d\n", target->weight_bits);
  put (self, "#define @_WEIGHT_STEP %s\n", gain_literal (target->weight_step).text);
}

static void
put_indices (const Header *self)
{
  const GainNetlist *circuit = self->circuit;

  put (self, "\n#define @_N_INPUTS %u\n", circuit->n_inputs);
  for (guint i = 0; i < circuit->n_inputs; i++)
    put_index (self, "INPUT", self->names->nets[circuit->inputs[i]], i, circuit->nets[circuit->inputs[i]].id);
  put (self, "\n#define @_N_OUTPUTS %u\n", circuit->n_outputs);
  for (guint i = 0; i < circuit->n_outputs; i++)
    put_index (self, "OUTPUT", self->names->outputs[i], i, circuit->outputs[i].id);
  put (self, "\n#define @_N_NETS %u\n", circuit->n_nets);
  for (guint i = 0; i < circuit->n_nets; i++)
    put_index (self, "NET", self->names->nets[i], i, circuit->nets[i].id);
}

static void
put_nets (const Header *self)
{
  put (self, "\ntypedef struct\n{\n"
             "  int32_t scale_log2;\n"
             "  double reference_volts; /* 0 where the cell needs none */\n"
             "} $_net;\n\n"
             "@_STATIC const $_net $_nets[@_N_NETS] = {\n");
  for (guint i = 0; i < self->circuit->n_nets; i++)
    {
      put (self, "  { %d, %s },", self->program->scale_log2[i],
           gain_literal (self->program->reference_volts[i]).text);
      end_line_with_name (self, self->circuit->nets[i].id);
    }
  put (self, "};\n");
}

/* Neither language has empty arrays, so a table without rows has only its count. */
static void
put_weights (const Header *self)
{
  const GainNetlist *circuit = self->circuit;
  guint n_weights = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    n_weights += gain_cell_info (circuit->nets[i].kind)->weighted ? circuit->nets[i].n_operands : 0;
  put (self, "\n#define @_N_WEIGHTS %u\n", n_weights);
  if (n_weights == 0)
    return;

  put (self, "\ntypedef struct\n{\n"
             "  uint32_t net;\n"
             "  uint32_t from;\n"
             "  int32_t code; /* in steps of @_WEIGHT_STEP */\n"
             "} $_weight;\n\n"
             "@_STATIC const $_weight $_weights[@_N_WEIGHTS] = {\n");
  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];

      for (guint k = 0; gain_cell_info (net->kind)->weighted && k < net->n_operands; k++)
        {
          put (self, "  { %u, %u, %d },", i, gain_net_operand (circuit, net, k),
               self->program->codes[net->first + k]);
          end_line_with_name (self, net->id);
        }
    }
  put (self, "};\n");
}

static void
put_constants (const Header *self)
{
  const GainNetlist *circuit = self->circuit;
  guint n_constants = 0;

  for (guint i = 0; i < circuit->n_nets; i++)
    n_constants += circuit->nets[i].kind == GAIN_CELL_CONST;
  put (self, "\n#define @_N_CONSTANTS %u\n", n_constants);
  if (n_constants == 0)
    return;

  put (self, "\ntypedef struct\n{\n"
             "  uint32_t net;\n"
             "  int32_t code; /* in steps of @_DAC_STEP_VOLTS */\n"
             "} $_constant;\n\n"
             "@_STATIC const $_constant $_constants[@_N_CONSTANTS] = {\n");
  for (guint i = 0; i < circuit->n_nets; i++)
    if (circuit->nets[i].kind == GAIN_CELL_CONST)
      {
        put (self, "  { %u, %d },", i, self->program->level_codes[i]);
        end_line_with_name (self, circuit->nets[i].id);
      }
  put (self, "};\n");
}

static void
put_run (const Header *self)
{
  const GainRun *run = &self->schedule->source->run;
  double time_scale = self->program->time_scale;

  put (self, "\n#define @_TIME_SCALE %s /* seconds for each unit of model time */\n",
       gain_literal (time_scale).text);
  put (self, "#define @_RUN_SECONDS %s\n", gain_literal (run->duration * time_scale).text);
  put (self, "#define @_HORIZON_SECONDS %s /* errors count up to here */\n",
       gain_literal (run->horizon * time_scale).text);
}

static void
put_integrators (const Header *self)
{
  const GainNetlist *circuit = self->circuit;

  put (self, "\n#define @_N_INTEGRATORS %u\n", circuit->n_states);
  if (circuit->n_states == 0)
    return;

  put_run (self);
  put (self, "\n/* Each second, its volts change by rate times the sum of its weighted terms. */\n"
             "typedef struct\n{\n"
             "  uint32_t net;\n"
             "  int32_t initial_code; /* in steps of @_DAC_STEP_VOLTS */\n"
             "  double rate;\n"
             "} $_integrator;\n\n"
             "@_STATIC const $_integrator $_integrators[@_N_INTEGRATORS] = {\n");
  for (guint i = 0; i < circuit->n_states; i++)
    {
      guint net = circuit->states[i];

      put (self, "  { %u, %d, %s },", net, self->program->level_codes[net],
           gain_literal (self->program->rates[net]).text);
      end_line_with_name (self, circuit->nets[net].id);
    }
  put (self, "};\n");
}

/* @kind is "dac" or "adc", and @nets is by channel. */
static void
put_converters (
    const Header *self, const char *kind, const GainQuant *quant, const guint *nets, double step_volts)
{
  GainQuantDesc desc;

  gain_quant_borrow (quant, &desc);
  put (self, "\n@_STATIC const uint32_t $_%s_nets[] = {\n", kind);
  for (guint i = 0; i < desc.len; i++)
    put (self, "  %u,\n", nets[i]);
  put (self, "};\n\n/* The value of one code. */\n@_STATIC const double $_%s_steps[] = {\n", kind);
  for (guint i = 0; i < desc.len; i++)
    put (self, "  %s,\n", gain_literal (ldexp (step_volts, -self->program->scale_log2[nets[i]])).text);
  put (self, "};\n\n@_STATIC const float $_%s_scales[] = {\n", kind);
  for (guint i = 0; i < desc.len; i++)
    put (self, "  %sf,\n", gain_literal (desc.scales[i]).text);
  put (self, "};\n\n@_STATIC const int32_t $_%s_zero_points[] = {\n", kind);
  for (guint i = 0; i < desc.len; i++)
    put (self, "  %d,\n", desc.zero_points != NULL ? desc.zero_points[i] : 0);
  put (self,
       "};\n\n@_STATIC const $_quant_desc $_%s_quant = {\n  %u, %u, $_%s_scales, $_%s_zero_points\n};\n",
       kind, (guint) desc.len, (guint) desc.axis_plus_one, kind, kind);
}

static void
put_dacs (const Header *self, const GainQuant *quant)
{
  if (self->circuit->n_inputs == 0)
    {
      put (self, "\n@_STATIC const $_quant_desc $_dac_quant = { 0, 0, 0, 0 };\n");
      return;
    }
  put_converters (self, "dac", quant, self->circuit->inputs, self->program->target->dac_step_volts);
  put (self, "\n/* The code for a value at one of @_INPUT_*. It rounds half away from zero,\n"
             " * adds the zero point, and clamps. What is not a number gets the lowest code. */\n"
             "@_STATIC inline int32_t\n"
             "$_dac_code (uint32_t input, double value)\n"
             "{\n"
             "  const double steps = value / $_dac_steps[input];\n"
             "  const int32_t zero_point = $_dac_zero_points[input];\n"
             "  int32_t code;\n\n"
             "  if (!(steps > (double) @_DAC_MIN_CODE - zero_point))\n"
             "    return @_DAC_MIN_CODE;\n"
             "  if (steps >= (double) @_DAC_MAX_CODE - zero_point)\n"
             "    return @_DAC_MAX_CODE;\n\n"
             "  code = (int32_t) steps;\n"
             "  if (steps - code >= 0.5)\n"
             "    code++;\n"
             "  else if (steps - code <= -0.5)\n"
             "    code--;\n"
             "  return code + zero_point;\n"
             "}\n");
}

static void
put_adcs (const Header *self, const GainQuant *quant)
{
  g_autofree guint *nets = g_new0 (guint, self->circuit->n_outputs);

  for (guint i = 0; i < self->circuit->n_outputs; i++)
    nets[i] = self->circuit->outputs[i].net;
  put_converters (self, "adc", quant, nets, self->program->target->adc_step_volts);
  put (self, "\n/* The value of a code that was read at one of @_OUTPUT_*. */\n"
             "@_STATIC inline double\n"
             "$_adc_value (uint32_t output, int32_t code)\n"
             "{\n"
             "  return ((double) code - $_adc_zero_points[output]) * $_adc_steps[output];\n"
             "}\n");
}

GBytes *
gain_c_header_write (const GainExport *job, GError **error)
{
  const GainSchedule *schedule = job->schedule;
  g_autoptr (GainQuant) dac_quant = NULL;
  g_autoptr (GainQuant) adc_quant = NULL;

  if (!gain_schedule_dup_dac_quant (schedule, &dac_quant, error)
      || !gain_schedule_dup_adc_quant (schedule, &adc_quant, error))
    return NULL;

  g_auto (GainIdentifiers) names = gain_identifiers_for (schedule);
  g_autofree char *prefix = g_strconcat ("gain_", names.design, NULL);
  g_autofree char *macro_prefix = g_ascii_strup (prefix, -1);
  const Header header = {
    g_string_new (NULL), schedule, schedule->program, schedule->program->circuit, &names, prefix,
    macro_prefix,
  };

  put_head (&header);
  put_indices (&header);
  put_nets (&header);
  put_weights (&header);
  put_constants (&header);
  put_integrators (&header);
  put (&header,
       "\n/* Laid out as GainQuantDesc: value = scales[channel] * (code - zero_points[channel]). */\n"
       "typedef struct\n{\n"
       "  uint64_t len;\n"
       "  uint64_t axis_plus_one;\n"
       "  const float *scales;\n"
       "  const int32_t *zero_points;\n"
       "} $_quant_desc;\n");
  put_dacs (&header, dac_quant);
  put_adcs (&header, adc_quant);
  put (&header, "\n#endif\n");
  return g_string_free_to_bytes (header.text);
}
