/* The operators that make or move elements, and compute nothing. */
#include "formats/gain-onnx-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

GainTensor *
gain_onnx_constant (GainOnnx *self)
{
  GainPb__Attribute *value = self->node->n_attribute == 1 ? self->node->attribute[0] : NULL;
  GainPb__Tensor stored = GAIN_PB__TENSOR__INIT;

  if (value == NULL)
    return gain_onnx_fail (self, GAIN_ERROR_PARSE, _ ("it must have exactly one value"));
  if (value->t != NULL)
    return gain_tensor_decode (self, value->t);

  bool is_real = g_str_has_prefix (value->name, "value_float");
  bool is_list = g_str_has_suffix (value->name, "s");
  int64_t length = is_list ? (int64_t) (is_real ? value->n_floats : value->n_ints) : 1;

  if (!is_real && !g_str_has_prefix (value->name, "value_int"))
    return gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED, _ ("“%s” is not supported"), value->name);
  stored.name = value->name;
  stored.data_type = is_real ? GAIN_ONNX_FLOAT : GAIN_ONNX_INT64;
  stored.n_dims = is_list;
  stored.dims = &length;
  stored.n_float_data = stored.n_int64_data = length;
  stored.float_data = is_list ? value->floats : &value->f;
  stored.int64_data = is_list ? value->ints : &value->i;
  return gain_tensor_decode (self, &stored);
}

static GainTensor *
copy_as (GainOnnx *self, const GainShape *shape)
{
  const GainTensor *source = self->operands[0];
  GainTensor *result = gain_tensor_new (self, source->type, shape);

  if (result == NULL)
    return NULL;
  if (result->size != source->size)
    return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("the new shape has another number of elements"));
  memcpy (result->values, source->values, source->size * sizeof (GainLinear));
  return result;
}

GainTensor *
gain_onnx_identity (GainOnnx *self)
{
  return copy_as (self, &self->operands[0]->shape);
}

GainTensor *
gain_onnx_flatten (GainOnnx *self)
{
  const GainShape *old = &self->operands[0]->shape;
  gint64 axis = gain_onnx_int (self, "axis", 1);

  axis += axis < 0 ? (gint64) old->rank : 0;
  if (axis < 0 || axis > (gint64) old->rank)
    return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("its operand has no such axis"));
  return copy_as (
      self, &(GainShape){ 2, { gain_shape_count (old, 0, axis), gain_shape_count (old, axis, old->rank) } });
}

/* A 0 keeps the old dimension, and a −1 takes what is left. */
GainTensor *
gain_onnx_reshape (GainOnnx *self)
{
  const GainTensor *source = self->operands[0];
  const GainTensor *wanted = self->operands[1];
  bool keeps = gain_onnx_int (self, "allowzero", 0) == 0;
  gint64 *open = NULL;
  gint64 left = source->size;

  if (wanted == NULL || wanted->type != GAIN_ONNX_INT64 || wanted->size > GAIN_MAX_TENSOR_RANK)
    return gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED,
                           _ ("the new shape must be an operand of integers, within the limit of %d axes"),
                           GAIN_MAX_TENSOR_RANK);

  GainShape shape = { .rank = wanted->size };

  for (gsize i = 0; i < shape.rank; i++)
    {
      shape.dims[i] = (gint64) CLAMP (wanted->values[i].constant, G_MININT, G_MAXINT);
      if (shape.dims[i] == 0 && keeps && i < source->shape.rank)
        shape.dims[i] = source->shape.dims[i];
      if (shape.dims[i] == -1)
        open = &shape.dims[i];
      else if (shape.dims[i] > 0)
        left /= shape.dims[i];
    }
  if (open != NULL)
    *open = left;
  return copy_as (self, &shape);
}

GainTensor *
gain_onnx_transpose (GainOnnx *self)
{
  const GainTensor *source = self->operands[0];
  const GainPb__Attribute *order = gain_onnx_attribute (self, "perm");
  GainShape shape = { .rank = source->shape.rank };
  gint64 strides[GAIN_MAX_TENSOR_RANK] = { 0 };
  bool taken[GAIN_MAX_TENSOR_RANK] = { false };

  for (gsize i = 0; i < shape.rank; i++)
    {
      guint64 from = order == NULL                 ? shape.rank - 1 - i
                     : order->n_ints == shape.rank ? (guint64) order->ints[i]
                                                   : shape.rank;

      if (from >= shape.rank || taken[from])
        return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("“perm” must name each axis once"));
      taken[from] = true;
      shape.dims[i] = source->shape.dims[from];
      strides[i] = gain_shape_count (&source->shape, from + 1, shape.rank);
    }

  GainTensor *result = gain_tensor_new (self, source->type, &shape);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    {
      gint64 place = 0;
      gint64 rest = i;

      for (gsize axis = shape.rank; axis-- > 0; rest /= shape.dims[axis])
        place += rest % shape.dims[axis] * strides[axis];
      result->values[i] = source->values[place];
    }
  return result;
}
