/* The linker routes three calls through this file, which notes the thread of each. */

#include "document/gain-autosave.h"
#include "formats/gain-design-xml-private.h"
#include "solver/gain-solve.h"

#define N_CELLS 100000

static GThread *main_thread;
static int n_main_thread_calls;
static int n_solves;
static int n_serializations;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__typeof__ (gain_solve_with_progress) __real_gain_solve_with_progress, __wrap_gain_solve_with_progress;
__typeof__ (gain_design_compile) __real_gain_design_compile, __wrap_gain_design_compile;
__typeof__ (gain_design_to_xml) __real_gain_design_to_xml, __wrap_gain_design_to_xml;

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

  gain_document_open_design (document, NULL, long_chain ());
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  main_thread = g_thread_self ();

  g_test_add_func ("/document/drag/main-thread-stays-free-and-last-value-wins", test_main_thread_stays_free);
  return g_test_run ();
}
