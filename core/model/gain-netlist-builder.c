#include "model/gain-netlist-builder-private.h"

#include "model/gain-dataflow-private.h"
#include "model/gain-error-private.h"
#include "model/gain-limits-private.h"
#include "model/gain-number-private.h"
#include "model/gain-storable-private.h"
#include "model/gain-target-private.h"

#include <glib/gi18n-lib.h>

#define MAX_LOOP_NETS_LISTED 12
#define STRING_BLOCK_BYTES 4096

/* A net that was named before it was added. */
typedef struct
{
  const char *id;
  const char *reader_id;
  guint index; /* of the slot or the output that reads it */
  bool by_output;
  guint line;
} Forward;

struct GainNetlistBuilder
{
  char *file;
  guint line;
  GError *error; /* the first fault */
  char *loop;    /* that fault without its place, if it is a loop */
  char *loop_id;
  guint run_line;
  bool is_limited;

  GainNetlist *netlist; /* holds the strings and the table of ids from the start */
  GArray *nets;         /* of GainNet */
  GArray *operands;     /* of guint */
  GArray *weights;      /* of double */
  GArray *outputs;      /* of GainOutput */
  GArray *forwards;     /* of Forward */
  GHashTable *output_ids;
  GStrvBuilder *warnings;
};

GainNetlistBuilder *
gain_netlist_builder_new (const char *file)
{
  GainNetlistBuilder *self = g_new0 (GainNetlistBuilder, 1);

  self->file = g_strdup (file);
  self->netlist = g_atomic_rc_box_new0 (GainNetlist);
  self->netlist->name = "";
  self->netlist->description = "";
  self->netlist->net_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->netlist->strings = g_string_chunk_new (STRING_BLOCK_BYTES);
  self->nets = g_array_new (FALSE, FALSE, sizeof (GainNet));
  /* Never NULL, as in the netlist that takes them. */
  self->operands = g_array_sized_new (FALSE, FALSE, sizeof (guint), 1);
  self->weights = g_array_sized_new (FALSE, FALSE, sizeof (double), 1);
  self->outputs = g_array_new (FALSE, FALSE, sizeof (GainOutput));
  self->forwards = g_array_new (FALSE, FALSE, sizeof (Forward));
  self->output_ids = g_hash_table_new (g_str_hash, g_str_equal);
  self->warnings = g_strv_builder_new ();
  return self;
}

GainNetlistBuilder *
gain_netlist_builder_new_limited (const char *file)
{
  GainNetlistBuilder *self = gain_netlist_builder_new (file);

  self->is_limited = true;
  return self;
}

void
gain_netlist_builder_free (GainNetlistBuilder *self)
{
  g_free (self->file);
  g_free (self->loop);
  g_free (self->loop_id);
  g_clear_error (&self->error);
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_array_unref (self->nets);
  g_array_unref (self->operands);
  g_array_unref (self->weights);
  g_array_unref (self->outputs);
  g_array_unref (self->forwards);
  g_hash_table_unref (self->output_ids);
  g_strv_builder_unref (self->warnings);
  g_free (self);
}

G_GNUC_PRINTF (3, 4)
static void
fail (GainNetlistBuilder *self, guint line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  if (self->error != NULL)
    return;
  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gain_error_set_at (&self->error, GAIN_ERROR_INVALID, self->file, line, "%s", cause);
}

/* After @id has been added or referred to. */
static void
check_limits (GainNetlistBuilder *self, const char *id)
{
  if (!self->is_limited)
    return;
  if (strlen (id) > GAIN_MAX_NAME_BYTES)
    fail (self, self->line, _ ("this name is longer than the limit of %d bytes"), GAIN_MAX_NAME_BYTES);
  else if (!gain_storable_allows_text (id))
    fail (self, self->line, _ ("the name “%s” holds a control character"), id);
  else if (self->nets->len > GAIN_MAX_NETS)
    fail (self, self->line, _ ("the netlist passes the limit of %d nets"), GAIN_MAX_NETS);
  else if (self->operands->len > GAIN_MAX_TERMS)
    fail (self, self->line, _ ("the netlist passes the limit of %d terms"), GAIN_MAX_TERMS);
  else if (self->outputs->len > GAIN_MAX_NETS)
    fail (self, self->line, _ ("the netlist passes the limit of %d outputs"), GAIN_MAX_NETS);
}

static const char *
keep (GainNetlistBuilder *self, const char *text)
{
  return g_string_chunk_insert (self->netlist->strings, text != NULL ? text : "");
}

void
gain_netlist_builder_set_name (GainNetlistBuilder *self, const char *name)
{
  g_autofree char *copy = gain_storable_dup (name);

  self->netlist->name = keep (self, copy);
}

void
gain_netlist_builder_set_description (GainNetlistBuilder *self, const char *description)
{
  /* XML does not keep the space around it. */
  g_autofree char *copy = gain_storable_dup (description);

  self->netlist->description = keep (self, g_strstrip (copy));
}

void
gain_netlist_builder_set_line (GainNetlistBuilder *self, guint line)
{
  self->line = line;
}

void
gain_netlist_builder_warn (GainNetlistBuilder *self, const char *cause)
{
  g_autofree char *labelled = g_strdup_printf (_ ("warning: %s"), cause);
  g_autofree char *warning = gain_message_at (self->file, self->line, labelled);

  g_strv_builder_add (self->warnings, warning);
}

void
gain_netlist_builder_add_warnings (GainNetlistBuilder *self, const char *const *warnings)
{
  g_strv_builder_addv (self->warnings, (const char **) warnings);
}

void
gain_netlist_builder_set_run (GainNetlistBuilder *self, GainRun run)
{
  g_autofree char *fault = gain_run_find_fault (&run);

  if (self->netlist->run.duration != 0)
    fail (self, self->line, _ ("a netlist has only one run"));
  if (fault != NULL)
    fail (self, self->line, "%s", fault);
  self->netlist->run = run;
  self->run_line = self->line;
}

static GainNet *
last_net (GainNetlistBuilder *self)
{
  g_assert (self->nets->len > 0);

  return &g_array_index (self->nets, GainNet, self->nets->len - 1);
}

void
gain_netlist_builder_add_cell (GainNetlistBuilder *self, const char *id, GainCellKind kind)
{
  GainNet net = { .id = keep (self, id), .kind = kind, .first = self->operands->len, .line = self->line };
  guint twin = gain_netlist_find_net (self->netlist, net.id);
  guint twin_line = twin != GAIN_NO_NET ? g_array_index (self->nets, GainNet, twin).line : 0;

  if (net.id[0] == '\0')
    fail (self, self->line, _ ("a net’s id may not be empty"));
  else if (twin_line > 0)
    fail (self, self->line, _ ("two nets are named “%s”; the first is on line %u"), id, twin_line);
  else if (twin != GAIN_NO_NET)
    fail (self, self->line, _ ("two nets are named “%s”"), id);

  g_array_append_val (self->nets, net);
  g_hash_table_insert (self->netlist->net_by_id, (char *) net.id, GUINT_TO_POINTER (self->nets->len));
  check_limits (self, net.id);
}

void
gain_netlist_builder_add_input (GainNetlistBuilder *self, const char *id, double min, double max)
{
  char min_text[G_ASCII_DTOSTR_BUF_SIZE];
  char max_text[G_ASCII_DTOSTR_BUF_SIZE];

  gain_netlist_builder_add_cell (self, id, GAIN_CELL_INPUT);
  last_net (self)->range = (GainInterval){ min, max };

  if (!isfinite (min) || !isfinite (max))
    fail (self, self->line, _ ("the range of input “%s” is not finite"), id);
  else if (min > max)
    fail (self, self->line, _ ("input “%s” has a min of %s, which is above its max of %s"), id,
          gain_number_format (min_text, min), gain_number_format (max_text, max));
}

void
gain_netlist_builder_add_const (GainNetlistBuilder *self, const char *id, double value)
{
  gain_netlist_builder_add_cell (self, id, GAIN_CELL_CONST);
  last_net (self)->range = gain_interval_point (value);

  if (!isfinite (value))
    fail (self, self->line, _ ("the value of constant “%s” is not finite"), id);
}

void
gain_netlist_builder_add_integrator (GainNetlistBuilder *self, const char *id, double initial)
{
  gain_netlist_builder_add_cell (self, id, GAIN_CELL_INTEGRATE);
  last_net (self)->range = gain_interval_point (initial);

  if (!isfinite (initial))
    fail (self, self->line, _ ("the initial value of “%s” is not finite"), id);
}

/* The net named @id, or GAIN_NO_NET with a note to look again at the end. */
static guint
refer (GainNetlistBuilder *self, const char *id, Forward forward)
{
  guint net = gain_netlist_find_net (self->netlist, id);

  if (net == GAIN_NO_NET)
    {
      forward.id = keep (self, id);
      forward.line = self->line;
      g_array_append_val (self->forwards, forward);
    }
  return net;
}

void
gain_netlist_builder_add_operand (GainNetlistBuilder *self, const char *from, double weight)
{
  GainNet *net = last_net (self);
  guint operand = refer (self, from, (Forward){ .reader_id = net->id, .index = self->operands->len });

  if (!gain_cell_info (net->kind)->weighted)
    weight = 1;
  if (!isfinite (weight))
    fail (self, self->line, _ ("the weight of “%s” in “%s” is not finite"), from, net->id);

  net->n_operands++;
  g_array_append_val (self->operands, operand);
  g_array_append_val (self->weights, weight);
  check_limits (self, from);
}

void
gain_netlist_builder_pin (GainNetlistBuilder *self, int pin_log2)
{
  GainNet *net = last_net (self);

  net->pinned = true;
  net->pin_log2 = pin_log2;
  if (pin_log2 < -GAIN_MAX_LOG2 || pin_log2 > GAIN_MAX_LOG2)
    fail (self, self->line, _ ("“%s” is pinned at %d, and a pin must be from %d to %d"), net->id, pin_log2,
          -GAIN_MAX_LOG2, GAIN_MAX_LOG2);
}

void
gain_netlist_builder_add_output (GainNetlistBuilder *self, const char *id, const char *from, double tolerance)
{
  GainOutput output = { .id = keep (self, id), .tolerance = tolerance, .line = self->line };

  output.net =
      refer (self, from, (Forward){ .reader_id = output.id, .index = self->outputs->len, .by_output = true });
  g_array_append_val (self->outputs, output);
  check_limits (self, output.id);

  if (output.id[0] == '\0')
    fail (self, self->line, _ ("an output’s id may not be empty"));
  else if (!g_hash_table_add (self->output_ids, (char *) output.id))
    fail (self, self->line, _ ("two outputs are named “%s”"), id);
  else if (!isfinite (tolerance) || tolerance < 0)
    fail (self, self->line, _ ("the tolerance of output “%s” must be above zero"), id);
}

static void
take_arrays (GainNetlistBuilder *self)
{
  GainNetlist *netlist = self->netlist;

  netlist->n_nets = self->nets->len;
  netlist->n_slots = self->operands->len;
  netlist->n_outputs = self->outputs->len;
  netlist->nets = g_array_steal (self->nets, NULL);
  netlist->operands = g_array_steal (self->operands, NULL);
  netlist->weights = g_array_steal (self->weights, NULL);
  netlist->outputs = g_array_steal (self->outputs, NULL);
}

static void
check_operand_counts (GainNetlistBuilder *self)
{
  for (guint i = 0; i < self->netlist->n_nets; i++)
    {
      const GainNet *net = &self->netlist->nets[i];
      guint n_needed = g_strv_length ((char **) gain_cell_info (net->kind)->operand_attributes);

      if (net->kind == GAIN_CELL_SUM && net->n_operands == 0)
        fail (self, net->line, _ ("sum “%s” has no terms"), net->id);
      else if (net->kind == GAIN_CELL_INTEGRATE && net->n_operands == 0)
        fail (self, net->line, _ ("integrator “%s” has no terms"), net->id);
      else if (!gain_cell_has_terms (net->kind) && net->n_operands != n_needed)
        fail (self, net->line,
              g_dngettext (GETTEXT_PACKAGE, "“%s” needs %u operand, and has %u",
                           "“%s” needs %u operands, and has %u", n_needed),
              net->id, n_needed, net->n_operands);
    }
}

static void
resolve_forwards (GainNetlistBuilder *self)
{
  for (guint i = 0; i < self->forwards->len; i++)
    {
      const Forward *forward = &g_array_index (self->forwards, Forward, i);
      guint net = gain_netlist_find_net (self->netlist, forward->id);

      if (forward->id[0] == '\0')
        fail (self, forward->line,
              forward->by_output ? _ ("output “%s” is not wired") : _ ("“%s” has a port that is not wired"),
              forward->reader_id);
      else if (net == GAIN_NO_NET)
        fail (self, forward->line,
              forward->by_output ? _ ("output “%s” reads “%s”, and no net has that name")
                                 : _ ("“%s” reads “%s”, and no net has that name"),
              forward->reader_id, forward->id);
      else if (forward->by_output)
        self->netlist->outputs[forward->index].net = net;
      else
        self->netlist->operands[forward->index] = net;
    }
}

/* The nets are listed the way the signal flows, which is against the way that they read each other. */
static void
sort_or_report_loop (GainNetlistBuilder *self)
{
  g_autoptr (GArray) loop = gain_dataflow_sort (self->netlist);
  g_autoptr (GString) path = NULL;
  const GainNet *start;

  if (loop == NULL)
    return;

  start = &self->netlist->nets[g_array_index (loop, guint, 0)];
  path = g_string_new (start->id);
  for (guint i = 1; i < MIN (loop->len, MAX_LOOP_NETS_LISTED); i++)
    g_string_append_printf (path, " → %s",
                            self->netlist->nets[g_array_index (loop, guint, loop->len - i)].id);
  if (loop->len > MAX_LOOP_NETS_LISTED)
    g_string_append (path, " → …");
  self->loop_id = g_strdup (start->id);
  self->loop = g_strdup_printf (_ ("“%s” depends on itself, through the loop %s → %s"), start->id, path->str,
                                start->id);
  fail (self, start->line, "%s", self->loop);
}

static void
check_run (GainNetlistBuilder *self)
{
  GainNetlist *netlist = self->netlist;

  if (netlist->n_states > 0 && netlist->run.duration == 0)
    fail (self, netlist->nets[netlist->states[0]].line,
          _ ("“%s” integrates over time, and the netlist has no run to say for how long"),
          netlist->nets[netlist->states[0]].id);
  else if (netlist->n_states == 0 && netlist->run.duration != 0)
    {
      gain_netlist_builder_set_line (self, self->run_line);
      gain_netlist_builder_warn (self, _ ("the run has no effect, as nothing integrates over time"));
      netlist->run = (GainRun){ 0 };
    }
}

const char *
gain_netlist_builder_get_loop (const GainNetlistBuilder *self, const char **id)
{
  *id = self->loop_id;
  return self->loop;
}

bool
gain_netlist_builder_check (const GainNetlistBuilder *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

static void
warn_of_unused_nets (GainNetlistBuilder *self)
{
  const GainNetlist *netlist = self->netlist;
  g_autofree bool *is_output = g_new0 (bool, netlist->n_nets);

  for (guint output = 0; output < netlist->n_outputs; output++)
    is_output[netlist->outputs[output].net] = true;

  for (guint i = 0; i < netlist->n_nets; i++)
    {
      guint net = netlist->file_order[i];

      if (!is_output[net] && netlist->first_reader[net] == netlist->first_reader[net + 1])
        {
          g_autofree char *cause = g_strdup_printf (_ ("net “%s” is unused"), netlist->nets[net].id);

          gain_netlist_builder_set_line (self, netlist->nets[net].line);
          gain_netlist_builder_warn (self, cause);
        }
    }
}

GainNetlist *
gain_netlist_builder_finish (GainNetlistBuilder *self, GError **error)
{
  g_return_val_if_fail (self->netlist != NULL, NULL);

  take_arrays (self);
  check_operand_counts (self);
  resolve_forwards (self);
  if (self->error == NULL)
    sort_or_report_loop (self);
  if (self->netlist->n_outputs == 0)
    fail (self, self->line, _ ("the netlist has no output"));
  if (self->error == NULL)
    check_run (self);

  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      g_clear_pointer (&self->netlist, gain_netlist_unref);
      return NULL;
    }

  warn_of_unused_nets (self);
  self->netlist->warnings = g_strv_builder_end (self->warnings);
  return g_steal_pointer (&self->netlist);
}
