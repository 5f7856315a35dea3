#include "driver.h"

#include <gtksourceview/gtksource.h>

/* y = Relu(x), both of two floats, as protobuf. */
#define TWO_FLOATS "\022\012\012\010\010\001\022\004\012\002\010\002"
#define RELU_MODEL                                                                                           \
  "\010\010\072\060\012\014\012\001x\022\001y\042\004Relu\132\017\012\001x" TWO_FLOATS                       \
  "\142\017\012\001y" TWO_FLOATS "\102\002\020\015"

static GtkTextBuffer *
source_buffer (void)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (driver_find ("source_view")));
}

static gboolean
source_holds (const char *part)
{
  g_autofree char *text = NULL;

  g_object_get (source_buffer (), "text", &text, NULL);
  return strstr (text, part) != NULL;
}

static char *
dup_marked_text (void)
{
  GtkTextBuffer *buffer = source_buffer ();
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "mistake");
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_iter_forward_to_tag_toggle (&start, tag);
  end = start;
  gtk_text_iter_forward_to_tag_toggle (&end, tag);
  return gtk_text_iter_get_text (&start, &end);
}

static gboolean
has_output (GainWindow *window, const char *id)
{
  const GainDesign *design = gain_document_get_design (gain_window_get_document (window));

  return design != NULL && gain_design_find_output (design, id) != GAIN_NO_PART;
}

static GainWindow *
start_from_equations (void)
{
  GainWindow *window = driver_new_window (1024, 700);

  driver_snapshot (window, "source-welcome");
  driver_click ("equations_button");
  driver_wait_until (has_output (window, "y"));
  driver_wait_until_solved (window);
  driver_press ("ctrl+End");
  return window;
}

static GainWindow *
start_import (const char *name, const char *contents)
{
  g_autoptr (GFile) file = driver_write_file (name, contents);

  return gain_application_open_file (driver_get_application (), file, driver_new_window (1024, 700));
}

static void
answer (const char *path)
{
  driver_click (path);
  driver_wait_until (driver_peek ("AdwMessageDialog") == NULL);
}

static void
test_typing_changes_the_graph (void)
{
  GainWindow *window = start_from_equations ();
  GainDocument *document = gain_window_get_document (window);
  GainDesign *design = gain_document_begin_edit (document, "Pin", NULL);
  const GainPart *gap;

  gain_design_set_pin (design, gain_design_find_net (design, "gap"), true, -2);
  gain_design_place (design, gain_design_find_net (design, "gap"), 240, 120);
  gain_document_end_edit (document);

  driver_type ("output z = gap*gap");
  driver_wait_until (has_output (window, "z"));
  driver_press ("Return");
  driver_type ("output w = abs(  gap )");
  driver_wait_until (has_output (window, "w") && source_holds ("abs(  gap )"));
  gap = gain_design_get_part (design, gain_design_find_net (design, "gap"));
  g_assert_true (gap->pinned);
  g_assert_cmpint (gap->pin_log2, ==, -2);
  g_assert_cmpfloat (gap->x, ==, 240);
  g_assert_true (source_holds ("# Type"));
  g_assert_nonnull (gtk_source_buffer_get_language (GTK_SOURCE_BUFFER (source_buffer ())));

  driver_click ("undo_button");
  driver_wait_until (!has_output (window, "w"));
  g_assert_false (has_output (window, "z"));
  g_assert_false (source_holds ("output z"));
  driver_close_windows ();
}

static void
test_mistake_is_marked (void)
{
  GainWindow *window = start_from_equations ();
  GainDocument *document = gain_window_get_document (window);
  g_autofree char *marked = NULL;

  driver_type ("output z = 2*gape");
  driver_wait_until (source_holds ("gape") && strstr (driver_text ("source_cause"), "gape") != NULL);
  g_assert_true (g_str_has_prefix (driver_text ("source_cause"), "Line 5, column 14: "));
  marked = dup_marked_text ();
  g_assert_cmpstr (marked, ==, "gape");
  g_assert_nonnull (gain_document_get_netlist (document));
  driver_snapshot (window, "source-mistake");

  driver_press ("BackSpace");
  driver_wait_until (has_output (window, "z") && driver_peek ("source_mistake") == NULL);
  driver_press ("ctrl+z");
  driver_find ("source_mistake");
  g_assert_true (has_output (window, "z"));
  driver_close_windows ();
}

static void
test_unfinished_design_says_so (void)
{
  GainDocument *document = gain_window_get_document (driver_open_example ("crossfade"));

  driver_click ("source_tab");
  driver_wait_until (source_holds ("gap = "));
  gain_design_add_output (gain_document_begin_edit (document, "Add", NULL));
  gain_document_end_edit (document);
  g_assert_nonnull (strstr (driver_text ("source_notice"), "not finished"));
  gain_document_undo (document);
  driver_wait_until (source_holds ("gap = "));
  driver_close_windows ();
}

static void
test_import_has_no_file (void)
{
  GainWindow *window = start_import ("half.eq", "# Mine\r\ninput x in [0, 1]\r\noutput half = x/2\r\n");

  driver_wait_until (has_output (window, "half"));
  g_assert_null (gain_document_get_file (gain_window_get_document (window)));
  g_assert_true (gain_document_get_modified (gain_window_get_document (window)));
  g_assert_true (source_holds ("# Mine"));
  driver_close_windows ();
}

static void
test_import_error_is_shown (void)
{
  GainWindow *window = start_import ("bad.eq", "output y = (\n");

  driver_find ("Could Not Import the File");
  answer ("Close");
  g_assert_true (gain_window_is_vacant (window));
  driver_close_windows ();
}

static void
test_formula_is_chosen (void)
{
  GainWindow *window = start_import (
      "two.fpcore", "(FPCore (x) :name \"first\" :pre (<= 0 x 1) (* x x))\n"
                    "(FPCore (u v) :name \"second\" :pre (and (<= 0 u 1) (<= 0 v 1) (< u v)) (* u v))\n");

  driver_choose ("import_formula", "second");
  driver_click ("AdwMessageDialog/Import");
  driver_find ("Imported With Notes");
  answer ("Close");
  g_assert_cmpuint (gain_document_get_netlist (gain_window_get_document (window))->n_inputs, ==, 2);
  driver_close_windows ();
}

static void
test_ranges_are_asked (void)
{
  GainWindow *window = start_import ("relu.onnx", RELU_MODEL);
  const GainDesign *design;
  const GainPart *input;

  driver_find ("Input Ranges");
  driver_snapshot (window, "source-ranges");
  driver_enter ("import_high", "2.5");
  driver_wait_until (has_output (window, "y_1") && driver_peek ("AdwMessageDialog") == NULL);
  design = gain_document_get_design (gain_window_get_document (window));
  input = gain_design_get_part (design, gain_design_find_net (design, "x_1"));
  g_assert_cmpfloat (input->range.low, ==, -1);
  g_assert_cmpfloat (input->range.high, ==, 2.5);
  driver_close_windows ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  driver_init ();

  g_test_add_func ("/window/source/typing-changes-the-graph-and-keeps-pins", test_typing_changes_the_graph);
  g_test_add_func ("/window/source/mistake-is-marked", test_mistake_is_marked);
  g_test_add_func ("/window/source/unfinished-design-says-so", test_unfinished_design_says_so);
  g_test_add_func ("/window/import/result-has-no-file", test_import_has_no_file);
  g_test_add_func ("/window/import/error-is-shown", test_import_error_is_shown);
  g_test_add_func ("/window/import/formula-is-chosen-and-notes-are-shown", test_formula_is_chosen);
  g_test_add_func ("/window/import/ranges-are-asked-for-a-model", test_ranges_are_asked);
  return driver_run_tests ();
}
