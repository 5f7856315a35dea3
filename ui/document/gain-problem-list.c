#include "document/gain-problem-list.h"

#include "document/gain-readout.h"
#include "document/gain-remedies.h"

#include <glib/gi18n.h>

#define MAX_WITNESS_INPUTS 12
/* So that a long list does not bury the way out. */
#define MAX_BEFORE_REMEDIES 1

typedef enum
{
  ENTRY_FLAW,
  ENTRY_FAILURE,
  ENTRY_VIOLATION,
  ENTRY_REMEDY,
  ENTRY_MISSED_TOLERANCE,
  ENTRY_DROWNED,
  ENTRY_FILE_WARNING,
} EntryKind;

typedef struct
{
  EntryKind kind;
  guint index; /* among the flaws, violations, remedies, outputs or warnings */
} Entry;

struct _GainProblemList
{
  GObject parent_instance;

  GStrv warnings;         /* of the target's file, then of the design's */
  GArray *flaws;          /* or NULL */
  char *failure;          /* of the solver, or NULL */
  GainSchedule *schedule; /* or NULL */
  GArray *entries;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE (GainProblem, gain_problem, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE (GainProblemList,
                               gain_problem_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
gain_problem_finalize (GObject *object)
{
  g_free (GAIN_PROBLEM (object)->sentence);
  g_free (GAIN_PROBLEM (object)->detail);
  G_OBJECT_CLASS (gain_problem_parent_class)->finalize (object);
}

static void
gain_problem_class_init (GainProblemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gain_problem_finalize;
}

static void
gain_problem_init (GainProblem *self)
{
  self->severity = GAIN_SEVERITY_WARNING;
}

static char *
describe_witness (const GainNetlist *netlist, const double *witness)
{
  g_autoptr (GString) inputs = g_string_new (NULL);
  guint n_shown = MIN (netlist->n_inputs, MAX_WITNESS_INPUTS);
  guint n_more = netlist->n_inputs - n_shown;

  for (guint i = 0; i < n_shown; i++)
    g_string_append_printf (inputs, "%s%s\u00a0=\u00a0%s", i > 0 ? "; " : "",
                            netlist->nets[netlist->inputs[i]].id,
                            gain_readout (witness[i], 6, GAIN_ROUND_NEAREST).text);

  if (n_more == 0)
    return g_strdup_printf (_ ("Witness: %s"), inputs->str);
  return g_strdup_printf (
      ngettext ("Witness: %s, and %u more input", "Witness: %s, and %u more inputs", n_more), inputs->str,
      n_more);
}

static void
fill_violation (GainProblem *problem, const GainSchedule *schedule, guint index)
{
  const GainViolation *violation = &g_array_index (schedule->violations, GainViolation, index);
  const GainNetlist *circuit = schedule->program->circuit;

  problem->severity = violation->proven ? GAIN_SEVERITY_ERROR : GAIN_SEVERITY_WARNING;
  problem->sentence = gain_violation_describe (violation, circuit, true);
  problem->leads_somewhere = violation->net != GAIN_NO_NET;
  if (violation->witness != NULL && circuit->n_inputs > 0)
    problem->detail = describe_witness (circuit, violation->witness);
  else if (violation->timed)
    problem->detail = g_strdup (_ ("Seen in a simulated run."));
  else if (!violation->proven)
    problem->detail = g_strdup (_ ("Unproven: no input was found that does this."));
}

static void
fill_flaw (GainProblem *problem, const GainFlaw *flaw)
{
  problem->severity = GAIN_SEVERITY_ERROR;
  problem->sentence = g_strdup (flaw->sentence);
  problem->leads_somewhere = flaw->part != GAIN_NO_PART;
}

static void
fill_remedy (GainProblem *problem, const GainSchedule *schedule, guint index)
{
  const GainRemedy *remedy = &g_array_index (schedule->remedies, GainRemedy, index);

  problem->severity = GAIN_SEVERITY_REMEDY;
  problem->sentence = gain_remedy_dup_sentence (remedy, schedule);
  problem->remedy_label = gain_remedy_get_label (remedy);
}

static void
fill_output (GainProblem *problem, const GainSchedule *schedule, Entry entry)
{
  const GainOutput *output = &schedule->program->circuit->outputs[entry.index];
  const GainBudget *budget = &schedule->budgets[entry.index];

  problem->leads_somewhere = TRUE;
  if (!isfinite (budget->total))
    problem->sentence =
        g_strdup_printf (schedule->simulated ? _ ("The simulated error of output “%s” has no limit.")
                                             : _ ("The error of output “%s” has no proven bound."),
                         output->id);
  else if (entry.kind == ENTRY_MISSED_TOLERANCE)
    problem->sentence = g_strdup_printf (_ ("Output “%s” may err by %s, and its tolerance is %s."),
                                         output->id, gain_readout (budget->total, 3, GAIN_ROUND_UP).text,
                                         gain_readout (output->tolerance, 6, GAIN_ROUND_NEAREST).text);
  else
    problem->sentence =
        g_strdup_printf (_ ("Output “%s” is drowned: it may err by %s of its range."), output->id,
                         gain_readout_percent (budget->total / budget->width, GAIN_ROUND_UP).text);

  if (budget->n_terms > 0 && isfinite (budget->total))
    problem->detail =
        g_strdup_printf (schedule->simulated ? _ ("Simulated. Largest term: %s") : _ ("Largest term: %s"),
                         gain_source_get_title (budget->terms[0].source));
}

static gpointer
get_item (GListModel *model, guint position)
{
  GainProblemList *self = GAIN_PROBLEM_LIST (model);
  GainProblem *problem;
  Entry entry;

  if (position >= self->entries->len)
    return NULL;

  entry = g_array_index (self->entries, Entry, position);
  problem = g_object_new (GAIN_TYPE_PROBLEM, NULL);
  switch (entry.kind)
    {
    case ENTRY_FLAW:
      fill_flaw (problem, &g_array_index (self->flaws, GainFlaw, entry.index));
      break;
    case ENTRY_FAILURE:
      problem->severity = GAIN_SEVERITY_ERROR;
      problem->sentence = g_utf8_make_valid (self->failure, -1);
      break;
    case ENTRY_VIOLATION:
      fill_violation (problem, self->schedule, entry.index);
      break;
    case ENTRY_REMEDY:
      fill_remedy (problem, self->schedule, entry.index);
      break;
    case ENTRY_MISSED_TOLERANCE:
    case ENTRY_DROWNED:
      fill_output (problem, self->schedule, entry);
      break;
    case ENTRY_FILE_WARNING:
      problem->sentence = g_utf8_make_valid (self->warnings[entry.index], -1);
      break;
    }
  return problem;
}

static guint
get_n_items (GListModel *model)
{
  return GAIN_PROBLEM_LIST (model)->entries->len;
}

static GType
get_item_type (GListModel *model)
{
  return GAIN_TYPE_PROBLEM;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item = get_item;
  iface->get_n_items = get_n_items;
  iface->get_item_type = get_item_type;
}

static void
add_entry (GainProblemList *self, EntryKind kind, guint index)
{
  Entry entry = { kind, index };

  g_array_append_val (self->entries, entry);
}

static void
add_schedule_entries (GainProblemList *self, const GainSchedule *schedule)
{
  guint n_first = MIN (schedule->violations->len, MAX_BEFORE_REMEDIES);

  for (guint i = 0; i < n_first; i++)
    add_entry (self, ENTRY_VIOLATION, i);
  for (guint i = 0; i < schedule->remedies->len; i++)
    add_entry (self, ENTRY_REMEDY, i);
  for (guint i = n_first; i < schedule->violations->len; i++)
    add_entry (self, ENTRY_VIOLATION, i);

  /* The budget of a circuit that does not fit proves nothing. */
  for (guint i = 0; schedule->legal && i < schedule->source->n_outputs; i++)
    if (gain_schedule_misses_tolerance (schedule, i))
      add_entry (self, ENTRY_MISSED_TOLERANCE, i);
    else if (gain_schedule_is_drowned (schedule, i))
      add_entry (self, ENTRY_DROWNED, i);
}

static void
refill (GainProblemList *self, GParamSpec *unused, GainDocument *document)
{
  GainNetlist *netlist = gain_document_get_netlist (document);
  const GainDesign *design = gain_document_get_design (document);
  GainSchedule *schedule = gain_document_get_schedule (document);
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();
  guint n_removed = self->entries->len;

  g_array_set_size (self->entries, 0);
  g_clear_pointer (&self->warnings, g_strfreev);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_clear_pointer (&self->flaws, g_array_unref);

  self->flaws = g_array_ref ((GArray *) gain_document_get_flaws (document));
  for (guint i = 0; i < self->flaws->len; i++)
    add_entry (self, ENTRY_FLAW, i);
  g_free (self->failure);
  self->failure = g_strdup (gain_document_get_failure (document));
  if (self->failure != NULL)
    add_entry (self, ENTRY_FAILURE, 0);
  if (schedule != NULL)
    {
      self->schedule = gain_schedule_ref (schedule);
      add_schedule_entries (self, schedule);
    }
  g_strv_builder_addv (warnings,
                       (const char **) gain_target_get_warnings (gain_document_get_base_target (document)));
  if (design != NULL)
    g_strv_builder_addv (warnings, (const char **) gain_design_get_warnings (design));
  for (guint i = 0; netlist != NULL && netlist->warnings[i] != NULL; i++)
    if (design == NULL || !g_strv_contains (gain_design_get_warnings (design), netlist->warnings[i]))
      g_strv_builder_add (warnings, netlist->warnings[i]);
  self->warnings = g_strv_builder_end (warnings);
  for (guint i = 0; self->warnings[i] != NULL; i++)
    add_entry (self, ENTRY_FILE_WARNING, i);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_removed, self->entries->len);
}

static void
follow_failure (GainProblemList *self, GParamSpec *unused, GainDocument *document)
{
  if (g_strcmp0 (self->failure, gain_document_get_failure (document)) != 0)
    refill (self, NULL, document);
}

void
gain_problem_list_activate (GainProblemList *self, guint position, GainDocument *document)
{
  g_return_if_fail (position < self->entries->len);

  Entry entry = g_array_index (self->entries, Entry, position);
  const GainSchedule *schedule = self->schedule;
  GainPartId part = GAIN_NO_PART;

  switch (entry.kind)
    {
    case ENTRY_FLAW:
      part = g_array_index (self->flaws, GainFlaw, entry.index).part;
      break;
    case ENTRY_VIOLATION:
      gain_document_go_to_violation (document,
                                     &g_array_index (schedule->violations, GainViolation, entry.index));
      break;
    case ENTRY_REMEDY:
      gain_remedy_apply (g_array_index (schedule->remedies, GainRemedy, entry.index), document);
      break;
    case ENTRY_MISSED_TOLERANCE:
    case ENTRY_DROWNED:
      part = gain_design_find_output (gain_document_get_design (document),
                                      schedule->program->circuit->outputs[entry.index].id);
      break;
    case ENTRY_FAILURE:
    case ENTRY_FILE_WARNING:
      break;
    }
  if (part != GAIN_NO_PART)
    gain_document_go_to_part (document, part);
}

guint
gain_problem_list_count_problems (GainProblemList *self)
{
  return self->entries->len - (self->schedule != NULL ? self->schedule->remedies->len : 0);
}

static void
gain_problem_list_finalize (GObject *object)
{
  GainProblemList *self = GAIN_PROBLEM_LIST (object);

  g_clear_pointer (&self->warnings, g_strfreev);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_clear_pointer (&self->flaws, g_array_unref);
  g_free (self->failure);
  g_array_unref (self->entries);
  G_OBJECT_CLASS (gain_problem_list_parent_class)->finalize (object);
}

static void
gain_problem_list_class_init (GainProblemListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gain_problem_list_finalize;
}

static void
gain_problem_list_init (GainProblemList *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
}

GainProblemList *
gain_problem_list_new (GainDocument *document)
{
  GainProblemList *self = g_object_new (GAIN_TYPE_PROBLEM_LIST, NULL);

  g_signal_connect_object (document, "notify::netlist", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::base-target", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::schedule", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::design", G_CALLBACK (refill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::state", G_CALLBACK (follow_failure), self, G_CONNECT_SWAPPED);
  refill (self, NULL, document);
  return self;
}
