/* What the ONNX reader and its operators share. A function that fails sets the reader's error. */
#pragma once

#include "formats/gain-onnx-circuit-private.h"
#include "formats/gain-onnx.pb-c.h"
#include "model/gain-quant.h"

#define GAIN_ONNX_MAX_OPERANDS 5

typedef enum
{
  GAIN_ONNX_FLOAT = 1,
  GAIN_ONNX_UINT8 = 2,
  GAIN_ONNX_INT8 = 3,
  GAIN_ONNX_UINT16 = 4,
  GAIN_ONNX_INT16 = 5,
  GAIN_ONNX_INT32 = 6,
  GAIN_ONNX_INT64 = 7,
  GAIN_ONNX_FLOAT16 = 10,
  GAIN_ONNX_DOUBLE = 11,
} GainOnnxType;

typedef struct
{
  gsize rank;
  gint64 dims[GAIN_MAX_TENSOR_RANK];
} GainShape;

typedef struct
{
  int type; /* a GainOnnxType */
  GainShape shape;
  gint64 size;
  GainLinear *values; /* the last axis varies fastest */
  GainQuant *pending; /* if not NULL, the values are clamped reals, and this would turn them into codes */
} GainTensor;

typedef struct
{
  const char *file_name;
  GError **error;
  GainCircuit *circuit;
  GPtrArray *tensors;
  gint64 n_elements;
  bool quantizes_signals;
  const GainPb__Node *node;                           /* the one being read, or NULL */
  const GainTensor *operands[GAIN_ONNX_MAX_OPERANDS]; /* NULL where an optional one is absent */
} GainOnnx;

typedef struct
{
  const char *name;
  GainTensor *(*apply) (GainOnnx *self);
  guint min_operands;
  guint max_operands;
  bool takes_integers;
  bool has_parameters; /* all operands but the first must be constants */
} GainOnnxOperator;

const GainOnnxOperator *gain_onnx_find_operator (const GainPb__Node *node);

/* Names the current node, if there is one. Always gives NULL. */
void *gain_onnx_fail (GainOnnx *self, GainError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
void *gain_onnx_fail_shapes (GainOnnx *self);
bool gain_onnx_spend (GainOnnx *self, guint64 n_steps);

const GainPb__Attribute *gain_onnx_attribute (const GainOnnx *self, const char *name);
gint64 gain_onnx_int (const GainOnnx *self, const char *name, gint64 fallback);
double gain_onnx_float (const GainOnnx *self, const char *name, double fallback);

/* Of zeros. The reader owns every tensor. */
GainTensor *gain_tensor_new (GainOnnx *onnx, int type, const GainShape *shape);
GainTensor *gain_tensor_decode (GainOnnx *onnx, const GainPb__Tensor *stored);
void gain_tensor_free (gpointer tensor);
bool gain_tensor_is_real (const GainTensor *self);
bool gain_tensor_is_constant (const GainTensor *self);

/* The product of the dimensions from @first up to, and without, @end. */
gint64 gain_shape_count (const GainShape *self, gsize first, gsize end);
/* Widens @self so that @other broadcasts to it, if that can be done. */
bool gain_shape_broadcast (GainShape *self, const GainShape *other);
/* The element of @self that broadcasting puts at @index of @whole. */
gint64 gain_shape_locate (const GainShape *self, const GainShape *whole, gint64 index);

GainTensor *gain_onnx_gemm (GainOnnx *self);
GainTensor *gain_onnx_mat_mul (GainOnnx *self);
GainTensor *gain_onnx_conv (GainOnnx *self);
GainTensor *gain_onnx_batch_normalization (GainOnnx *self);

GainTensor *gain_onnx_constant (GainOnnx *self);
GainTensor *gain_onnx_identity (GainOnnx *self);
GainTensor *gain_onnx_flatten (GainOnnx *self);
GainTensor *gain_onnx_reshape (GainOnnx *self);
GainTensor *gain_onnx_transpose (GainOnnx *self);

GainTensor *gain_onnx_quantize (GainOnnx *self);
GainTensor *gain_onnx_dequantize (GainOnnx *self);
