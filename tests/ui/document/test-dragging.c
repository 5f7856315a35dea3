/* The linker routes four calls through this file, which notes the thread of each. */

#include "document/gain-autosave.h"
#include "formats/gain-design-xml-private.h"
#include "formats/gain-target-xml.h"
#include "simulate/gain-trace-private.h"
#include "solver/gain-solve.h"

#define N_CELLS 100000

static GThread *main_thread;
static int n_main_thread_calls;
static int n_solves;
static int n_serializations;
static int n_traces;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__ (gain_solve_with_progress) __real_gain_solve_with_progress, __wrap_gain_solve_with_progress;
__typeof__ (gain_design_compile) __real_gain_design_compile, __wrap_gain_design_compile;
__typeof__ (gain_design_to_xml) __real_gain_design_to_xml, __wrap_gain_design_to_xml;
__typeof__ (gain_trace_new) __real_gain_trace_new, __wrap_gain_trace_new;

static void
note_thread (void)
{
  if (g_thread_self () == main_thread)
    n_main_thread_calls++;
}

GainSchedule *
__wrap_gain_solve_with_progress (GainNetlist *netlist,
                                 GainTarget *target,
                                 GainMode mode,
                                 GainSolveFlags flags,
                                 GainProgressFunc progress,
                                 gpointer data,
                                 GCancellable *cancellable,
                                 GError **error)
{
  note_thread ();
  g_atomic_int_inc (&n_solves);
  return __real_gain_solve_with_progress (netlist, target, mode, flags, progress, data, cancellable, error);
}

GainNetlist *
__wrap_gain_design_compile (const GainDesign *design, GArray **flaws)
{
  note_thread ();
  return __real_gain_design_compile (design, flaws);
}

GBytes *
__wrap_gain_design_to_xml (const GainDesign *design)
{
  note_thread ();
  g_atomic_int_inc (&n_serializations);
  return __real_gain_design_to_xml (design);
}

GainTrace *
__wrap_gain_trace_new (
    GainSchedule *schedule, const double *inputs, guint n_inputs, GCancellable *cancellable, GError **error)
{
  note_thread ();
  g_atomic_int_inc (&n_traces);
  return __real_gain_trace_new (schedule, inputs, n_inputs, cancellable, error);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static GainDesign *
long_chain (void)
{
  GString *text = g_string_new ("<netlist version='1'><input id='n0' min='-1' max='1'/>");
  g_autoptr (GBytes) xml = NULL;

  for (guint i = 1; i <= N_CELLS; i++)
    g_string_append_printf (text, "<gain id='n%u' from='n%u' weight='-1'/>\n", i, i - 1);
  g_string_append_printf (text, "<output id='y' from='n%u'/></netlist>", N_CELLS);
  xml = g_string_free_to_bytes (text);
  return gain_design_new_from_bytes (xml, "chain.xml", NULL);
}

static gboolean
keep_waking (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

static void
test_main_thread_stays_free (void)
{
  g_autoptr (GainDocument) document = gain_document_new ();
  g_autoptr (GainStorage) storage = gain_storage_new (document);
  g_autoptr (GainAutosave) autosave = gain_autosave_new (document, storage);
  guint waker = g_timeout_add (20, keep_waking, NULL);
  GObject *watched = G_OBJECT (autosave);
  int n_steps = 0;

  gain_document_open (document, NULL, long_chain ());
  g_assert_cmpint (n_main_thread_calls, ==, 1);

  /* Back and forth, until a draft has been made in the middle of the drag. */
  for (; n_steps < 20 || g_atomic_int_get (&n_serializations) == 0; n_steps++)
    {
      g_autofree char *bits = g_strdup_printf ("%d", 13 + n_steps % 8);

      g_assert_true (gain_document_set_option (document, "dac.bits", bits, NULL));
      g_assert_false (gain_document_is_current (document));
      g_main_context_iteration (NULL, TRUE);
      g_main_context_iteration (NULL, TRUE);
    }
  g_assert_true (gain_document_set_option (document, "dac.bits", "7", NULL));
  g_assert_cmpint (g_atomic_int_get (&n_serializations), <, n_steps);
  while (!gain_document_is_current (document))
    g_main_context_iteration (NULL, TRUE);

  g_assert_cmpint (gain_schedule_get_target (gain_document_get_schedule (document))->dac_bits, ==, 7);
  g_assert_cmpint (g_atomic_int_get (&n_solves), >, 0);
  g_assert_cmpint (n_main_thread_calls, ==, 1);

  /* Its last write must end before the test's folders go. */
  gain_autosave_close (autosave);
  g_object_add_weak_pointer (watched, (gpointer *) &watched);
  g_clear_object (&autosave);
  while (watched != NULL)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (waker);
}

static GainDesign *
van_der_pol (void)
{
  static const char text[] =
      "<netlist version='1'><run duration='20' horizon='5'/><input id='mu' min='0.5' max='1.5'/>"
      "<integrate id='x' initial='1'><term from='v' weight='1'/></integrate>"
      "<mul id='xx' a='x' b='x'/><mul id='xxv' a='xx' b='v'/>"
      "<sum id='push'><term from='v' weight='1'/><term from='xxv' weight='-1'/></sum><mul id='drive' a='mu' "
      "b='push'/>"
      "<integrate id='v'><term from='drive' weight='1'/><term from='x' weight='-1'/></integrate>"
      "<output id='y' from='x'/></netlist>";
  g_autoptr (GBytes) xml = g_bytes_new_static (text, strlen (text));

  return gain_design_new_from_bytes (xml, "van-der-pol.xml", NULL);
}

static GainTrace *
wait_for_trace (GainDocument *document)
{
  while (gain_document_get_state (document) != GAIN_STATE_DONE || gain_document_get_trace (document) == NULL)
    {
      g_assert_null (gain_document_get_failure (document));
      g_assert_null (gain_document_get_trace_failure (document));
      g_main_context_iteration (NULL, TRUE);
    }
  return gain_document_get_trace (document);
}

static void
test_run_follows_a_drag (void)
{
  g_autoptr (GainDocument) document = gain_document_new ();
  g_autoptr (GainTarget) target = gain_target_new_from_name ("board12", NULL);
  guint waker = g_timeout_add (20, keep_waking, NULL);
  GainTrace *trace;

  gain_document_open (document, NULL, van_der_pol ());
  gain_document_choose_target (document, target);
  wait_for_trace (document);
  n_main_thread_calls = 0;
  g_atomic_int_set (&n_traces, 0);

  for (int step = 0; step < 20; step++)
    {
      g_autofree char *bits = g_strdup_printf ("%d", 13 + step % 8);

      g_assert_true (gain_document_set_option (document, "dac.bits", bits, NULL));
      g_assert_false (gain_document_is_current (document));
      gain_document_set_probe (document, (const double[]){ 0.5 + step / 64.0 });
      g_assert_null (gain_document_get_trace (document));
      g_main_context_iteration (NULL, TRUE);
      g_main_context_iteration (NULL, TRUE);
    }
  g_assert_true (gain_document_set_option (document, "dac.bits", "9", NULL));
  gain_document_set_probe (document, (const double[]){ 1.25 });
  trace = wait_for_trace (document);

  g_assert_true (trace->schedule == gain_document_get_schedule (document));
  g_assert_cmpint (gain_schedule_get_target (trace->schedule)->dac_bits, ==, 9);
  g_assert_cmpfloat (trace->inputs[0], ==, 1.25);
  g_assert_cmpfloat (gain_document_get_probe (document)->inputs[0], ==, 1.25);
  g_assert_cmpint (g_atomic_int_get (&n_traces), >, 0);
  g_assert_cmpint (n_main_thread_calls, ==, 0);
  g_source_remove (waker);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  main_thread = g_thread_self ();

  g_test_add_func ("/document/drag/main-thread-stays-free-and-last-value-wins", test_main_thread_stays_free);
  if (GAIN_HAVE_CVODES)
    g_test_add_func ("/document/drag/run-follows-off-the-main-thread", test_run_follows_a_drag);
  return g_test_run ();
}
