#include "document/gain-document.h"
#include "document/gain-examples.h"
#include "document/gain-loader.h"
#include "document/gain-problem-list.h"
#include "formats/gain-design-xml-private.h"
#include "formats/gain-target-xml.h"

#include <libglib-testing/signal-logger.h>

static void
wait_for_state (GainDocument *document, GainState state)
{
  while (gain_document_get_state (document) != state)
    g_main_context_iteration (NULL, TRUE);
}

static void
open_example (GainDocument *document, const char *name)
{
  g_autoptr (GFile) file = gain_example_dup_file (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) xml = g_file_load_bytes (file, NULL, NULL, NULL);
  GainDesign *design = gain_design_new_from_bytes (xml, name, &error);

  g_assert_no_error (error);
  gain_document_open (document, file, design);
}

static GainDocument *
solved_example (const char *name)
{
  GainDocument *document = gain_document_new ();

  open_example (document, name);
  wait_for_state (document, GAIN_STATE_DONE);
  return document;
}

static void
choose_target (GainDocument *document, const char *name)
{
  g_autoptr (GainTarget) target = gain_target_new_from_name (name, NULL);

  gain_document_choose_target (document, target);
}

static void
assert_current_is_not_stale (GainDocument *document)
{
  const GainSchedule *schedule = gain_document_get_schedule (document);

  if (!gain_document_is_current (document))
    return;
  g_assert_true (
      gain_target_equal (gain_schedule_get_target (schedule), gain_document_get_target (document)));
  g_assert_cmpint (schedule->mode, ==, gain_document_get_mode (document));
}

static void
test_answers_live_then_refined (void)
{
  g_autoptr (GainDocument) document = solved_example ("spike");
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();
  g_autoptr (GainSchedule) before = gain_schedule_ref (gain_document_get_schedule (document));

  gt_signal_logger_connect (logger, document, "notify::schedule");
  g_assert_true (gain_document_set_option (document, "adc.bits", "6", NULL));
  g_assert_cmpint (gain_document_get_state (document), ==, GAIN_STATE_SOLVING);
  gt_signal_logger_assert_no_emissions (logger);

  wait_for_state (document, GAIN_STATE_REFINING);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "schedule");
  wait_for_state (document, GAIN_STATE_DONE);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "schedule");
  gt_signal_logger_assert_no_emissions (logger);
  g_assert_true (gain_document_get_previous_schedule (document) == before);
}

static void
test_last_value_wins (void)
{
  g_autoptr (GainDocument) document = solved_example ("median3");

  g_signal_connect (document, "notify", G_CALLBACK (assert_current_is_not_stale), NULL);
  for (int bits = 4; bits <= 20; bits++)
    {
      g_autofree char *value = g_strdup_printf ("%d", bits);

      g_assert_true (gain_document_set_option (document, "dac.bits", value, NULL));
      /* So that changes meet jobs that are waiting, running and just finished. */
      if (bits % 3 == 0)
        wait_for_state (document, GAIN_STATE_REFINING);
      if (bits % 2 == 0)
        g_main_context_iteration (NULL, FALSE);
    }
  wait_for_state (document, GAIN_STATE_DONE);
  g_assert_cmpint (gain_schedule_get_target (gain_document_get_schedule (document))->dac_bits, ==, 20);
}

static void
test_changes_together_are_solved_once (void)
{
  g_autoptr (GainDocument) document = solved_example ("spike");
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();

  gt_signal_logger_connect (logger, document, "notify::schedule");
  choose_target (document, "ideal");
  gain_document_set_mode (document, GAIN_MODE_UNIFORM);
  g_assert_true (gain_document_set_option (document, "adc.bits", "6", NULL));
  wait_for_state (document, GAIN_STATE_DONE);

  gt_signal_logger_assert_notify_emission_pop (logger, document, "schedule");
  gt_signal_logger_assert_notify_emission_pop (logger, document, "schedule");
  gt_signal_logger_assert_no_emissions (logger);
  assert_current_is_not_stale (document);
}

static void
test_refused_or_same_value_is_silent (void)
{
  g_autoptr (GainDocument) document = solved_example ("spike");
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();
  g_autoptr (GError) error = NULL;

  gt_signal_logger_connect (logger, document, "notify");
  g_assert_false (gain_document_set_option (document, "adc.bits", "many", &error));
  g_assert_error (error, GAIN_ERROR, GAIN_ERROR_INVALID);
  g_assert_true (gain_document_set_option (document, "adc.bits", "12", NULL));
  gt_signal_logger_assert_no_emissions (logger);
}

static void
test_selection_outlives_a_solve (void)
{
  g_autoptr (GainDocument) document = solved_example ("spike");
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();
  guint revealed = GAIN_NO_NET;

  gt_signal_logger_connect (logger, document, "notify::selected-net");
  gt_signal_logger_connect (logger, document, "reveal-net");
  gain_document_go_to_net (document, 3);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "selected-net");
  gt_signal_logger_assert_emission_pop (logger, document, "reveal-net", &revealed);
  g_assert_cmpuint (revealed, ==, 3);

  choose_target (document, "ideal");
  wait_for_state (document, GAIN_STATE_DONE);
  gt_signal_logger_assert_no_emissions (logger);

  open_example (document, "crossfade");
  gt_signal_logger_assert_notify_emission_pop (logger, document, "selected-net");
  g_assert_cmpuint (gain_document_get_selected_net (document), ==, GAIN_NO_NET);
  g_assert_null (gain_document_get_schedule (document));
}

static void
test_mode_follows_the_target_until_chosen (void)
{
  g_autoptr (GainDocument) document = gain_document_new ();

  g_assert_cmpint (gain_document_get_mode (document), ==, GAIN_MODE_PER_CHANNEL);
  choose_target (document, "sky130-fpaa");
  g_assert_cmpint (gain_document_get_mode (document), ==, GAIN_MODE_PER_NET);
  gain_document_set_mode (document, GAIN_MODE_UNIFORM);
  choose_target (document, "board12");
  g_assert_cmpint (gain_document_get_mode (document), ==, GAIN_MODE_UNIFORM);
}

static void
test_examples_have_no_problems (void)
{
  guint n_examples;
  const GainExample *examples = gain_examples (&n_examples);

  for (guint i = 0; i < n_examples; i++)
    {
      g_autoptr (GainDocument) document = solved_example (examples[i].name);
      g_autoptr (GainProblemList) problems = gain_problem_list_new (document);

      g_test_message ("%s", examples[i].name);
      g_assert_cmpuint (gain_problem_list_count_problems (problems), ==, 0);
    }
}

static void
test_missed_tolerance_is_a_problem (void)
{
  g_autoptr (GainDocument) document = solved_example ("crossfade");
  g_autoptr (GainProblemList) problems = gain_problem_list_new (document);
  g_autoptr (GainProblem) problem = NULL;

  /* 16 codes over a range of 2 err by 1/16, and the tolerance is 0.01. */
  g_assert_true (gain_document_set_option (document, "adc.bits", "4", NULL));
  wait_for_state (document, GAIN_STATE_DONE);
  g_assert_cmpuint (gain_problem_list_count_problems (problems), ==, 1);
  problem = g_list_model_get_item (G_LIST_MODEL (problems), 0);
  g_assert_true (problem->leads_somewhere);
  g_assert_true (g_str_has_suffix (problem->sentence, "its tolerance is 0.01."));
}

static void
test_refuses_an_endless_stream (void)
{
  g_autoptr (GFile) zeros = g_file_new_for_path ("/dev/zero");
  g_autoptr (GFileInputStream) stream = g_file_read (zeros, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (gain_load_stream (G_INPUT_STREAM (stream), "far.xml", NULL, &error));
  g_assert_cmpstr (error->message, ==, "far.xml: the file is larger than the limit of 512 MiB");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/document/solve/answers-live-then-refined", test_answers_live_then_refined);
  g_test_add_func ("/document/solve/last-value-wins", test_last_value_wins);
  g_test_add_func ("/document/solve/changes-together-are-solved-once", test_changes_together_are_solved_once);
  g_test_add_func ("/document/refused-or-same-value-is-silent", test_refused_or_same_value_is_silent);
  g_test_add_func ("/document/selection-outlives-a-solve", test_selection_outlives_a_solve);
  g_test_add_func ("/document/mode-follows-the-target-until-chosen",
                   test_mode_follows_the_target_until_chosen);
  g_test_add_func ("/document/problems/examples-have-none", test_examples_have_no_problems);
  g_test_add_func ("/document/problems/missed-tolerance", test_missed_tolerance_is_a_problem);
  g_test_add_func ("/document/refuses-an-endless-stream", test_refuses_an_endless_stream);
  return g_test_run ();
}
