/* What every operator needs, those that work element by element, and the table of all. */
#include "formats/gain-onnx-private.h"
#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

void *
gain_onnx_fail (GainOnnx *self, GainError code, const char *format, ...)
{
  g_autoptr (GString) cause = g_string_new (NULL);
  va_list arguments;

  if (self->node != NULL)
    /* Translators: an operator and the name of its result, before the cause of an error */
    g_string_printf (cause, _ ("%s “%s”: "), self->node->op_type,
                     self->node->n_output > 0 ? self->node->output[0] : "");
  va_start (arguments, format);
  g_string_append_vprintf (cause, format, arguments);
  va_end (arguments);

  g_autofree char *valid = g_utf8_make_valid (cause->str, -1);

  gain_error_set_at (self->error, code, self->file_name, 0, "%s", valid);
  return NULL;
}

void *
gain_onnx_fail_shapes (GainOnnx *self)
{
  g_autoptr (GString) shapes = g_string_new (NULL);

  for (guint i = 0; i < GAIN_ONNX_MAX_OPERANDS; i++)
    if (self->operands[i] != NULL)
      {
        const GainShape *shape = &self->operands[i]->shape;

        g_string_append (shapes, i > 0 ? ", [" : "[");
        for (gsize axis = 0; axis < shape->rank; axis++)
          g_string_append_printf (shapes, "%s%" G_GINT64_FORMAT, axis > 0 ? "×" : "", shape->dims[axis]);
        g_string_append_c (shapes, ']');
      }
  return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("operands of these shapes do not fit it: %s"),
                         shapes->str);
}

bool
gain_onnx_spend (GainOnnx *self, guint64 n_steps)
{
  return gain_circuit_spend (self->circuit, n_steps)
         || gain_onnx_fail (self, GAIN_ERROR_UNSUPPORTED,
                            _ ("the model passes the limit of %d nets, %d terms or %d multiplications"),
                            GAIN_MAX_NETS, GAIN_MAX_TERMS, GAIN_MAX_ONNX_STEPS);
}

const GainPb__Attribute *
gain_onnx_attribute (const GainOnnx *self, const char *name)
{
  for (gsize i = 0; i < self->node->n_attribute; i++)
    if (g_str_equal (self->node->attribute[i]->name, name))
      return self->node->attribute[i];
  return NULL;
}

gint64
gain_onnx_int (const GainOnnx *self, const char *name, gint64 fallback)
{
  const GainPb__Attribute *attribute = gain_onnx_attribute (self, name);

  return attribute != NULL ? attribute->i : fallback;
}

double
gain_onnx_float (const GainOnnx *self, const char *name, double fallback)
{
  const GainPb__Attribute *attribute = gain_onnx_attribute (self, name);

  return attribute != NULL ? attribute->f : fallback;
}

/* Before opset 7, an attribute said at which of the first operand's axes the second one's begin. */
static GainShape
second_shape (const GainOnnx *self)
{
  GainShape shape = self->operands[1]->shape;
  gint64 axis = gain_onnx_int (self, "axis", -1);

  while (axis >= 0 && axis < (gint64) self->operands[0]->shape.rank - (gint64) shape.rank)
    shape.dims[shape.rank++] = 1;
  return shape;
}

static GainTensor *
combine (GainOnnx *self, char sign)
{
  const GainTensor *left = self->operands[0];
  GainShape right_shape = second_shape (self);
  GainShape shape = left->shape;

  if (!gain_shape_broadcast (&shape, &right_shape))
    return gain_onnx_fail_shapes (self);

  GainTensor *result = gain_tensor_new (self, left->type, &shape);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    {
      GainLinear a = left->values[gain_shape_locate (&left->shape, &shape, i)];
      GainLinear b = self->operands[1]->values[gain_shape_locate (&right_shape, &shape, i)];

      if (sign == '/' && b.n_terms == 0 && b.constant == 0)
        return gain_onnx_fail (self, GAIN_ERROR_INVALID, _ ("it divides by zero"));
      if (sign == '/')
        gain_circuit_add_quotient (self->circuit, a, b);
      else if (sign == '*')
        gain_circuit_add_product (self->circuit, a, b, 1);
      else
        {
          gain_circuit_add (self->circuit, a, 1);
          gain_circuit_add (self->circuit, b, sign == '-' ? -1 : 1);
        }
      result->values[i] = gain_circuit_take_sum (self->circuit);
    }
  return result;
}

static GainTensor *
add (GainOnnx *self)
{
  return combine (self, '+');
}

static GainTensor *
subtract (GainOnnx *self)
{
  return combine (self, '-');
}

static GainTensor *
multiply (GainOnnx *self)
{
  return combine (self, '*');
}

static GainTensor *
divide (GainOnnx *self)
{
  return combine (self, '/');
}

static GainTensor *
rectify (GainOnnx *self, double slope)
{
  GainTensor *result = gain_onnx_identity (self);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    result->values[i] = gain_circuit_rectify (self->circuit, result->values[i], slope);
  return result;
}

static GainTensor *
relu (GainOnnx *self)
{
  return rectify (self, 0);
}

static GainTensor *
leaky_relu (GainOnnx *self)
{
  return rectify (self, gain_onnx_float (self, "alpha", 0.01F));
}

/* offset + scale · tanh (scale · x) */
static GainTensor *
squash (GainOnnx *self, double scale, double offset)
{
  GainTensor *result = gain_onnx_identity (self);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    {
      GainLinear x = gain_circuit_affine (self->circuit, result->values[i], scale, 0);

      result->values[i] =
          gain_circuit_affine (self->circuit, gain_circuit_tanh (self->circuit, x), scale, offset);
    }
  return result;
}

static GainTensor *
hyperbolic_tangent (GainOnnx *self)
{
  return squash (self, 1, 0);
}

static GainTensor *
sigmoid (GainOnnx *self)
{
  return squash (self, 0.5, 0.5);
}

/* The limits were attributes until opset 11. */
static GainTensor *
clip (GainOnnx *self)
{
  GainLinear limits[] = { gain_linear_constant (gain_onnx_float (self, "min", -INFINITY)),
                          gain_linear_constant (gain_onnx_float (self, "max", INFINITY)) };

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    if (self->operands[i + 1] != NULL)
      {
        if (self->operands[i + 1]->size != 1)
          return gain_onnx_fail_shapes (self);
        limits[i] = self->operands[i + 1]->values[0];
      }

  GainTensor *result = gain_onnx_identity (self);

  for (gint64 i = 0; result != NULL && i < result->size; i++)
    result->values[i] = gain_circuit_clamp (self->circuit, result->values[i], limits[0], limits[1]);
  return result;
}

static const GainOnnxOperator operators[] = {
  { "Add", add, 2, 2 },
  { "BatchNormalization", gain_onnx_batch_normalization, 5, 5, .has_parameters = true },
  { "Clip", clip, 1, 3, .takes_integers = true },
  { "Constant", gain_onnx_constant, 0, 0 },
  { "Conv", gain_onnx_conv, 2, 3 },
  { "DequantizeLinear", gain_onnx_dequantize, 2, 3, .takes_integers = true, .has_parameters = true },
  { "Div", divide, 2, 2 },
  { "Flatten", gain_onnx_flatten, 1, 1, .takes_integers = true },
  { "Gemm", gain_onnx_gemm, 2, 3 },
  { "Identity", gain_onnx_identity, 1, 1, .takes_integers = true },
  { "LeakyRelu", leaky_relu, 1, 1 },
  { "MatMul", gain_onnx_mat_mul, 2, 2 },
  { "Mul", multiply, 2, 2 },
  { "QuantizeLinear", gain_onnx_quantize, 2, 3, .takes_integers = true, .has_parameters = true },
  { "Relu", relu, 1, 1 },
  { "Reshape", gain_onnx_reshape, 1, 2, .takes_integers = true, .has_parameters = true },
  { "Sigmoid", sigmoid, 1, 1 },
  { "Sub", subtract, 2, 2 },
  { "Tanh", hyperbolic_tangent, 1, 1 },
  { "Transpose", gain_onnx_transpose, 1, 1, .takes_integers = true },
};

const GainOnnxOperator *
gain_onnx_find_operator (const GainPb__Node *node)
{
  if (*node->domain != '\0' && !g_str_equal (node->domain, "ai.onnx"))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (g_str_equal (operators[i].name, node->op_type))
      return &operators[i];
  return NULL;
}
