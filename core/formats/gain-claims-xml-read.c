#include "formats/gain-claims-xml-private.h"
#include "formats/gain-problem-names-private.h"
#include "formats/gain-quantized-xml-private.h"
#include "model/gain-number-private.h"

#include <glib/gi18n-lib.h>

#define SPACES " \t\r\n"

struct GainClaimsReading
{
  GainSchedule *schedule;
  const GainNetlist *circuit;
  GHashTable *budgets; /* from an output's id to its GainBudget; to NULL once that is read */
  GainBudget *budget;  /* the one being read */
  GArray *terms;       /* of GainBudgetTerm: its terms so far */
};

GainClaimsReading *
gain_claims_reading_new (GainSchedule *schedule)
{
  GainClaimsReading *self = g_new0 (GainClaimsReading, 1);

  self->schedule = schedule;
  self->circuit = schedule->program->circuit;
  self->budgets = g_hash_table_new (g_str_hash, g_str_equal);
  self->terms = g_array_new (FALSE, FALSE, sizeof (GainBudgetTerm));
  for (guint i = 0; i < self->circuit->n_outputs; i++)
    {
      schedule->budgets[i].total = schedule->budgets[i].steady = INFINITY;
      g_hash_table_insert (self->budgets, (char *) self->circuit->outputs[i].id, &schedule->budgets[i]);
    }
  return self;
}

void
gain_claims_reading_free (GainClaimsReading *self)
{
  g_hash_table_unref (self->budgets);
  g_array_unref (self->terms);
  g_free (self);
}

/* A net that only the source has counts as none: that the two differ is for the checker to say. */
static guint
read_net (GainXmlReader *reader, const GainClaimsReading *self, const char *name)
{
  const char *id = gain_xml_optional_string (reader, name);
  guint net = id != NULL ? gain_netlist_find_net (self->circuit, id) : GAIN_NO_NET;

  if (id != NULL && net == GAIN_NO_NET && gain_netlist_find_net (self->schedule->source, id) == GAIN_NO_NET)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("no net is named “%s”"), id);
  return net;
}

/* Moves the next word of *@text into @word. Splitting all at once would cost an allocation for each. */
static bool
next_word (const char **text, GString *word)
{
  const char *start = *text + strspn (*text, SPACES);

  *text = start + strcspn (start, SPACES);
  g_string_append_len (g_string_truncate (word, 0), start, *text - start);
  return word->len > 0;
}

static void
read_worst_found (GainXmlReader *reader, GainBudget *budget, guint n_inputs)
{
  const char *list = gain_xml_optional_string (reader, "found-at");
  g_autoptr (GString) word = g_string_new (NULL);
  guint count = 0;

  if (list == NULL)
    return;
  budget->found = gain_xml_bound (reader, "found");
  budget->worst_input = g_new0 (double, n_inputs + 1);
  while (count < n_inputs && next_word (&list, word)
         && gain_number_parse (word->str, &budget->worst_input[count]))
    count++;
  if (count < n_inputs || next_word (&list, word))
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("“found-at” needs one number for each input"));
}

static bool
read_term (GainXmlReader *reader, const char *element, gpointer data)
{
  GainClaimsReading *self = data;
  GainBudgetTerm term = { 0 };

  if (!g_str_equal (element, "term"))
    return false;

  const char *source = gain_xml_string (reader, "source");

  if (!gain_source_from_string (source, &term.source))
    gain_xml_refuse_value (reader, "source", source);
  term.net = read_net (reader, self, "net");
  term.error = gain_xml_bound (reader, "error");
  gain_xml_optional_bound (reader, "band", &term.band);
  g_array_append_val (self->terms, term);
  return true;
}

static int
largest_first (gconstpointer a, gconstpointer b)
{
  const GainBudgetTerm *x = a;
  const GainBudgetTerm *y = b;

  return (x->error < y->error) - (x->error > y->error);
}

static void
finish_budget (GainXmlReader *reader, gpointer data)
{
  GainClaimsReading *self = data;

  g_array_sort (self->terms, largest_first);
  self->budget->n_terms = self->terms->len;
  self->budget->terms = g_array_steal (self->terms, NULL);
}

static bool
read_budget (GainXmlReader *reader, GainClaimsReading *self)
{
  static const GainXmlHandler terms = { read_term, finish_budget };
  const char *id = gain_xml_string (reader, "output");
  gpointer key = NULL;
  gpointer unread = NULL;

  /* A budget for no output is passed over. The output that it was meant for is left unbounded. */
  if (!g_hash_table_lookup_extended (self->budgets, id, &key, &unread))
    return false;
  if (unread == NULL)
    {
      gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("output “%s” has two budgets"), id);
      return true;
    }
  g_hash_table_insert (self->budgets, key, NULL);

  self->budget = unread;
  self->budget->total = self->budget->steady = gain_xml_bound (reader, "total");
  self->budget->jumps = gain_xml_optional_bound (reader, "steady", &self->budget->steady);
  gain_xml_optional_bound (reader, "width", &self->budget->width);
  gain_xml_optional_number (reader, "worst-time", &self->budget->worst_time);
  gain_xml_optional_number (reader, "within-until", &self->budget->within_until);
  read_worst_found (reader, self->budget, self->circuit->n_inputs);
  gain_xml_descend (reader, &terms, self);
  return true;
}

static GainViolation *
last_violation (const GainClaimsReading *self)
{
  return &g_array_index (self->schedule->violations, GainViolation, self->schedule->violations->len - 1);
}

static bool
read_witness (GainXmlReader *reader, const char *element, gpointer data)
{
  const GainClaimsReading *self = data;
  GainViolation *violation = last_violation (self);

  if (!g_str_equal (element, "witness"))
    return false;
  if (violation->witness == NULL)
    {
      violation->witness = g_new (double, self->circuit->n_inputs);
      for (guint i = 0; i < self->circuit->n_inputs; i++)
        violation->witness[i] = NAN;
    }

  const char *id = gain_xml_string (reader, "input");
  guint net = gain_netlist_find_net (self->circuit, id);

  if (net != GAIN_NO_NET && self->circuit->nets[net].kind == GAIN_CELL_INPUT)
    violation->witness[self->circuit->nets[net].input] = gain_xml_number (reader, "value");
  else
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("no input is named “%s”"), id);
  return true;
}

static void
finish_violation (GainXmlReader *reader, gpointer data)
{
  const GainClaimsReading *self = data;
  const double *witness = last_violation (self)->witness;

  for (guint i = 0; witness != NULL && i < self->circuit->n_inputs; i++)
    if (isnan (witness[i]))
      gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("the witness gives no value to “%s”"),
                     self->circuit->nets[self->circuit->inputs[i]].id);
}

static void
read_violation (GainXmlReader *reader, GainClaimsReading *self)
{
  static const GainXmlHandler witnesses = { read_witness, finish_violation };
  const char *kind_name = gain_xml_string (reader, "kind");
  const char *cause = gain_xml_optional_string (reader, "cause");
  GainViolation violation = { .net = read_net (reader, self, "net"), .proven = true };
  GainViolationKind kind = GAIN_VIOLATION_RANGE;

  violation.other = read_net (reader, self, "other");
  gain_xml_optional_bound (reader, "excess-db", &violation.excess_db);
  violation.timed = gain_xml_optional_number (reader, "time", &violation.time);
  gain_xml_optional_boolean (reader, "proven", &violation.proven);
  gain_xml_optional_bound (reader, "amount", &violation.amount);
  gain_xml_optional_bound (reader, "limit", &violation.limit);
  gain_xml_optional_string (reader, "message");

  if (!gain_violation_kind_from_string (kind_name, &kind))
    gain_xml_refuse_value (reader, "kind", kind_name);
  else if (cause == NULL)
    gain_violation_infer_cause (&violation, kind, self->schedule->program);
  else if (!gain_cause_from_string (cause, &violation.cause) || gain_violation_get_kind (&violation) != kind)
    gain_xml_refuse_value (reader, "cause", cause);
  g_array_append_val (self->schedule->violations, violation);
  gain_xml_descend (reader, &witnesses, self);
}

static void
read_remedy (GainXmlReader *reader, GainClaimsReading *self)
{
  const char *kind = gain_xml_string (reader, "kind");
  const char *mode = gain_xml_string (reader, "mode");
  GainRemedy remedy = { .net = read_net (reader, self, "net") };

  gain_xml_optional_string (reader, "message");
  if (!gain_remedy_kind_from_string (kind, &remedy.kind))
    gain_xml_refuse_value (reader, "kind", kind);
  if (!gain_mode_from_string (mode, &remedy.mode))
    gain_xml_refuse_value (reader, "mode", mode);
  g_array_append_val (self->schedule->remedies, remedy);
}

/* Returns whether @text is one whole tree, in which each split halves an input. */
static bool
parse_splits (const char *text, guint n_inputs, GArray *splits)
{
  g_autoptr (GString) word = g_string_new (NULL);
  gsize n_open_boxes = 1;

  while (next_word (&text, word))
    {
      bool leaf = g_str_equal (word->str, ".");
      int input = GAIN_SPLIT_LEAF;

      if (n_open_boxes == 0
          || !(leaf || (gain_number_parse_int (word->str, &input) && input >= 0 && (guint) input < n_inputs)))
        return false;
      n_open_boxes = leaf ? n_open_boxes - 1 : n_open_boxes + 1;
      g_array_append_val (splits, input);
    }
  return n_open_boxes == 0 || splits->len == 0;
}

static void
read_proof (GainXmlReader *reader, GainClaimsReading *self)
{
  GainProofHints *hints = &self->schedule->hints;
  const char *method = gain_xml_string (reader, "method");
  const char *splits = gain_xml_optional_string (reader, "splits");

  hints->affine = g_str_equal (method, "affine");
  if (!hints->affine && !g_str_equal (method, "intervals"))
    gain_xml_refuse_value (reader, "method", method);
  g_array_set_size (hints->splits, 0);
  if (splits != NULL && !parse_splits (splits, self->circuit->n_inputs, hints->splits))
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("“splits” is not one tree of the inputs’ numbers and dots"));
}

bool
gain_claims_xml_read (GainXmlReader *reader, const char *element, GainClaimsReading *self)
{
  if (g_str_equal (element, "budget"))
    return read_budget (reader, self);
  if (g_str_equal (element, "violation"))
    read_violation (reader, self);
  else if (g_str_equal (element, "remedy"))
    read_remedy (reader, self);
  else if (g_str_equal (element, "proof"))
    read_proof (reader, self);
  else
    return false;
  return true;
}
