#include "formats/gain-onnx-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define EXTERNAL_DATA 1

gint64
gain_shape_count (const GainShape *self, gsize first, gsize end)
{
  gint64 count = 1;

  for (gsize i = first; i < end; i++)
    count *= self->dims[i];
  return count;
}

bool
gain_shape_broadcast (GainShape *self, const GainShape *other)
{
  GainShape whole = { .rank = MAX (self->rank, other->rank) };

  for (gsize back = 1; back <= whole.rank; back++)
    {
      gint64 a = back <= self->rank ? self->dims[self->rank - back] : 1;
      gint64 b = back <= other->rank ? other->dims[other->rank - back] : 1;

      if (a != b && a != 1 && b != 1)
        return false;
      whole.dims[whole.rank - back] = a == 1 ? b : a;
    }
  *self = whole;
  return true;
}

gint64
gain_shape_locate (const GainShape *self, const GainShape *whole, gint64 index)
{
  gint64 place = 0;
  gint64 stride = 1;

  for (gsize back = 1; back <= self->rank; back++)
    {
      place += index % self->dims[self->rank - back] * stride;
      stride *= self->dims[self->rank - back];
      index /= whole->dims[whole->rank - back];
    }
  return place;
}

GainTensor *
gain_tensor_new (GainOnnx *onnx, int type, const GainShape *shape)
{
  double extent = 1;

  /* An empty axis counts as 1, so that no product of the others can overflow. */
  for (gsize i = 0; i < shape->rank; i++)
    {
      if (shape->dims[i] < 0)
        return gain_onnx_fail (onnx, GAIN_ERROR_INVALID, _ ("a tensor has a negative dimension"));
      extent *= (double) MAX (shape->dims[i], 1);
    }
  if (extent > (double) (GAIN_MAX_TENSOR_ELEMENTS - onnx->n_elements))
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                           _ ("the model’s tensors pass the limit of %d elements"), GAIN_MAX_TENSOR_ELEMENTS);

  GainTensor *self = g_new0 (GainTensor, 1);

  self->type = type;
  self->shape = *shape;
  self->size = gain_shape_count (shape, 0, shape->rank);
  self->values = g_new0 (GainLinear, self->size + 1);
  onnx->n_elements += (gint64) extent;
  g_ptr_array_add (onnx->tensors, self);
  return self;
}

void
gain_tensor_free (gpointer tensor)
{
  GainTensor *self = tensor;

  g_clear_pointer (&self->pending, gain_quant_unref);
  g_free (self->values);
  g_free (self);
}

bool
gain_tensor_is_real (const GainTensor *self)
{
  return self->type == GAIN_ONNX_FLOAT || self->type == GAIN_ONNX_DOUBLE || self->type == GAIN_ONNX_FLOAT16;
}

bool
gain_tensor_is_constant (const GainTensor *self)
{
  for (gint64 i = 0; i < self->size; i++)
    if (self->values[i].n_terms > 0)
      return false;
  return true;
}

/* 0 for a type that is not read. */
static gsize
bytes_per_element (int type)
{
  static const guint8 widths[] = {
    [GAIN_ONNX_FLOAT] = 4,  [GAIN_ONNX_UINT8] = 1,   [GAIN_ONNX_INT8] = 1,
    [GAIN_ONNX_UINT16] = 2, [GAIN_ONNX_INT16] = 2,   [GAIN_ONNX_INT32] = 4,
    [GAIN_ONNX_INT64] = 8,  [GAIN_ONNX_FLOAT16] = 2, [GAIN_ONNX_DOUBLE] = 8,
  };

  return type >= 0 && type < (int) sizeof widths ? widths[type] : 0;
}

static double
from_half (guint16 bits)
{
  int exponent = bits >> 10 & 0x1f;
  int fraction = bits & 0x3ff;
  double size = exponent == 0 ? ldexp (fraction, -24) : ldexp (fraction + 0x400, exponent - 25);

  if (exponent == 0x1f)
    size = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 ? -size : size;
}

static double
from_bits (int type, guint64 bits)
{
  union
  {
    guint32 bits;
    float value;
  } single = { (guint32) bits };
  union
  {
    guint64 bits;
    double value;
  } wide = { bits };

  switch (type)
    {
    case GAIN_ONNX_FLOAT:
      return single.value;
    case GAIN_ONNX_DOUBLE:
      return wide.value;
    case GAIN_ONNX_FLOAT16:
      return from_half ((guint16) bits);
    case GAIN_ONNX_INT8:
      return (gint8) bits;
    case GAIN_ONNX_INT16:
      return (gint16) bits;
    case GAIN_ONNX_INT32:
      return (gint32) bits;
    default:
      return (double) (gint64) bits;
    }
}

static gsize
count_listed (const GainPb__Tensor *stored)
{
  return stored->data_type == GAIN_ONNX_FLOAT    ? stored->n_float_data
         : stored->data_type == GAIN_ONNX_DOUBLE ? stored->n_double_data
         : stored->data_type == GAIN_ONNX_INT64  ? stored->n_int64_data
                                                 : stored->n_int32_data;
}

static double
read_element (const GainPb__Tensor *stored, gsize index)
{
  gsize width = bytes_per_element (stored->data_type);
  guint64 bits = 0;

  if (stored->raw_data.len > 0)
    {
      memcpy (&bits, stored->raw_data.data + index * width, width);
      return from_bits (stored->data_type, GUINT64_FROM_LE (bits));
    }
  return stored->data_type == GAIN_ONNX_FLOAT    ? stored->float_data[index]
         : stored->data_type == GAIN_ONNX_DOUBLE ? stored->double_data[index]
         : stored->data_type == GAIN_ONNX_INT64  ? (double) stored->int64_data[index]
                                                 : from_bits (stored->data_type, stored->int32_data[index]);
}

GainTensor *
gain_tensor_decode (GainOnnx *onnx, const GainPb__Tensor *stored)
{
  gsize width = bytes_per_element (stored->data_type);
  GainShape shape = { .rank = stored->n_dims };

  if (stored->data_location == EXTERNAL_DATA)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                           _ ("the data of “%s” is in another file; save the model as one file"),
                           stored->name);
  if (width == 0)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                           _ ("“%s” has element type %d, which is not supported"), stored->name,
                           stored->data_type);
  if (shape.rank > GAIN_MAX_TENSOR_RANK)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED, _ ("“%s” passes the limit of %d axes"), stored->name,
                           GAIN_MAX_TENSOR_RANK);
  for (gsize i = 0; i < shape.rank; i++)
    shape.dims[i] = stored->dims[i];

  GainTensor *self = gain_tensor_new (onnx, stored->data_type, &shape);

  if (self == NULL)
    return NULL;
  if (stored->raw_data.len > 0 ? stored->raw_data.len != self->size * width
                               : count_listed (stored) != (gsize) self->size)
    return gain_onnx_fail (onnx, GAIN_ERROR_PARSE, _ ("the data of “%s” does not match its shape"),
                           stored->name);
  for (gint64 i = 0; i < self->size; i++)
    {
      self->values[i].constant = read_element (stored, i);
      if (isnan (self->values[i].constant))
        return gain_onnx_fail (onnx, GAIN_ERROR_INVALID, _ ("“%s” holds a value that is not a number"),
                               stored->name);
    }
  return self;
}
