#include "formats/gain-onnx.h"

#include "formats/gain-onnx-private.h"
#include "formats/gain-ranges-csv-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  GainOnnx onnx;
  ProtobufCAllocator allocator;
  gsize n_unpacked_bytes;
  GainPb__Model *model;
  GHashTable *stored;  /* the initializers, by name; each is decoded when it is first read */
  GHashTable *by_name; /* to a GainTensor */
  GPtrArray *inputs;   /* of GainPb__Port, without the weights that older files list there */
} Reader;

/* protobuf-c has no limit of its own, and a file can unpack to over a hundred times its size. */
static void *
allocate (void *data, size_t size)
{
  Reader *self = data;

  self->n_unpacked_bytes += size;
  return self->n_unpacked_bytes <= (gsize) GAIN_MAX_ONNX_UNPACKED_MIB << 20 ? g_try_malloc (MAX (size, 1))
                                                                            : NULL;
}

static void
release (void *data, void *memory)
{
  g_free (memory);
}

static void
reader_init (Reader *self, const char *file_name, GError **error)
{
  *self = (Reader){
    .onnx = { file_name, error, gain_circuit_new (), g_ptr_array_new_with_free_func (gain_tensor_free) },
    .allocator = { allocate, release, self },
    .stored = g_hash_table_new (g_str_hash, g_str_equal),
    .by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .inputs = g_ptr_array_new (),
  };
}

static void
reader_clear (Reader *self)
{
  gain_circuit_free (self->onnx.circuit);
  g_ptr_array_unref (self->onnx.tensors);
  g_hash_table_unref (self->stored);
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->inputs);
  gain_pb__model__free_unpacked (self->model, &self->allocator);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Names all that are missing at once, since each costs the user another export. */
static bool
check_operators (Reader *self)
{
  const GainPb__Graph *graph = self->model->graph;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) names = g_string_new (NULL);

  for (gsize i = 0; i < graph->n_node; i++)
    {
      GainPb__Node *node = graph->node[i];

      if (gain_onnx_find_operator (node) == NULL && g_hash_table_add (seen, node->op_type))
        g_string_append_printf (names, "%s%s%s%s", names->len > 0 ? ", " : "", node->domain,
                                *node->domain != '\0' ? "." : "", node->op_type);
    }
  return g_hash_table_size (seen) == 0
         || gain_onnx_fail (&self->onnx, GAIN_ERROR_UNSUPPORTED,
                            g_dngettext (GETTEXT_PACKAGE, "this operator is not supported: %s",
                                         "these operators are not supported: %s", g_hash_table_size (seen)),
                            names->str);
}

static bool
define (Reader *self, char *name, GainTensor *tensor)
{
  return tensor != NULL
         && ((!g_hash_table_contains (self->stored, name)
              && g_hash_table_insert (self->by_name, name, tensor))
             || gain_onnx_fail (&self->onnx, GAIN_ERROR_INVALID, _ ("two tensors are named “%s”"), name));
}

static const GainTensor *
look_up (Reader *self, char *name)
{
  GainTensor *tensor = g_hash_table_lookup (self->by_name, name);
  const GainPb__Tensor *stored = g_hash_table_lookup (self->stored, name);

  if (tensor != NULL)
    return tensor;
  if (stored == NULL)
    return gain_onnx_fail (&self->onnx, GAIN_ERROR_INVALID, _ ("“%s” is read before anything defines it"),
                           name);
  tensor = gain_tensor_decode (&self->onnx, stored);
  g_hash_table_insert (self->by_name, name, tensor);
  return tensor;
}

/* A first axis of open size is the batch, and a circuit takes one sample at a time. */
static GainTensor *
declare_input (GainOnnx *onnx, const GainPb__Port *port)
{
  const GainPb__TensorType *type = port->type != NULL ? port->type->tensor_type : NULL;

  if (type == NULL || type->shape == NULL)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED, _ ("input “%s” is not a tensor of known shape"),
                           port->name);

  GainShape shape = { .rank = type->shape->n_dim };

  if (shape.rank > GAIN_MAX_TENSOR_RANK)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED, _ ("“%s” passes the limit of %d axes"), port->name,
                           GAIN_MAX_TENSOR_RANK);
  for (gsize i = 0; i < shape.rank; i++)
    {
      if (type->shape->dim[i]->dim_value <= 0 && i > 0)
        return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                               _ ("axis %zu of input “%s” has no fixed size; only the batch may be open"), i,
                               port->name);
      shape.dims[i] = MAX (type->shape->dim[i]->dim_value, 1);
    }
  return gain_tensor_new (onnx, type->elem_type, &shape);
}

static bool
open_model (Reader *self, GBytes *bytes)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);

  self->model = gain_pb__model__unpack (&self->allocator, size, data);
  if (self->n_unpacked_bytes > (gsize) GAIN_MAX_ONNX_UNPACKED_MIB << 20)
    return gain_onnx_fail (&self->onnx, GAIN_ERROR_UNSUPPORTED,
                           _ ("the model unpacks to more than the limit of %d MiB"),
                           GAIN_MAX_ONNX_UNPACKED_MIB);
  if (self->model == NULL || self->model->graph == NULL)
    return gain_onnx_fail (&self->onnx, GAIN_ERROR_PARSE,
                           _ ("this is not an ONNX model, or it is cut short"));
  if (!check_operators (self))
    return false;

  const GainPb__Graph *graph = self->model->graph;

  for (gsize i = 0; i < graph->n_initializer; i++)
    if (!g_hash_table_insert (self->stored, graph->initializer[i]->name, graph->initializer[i]))
      return gain_onnx_fail (&self->onnx, GAIN_ERROR_INVALID, _ ("two tensors are named “%s”"),
                             graph->initializer[i]->name);
  for (gsize i = 0; i < graph->n_input; i++)
    if (!g_hash_table_contains (self->stored, graph->input[i]->name))
      {
        if (!define (self, graph->input[i]->name, declare_input (&self->onnx, graph->input[i])))
          return false;
        g_ptr_array_add (self->inputs, graph->input[i]);
      }
  return self->onnx.n_elements <= GAIN_MAX_NETS
         || gain_onnx_fail (&self->onnx, GAIN_ERROR_UNSUPPORTED,
                            _ ("the model passes the limit of %d inputs"), GAIN_MAX_NETS);
}

/* Before any node is read, the inputs are the only tensors. */
static char **
name_inputs (const Reader *self)
{
  char **ids = g_new0 (char *, self->onnx.n_elements + 1);

  for (gint64 i = 0; i < self->onnx.n_elements; i++)
    ids[i] = g_strdup_printf ("x_%" G_GINT64_FORMAT, i);
  return ids;
}

/* The same elements under their tensors' names, such as pixels_0, which a table may use instead. */
static char **
name_inputs_by_tensor (const Reader *self)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();

  for (guint i = 0; i < self->inputs->len; i++)
    {
      const GainPb__Port *port = self->inputs->pdata[i];
      const GainTensor *tensor = g_hash_table_lookup (self->by_name, port->name);

      for (gint64 j = 0; j < tensor->size; j++)
        {
          g_autofree char *id = g_strdup_printf ("%.100s_%" G_GINT64_FORMAT, port->name, j);
          g_autofree char *valid = g_utf8_make_valid (id, -1);

          g_strv_builder_add (ids, valid);
        }
    }
  return g_strv_builder_end (ids);
}

static bool
add_inputs (Reader *self, GBytes *csv, const char *csv_name)
{
  if (self->inputs->len == 0)
    return true;
  if (csv == NULL)
    return gain_onnx_fail (&self->onnx, GAIN_ERROR_NOT_FOUND,
                           _ ("a model has no ranges for its inputs; give a table of ranges or of samples"));

  g_auto (GStrv) ids = name_inputs_by_tensor (self);
  g_autofree GainInterval *ranges = gain_ranges_from_csv (csv, csv_name, (const char *const *) ids, NULL);
  gsize next = 0;

  if (ranges == NULL)
    {
      g_strfreev (ids);
      ids = name_inputs (self);
      ranges = gain_ranges_from_csv (csv, csv_name, (const char *const *) ids, self->onnx.error);
    }
  for (guint i = 0; ranges != NULL && i < self->onnx.tensors->len; i++)
    {
      GainTensor *tensor = self->onnx.tensors->pdata[i];

      for (gint64 j = 0; j < tensor->size; j++, next++)
        tensor->values[j] = gain_circuit_input (self->onnx.circuit, ids[next], ranges[next]);
    }
  return ranges != NULL;
}

static bool
refuse_codes (GainOnnx *onnx, const char *name)
{
  return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                         _ ("“%s” comes from a QuantizeLinear, which only a DequantizeLinear may read"),
                         name);
}

/* A model may take a parameter as an input, and the table then fixes it with a range of one value. */
static const GainTensor *
settle (GainOnnx *onnx, const GainTensor *parameter, const char *name)
{
  GainTensor *settled = gain_tensor_new (onnx, parameter->type, &parameter->shape);

  for (gint64 i = 0; settled != NULL && i < settled->size; i++)
    {
      settled->values[i] = gain_circuit_settle (onnx->circuit, parameter->values[i]);
      if (settled->values[i].n_terms > 0)
        return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                               _ ("“%s” must be a constant, or an input whose ranges are single values"),
                               name);
    }
  return settled;
}

static bool
fetch_operands (Reader *self, const GainOnnxOperator *op)
{
  GainOnnx *onnx = &self->onnx;

  memset (onnx->operands, 0, sizeof onnx->operands);
  if (onnx->node->n_input < op->min_operands || onnx->node->n_input > op->max_operands
      || onnx->node->n_output != 1)
    return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED,
                           _ ("this number of operands or results is not supported"));
  for (gsize i = 0; i < onnx->node->n_input; i++)
    {
      char *name = onnx->node->input[i];

      if (*name == '\0' && i >= op->min_operands)
        continue;

      const GainTensor *operand = onnx->operands[i] = look_up (self, name);

      if (operand == NULL)
        return false;
      if (operand->pending != NULL && (op->apply != gain_onnx_dequantize || i > 0))
        return refuse_codes (onnx, name);
      if (!op->takes_integers && !gain_tensor_is_real (operand))
        return gain_onnx_fail (onnx, GAIN_ERROR_UNSUPPORTED, _ ("“%s” does not hold real numbers"), name);
      if (op->has_parameters && i > 0 && (onnx->operands[i] = settle (onnx, operand, name)) == NULL)
        return false;
    }
  return true;
}

static bool
read_nodes (Reader *self)
{
  for (gsize i = 0; i < self->model->graph->n_node; i++)
    {
      const GainPb__Node *node = self->onnx.node = self->model->graph->node[i];
      const GainOnnxOperator *op = gain_onnx_find_operator (node);

      if (!fetch_operands (self, op) || !define (self, node->output[0], op->apply (&self->onnx))
          || !gain_onnx_spend (&self->onnx, 0))
        return false;
      gain_circuit_next_layer (self->onnx.circuit);
    }
  self->onnx.node = NULL;
  return true;
}

static bool
add_outputs (Reader *self, GPtrArray *ids)
{
  for (gsize i = 0; i < self->model->graph->n_output; i++)
    {
      char *name = self->model->graph->output[i]->name;
      const GainTensor *tensor = look_up (self, name);

      if (tensor == NULL)
        return false;
      if (tensor->pending != NULL)
        return refuse_codes (&self->onnx, name);
      if (ids->len + tensor->size > GAIN_MAX_NETS)
        return gain_onnx_fail (&self->onnx, GAIN_ERROR_UNSUPPORTED,
                               _ ("the model passes the limit of %d outputs"), GAIN_MAX_NETS);
      for (gint64 j = 0; j < tensor->size; j++)
        {
          char *id = g_strdup_printf ("y_%u", ids->len);

          g_ptr_array_add (ids, id);
          gain_circuit_output (self->onnx.circuit, id, tensor->values[j]);
        }
    }
  return gain_onnx_spend (&self->onnx, 0);
}

/* Exporters give every graph the same name, so the file's says more. */
static char *
name_netlist (const char *file_name)
{
  char *name = g_filename_display_basename (file_name);
  char *suffix = strrchr (name, '.');

  if (suffix != NULL && suffix != name)
    *suffix = '\0';
  return name;
}

/**
 * gain_onnx_list_inputs:
 * @model: the contents of an ONNX file
 * @file_name: names it in messages
 * @error: return location for an error
 *
 * Lists the elements of a model's inputs, each of which needs a range. It fails if the model has an operator
 * that cannot be imported.
 *
 * Returns: (transfer full) (array zero-terminated=1) (nullable): their ids, or %NULL on an error
 */
char **
gain_onnx_list_inputs (GBytes *model, const char *file_name, GError **error)
{
  g_return_val_if_fail (model != NULL && file_name != NULL, NULL);

  g_auto (Reader) reader;

  reader_init (&reader, file_name, error);
  return open_model (&reader, model) ? name_inputs (&reader) : NULL;
}

/**
 * gain_netlist_new_from_onnx:
 * @model: the contents of an ONNX file
 * @file_name: names it in messages, and names the netlist
 * @ranges_csv: (nullable): a table of the inputs' ranges, or of samples; needed if the model has inputs
 * @ranges_file_name: (nullable): names that table in messages
 * @error: return location for an error
 *
 * Imports a neural network. Where the netlist departs from the model, its warnings say so.
 *
 * Returns: (transfer full) (nullable): the netlist, or %NULL on an error
 */
GainNetlist *
gain_netlist_new_from_onnx (
    GBytes *model, const char *file_name, GBytes *ranges_csv, const char *ranges_file_name, GError **error)
{
  g_return_val_if_fail (model != NULL && file_name != NULL, NULL);

  g_autoptr (GainNetlistBuilder) builder = gain_netlist_builder_new_limited (file_name);
  g_autoptr (GPtrArray) output_ids = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = name_netlist (file_name);
  g_auto (Reader) reader;

  reader_init (&reader, file_name, error);
  if (!open_model (&reader, model)
      || !add_inputs (&reader, ranges_csv, ranges_file_name != NULL ? ranges_file_name : _ ("ranges"))
      || !read_nodes (&reader) || !add_outputs (&reader, output_ids))
    return NULL;

  gain_netlist_builder_set_name (builder, name);
  if (reader.onnx.quantizes_signals)
    gain_netlist_builder_warn (builder,
                               _ ("each QuantizeLinear and DequantizeLinear pair on an activation became its "
                                  "clamp; the rounding between them is left out"));
  gain_circuit_build (reader.onnx.circuit, builder);
  return gain_netlist_builder_finish (builder, error);
}
