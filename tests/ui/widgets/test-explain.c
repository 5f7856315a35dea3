#include "driver.h"
#include "formats/gain-target-xml.h"
#include "simulate/gain-simulation-private.h"

static GainWindow *
open_spike_on_sky130 (void)
{
  GainWindow *window = driver_open_example ("spike");
  g_autoptr (GainTarget) target = gain_target_new_from_name ("sky130-fpaa", NULL);

  gain_document_choose_target (gain_window_get_document (window), target);
  driver_wait_until_solved (window);
  return window;
}

static void
wait_for_text (const char *path, const char *part)
{
  driver_wait_until (strstr (driver_text (path), part) != NULL);
}

static gboolean
is_in_sight (const char *path)
{
  GtkWidget *widget = driver_find (path);
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (widget, viewport, &bounds) && bounds.origin.y >= 0
         && bounds.origin.y + bounds.size.height <= gtk_widget_get_height (viewport);
}

static char *
dup_lit_ids (GainDocument *document)
{
  const GArray *path = gain_document_get_lit_path (document);
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < path->len; i++)
    g_string_append_printf (ids, "%s ",
                            gain_document_get_circuit (document)->nets[g_array_index (path, guint, i)].id);
  return g_string_free (ids, FALSE);
}

static void
test_why_does_it_clip (void)
{
  GainWindow *window = open_spike_on_sky130 ();
  GainDocument *document = gain_window_get_document (window);
  g_autofree char *lit = NULL;

  driver_choose ("mode_menu", "Uniform");
  wait_for_text ("verdict", "Does not fit");
  driver_wait_until_solved (window);

  driver_click ("problem_list/GtkLabel");
  driver_find ("Net sum2");
  driver_wait_until (is_in_sight ("probe_panel") && is_in_sight ("net_panel/headroom"));
  g_assert_cmpstr (driver_text ("input_value"), ==, "1");
  g_assert_true (
      gain_simulation_clips (gain_document_get_probe (document), gain_document_get_selected_net (document)));
  /* At a = b = 1, sum2 has 9.12 from sum1 and only 0.1 from mul1. */
  lit = dup_lit_ids (document);
  g_assert_true (g_str_has_prefix (lit, "a b ") && g_str_has_suffix (lit, "sum1 sum2 "));
  driver_snapshot (window, "why-it-clips");

  driver_click ("remedy");
  wait_for_text ("verdict", "Proven");
  g_assert_cmpint (gain_document_get_mode (document), ==, GAIN_MODE_PER_NET);
  driver_press ("ctrl+z");
  driver_wait_until (gain_document_get_mode (document) == GAIN_MODE_UNIFORM);
  driver_close_windows ();
}

static void
test_where_the_error_comes_from (void)
{
  GainWindow *window = open_spike_on_sky130 ();
  GainDocument *document = gain_window_get_document (window);

  driver_enter ("adc.bits/entry", "4");
  driver_wait_until (gain_document_get_target (document)->adc_bits == 4);
  driver_wait_until_solved (window);
  driver_click ("lens_error");
  g_assert_cmpstr (driver_text ("shares/GtkLabel"), ==, "ADC rounding");
  driver_click ("shares/ADC rounding");
  driver_wait_until (gtk_widget_get_state_flags (driver_find ("adc.bits")) & GTK_STATE_FLAG_FOCUS_WITHIN);
  driver_press ("Up");
  driver_wait_until (gain_document_get_target (document)->adc_bits == 5);
  driver_wait_until_solved (window);

  g_assert_true (g_str_has_prefix (driver_text ("shares/moved"), "−"));
  driver_snapshot (window, "where-the-error-is");

  driver_click ("by_net");
  driver_click ("shares/a");
  driver_find ("Net a");
  driver_close_windows ();
}

static void
test_what_if_i_insist (void)
{
  GainWindow *window = open_spike_on_sky130 ();
  GainDocument *document = gain_window_get_document (window);

  gain_document_set_mode (document, GAIN_MODE_PER_CHANNEL);
  driver_wait_until_solved (window);
  driver_click_net (window, "a");
  driver_enter ("exponent", "0");
  /* 20·log10 (1 V / 0.72 V) */
  wait_for_text ("problem_list/GtkLabel", "2.85 dB");
  driver_wait_until_solved (window);
  g_assert_true (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (driver_find ("pin"))));
  driver_snapshot (window, "pinned-too-high");

  driver_press ("ctrl+z");
  wait_for_text ("verdict", "Proven");
  g_assert_false (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (driver_find ("pin"))));

  driver_wait_until_solved (window);
  driver_click ("raise_exponent");
  driver_click ("Drop the Pin");
  wait_for_text ("verdict", "Proven");
  g_assert_false (gain_design_get_part (gain_document_get_design (document), 0)->pinned);
  driver_close_windows ();
}

static void
test_probe_follows_its_inputs (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainDocument *document = gain_window_get_document (window);
  const GainBudget *budget = &gain_document_get_schedule (document)->budgets[0];

  driver_click ("probe_switch");
  wait_for_text ("probe_outputs/exact", "0");
  driver_enter ("input_value", "0,5");
  /* 0.05 · 1.9 · 1.9 · 0.5 */
  wait_for_text ("probe_outputs/exact", "0.09025");
  driver_enter ("input_value", "3");
  wait_for_text ("probe_note", "outside its range");

  driver_click ("probe_worst");
  driver_wait_until (gain_document_get_probe (document)->inputs[0] == budget->worst_input[0]);
  driver_click ("probe_middle");
  driver_wait_until (gain_document_get_probe (document)->inputs[0] == 0);
  gtk_widget_grab_focus (driver_find ("probe_inputs/slider"));
  driver_press ("End");
  driver_wait_until (gain_document_get_probe (document)->inputs[0] == 1);
  driver_click ("probe_switch");
  driver_wait_until (gain_document_get_probe (document) == NULL);
  driver_close_windows ();
}

static void
test_parts_are_edited_in_place (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainDocument *document = gain_window_get_document (window);
  const GainDesign *design = gain_document_get_design (document);
  GainPartId gain = gain_design_find_net (design, "gain1");
  GainPartId output = gain_design_find_output (design, "out");

  gain_document_go_to_part (document, gain);
  driver_enter ("weights/weight", "0,5");
  driver_wait_until (gain_design_get_part (design, gain)->ports[0].weight == 0.5);
  driver_wait_until_solved (window);
  gain_document_go_to_part (document, gain);
  driver_enter ("part_name", "sum1");
  wait_for_text ("part_complaint", "sum1");
  driver_press ("Escape");
  wait_for_text ("part_name", "gain1");

  gain_document_go_to_part (document, output);
  driver_click ("tolerance");
  driver_type ("0,0");
  g_assert_true (gain_document_set_option (document, "adc.bits", "10", NULL));
  driver_wait_until_solved (window);
  driver_type ("2");
  driver_press ("Return");
  driver_wait_until (gain_design_get_part (design, output)->tolerance == 0.02);
  driver_wait_until_solved (window);

  /* The least value is refused only until the greatest has moved. */
  gain_document_go_to_part (document, 0);
  driver_enter ("range_min", "2");
  driver_find ("part_complaint");
  driver_enter ("range_max", "3");
  driver_wait_until (gain_design_get_part (design, 0)->range.low == 2);
  g_assert_null (driver_peek ("part_complaint"));
  driver_close_windows ();
}

static void
test_flaw_leads_to_its_part (void)
{
  GainWindow *window = driver_open_example ("spike");
  GainDocument *document = gain_window_get_document (window);
  GainDesign *design = gain_document_begin_edit (document, "Unwire", NULL);
  GainPartId gain = gain_design_find_net (design, "gain1");

  gain_design_connect (design, gain, 0, GAIN_NO_PART);
  gain_document_end_edit (document);
  driver_click ("problem_list/GtkLabel");
  driver_find ("Net gain1");
  driver_find ("weights/unwired");
  driver_click ("pin");
  driver_wait_until (gain_design_get_part (design, gain)->pinned);
  driver_click ("Nets");
  wait_for_text ("net_count", "7 rows");
  driver_close_windows ();
}

static GainWindow *
open_chain (guint n_cells)
{
  g_autoptr (GString) xml = g_string_new ("<netlist version='1'><input id='n0' min='-1' max='1'/>");
  g_autoptr (GFile) file = NULL;

  for (guint i = 1; i <= n_cells; i++)
    g_string_append_printf (xml, "<gain id='n%u' from='n%u' weight='-1'/>", i, i - 1);
  g_string_append_printf (xml, "<output id='y' from='n%u'/></netlist>", n_cells);
  file = driver_write_file ("chain.xml", xml->str);
  return driver_open (file);
}

static void
test_nets_table (void)
{
  GainWindow *window = open_chain (120);
  GainDocument *document = gain_window_get_document (window);
  GtkAdjustment *scroll;
  double offset;

  driver_click ("Nets");
  wait_for_text ("net_count", "122 rows");
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (driver_find ("net_table")));
  gain_document_go_to_net (document, 100);
  driver_point_at ("net_count");
  offset = gtk_adjustment_get_value (scroll);
  g_assert_cmpfloat (offset, >, 0);
  g_assert_true (gain_document_set_option (document, "adc.bits", "10", NULL));
  driver_wait_until_solved (window);
  driver_point_at ("net_count");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, offset);
  driver_snapshot (window, "nets-table");

  /* n1, n10 to n19, and n100 to n120. By letters alone, n19 would be the last. */
  driver_click ("net_table/Name");
  driver_click ("net_filter");
  driver_type ("N1");
  wait_for_text ("net_count", "32 rows");
  driver_press ("Return");
  driver_find ("Net n1");
  driver_click ("net_table/Name");
  driver_wait_until (
      g_strcmp0 (gtk_inscription_get_text (GTK_INSCRIPTION (driver_find ("net_table/GtkInscription"))),
                 "n120")
      == 0);
  driver_click ("net_table/GtkInscription");
  driver_press ("Down");
  driver_find ("Net n119");
  driver_close_windows ();
}

static void
test_typing_is_undone_first (void)
{
  GainWindow *window = open_spike_on_sky130 ();
  GainDocument *document = gain_window_get_document (window);

  driver_click_net (window, "a");
  driver_enter ("part_name", "left");
  driver_find ("Net left");
  driver_press ("End");
  driver_type ("over");
  driver_wait_until (g_str_equal (driver_text ("part_name"), "leftover"));

  driver_press ("ctrl+z");
  driver_wait_until (g_str_equal (driver_text ("part_name"), "left"));
  g_assert_cmpstr (gain_design_peek_undo (gain_document_get_design (document)), ==, "Rename");
  driver_press ("ctrl+z");
  driver_find ("Net a");

  driver_enter ("adc.bits/entry", "4");
  driver_wait_until (gain_document_get_target (document)->adc_bits == 4);
  driver_press ("ctrl+z");
  driver_wait_until (gain_document_get_target (document)->adc_bits == 8);
  g_assert_nonnull (gain_design_peek_redo (gain_document_get_design (document)));
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/explain/task/why-does-it-clip", test_why_does_it_clip);
  g_test_add_func ("/explain/task/where-does-the-error-come-from", test_where_the_error_comes_from);
  g_test_add_func ("/explain/probe/follows-its-inputs", test_probe_follows_its_inputs);
  g_test_add_func ("/explain/net/parts-are-edited-in-place", test_parts_are_edited_in_place);
  g_test_add_func ("/explain/problems/flaw-leads-to-its-part", test_flaw_leads_to_its_part);
  g_test_add_func ("/explain/nets/sorts-filters-and-keeps-its-place", test_nets_table);
  g_test_add_func ("/explain/task/what-if-i-insist", test_what_if_i_insist);
  g_test_add_func ("/explain/net/typing-is-undone-first", test_typing_is_undone_first);
  return driver_run_tests ();
}
