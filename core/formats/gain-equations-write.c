/* Writes a netlist as equations that read back to the same graph: a line for each net, in the file's order.
 */
#include "formats/gain-equations-syntax-private.h"
#include "model/gain-names-private.h"
#include "model/gain-netlist-private.h"
#include "model/gain-number-private.h"

/* A list goes on in a new line once it is this long. */
#define WRAP_BYTES 88
#define CONTINUATION "\n   "

typedef struct
{
  const GainNetlist *netlist;
  GString *out;
  gsize line_start;
  guint n_outputs_written;
  guint *last_reader; /* by net: the last sum that was seen to read it, + 1 */
} Writer;

static void
append_number (Writer *self, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (self->out, gain_number_format (text, number));
}

static void
append_name (Writer *self, const char *name)
{
  static const char *const keywords[] = { "input", "output", "within", "run" };
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (gain_equations_is_plain_name (name) && gain_names_find (keywords, G_N_ELEMENTS (keywords), lower) < 0)
    {
      g_string_append (self->out, name);
      return;
    }

  g_string_append_c (self->out, '`');
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c == '`')
        g_string_append (self->out, "``");
      else if ((c != ' ' && g_unichar_isspace (c)) || !g_unichar_isprint (c) || strncmp (at, "\\u{", 3) == 0)
        g_string_append_printf (self->out, "\\u{%X}", c);
      else
        g_string_append_unichar (self->out, c);
    }
  g_string_append_c (self->out, '`');
}

static void
append_operand (Writer *self, const char *before, const GainNet *net, guint operand)
{
  g_string_append (self->out, before);
  append_name (self, self->netlist->nets[gain_net_operand (self->netlist, net, operand)].id);
}

static void
append_term (Writer *self, const GainNet *net, guint operand, double weight)
{
  if (fabs (weight) == 1)
    append_operand (self, weight < 0 ? "-" : "", net, operand);
  else
    {
      append_number (self, weight);
      append_operand (self, "*", net, operand);
    }
}

static void
end_line (Writer *self)
{
  g_string_append_c (self->out, '\n');
  self->line_start = self->out->len;
}

static void
wrap_if_long (Writer *self)
{
  if (self->out->len - self->line_start >= WRAP_BYTES)
    {
      self->line_start = self->out->len + 1;
      g_string_append (self->out, CONTINUATION);
    }
}

/* Written with plus signs, a sum's lone term would read back as a gain, and two terms of one net as one term.
 */
static bool
would_fold (Writer *self, const GainNet *sum)
{
  guint mark = (guint) (sum - self->netlist->nets) + 1;

  for (guint i = 0; i < sum->n_operands; i++)
    {
      guint operand = gain_net_operand (self->netlist, sum, i);

      if (self->last_reader[operand] == mark)
        return true;
      self->last_reader[operand] = mark;
    }
  return sum->kind == GAIN_CELL_SUM && sum->n_operands == 1;
}

static void
append_sum (Writer *self, const GainNet *sum)
{
  const double *weights = self->netlist->weights + sum->first;
  bool listed = would_fold (self, sum);

  g_string_append (self->out, listed ? "sum(" : "");
  append_term (self, sum, 0, weights[0]);
  for (guint i = 1; i < sum->n_operands; i++)
    {
      g_string_append (self->out, listed ? "," : "");
      wrap_if_long (self);
      g_string_append_c (self->out, ' ');
      if (!listed)
        g_string_append (self->out, weights[i] < 0 ? "- " : "+ ");
      append_term (self, sum, i, listed ? weights[i] : fabs (weights[i]));
    }
  g_string_append (self->out, listed ? ")" : "");
}

static void
append_value (Writer *self, const GainNet *net)
{
  switch (net->kind)
    {
    case GAIN_CELL_INPUT:
      g_assert_not_reached ();
    case GAIN_CELL_CONST:
      append_number (self, net->range.low);
      break;
    case GAIN_CELL_INTEGRATE:
    case GAIN_CELL_SUM:
      append_sum (self, net);
      break;
    case GAIN_CELL_GAIN:
      g_string_append (self->out, self->netlist->weights[net->first] == 1 ? "1*" : "");
      append_term (self, net, 0, self->netlist->weights[net->first]);
      break;
    case GAIN_CELL_MUL:
    case GAIN_CELL_DIV:
      append_operand (self, "", net, 0);
      append_operand (self, net->kind == GAIN_CELL_MUL ? "*" : "/", net, 1);
      break;
    case GAIN_CELL_SQRT:
    case GAIN_CELL_EXP:
    case GAIN_CELL_LOG:
    case GAIN_CELL_TANH:
      g_string_append (self->out, gain_cell_info (net->kind)->element);
      append_operand (self, "(", net, 0);
      g_string_append_c (self->out, ')');
      break;
    case GAIN_CELL_SELECT:
      append_operand (self, "", net, GAIN_SELECT_TEST);
      append_operand (self, " < 0 ? ", net, GAIN_SELECT_NEGATIVE);
      append_operand (self, " : ", net, GAIN_SELECT_OTHERWISE);
      break;
    }
}

static void
end_output (Writer *self)
{
  double tolerance = self->netlist->outputs[self->n_outputs_written++].tolerance;

  if (tolerance > 0)
    {
      g_string_append (self->out, " within ");
      append_number (self, tolerance);
    }
}

/* Whether the next output has both the net and the name of @net, so that one line can give them both. */
static bool
is_next_output (const Writer *self, const GainNet *net)
{
  const GainOutput *output = self->netlist->outputs + self->n_outputs_written;

  return self->n_outputs_written < self->netlist->n_outputs && &self->netlist->nets[output->net] == net
         && g_str_equal (output->id, net->id);
}

static void
write_definition (Writer *self, const GainNet *net)
{
  bool is_output = is_next_output (self, net);

  g_string_append (self->out, is_output ? "output " : "");
  append_name (self, net->id);
  g_string_append (self->out, " = ");
  append_value (self, net);
  if (is_output)
    end_output (self);
  end_line (self);
}

static void
write_derivative (Writer *self, const GainNet *net)
{
  append_name (self, net->id);
  g_string_append (self->out, "' = ");
  append_value (self, net);
  if (net->range.low != 0)
    {
      g_string_append (self->out, ", ");
      append_name (self, net->id);
      g_string_append (self->out, "(0) = ");
      append_number (self, net->range.low);
    }
  end_line (self);
}

static void
append_range (Writer *self, double low, double high)
{
  g_string_append (self->out, " in [");
  append_number (self, low);
  g_string_append (self->out, ", ");
  append_number (self, high);
  g_string_append_c (self->out, ']');
}

static void
append_time_scale (Writer *self, double min_seconds, double max_seconds)
{
  g_string_append (self->out, " time-scale");
  if (min_seconds != 0 && min_seconds < max_seconds)
    {
      append_range (self, min_seconds, max_seconds);
      return;
    }
  if (min_seconds != max_seconds)
    g_string_append (self->out, min_seconds != 0 ? " >=" : " <=");
  g_string_append_c (self->out, ' ');
  append_number (self, MAX (min_seconds, max_seconds));
}

static void
write_run (Writer *self, const GainRun *run)
{
  g_string_append (self->out, "run ");
  append_number (self, run->duration);
  if (run->horizon != run->duration)
    {
      g_string_append (self->out, " horizon ");
      append_number (self, run->horizon);
    }
  if (run->min_time_scale != 0 || run->max_time_scale != 0)
    append_time_scale (self, run->min_time_scale, run->max_time_scale);
  end_line (self);
}

static const GainNet *
net_at (const Writer *self, guint place)
{
  return &self->netlist->nets[self->netlist->file_order[place]];
}

/* One line for the input at @place and those after it that have its range. Returns the next place. */
static guint
write_inputs (Writer *self, guint place)
{
  GainInterval range = net_at (self, place)->range;

  g_string_append (self->out, "input ");
  append_name (self, net_at (self, place)->id);
  for (place++; place < self->netlist->n_nets && self->out->len - self->line_start < WRAP_BYTES; place++)
    {
      const GainNet *net = net_at (self, place);

      if (net->kind != GAIN_CELL_INPUT || net->range.low != range.low || net->range.high != range.high)
        break;
      g_string_append (self->out, ", ");
      append_name (self, net->id);
    }

  append_range (self, range.low, range.high);
  end_line (self);
  return place;
}

static void
write_next_output (Writer *self)
{
  const GainOutput *output = &self->netlist->outputs[self->n_outputs_written];
  const char *net_id = self->netlist->nets[output->net].id;

  g_string_append (self->out, "output ");
  append_name (self, output->id);
  if (!g_str_equal (output->id, net_id))
    {
      g_string_append (self->out, " = ");
      append_name (self, net_id);
    }
  end_output (self);
  end_line (self);
}

static void
write_description (Writer *self)
{
  g_auto (GStrv) lines = g_regex_split_simple ("\\R", self->netlist->description, 0, 0);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      g_string_append_printf (self->out, *g_strstrip (lines[i]) != '\0' ? "# %s" : "#%s", lines[i]);
      end_line (self);
    }
}

/**
 * gain_netlist_to_equations:
 * @self: a netlist
 *
 * Writes equations that read back to the same nets and outputs, in the same order. The description becomes
 * the opening comment. The netlist's name, its pins and what it has saved are not written.
 *
 * Returns: (transfer full): the text, in UTF-8
 */
GBytes *
gain_netlist_to_equations (const GainNetlist *self)
{
  g_autofree guint *last_reader = NULL;
  Writer writer = { .netlist = self };

  g_return_val_if_fail (self != NULL, NULL);

  last_reader = g_new0 (guint, self->n_nets);
  writer.last_reader = last_reader;
  writer.out = g_string_new (NULL);
  write_description (&writer);
  for (guint place = 0; place < self->n_nets;)
    {
      if (net_at (&writer, place)->kind == GAIN_CELL_INPUT)
        place = write_inputs (&writer, place);
      else if (net_at (&writer, place)->kind == GAIN_CELL_INTEGRATE)
        write_derivative (&writer, net_at (&writer, place++));
      else
        write_definition (&writer, net_at (&writer, place++));
    }
  while (writer.n_outputs_written < self->n_outputs)
    write_next_output (&writer);
  if (gain_netlist_is_dynamic (self))
    write_run (&writer, &self->run);
  return g_string_free_to_bytes (writer.out);
}
