#include "model/gain-quant.h"

#include "model/gain-error-private.h"
#include "model/gain-schedule-private.h"

#include <glib/gi18n-lib.h>

#define REFUSE(error, ...) gain_error_set_at (error, GAIN_ERROR_INVALID, NULL, 0, __VA_ARGS__)

struct GainQuant
{
  gsize length;
  uint64_t axis_plus_one;
  float *scales;
  int32_t *zero_points; /* or NULL */
};

G_DEFINE_BOXED_TYPE (GainQuant, gain_quant, gain_quant_ref, gain_quant_unref)

/**
 * gain_quant_ref:
 * @self: a quantization
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainQuant *
gain_quant_ref (GainQuant *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
quant_clear (gpointer data)
{
  GainQuant *self = data;

  g_free (self->scales);
  g_free (self->zero_points);
}

/**
 * gain_quant_unref:
 * @self: (transfer full): a quantization
 *
 * Drops a reference. The last one frees the arrays that were borrowed from it.
 */
void
gain_quant_unref (GainQuant *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, quant_clear);
}

/**
 * gain_quant_borrow:
 * @self: (nullable): a quantization, or %NULL for none
 * @desc: (out caller-allocates): points into @self; all zero for none
 *
 * Describes a quantization. Keep a reference to @self for as long as @desc is in use.
 */
void
gain_quant_borrow (const GainQuant *self, GainQuantDesc *desc)
{
  g_return_if_fail (desc != NULL);

  *desc = (GainQuantDesc){ 0 };
  if (self != NULL)
    *desc = (GainQuantDesc){ self->length, self->axis_plus_one, self->scales, self->zero_points };
}

static bool
check_shape (const GainQuantDesc *desc, const uint64_t *shape, gsize rank, GError **error)
{
  if (desc->axis_plus_one == 0)
    return desc->len == 1 || REFUSE (error, _ ("the descriptor has several scales and no axis"));
  if (shape == NULL)
    return true;
  if (desc->axis_plus_one > rank)
    return REFUSE (error, _ ("the descriptor’s axis is %llu, and the tensor’s rank is %zu"),
                   (unsigned long long) desc->axis_plus_one - 1, rank);
  if (desc->len != shape[desc->axis_plus_one - 1])
    return REFUSE (error, _ ("the descriptor’s length is %llu, and that of its axis is %llu"),
                   (unsigned long long) desc->len, (unsigned long long) shape[desc->axis_plus_one - 1]);
  return true;
}

static bool
check_scales (const GainQuantDesc *desc, GError **error)
{
  if (desc->scales == NULL)
    return REFUSE (error, _ ("the descriptor has a length and no scales"));
  if (desc->len > G_MAXSSIZE / sizeof (float))
    return REFUSE (error, _ ("the descriptor is longer than any array can be"));
  for (gsize i = 0; i < desc->len; i++)
    if (!isfinite (desc->scales[i]) || desc->scales[i] <= 0)
      return REFUSE (error, _ ("scale %zu of the descriptor is not finite and positive"), i);
  return true;
}

/**
 * gain_quant_desc_copy_out:
 * @desc: (nullable): a descriptor
 * @shape: (array length=rank) (nullable): the tensor's dimensions, or %NULL not to check against any
 * @rank: how many there are
 * @quant: (out) (transfer full) (nullable): the copy, or %NULL for none
 * @error: set to %GAIN_ERROR_INVALID if @desc is invalid or does not fit @shape
 *
 * Copies what a descriptor declares, and keeps no pointer into it. There are three outcomes: none, a
 * quantization, or an error. What is invalid is an error, never none.
 *
 * Returns: %FALSE on an error
 */
gboolean
gain_quant_desc_copy_out (
    const GainQuantDesc *desc, const uint64_t *shape, gsize rank, GainQuant **quant, GError **error)
{
  g_return_val_if_fail (quant != NULL, FALSE);

  *quant = NULL;
  if (desc == NULL || desc->len == 0)
    return TRUE;
  if (!check_shape (desc, shape, rank, error) || !check_scales (desc, error))
    return FALSE;

  *quant = g_atomic_rc_box_new (GainQuant);
  **quant = (GainQuant){
    .length = desc->len,
    .axis_plus_one = desc->axis_plus_one,
    .scales = g_memdup2 (desc->scales, desc->len * sizeof (float)),
    .zero_points = g_memdup2 (desc->zero_points, desc->len * sizeof (int32_t)),
  };
  return TRUE;
}

typedef struct
{
  const char *id;
  double scale;
  int zero_point;
} Channel;

/* A subnormal float is refused too: it has lost digits, and a consumer may flush it to zero. */
static gboolean
quant_from_channels (const Channel *channels, guint n_channels, GainQuant **quant, GError **error)
{
  g_autofree float *scales = g_new (float, n_channels);
  g_autofree int32_t *zero_points = g_new (int32_t, n_channels);
  GainQuantDesc desc = { n_channels, 1, scales, NULL };

  *quant = NULL;
  for (guint i = 0; i < n_channels; i++)
    {
      if (!(channels[i].scale >= FLT_MIN && channels[i].scale <= FLT_MAX))
        return REFUSE (error, _ ("one code of “%s” is worth %g, which a descriptor’s float cannot hold"),
                       channels[i].id, channels[i].scale);
      scales[i] = (float) channels[i].scale;
      zero_points[i] = channels[i].zero_point;
      if (zero_points[i] != 0)
        desc.zero_points = zero_points;
    }
  return gain_quant_desc_copy_out (&desc, NULL, 0, quant, error);
}

/**
 * gain_schedule_dup_dac_quant:
 * @self: a schedule
 * @quant: (out) (transfer full) (nullable): the quantization, or %NULL if there are no inputs
 * @error: set if a scale is too small or too large for a float
 *
 * Gives the value of one DAC code for each input, on axis 0.
 *
 * Returns: %FALSE on an error
 */
gboolean
gain_schedule_dup_dac_quant (const GainSchedule *self, GainQuant **quant, GError **error)
{
  g_autofree Channel *channels = NULL;
  const GainProgram *program;

  g_return_val_if_fail (self != NULL && quant != NULL, FALSE);

  program = self->program;
  channels = g_new0 (Channel, program->circuit->n_inputs);
  for (guint i = 0; i < program->circuit->n_inputs; i++)
    {
      guint net = program->circuit->inputs[i];
      double scale = ldexp (program->target->dac_step_volts, -program->scale_log2[net]);

      channels[i] = (Channel){ program->circuit->nets[net].id, scale, program->level_codes[net] };
    }
  return quant_from_channels (channels, program->circuit->n_inputs, quant, error);
}

/**
 * gain_schedule_dup_adc_quant:
 * @self: a schedule
 * @quant: (out) (transfer full): the quantization
 * @error: set if a scale is too small or too large for a float
 *
 * Gives the value of one ADC code for each output, on axis 0.
 *
 * Returns: %FALSE on an error
 */
gboolean
gain_schedule_dup_adc_quant (const GainSchedule *self, GainQuant **quant, GError **error)
{
  g_autofree Channel *channels = NULL;
  const GainProgram *program;

  g_return_val_if_fail (self != NULL && quant != NULL, FALSE);

  program = self->program;
  channels = g_new0 (Channel, program->circuit->n_outputs);
  for (guint i = 0; i < program->circuit->n_outputs; i++)
    {
      const GainOutput *output = &program->circuit->outputs[i];
      double scale = ldexp (program->target->adc_step_volts, -program->scale_log2[output->net]);

      channels[i] = (Channel){ output->id, scale, program->output_zero_points[i] };
    }
  return quant_from_channels (channels, program->circuit->n_outputs, quant, error);
}

/**
 * gain_schedule_dup_weight_quant:
 * @self: a schedule
 * @net: a net's index
 * @quant: (out) (transfer full) (nullable): the quantization, or %NULL if the cell has no weights
 * @error: set if a scale is too small or too large for a float
 *
 * Gives the realized weight of one code for each term of a cell, on axis 0. That of an integrator includes
 * its rate and the time scale, so it is per unit of model time.
 *
 * Returns: %FALSE on an error
 */
gboolean
gain_schedule_dup_weight_quant (const GainSchedule *self, guint net, GainQuant **quant, GError **error)
{
  g_autofree Channel *channels = NULL;
  const GainProgram *program;
  const GainNet *cell;
  guint n_terms;

  g_return_val_if_fail (self != NULL && net < self->program->circuit->n_nets && quant != NULL, FALSE);

  program = self->program;
  cell = &program->circuit->nets[net];
  n_terms = gain_cell_info (cell->kind)->weighted ? cell->n_operands : 0;
  channels = g_new0 (Channel, n_terms);
  for (guint i = 0; i < n_terms; i++)
    {
      int shift_log2 =
          program->scale_log2[gain_net_operand (program->circuit, cell, i)] - program->scale_log2[net];

      channels[i] = (Channel){
        cell->id, ldexp (program->target->weight_step, shift_log2) * gain_program_speed (program, net), 0
      };
    }
  return quant_from_channels (channels, n_terms, quant, error);
}
