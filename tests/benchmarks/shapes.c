#include "shapes.h"

#define N_SAMPLES 5
#define N_LONG_NAMES 1000
#define SIZE_PER_LETTER 25

/* Nets are numbered with the inputs first. Each cell sums a run of earlier nets, and the last ones are
 * outputs. */
typedef struct
{
  Shape shape;
  guint n_inputs;
  guint n_nets;
  guint n_outputs;
  char *prefix; /* of every name */
} Graph;

typedef struct
{
  guint first;
  guint count;
  double weight;
} Terms;

const char *
shape_get_title (Shape shape)
{
  static const char *const titles[N_SHAPES] = { "chain", "wide sum", "outputs", "inputs", "long names" };

  return titles[shape];
}

static Terms
terms_of (const Graph *graph, guint net)
{
  if (graph->shape == SHAPE_CHAIN || graph->shape == SHAPE_LONG_NAMES)
    return (Terms){ net - 1, 1, -1 };
  if (graph->shape == SHAPE_MANY_INPUTS)
    return (Terms){ 2 * (net - graph->n_inputs), 2, 0.5 };
  if (graph->shape == SHAPE_WIDE_SUM && net == graph->n_nets - 1)
    return (Terms){ 1, net - 1, 1.0 / net };
  return (Terms){ 0, 1, 0.5 + 0.5 * net / graph->n_nets };
}

static void
save (const char *path, GString *text)
{
  g_assert_true (g_file_set_contents (path, text->str, (gssize) text->len, NULL));
  g_string_free (text, TRUE);
}

static GString *
equations (const Graph *graph)
{
  GString *text = g_string_new (NULL);

  for (guint net = 0; net < graph->n_inputs; net++)
    g_string_append_printf (text, "input %s%u in [-1, 1]\n", graph->prefix, net);
  for (guint net = graph->n_inputs; net < graph->n_nets; net++)
    {
      Terms terms = terms_of (graph, net);

      g_string_append_printf (text, "%s%s%u =", net >= graph->n_nets - graph->n_outputs ? "output " : "",
                              graph->prefix, net);
      for (guint i = 0; i < terms.count; i++)
        g_string_append_printf (text, " + %.9g * %s%u", terms.weight, graph->prefix, terms.first + i);
      g_string_append_c (text, '\n');
    }
  return text;
}

/* Without the tanh, all would fold into one cell. */
static void
append_binding (GString *text, const Graph *graph, guint net)
{
  Terms terms = terms_of (graph, net);

  g_string_append_printf (text, "[%s%u (tanh", graph->prefix, net);
  for (guint i = 0; i < terms.count; i++)
    g_string_append_printf (text, " (fma %.9g %s%u", terms.weight, graph->prefix, terms.first + i);
  g_string_append (text, " 0");
  for (guint i = 0; i < terms.count; i++)
    g_string_append_c (text, ')');
  g_string_append (text, ")]\n");
}

static GString *
fpcore (const Graph *graph)
{
  GString *text = g_string_new ("(FPCore (");

  for (guint net = 0; net < graph->n_inputs; net++)
    g_string_append_printf (text, " %s%u", graph->prefix, net);
  g_string_append (text, ") :pre (and");
  for (guint net = 0; net < graph->n_inputs; net++)
    g_string_append_printf (text, " (<= -1 %s%u 1)", graph->prefix, net);
  g_string_append (text, ") (let* (");
  for (guint net = graph->n_inputs; net < graph->n_nets; net++)
    append_binding (text, graph, net);
  g_string_append (text, ") (array");
  for (guint net = graph->n_nets - graph->n_outputs; net < graph->n_nets; net++)
    g_string_append_printf (text, " %s%u", graph->prefix, net);
  return g_string_append (text, ")))\n");
}

static GString *
samples (const Graph *graph)
{
  GString *text = g_string_new (NULL);

  for (guint net = 0; net < graph->n_inputs; net++)
    g_string_append_printf (text, "%s%u%c", graph->prefix, net, net + 1 < graph->n_inputs ? ',' : '\n');
  for (guint i = 1; i <= N_SAMPLES * graph->n_inputs; i++)
    g_string_append (text, i % graph->n_inputs != 0 ? "0.5," : "0.5\n");
  return text;
}

void
shape_write_files (Shape shape, guint size)
{
  g_autofree char *prefix = g_strnfill (shape == SHAPE_LONG_NAMES ? size / SIZE_PER_LETTER : 1, 'n');
  Graph graph = {
    .shape = shape,
    .n_inputs = shape == SHAPE_MANY_INPUTS ? size / 2 : 1,
    .n_nets = shape == SHAPE_LONG_NAMES ? N_LONG_NAMES : size / 2 * 2 - 1,
    .prefix = prefix,
  };

  graph.n_outputs = shape == SHAPE_MANY_OUTPUTS ? graph.n_nets - 1 : 1;
  save ("n.eq", equations (&graph));
  save ("n.fpcore", fpcore (&graph));
  save ("samples.csv", samples (&graph));
}

static GString *
append_varint (GString *bytes, gsize value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (bytes, (char) (value | 0x80));
  return g_string_append_c (bytes, (char) value);
}

/* Adds a field of the number that gain-onnx.proto gives it to @message, which may be NULL. Takes @value. */
static GString *
field (GString *message, guint number, GString *value)
{
  message = message != NULL ? message : g_string_new (NULL);
  append_varint (append_varint (message, number << 3 | 2), value->len);
  g_string_append_len (message, value->str, (gssize) value->len);
  g_string_free (value, TRUE);
  return message;
}

static GString *
tensor_name (guint layer)
{
  GString *name = g_string_new (NULL);

  g_string_printf (name, "t%u", layer);
  return name;
}

void
shape_write_network (guint depth, guint width)
{
  GString *dimension = append_varint (g_string_new ("\x08"), width);
  GString *type = field (NULL, 1, field (g_string_new ("\x08\x01"), 2, field (NULL, 1, dimension)));
  GString *graph = field (NULL, 11, field (field (NULL, 1, tensor_name (0)), 2, type));
  GString *ranges = g_string_new ("input,min,max\n");

  for (guint i = 0; i < depth; i++)
    field (
        graph, 1,
        field (field (field (NULL, 1, tensor_name (i)), 2, tensor_name (i + 1)), 4, g_string_new ("Tanh")));
  field (graph, 12, field (NULL, 1, tensor_name (depth)));
  save ("n.onnx", field (g_string_new ("\x08\x07"), 7, graph));

  for (guint i = 0; i < width; i++)
    g_string_append_printf (ranges, "x_%u,-1,1\n", i);
  save ("ranges.csv", ranges);
}
