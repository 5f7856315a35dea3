/* A design's setup and encoding through a save, its flaws, and the user's own targets. */
#include "formats/gain-design-xml-private.h"
#include "gain-test.h"
#include "scratch-folder.h"

#include <glib/gstdio.h>

#define WIRE "<input id='é' min='0' max='1'/><output id='y' from='é'/>"

/* Takes @bytes. */
static GainDesign *
load_bytes (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  GainDesign *design = gain_design_new_from_bytes (bytes, "design.xml", &error);

  g_assert_no_error (error);
  g_bytes_unref (bytes);
  return design;
}

static GainDesign *
load (const char *text)
{
  return load_bytes (g_bytes_new (text, strlen (text)));
}

/* Frees @design, and returns it as it is read from its file. */
static GainDesign *
save_with_setup (GainDesign *design, const GainSetup *setup)
{
  g_autoptr (GBytes) xml = NULL;
  g_autoptr (GainNetlist) netlist = NULL;

  gain_design_begin (design, "Set Up", NULL);
  gain_design_set_setup (design, setup);
  gain_design_end (design);
  xml = gain_design_to_xml (design);
  gain_design_free (design);

  netlist = gain_netlist_new_from_bytes (xml, "design.xml", NULL);
  g_assert_true (gain_setup_equal (&netlist->setup, setup));
  g_assert_null (gain_netlist_get_warnings (netlist)[0]);
  design = load_bytes (g_steal_pointer (&xml));
  g_assert_true (gain_setup_equal (gain_design_get_setup (design), setup));
  return design;
}

static void
test_any_setup_follows_any_other (void)
{
  g_autoptr (GainTarget) board = gain_test_target ("board12", NULL);
  g_autoptr (GainTarget) tuned = gain_test_target ("board12", "dac.bits=7", "fabric.kinds=sum gain", NULL);
  g_autoptr (GainTarget) chip = gain_test_target ("sky130-fpaa", NULL);
  const GainSetup setups[] = {
    { 0 },
    { .rewrite = true },
    { board, board },
    { board, tuned, true, GAIN_MODE_UNIFORM },
    { chip, chip, true, GAIN_MODE_PER_CHANNEL, true },
    { chip, tuned },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (setups); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (setups); k++)
      gain_design_free (
          save_with_setup (save_with_setup (load ("<netlist>" WIRE "</netlist>"), &setups[i]), &setups[k]));
}

static void
test_saves_any_encoding_as_utf8 (void)
{
  static const char *const encodings[] = { "UTF-8", "ISO-8859-1", "UTF-16", "windows-1252" };
  static const char format[] = "<?xml version='1.0' encoding='%s'?>\r\n<netlist><!-- ü -->" WIRE "</netlist>";
  g_autofree char *expected = g_strdup_printf (format, "UTF-8");

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      g_autofree char *text = g_strdup_printf (format, encodings[i]);
      gsize size = 0;
      char *encoded = g_convert (text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
      g_autoptr (GainDesign) design = load_bytes (g_bytes_new_take (encoded, size));
      g_autofree char *saved = gain_test_bytes_to_text (gain_design_to_xml (design));

      g_assert_cmpstr (saved, ==, expected);
    }
}

static void
test_lists_every_flaw (void)
{
  static const char *const expected[] = { "“m” has 1 port", "“lost”", "“s” has no terms", "no output",
                                          "m → m" };
  g_autoptr (GainDesign) design =
      load ("<netlist><mul id='m' a='m' b=''/><exp id='e' from='lost'/><sum id='s'/></netlist>");
  g_autoptr (GArray) flaws = NULL;

  g_assert_null (gain_design_compile (design, &flaws));
  g_assert_cmpuint (flaws->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < flaws->len; i++)
    gain_assert_contains (g_array_index (flaws, GainFlaw, i).sentence, expected[i]);
}

static void
test_a_drag_is_one_step (void)
{
  g_autoptr (GainDesign) design = load ("<netlist>" WIRE "</netlist>");

  for (int x = 1; x <= 3; x++)
    {
      gain_design_begin (design, "Move", "drag");
      gain_design_place (design, 0, x, 0);
      g_assert_cmpint (gain_design_end (design), ==, GAIN_CHANGED_LAYOUT);
    }
  gain_design_undo (design);
  g_assert_false (gain_design_get_part (design, 0)->placed);
  g_assert_null (gain_design_peek_undo (design));
  gain_design_redo (design);
  g_assert_cmpfloat (gain_design_get_part (design, 0)->x, ==, 3);
}

static void
test_own_targets_stay_in_their_folder (void)
{
  static const char *const names[] = { "my chip", "../up", "..", "a/b", "a%2Fb", "Δθ" };
  g_autoptr (GainTarget) tuned = gain_test_target ("board12", "dac.bits=7", NULL);
  g_autofree char *parent = g_build_filename (g_get_user_data_dir (), "gainstage", NULL);

  g_assert_false (gain_target_save_as (tuned, "board8", NULL, NULL));
  g_assert_false (gain_target_save_as (tuned, " ", NULL, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GainTarget) saved = NULL;
      g_autoptr (GainTarget) found = NULL;

      g_assert_true (gain_target_save_as (tuned, names[i], &saved, NULL));
      found = gain_target_new_from_name (names[i], NULL);
      g_assert_true (gain_target_equal (found, saved));
      g_assert_cmpstr (gain_target_get_name (found), ==, names[i]);
      g_assert_cmpint (found->dac_bits, ==, 7);
    }

  /* This fails if a file was put beside the folder. */
  scratch_folder_remove (g_build_filename (parent, "targets", NULL));
  g_assert_no_errno (g_rmdir (parent));
}

int
main (int argc, char **argv)
{
  char *data_home = scratch_folder_new ();
  int status;

  g_setenv ("XDG_DATA_HOME", data_home, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/design/any-setup-follows-any-other", test_any_setup_follows_any_other);
  g_test_add_func ("/formats/design/saves-any-encoding-as-utf8", test_saves_any_encoding_as_utf8);
  g_test_add_func ("/formats/design/lists-every-flaw", test_lists_every_flaw);
  g_test_add_func ("/formats/design/a-drag-is-one-step", test_a_drag_is_one_step);
  g_test_add_func ("/formats/target/own-targets-stay-in-their-folder", test_own_targets_stay_in_their_folder);
  status = g_test_run ();
  scratch_folder_remove (data_home);
  return status;
}
