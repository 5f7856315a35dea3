/* QuantizeLinear and DequantizeLinear. */
#include "formats/gain-onnx-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  double scale;
  double zero_point;
} Step;

static Step
step_at (const GainQuant *quant, const GainShape *shape, gint64 index)
{
  GainQuantDesc desc;
  gint64 channel = 0;

  gain_quant_borrow (quant, &desc);
  if (desc.axis_plus_one != 0)
    channel = index / gain_shape_count (shape, desc.axis_plus_one, shape->rank) % (gint64) desc.len;
  return (Step){ desc.scales[channel], desc.zero_points != NULL ? desc.zero_points[channel] : 0 };
}

static GainQuant *
copy_out (GainOnnx *self, guint64 axis_plus_one)
{
  const GainShape *shape = &self->operands[0]->shape;
  const GainTensor *scale = self->operands[1];
  const GainTensor *zero = self->operands[2];
  g_autofree float *scales = g_new0 (float, scale->size);
  g_autofree int32_t *zero_points = g_new0 (int32_t, scale->size);
  GainQuantDesc desc = { scale->size, axis_plus_one, scales, zero != NULL ? zero_points : NULL };
  uint64_t dims[GAIN_MAX_TENSOR_RANK] = { 0 };
  g_autoptr (GError) error = NULL;
  GainQuant *quant = NULL;

  for (gsize i = 0; i < shape->rank; i++)
    dims[i] = shape->dims[i];
  for (gint64 i = 0; i < scale->size; i++)
    {
      scales[i] = fabs (scale->values[i].constant) <= FLT_MAX ? (float) scale->values[i].constant : INFINITY;
      if (zero != NULL)
        zero_points[i] = (int32_t) fmin (fmax (zero->values[i].constant, INT32_MIN), INT32_MAX);
    }
  if (!gain_quant_desc_copy_out (&desc, dims, shape->rank, &quant, &error))
    return gain_onnx_fail (self, GAIN_ERROR_INVALID, "%s", error->message);
  return quant;
}

static GainQuant *
read_quant (GainOnnx *self)
{
  const GainTensor *scale = self->operands[1];
  const GainTensor *zero = self->operands[2];
  gint64 rank = (gint64) self->operands[0]->shape.rank;
  gint64 axis = gain_onnx_int (self, "axis", 1);

  if (scale->size == 0 || (zero != NULL && zero->size != scale->size))
    return gain_onnx_fail_shapes (self);
  if (zero != NULL && (gain_tensor_is_real (zero) || zero->type == GAIN_ONNX_INT64))
    return gain_onnx_fail (self, GAIN_ERROR_INVALID,
                           _ ("its zero points must be integers of at most 32 bits"));
  if (scale->size == 1)
    return copy_out (self, 0);
  if (gain_onnx_int (self, "block_size", 0) != 0 || scale->shape.rank > 1)
    return gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED,
                           _ ("a blocked scale has no descriptor; quantize per tensor or per channel"));
  if (axis < -rank || axis >= rank)
    return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("its operand has no such axis"));
  return copy_out (self, (axis < 0 ? axis + rank : axis) + 1);
}

/* Constants become their codes, with ties to even. A signal is only clamped, since no cell rounds. */
GainTensor *
gain_onnx_quantize (GainOnnx *self)
{
  gint64 asked = gain_onnx_int (self, "output_dtype", 0);
  gint64 type = self->operands[2] != NULL ? self->operands[2]->type : asked != 0 ? asked : GAIN_ONNX_UINT8;
  double n_codes = type == GAIN_ONNX_UINT8 || type == GAIN_ONNX_INT8 ? 1 << 8 : 1 << 16;
  double least = type == GAIN_ONNX_INT8 || type == GAIN_ONNX_INT16 ? -n_codes / 2 : 0;
  double greatest = least + n_codes - 1;

  if (type < GAIN_ONNX_UINT8 || type > GAIN_ONNX_INT16)
    return gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED, _ ("only codes of 8 or 16 bits are supported"));

  g_autoptr (GainQuant) quant = read_quant (self);
  GainTensor *result = quant != NULL ? gain_onnx_identity (self) : NULL;

  if (result == NULL)
    return NULL;
  result->type = (int) type;
  if (!gain_tensor_is_constant (result))
    {
      result->pending = gain_quant_ref (quant);
      self->quantizes_signals = true;
    }
  for (gint64 i = 0; i < result->size; i++)
    {
      Step step = step_at (quant, &result->shape, i);
      GainLinear *value = &result->values[i];

      if (result->pending != NULL)
        *value = gain_circuit_clamp (self->circuit, *value,
                                     gain_linear_constant (step.scale * (least - step.zero_point)),
                                     gain_linear_constant (step.scale * (greatest - step.zero_point)));
      else
        {
          /* ONNX divides in single precision, which decides what is a tie. */
          float steps = (float) fmin (fmax (value->constant / step.scale, -FLT_MAX), FLT_MAX);

          value->constant = fmin (fmax (nearbyintf (steps) + step.zero_point, least), greatest);
        }
    }
  return result;
}

GainTensor *
gain_onnx_dequantize (GainOnnx *self)
{
  const GainQuant *pending = self->operands[0]->pending;
  g_autoptr (GainQuant) quant = read_quant (self);
  GainTensor *result = quant != NULL ? gain_onnx_identity (self) : NULL;

  if (result == NULL)
    return NULL;
  result->type = GAIN_ONNX_FLOAT;
  for (gint64 i = 0; i < result->size; i++)
    {
      Step from = pending != NULL ? step_at (pending, &result->shape, i) : (Step){ 1, 0 };
      Step to = step_at (quant, &result->shape, i);

      result->values[i] = gain_circuit_affine (self->circuit, result->values[i], to.scale / from.scale,
                                               to.scale * (from.zero_point - to.zero_point));
    }
  return result;
}
