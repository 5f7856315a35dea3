#include "document/gain-document.h"
#include "formats/gain-design-xml-private.h"

#include <libglib-testing/signal-logger.h>

static const char halver[] = "<netlist version='1'>"
                             "<input id='x' min='-1' max='1'/>"
                             "<gain id='half' from='x' weight='0.5'/>"
                             "<output id='y' from='half'/>"
                             "</netlist>";

static void
wait_for_state (GainDocument *document, GainState state)
{
  while (gain_document_get_state (document) != state)
    g_main_context_iteration (NULL, TRUE);
}

static GainDocument *
solved_halver (void)
{
  g_autoptr (GBytes) xml = g_bytes_new_static (halver, strlen (halver));
  GainDocument *document = gain_document_new ();

  gain_document_open (document, NULL, gain_design_new_from_bytes (xml, "halver.xml", NULL));
  wait_for_state (document, GAIN_STATE_DONE);
  return document;
}

static GainPartId
part_named (GainDocument *document, const char *id)
{
  return gain_design_find_net (gain_document_get_design (document), id);
}

static void
test_run_of_values_is_one_step (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();

  g_assert_false (gain_document_get_modified (document));
  g_assert_null (gain_design_peek_undo (gain_document_get_design (document)));
  gt_signal_logger_connect (logger, document, "notify::modified");
  gain_document_set_option (document, "dac.bits", "11", NULL);
  gain_document_set_option (document, "dac.bits", "10", NULL);
  gain_document_set_rewrite (document, TRUE);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "modified");

  gain_document_undo (document);
  g_assert_false (gain_document_get_rewrite (document));
  g_assert_cmpint (gain_document_get_target (document)->dac_bits, ==, 10);
  gt_signal_logger_assert_no_emissions (logger);
  gain_document_undo (document);
  g_assert_cmpint (gain_document_get_target (document)->dac_bits, ==, 12);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "modified");
  g_assert_false (gain_document_get_modified (document));

  gain_document_redo (document);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "modified");
  wait_for_state (document, GAIN_STATE_DONE);
  g_assert_cmpint (gain_schedule_get_target (gain_document_get_schedule (document))->dac_bits, ==, 10);
}

static void
test_moving_solves_nothing (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();
  guint changes = 0;

  gt_signal_logger_connect (logger, document, "notify");
  gt_signal_logger_connect (logger, document, "design-changed");
  gain_design_place (gain_document_begin_edit (document, "Move", NULL), part_named (document, "x"), 10, 20);
  gain_document_end_edit (document);

  gt_signal_logger_assert_emission_pop (logger, document, "design-changed", &changes);
  g_assert_cmpuint (changes, ==, GAIN_CHANGED_LAYOUT);
  gt_signal_logger_assert_notify_emission_pop (logger, document, "modified");
  gt_signal_logger_assert_no_emissions (logger);
  g_assert_cmpint (gain_document_get_state (document), ==, GAIN_STATE_DONE);
}

static void
test_selection_returns_with_its_part (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  g_autoptr (GtSignalLogger) logger = gt_signal_logger_new ();
  GainPartId half = part_named (document, "half");

  gain_document_set_selection (document, &half, 1);
  gt_signal_logger_connect (logger, document, "selection-changed");
  gain_design_rename (gain_document_begin_edit (document, "Rename", NULL), half, "g", NULL);
  gain_document_end_edit (document);
  gt_signal_logger_assert_no_emissions (logger);

  gain_design_remove (gain_document_begin_edit (document, "Delete", NULL), &half, 1);
  gain_document_end_edit (document);
  gt_signal_logger_assert_emission_pop (logger, document, "selection-changed", NULL);
  g_assert_cmpint (gain_document_get_state (document), ==, GAIN_STATE_UNFINISHED);
  g_assert_null (gain_document_get_schedule (document));
  g_assert_cmpuint (gain_document_get_flaws (document)->len, >, 0);
  g_assert_cmpuint (gain_document_get_selected_net (document), ==, GAIN_NO_NET);

  gain_document_undo (document);
  gt_signal_logger_assert_emission_pop (logger, document, "selection-changed", NULL);
  g_assert_cmpstr (gain_document_get_circuit (document)->nets[gain_document_get_selected_net (document)].id,
                   ==, "g");
}

static void
test_previous_is_refined (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  g_autoptr (GainSchedule) refined = gain_schedule_ref (gain_document_get_schedule (document));

  gain_document_set_option (document, "adc.bits", "8", NULL);
  wait_for_state (document, GAIN_STATE_REFINING);
  gain_document_set_option (document, "adc.bits", "6", NULL);
  wait_for_state (document, GAIN_STATE_DONE);
  g_assert_true (gain_document_get_previous_schedule (document) == refined);
  g_assert_cmpfloat (gain_document_get_progress (document), ==, 1);
}

static void
test_probe_outlives_an_edit (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  GainDesign *design;

  gain_document_set_probe (document, (double[]){ 0.5 });
  g_assert_cmpfloat (gain_simulation_get_exact (gain_document_get_probe (document), 0), ==, 0.25);

  design = gain_document_begin_edit (document, "Edit", NULL);
  gain_design_set_weight (design, part_named (document, "half"), 0, 0.25, NULL);
  gain_design_rename (design, part_named (document, "x"), "u", NULL);
  gain_document_end_edit (document);
  g_assert_null (gain_document_get_probe (document));
  wait_for_state (document, GAIN_STATE_DONE);
  g_assert_cmpfloat (gain_simulation_get_exact (gain_document_get_probe (document), 0), ==, 0.125);
}

static void
test_copy_is_apart (void)
{
  g_autoptr (GainDocument) document = solved_halver ();
  GainPartId x = part_named (document, "x");
  g_autoptr (GainDesign) copy = NULL;

  gain_design_place (gain_document_begin_edit (document, "Move", "drag"), x, 1, 1);
  gain_document_end_edit (document);
  copy = gain_document_copy_design (document);
  gain_design_place (gain_document_begin_edit (document, "Move", "drag"), x, 2, 2);
  gain_document_end_edit (document);
  g_clear_object (&document);

  g_assert_cmpfloat (gain_design_get_part (copy, x)->x, ==, 1);
  g_assert_cmpstr (gain_design_get_part (copy, x)->id, ==, "x");
  g_assert_cmpstr (gain_target_get_name (gain_design_get_setup (copy)->target), ==, "board12");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/document/undo/run-of-values-is-one-step", test_run_of_values_is_one_step);
  g_test_add_func ("/document/edit/moving-solves-nothing", test_moving_solves_nothing);
  g_test_add_func ("/document/edit/selection-returns-with-its-part", test_selection_returns_with_its_part);
  g_test_add_func ("/document/edit/probe-outlives-it", test_probe_outlives_an_edit);
  g_test_add_func ("/document/solve/previous-answer-is-a-refined-one", test_previous_is_refined);
  g_test_add_func ("/document/copy-is-apart-from-later-edits", test_copy_is_apart);
  return g_test_run ();
}
