#include "gappa.h"

#include "measure.h"
#include "scratch-folder.h"

#define N_PIECES 64

/* Net i has the exact value x<i> and the realized one r<i>; a cell puts out c<i> before its offset. */
static bool
define_cell (GString *script, const GainProgram *program, guint index, bool is_realized)
{
  const GainNetlist *circuit = program->circuit;
  const GainNet *net = &circuit->nets[index];
  const guint *from = &circuit->operands[net->first];
  char side = is_realized ? 'r' : 'x';

  g_string_append_printf (script, "%c%u = ", is_realized ? 'c' : 'x', index);
  if (net->kind == GAIN_CELL_MUL || net->kind == GAIN_CELL_DIV)
    g_string_append_printf (script, "%c%u %c %c%u", side, from[0], net->kind == GAIN_CELL_MUL ? '*' : '/',
                            side, from[1]);
  else if (net->kind == GAIN_CELL_SQRT)
    g_string_append_printf (script, "sqrt(%c%u)", side, from[0]);
  else if (!gain_cell_is_linear (net->kind))
    return false;
  for (guint k = 0; gain_cell_is_linear (net->kind) && k < net->n_operands; k++)
    g_string_append_printf (script, "%s(%a) * %c%u", k > 0 ? " + " : "",
                            is_realized ? gain_program_realized_weight (program, index, net->first + k)
                                        : circuit->weights[net->first + k],
                            side, from[k]);
  g_string_append (script, ";\n");
  return true;
}

static char *
write_script (const GainProgram *program)
{
  const GainNetlist *circuit = program->circuit;
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (GString) premises = g_string_new (NULL);

  for (guint i = 0; i < circuit->n_nets; i++)
    {
      const GainNet *net = &circuit->nets[i];
      double half_step = ldexp (program->target->dac_step_volts / 2, -program->scale_log2[i]);
      double offset = ldexp (program->target->added_volts, -program->scale_log2[i]);

      if (net->kind == GAIN_CELL_INPUT)
        g_string_append_printf (premises, "x%u in [%a, %a] -> r%u - x%u in [%a, %a] ->\n", i, net->range.low,
                                net->range.high, i, i, -half_step, half_step);
      else if (net->kind == GAIN_CELL_CONST)
        g_string_append_printf (script, "x%u = %a;\nr%u = %a;\n", i, net->range.low, i,
                                gain_program_realized_const (program, i));
      else if (define_cell (script, program, i, false) && define_cell (script, program, i, true))
        g_string_append_printf (premises, "r%u - c%u in [%a, %a] ->\n", i, i, -offset, offset);
      else
        return NULL;
    }
  g_string_append_printf (script, "{ %s |r%u - x%u| in ? }\n", premises->str, circuit->outputs[0].net,
                          circuit->outputs[0].net);
  for (guint i = 0; i < circuit->n_inputs && (1U << i) < N_PIECES; i++)
    g_string_append_printf (script, "$ x%u in %.0f;\n", circuit->inputs[i],
                            fmax (2, pow (N_PIECES, 1.0 / circuit->n_inputs)));
  return g_strdup (script->str);
}

/* Gappa writes an interval's ends as a mantissa and a power of two: "in [0, 3b-4 {0.1875, 2^(-2.4)}]". */
static bool
read_upper_end (const char *answer, double *value)
{
  g_auto (GStrv) parts = g_regex_split_simple (", (\\d+)b(-?\\d+)[^][]*\\]", answer, 0, 0);

  if (g_strv_length (parts) < 3)
    return false;
  *value = ldexp (g_ascii_strtod (parts[1], NULL), (int) g_ascii_strtoll (parts[2], NULL, 10));
  return true;
}

bool
gappa_bound (const GainProgram *program, double *bound, double *seconds)
{
  g_autofree char *script = write_script (program);
  char *folder = scratch_folder_new ();
  g_autofree char *path = g_build_filename (folder, "bound.g", NULL);
  const char *argv[] = { "gappa", path, NULL };
  g_autofree char *answer = NULL;
  int status = 0;
  bool has_bound = script != NULL && g_file_set_contents (path, script, -1, NULL)
                   && g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                    &answer, &status, NULL)
                   && status == 0 && read_upper_end (answer, bound);

  if (has_bound)
    {
      *bound +=
          ldexp (program->target->adc_step_volts / 2, -program->scale_log2[program->circuit->outputs[0].net]);
      *seconds = measure_program (argv, 1).seconds;
    }
  scratch_folder_remove (folder);
  return has_bound;
}
