#include "formats/gain-onnx-private.h"
#include "formats/gain-onnx.h"
#include "gain-test.h"
#include "simulate/gain-evaluate-private.h"

#include <math.h>

#define ROOM 8
#define RANGES "input,min,max\nx_0,-9,9\nx_1,-9,9\n"

/* A model with an input of shape [batch, 2], which its nodes read as x, and an output y. */
typedef struct
{
  GainPb__Graph graph;
  GainPb__Node *nodes[ROOM];
  GainPb__Tensor *tensors[ROOM];
  GPtrArray *memory;
} Model;

static void *
keep (Model *self, void *memory)
{
  g_ptr_array_add (self->memory, memory);
  return memory;
}

#define COPY(self, Type, ...) ((Type *) keep (self, g_memdup2 (&(Type) __VA_ARGS__, sizeof (Type))))

static char **
split (Model *self, const char *text, size_t *n_words)
{
  char **words = keep (self, g_strsplit (text, " ", 0));

  for (*n_words = 0; words[*n_words] != NULL; ++*n_words)
    keep (self, words[*n_words]);
  return words;
}

static int64_t *
integers (Model *self, const char *text, size_t *count)
{
  char **words = split (self, text, count);
  int64_t *values = keep (self, g_new0 (int64_t, *count + 1));

  for (size_t i = 0; i < *count; i++)
    values[i] = g_ascii_strtoll (words[i], NULL, 10);
  return values;
}

static void
add_tensor (Model *self, char *name, GainOnnxType type, const char *dims, const char *data)
{
  GainPb__Tensor *tensor = COPY (self, GainPb__Tensor, GAIN_PB__TENSOR__INIT);
  size_t count = 0;
  char **words = split (self, data, &count);

  tensor->name = name;
  tensor->has_data_type = true;
  tensor->data_type = type;
  tensor->dims = integers (self, dims, &tensor->n_dims);
  tensor->int64_data = integers (self, data, &count);
  tensor->float_data = keep (self, g_new0 (float, count + 1));
  tensor->int32_data = keep (self, g_new0 (int32_t, count + 1));
  for (size_t i = 0; i < count; i++)
    {
      tensor->float_data[i] = (float) g_ascii_strtod (words[i], NULL);
      tensor->int32_data[i] = (int32_t) tensor->int64_data[i];
    }
  *(type == GAIN_ONNX_FLOAT   ? &tensor->n_float_data
    : type == GAIN_ONNX_INT64 ? &tensor->n_int64_data
                              : &tensor->n_int32_data) = count;
  self->tensors[self->graph.n_initializer++] = tensor;
}

static void
add_node (Model *self, const char *result, char *op, const char *operands)
{
  GainPb__Node *node = COPY (self, GainPb__Node, GAIN_PB__NODE__INIT);

  node->op_type = op;
  node->input = split (self, operands, &node->n_input);
  node->output = split (self, result, &node->n_output);
  node->attribute = keep (self, g_new0 (GainPb__Attribute *, ROOM));
  self->nodes[self->graph.n_node++] = node;
}

/* On the last node, as an integer, a float and a list at once. */
static void
set (Model *self, char *name, const char *value)
{
  GainPb__Node *node = self->nodes[self->graph.n_node - 1];
  GainPb__Attribute *attribute = COPY (self, GainPb__Attribute, GAIN_PB__ATTRIBUTE__INIT);

  attribute->name = name;
  attribute->ints = integers (self, value, &attribute->n_ints);
  attribute->has_i = attribute->has_f = true;
  attribute->i = attribute->ints[0];
  attribute->f = (float) g_ascii_strtod (value, NULL);
  node->attribute[node->n_attribute++] = attribute;
}

static GBytes *
pack (const Model *self)
{
  GainPb__Dimension batch = GAIN_PB__DIMENSION__INIT;
  GainPb__Dimension width = { batch.base, true, 2 };
  GainPb__Shape shape = { PROTOBUF_C_MESSAGE_INIT (&gain_pb__shape__descriptor), 2,
                          (GainPb__Dimension *[]){ &batch, &width } };
  GainPb__TensorType tensor = { PROTOBUF_C_MESSAGE_INIT (&gain_pb__tensor_type__descriptor), true,
                                GAIN_ONNX_FLOAT, &shape };
  GainPb__Type type = { PROTOBUF_C_MESSAGE_INIT (&gain_pb__type__descriptor), &tensor };
  GainPb__Port x = { PROTOBUF_C_MESSAGE_INIT (&gain_pb__port__descriptor), "pixels", &type };
  GainPb__Port y = { x.base, "y" };
  GainPb__Graph graph = self->graph;
  GainPb__Model model = { PROTOBUF_C_MESSAGE_INIT (&gain_pb__model__descriptor), &graph };

  graph.n_input = graph.n_output = 1;
  graph.input = (GainPb__Port *[]){ &x };
  graph.output = (GainPb__Port *[]){ &y };

  guint8 *data = g_malloc (gain_pb__model__get_packed_size (&model));

  return g_bytes_new_take (data, gain_pb__model__pack (&model, data));
}

static GainNetlist *
import (const Model *self, const char *table, GError **error)
{
  g_autoptr (GBytes) bytes = pack (self);
  g_autoptr (GBytes) ranges = g_bytes_new (table, strlen (table));

  return gain_netlist_new_from_onnx (bytes, "net.onnx", ranges, "ranges.csv", error);
}

static void
assert_gives (const Model *self, double x_0, double x_1, double y_0, double y_1)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GainNetlist) netlist = import (self, RANGES, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (netlist->n_outputs, ==, 2);

  g_autofree double *values = g_new0 (double, netlist->n_nets);

  gain_evaluate_exact (netlist, (double[]){ x_0, x_1 }, values);
  g_assert_cmpfloat_with_epsilon (values[netlist->outputs[0].net], y_0, 1e-12);
  g_assert_cmpfloat_with_epsilon (values[netlist->outputs[1].net], y_1, 1e-12);
}

static void
assert_refused (const Model *self, const char *table, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (import (self, table, &error));
  gain_assert_contains (error->message, cause);
}

static void
set_up (Model *self, gconstpointer data)
{
  *self = (Model){ .graph = GAIN_PB__GRAPH__INIT, .memory = g_ptr_array_new_with_free_func (g_free) };
  self->graph.node = self->nodes;
  self->graph.initializer = self->tensors;
  add_node (self, "x", "Identity", "pixels");
}

static void
tear_down (Model *self, gconstpointer data)
{
  g_ptr_array_unref (self->memory);
}

static void
test_gemm (Model *self, gconstpointer data)
{
  add_tensor (self, "w", GAIN_ONNX_FLOAT, "2 2", "1 2 3 4");
  add_tensor (self, "b", GAIN_ONNX_FLOAT, "", "10");
  add_node (self, "y", "Gemm", "x w b");
  set (self, "transB", "1");
  set (self, "alpha", "2");
  set (self, "beta", "0.5");
  assert_gives (self, 1, -3, 2 * (1 - 6) + 5, 2 * (3 - 12) + 5);
}

static void
test_folding (Model *self, gconstpointer data)
{
  add_tensor (self, "w", GAIN_ONNX_FLOAT, "2 2", "1 2 3 4");
  add_tensor (self, "b", GAIN_ONNX_FLOAT, "2", "1 2");
  add_tensor (self, "variance", GAIN_ONNX_FLOAT, "2", "3 15");
  add_node (self, "p", "MatMul", "x w");
  add_node (self, "q", "Add", "b p");
  add_node (self, "r", "BatchNormalization", "q b b b variance");
  set (self, "epsilon", "1");
  add_node (self, "y", "Relu", "r");
  assert_gives (self, 5, -2.5, 0, 2);

  g_autoptr (GainNetlist) netlist = import (self, RANGES, NULL);

  /* Two each of inputs, constants, sums and selects. */
  g_assert_cmpuint (netlist->n_nets, ==, 8);
}

static void
test_activations (Model *self, gconstpointer data)
{
  add_node (self, "p", "LeakyRelu", "x");
  set (self, "alpha", "0.25");
  add_node (self, "q", "Clip", "p");
  set (self, "max", "2");
  add_node (self, "y", "Sigmoid", "q");
  assert_gives (self, -4, 3, 1 / (1 + exp (1)), 1 / (1 + exp (-2)));
}

static void
test_conv (Model *self, gconstpointer data)
{
  add_tensor (self, "shape", GAIN_ONNX_INT64, "3", "0 1 -1");
  add_tensor (self, "w", GAIN_ONNX_FLOAT, "1 1 2", "3 5");
  add_node (self, "row", "Reshape", "x shape");
  add_node (self, "y", "Conv", "row w");
  set (self, "pads", "1 0");
  assert_gives (self, 1, 2, 5, 3 + 10);
}

static void
test_channels (Model *self, gconstpointer data)
{
  add_tensor (self, "codes", GAIN_ONNX_INT8, "2 2", "-1 2 3 4");
  add_tensor (self, "scale", GAIN_ONNX_FLOAT, "2", "0.5 2");
  add_tensor (self, "zero", GAIN_ONNX_INT8, "2", "1 -1");
  add_node (self, "w", "DequantizeLinear", "codes scale zero");
  add_node (self, "y", "MatMul", "x w");
  assert_gives (self, 1, 0, -1, 6);
  self->graph.n_node--;
  set (self, "axis", "-2");
  self->graph.n_node++;
  assert_gives (self, 1, 0, -1, 0.5);
}

static void
test_blocked (Model *self, gconstpointer data)
{
  add_tensor (self, "codes", GAIN_ONNX_INT8, "2 2", "1 2 3 4");
  add_tensor (self, "scale", GAIN_ONNX_FLOAT, "2 1", "0.5 2");
  add_node (self, "y", "DequantizeLinear", "codes scale");
  assert_refused (self, RANGES, "blocked scale");
}

static void
test_pair (Model *self, gconstpointer data)
{
  add_tensor (self, "scale", GAIN_ONNX_FLOAT, "", "0.03125");
  add_tensor (self, "zero", GAIN_ONNX_UINT8, "", "32");
  add_node (self, "q", "QuantizeLinear", "x scale zero");
  add_node (self, "y", "DequantizeLinear", "q scale zero");
  assert_gives (self, -5, 8, -1, 223.0 / 32);
  assert_gives (self, 0.01, -0.7, 0.01, -0.7);

  g_autoptr (GainNetlist) netlist = import (self, RANGES, NULL);

  gain_assert_contains (netlist->warnings[0], "clamp");
}

static void
test_ties (Model *self, gconstpointer data)
{
  add_tensor (self, "w", GAIN_ONNX_FLOAT, "2", "5 7");
  add_tensor (self, "scale", GAIN_ONNX_FLOAT, "", "2");
  add_node (self, "q", "QuantizeLinear", "w scale");
  add_node (self, "r", "DequantizeLinear", "q scale");
  add_node (self, "y", "Mul", "x r");
  assert_gives (self, 1, 1, 4, 8);
}

static void
test_parameter (Model *self, gconstpointer data)
{
  add_node (self, "y", "BatchNormalization", "x x x x x");
  assert_refused (self, RANGES, "“x” must be a constant");

  g_autoptr (GainNetlist) netlist = import (self, "input,min,max\nx_0,1,1\nx_1,2,2\n", NULL);

  g_assert_nonnull (netlist);
}

static void
test_refusals (Model *self, gconstpointer data)
{
  add_tensor (self, "w", GAIN_ONNX_FLOAT, "3", "1 2 3");
  add_node (self, "y", "Add", "x w");
  assert_refused (self, RANGES, "net.onnx: Add “y”: operands of these shapes do not fit it: [1×2], [3]");
  self->tensors[0]->dims[0] = 2;
  assert_refused (self, RANGES, "does not match its shape");
  self->tensors[0]->dims[0] = G_MAXINT64;
  assert_refused (self, RANGES, "limit");
  add_node (self, "z", "Softmax", "y");
  assert_refused (self, RANGES, "not supported: Softmax");
}

static void
test_tables (Model *self, gconstpointer data)
{
  static const char *const tables[] = {
    "input,min,max\nx_0,0,1\nx_1,-1.5,2\n",
    "Ranges\r\n\r\nMax;Min;Name\r\n2;-1,5;X_1\r\n1;0;x_0\r\n",
    "label,x_1,x_0\ncat,2,0\ndog,0,1\ncat,-1.5,1\n",
    "input,min,max\npixels_0,0,1\npixels_1,-1.5,2\n",
  };

  add_node (self, "y", "Tanh", "x");
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (GainNetlist) netlist = import (self, tables[i], NULL);

      g_assert_cmpfloat (netlist->nets[netlist->inputs[1]].range.low, ==, -1.5);
      g_assert_cmpfloat (netlist->nets[netlist->inputs[1]].range.high, ==, 2);
    }
  assert_refused (self, "input,min,max\nx_0,0,1\n", "ranges.csv:1: no row gives the range of “x_1”");
  assert_refused (self, "input,min,max\nx_0,2,1\n", "ranges.csv:2: the min");
  assert_refused (self, "input,min,max\nx_0,0,1\nx_0,0,1\n", "ranges.csv:3: “x_0” has a second");
}

static void
test_damage (Model *self, gconstpointer data)
{
  test_conv (self, data);

  g_autoptr (GBytes) whole = pack (self);
  g_autoptr (GBytes) ranges = g_bytes_new_static (RANGES, strlen (RANGES));
  gsize size = g_bytes_get_size (whole);

  for (gsize bit = 0; bit < 8 * size; bit++)
    {
      guint8 *copy = g_memdup2 (g_bytes_get_data (whole, NULL), size);
      g_autoptr (GBytes) damaged = g_bytes_new_take (copy, size);
      g_autoptr (GError) error = NULL;

      copy[bit / 8] ^= 1 << bit % 8;

      g_autoptr (GainNetlist) netlist =
          gain_netlist_new_from_onnx (damaged, "net.onnx", ranges, "r.csv", &error);

      g_assert_true (netlist != NULL ? error == NULL : g_utf8_validate (error->message, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/onnx/gemm-follows-its-attributes", Model, NULL, set_up, test_gemm, tear_down);
  g_test_add ("/onnx/linear-layers-fold", Model, NULL, set_up, test_folding, tear_down);
  g_test_add ("/onnx/activations-compose", Model, NULL, set_up, test_activations, tear_down);
  g_test_add ("/onnx/conv-pads-with-zeros", Model, NULL, set_up, test_conv, tear_down);
  g_test_add ("/onnx/scales-follow-their-axis", Model, NULL, set_up, test_channels, tear_down);
  g_test_add ("/onnx/refuses-a-blocked-scale", Model, NULL, set_up, test_blocked, tear_down);
  g_test_add ("/onnx/a-quantized-signal-is-clamped", Model, NULL, set_up, test_pair, tear_down);
  g_test_add ("/onnx/weights-round-ties-to-even", Model, NULL, set_up, test_ties, tear_down);
  g_test_add ("/onnx/a-point-range-fixes-a-parameter", Model, NULL, set_up, test_parameter, tear_down);
  g_test_add ("/onnx/refusals-give-their-cause", Model, NULL, set_up, test_refusals, tear_down);
  g_test_add ("/onnx/ranges-come-from-either-table", Model, NULL, set_up, test_tables, tear_down);
  g_test_add ("/onnx/a-flipped-bit-imports-or-is-refused", Model, NULL, set_up, test_damage, tear_down);
  return g_test_run ();
}
