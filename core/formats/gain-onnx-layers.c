/* The linear layers. */
#include "formats/gain-onnx-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A row or a column of a tensor. */
typedef struct
{
  const GainLinear *start;
  gint64 stride;
} Line;

static void
add_dot (GainCircuit *circuit, Line a, Line b, gint64 length, double weight)
{
  for (gint64 k = 0; k < length; k++)
    gain_circuit_add_product (circuit, a.start[k * a.stride], b.start[k * b.stride], weight);
}

static bool
broadcasts_to (const GainShape *part, const GainShape *whole)
{
  for (gsize back = 1; back <= part->rank; back++)
    if (back > whole->rank
        || (part->dims[part->rank - back] != 1
            && part->dims[part->rank - back] != whole->dims[whole->rank - back]))
      return false;
  return true;
}

GainTensor *
gain_onnx_gemm (GainOnnx *self)
{
  const GainTensor *a = self->operands[0];
  const GainTensor *b = self->operands[1];
  const GainTensor *bias = self->operands[2];
  bool turn_a = gain_onnx_int (self, "transA", 0) != 0;
  bool turn_b = gain_onnx_int (self, "transB", 0) != 0;
  double alpha = gain_onnx_float (self, "alpha", 1);
  double beta = gain_onnx_float (self, "beta", 1);
  gint64 n_rows = a->shape.dims[turn_a];
  gint64 n_columns = b->shape.dims[!turn_b];
  gint64 depth = a->shape.dims[!turn_a];
  GainShape shape = { 2, { n_rows, n_columns } };

  if (a->shape.rank != 2 || b->shape.rank != 2 || depth == 0 || b->shape.dims[turn_b] != depth
      || (bias != NULL && !broadcasts_to (&bias->shape, &shape)))
    return gain_onnx_fail_shapes (self);

  GainTensor *result = gain_tensor_new (self, a->type, &shape);

  if (result == NULL || !gain_onnx_spend (self, result->size * depth))
    return NULL;
  for (gint64 i = 0; i < result->size; i++)
    {
      Line row = { a->values + i / n_columns * (turn_a ? 1 : depth), turn_a ? n_rows : 1 };
      Line column = { b->values + i % n_columns * (turn_b ? depth : 1), turn_b ? 1 : n_columns };

      add_dot (self->circuit, row, column, depth, alpha);
      if (bias != NULL)
        gain_circuit_add (self->circuit, bias->values[gain_shape_locate (&bias->shape, &shape, i)], beta);
      result->values[i] = gain_circuit_take_sum (self->circuit);
    }
  return result;
}

/* The axes before a matrix's two. */
static GainShape
stack_of (const GainTensor *tensor)
{
  GainShape shape = tensor->shape;

  shape.rank -= MIN (shape.rank, 2);
  return shape;
}

/* A vector is a row on the left and a column on the right, and leaves no axis in the result. */
GainTensor *
gain_onnx_mat_mul (GainOnnx *self)
{
  const GainTensor *a = self->operands[0];
  const GainTensor *b = self->operands[1];
  GainShape a_stack = stack_of (a);
  GainShape b_stack = stack_of (b);
  GainShape stack = a_stack;

  if (a->shape.rank == 0 || b->shape.rank == 0 || a->size == 0 || !gain_shape_broadcast (&stack, &b_stack)
      || a->shape.dims[a->shape.rank - 1] != b->shape.dims[b_stack.rank])
    return gain_onnx_fail_shapes (self);

  GainShape shape = stack;
  gint64 depth = b->shape.dims[b_stack.rank];
  gint64 n_rows = 1;
  gint64 n_columns = 1;

  if (a->shape.rank > 1)
    shape.dims[shape.rank++] = n_rows = a->shape.dims[a_stack.rank];
  if (b->shape.rank > 1)
    shape.dims[shape.rank++] = n_columns = b->shape.dims[b_stack.rank + 1];

  GainTensor *result = gain_tensor_new (self, a->type, &shape);

  if (result == NULL || !gain_onnx_spend (self, result->size * depth))
    return NULL;
  for (gint64 i = 0; i < result->size; i++)
    {
      gint64 matrix = i / n_columns / n_rows;
      gint64 row = gain_shape_locate (&a_stack, &stack, matrix) * n_rows + i / n_columns % n_rows;
      gint64 top = gain_shape_locate (&b_stack, &stack, matrix) * depth * n_columns + i % n_columns;

      add_dot (self->circuit, (Line){ a->values + row * depth, 1 }, (Line){ b->values + top, n_columns },
               depth, 1);
      result->values[i] = gain_circuit_take_sum (self->circuit);
    }
  return result;
}

/* How a kernel slides along one axis. */
typedef struct
{
  gint64 n_in, n_taps, n_out;
  gint64 stride, dilation, pad_before;
} Slide;

/* −1 if the list is too short, or the entry is out of all reason. */
static gint64
list_entry (const GainOnnx *self, const char *name, gsize index, gint64 fallback)
{
  const GainPb__Attribute *list = gain_onnx_attribute (self, name);

  if (list == NULL)
    return fallback;
  return index < list->n_ints && list->ints[index] <= GAIN_MAX_TENSOR_ELEMENTS ? list->ints[index] : -1;
}

static bool
read_slide (const GainOnnx *self, gsize axis, gsize n_axes, Slide *slide)
{
  const GainPb__Attribute *auto_pad = gain_onnx_attribute (self, "auto_pad");
  const char *padding = auto_pad != NULL && *auto_pad->s != '\0' ? auto_pad->s : "NOTSET";
  gint64 pad_after = list_entry (self, "pads", axis + n_axes, 0);

  *slide = (Slide){
    .n_in = self->operands[0]->shape.dims[axis + 2],
    .n_taps = self->operands[1]->shape.dims[axis + 2],
    .stride = list_entry (self, "strides", axis, 1),
    .dilation = list_entry (self, "dilations", axis, 1),
    .pad_before = list_entry (self, "pads", axis, 0),
  };
  if (slide->stride < 1 || slide->dilation < 1 || slide->pad_before < 0 || pad_after < 0
      || list_entry (self, "kernel_shape", axis, slide->n_taps) != slide->n_taps)
    return false;

  gint64 reach = (slide->n_taps - 1) * slide->dilation + 1;
  gint64 room = slide->pad_before + slide->n_in + pad_after - reach;
  bool is_lower = g_str_equal (padding, "SAME_LOWER");

  if (is_lower || g_str_equal (padding, "SAME_UPPER"))
    {
      room = (slide->n_in - 1) / slide->stride * slide->stride;
      slide->pad_before = (MAX (room + reach - slide->n_in, 0) + is_lower) / 2;
    }
  else if (!g_str_equal (padding, "NOTSET") && !g_str_equal (padding, "VALID"))
    return false;
  slide->n_out = room / slide->stride + 1;
  return room >= 0;
}

/* The place in one channel of the input that @tap reads for @pixel, or −1 in the padding. */
static gint64
locate_tap (const Slide *slides, gsize n_axes, gint64 pixel, gint64 tap)
{
  gint64 place = 0;
  gint64 stride = 1;

  for (gsize axis = n_axes; axis-- > 0;)
    {
      const Slide *slide = &slides[axis];
      gint64 at =
          pixel % slide->n_out * slide->stride + tap % slide->n_taps * slide->dilation - slide->pad_before;

      if (at < 0 || at >= slide->n_in)
        return -1;
      place += at * stride;
      stride *= slide->n_in;
      pixel /= slide->n_out;
      tap /= slide->n_taps;
    }
  return place;
}

static void
convolve (GainOnnx *self, const Slide *slides, gint64 n_groups, GainTensor *result)
{
  const GainTensor *x = self->operands[0];
  const GainTensor *kernel = self->operands[1];
  gsize rank = x->shape.rank;
  gint64 n_in = gain_shape_count (&x->shape, 2, rank);
  gint64 n_taps = gain_shape_count (&kernel->shape, 2, rank);
  gint64 n_out = gain_shape_count (&result->shape, 2, rank);
  gint64 n_filters = kernel->shape.dims[0];
  gint64 depth = kernel->shape.dims[1];

  for (gint64 i = 0; i < result->size; i++)
    {
      gint64 filter = i / n_out % n_filters;
      gint64 channel = (i / n_out / n_filters * n_groups + filter * n_groups / n_filters) * depth;

      for (gint64 tap = 0; tap < n_taps; tap++)
        {
          gint64 place = locate_tap (slides, rank - 2, i % n_out, tap);

          if (place >= 0)
            add_dot (self->circuit, (Line){ x->values + channel * n_in + place, n_in },
                     (Line){ kernel->values + filter * depth * n_taps + tap, n_taps }, depth, 1);
        }
      if (self->operands[2] != NULL)
        gain_circuit_add (self->circuit, self->operands[2]->values[filter], 1);
      result->values[i] = gain_circuit_take_sum (self->circuit);
    }
}

GainTensor *
gain_onnx_conv (GainOnnx *self)
{
  const GainTensor *x = self->operands[0];
  const GainTensor *kernel = self->operands[1];
  const GainTensor *bias = self->operands[2];
  gint64 n_groups = gain_onnx_int (self, "group", 1);
  GainShape shape = { x->shape.rank, { x->shape.dims[0], kernel->shape.dims[0] } };
  Slide slides[GAIN_MAX_TENSOR_RANK] = { 0 };

  if (shape.rank < 3 || kernel->shape.rank != shape.rank || x->size == 0 || kernel->size == 0 || n_groups < 1
      || shape.dims[1] % n_groups != 0 || kernel->shape.dims[1] * n_groups != x->shape.dims[1]
      || (bias != NULL && bias->size != shape.dims[1]))
    return gain_onnx_fail_shapes (self);
  for (gsize axis = 0; axis < shape.rank - 2; axis++)
    {
      if (!read_slide (self, axis, shape.rank - 2, &slides[axis]))
        return gain_onnx_fail (self, GAIN_ERROR_INVALID,
                               _ ("its kernel, strides, dilations and pads do not fit its input"));
      shape.dims[axis + 2] = slides[axis].n_out;
    }

  GainTensor *result = gain_tensor_new (self, x->type, &shape);

  if (result == NULL
      || !gain_onnx_spend (self, result->size * gain_shape_count (&kernel->shape, 1, shape.rank)))
    return NULL;
  convolve (self, slides, n_groups, result);
  return result;
}

GainTensor *
gain_onnx_batch_normalization (GainOnnx *self)
{
  enum
  {
    X,
    SCALE,
    BIAS,
    MEAN,
    VARIANCE
  };
  const GainTensor *const *in = self->operands;
  const GainShape *shape = &in[X]->shape;
  gint64 n_channels = shape->rank > 1 ? shape->dims[1] : 1;
  gint64 run = gain_shape_count (shape, 2, shape->rank);
  double epsilon = gain_onnx_float (self, "epsilon", 1e-5F);

  if (gain_onnx_int (self, "training_mode", 0) != 0)
    return gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED,
                           _ ("it is in training mode; export the model for inference"));
  for (guint i = SCALE; i <= VARIANCE; i++)
    if (in[i]->size != n_channels)
      return gain_onnx_fail_shapes (self);

  GainTensor *result = gain_onnx_identity (self);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    {
      gint64 channel = i / run % n_channels;
      double variance = in[VARIANCE]->values[channel].constant + epsilon;
      GainLinear centered =
          gain_circuit_affine (self->circuit, result->values[i], 1, -in[MEAN]->values[channel].constant);

      if (!(variance > 0))
        return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("a variance is not positive"));
      result->values[i] =
          gain_circuit_affine (self->circuit, centered, in[SCALE]->values[channel].constant / sqrt (variance),
                               in[BIAS]->values[channel].constant);
    }
  return result;
}
