#include "formats/gain-design-xml-private.h"
#include "gain-test.h"

/* As a person would write it, with the elements that a save adds. Every later release must open it. */
static const char written[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<!-- above -->\n"
    "<netlist version='1' name='blend'>\n"
    "\t<output id='y' from='mix' tolerance='1e-2'/>\n"
    "\t<!-- the inputs -->\n"
    "\t<input id='a' min='-1.0' max='+1'/>\n"
    "\t<input id='&lt;b>' min='0' max='1' pin-log2='-1'/>\n"
    "\t<owner team='analog'><x/></owner>\n"
    "\t<sum id='mix'>\n"
    "\t\t<term from='a' weight='0.70'/> <!-- dry -->\n"
    "\t\t<term from='ab'/>\n"
    "\t</sum>\n"
    "\t<mul id='ab' a='a' b='&lt;b>'/>\n"
    "\t<setup mode='per-net' rewrite='true'/>\n"
    "\t<layout><card net='mix' x='320' y='40'/><card output='y' x='520' y='50'/></layout>\n"
    "</netlist>\n";

static GainDesign *
load (const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  GainDesign *design = gain_design_new_from_bytes (bytes, "design.xml", &error);

  g_assert_no_error (error);
  return design;
}

static char *
save (const GainDesign *design)
{
  return gain_test_bytes_to_text (gain_design_to_xml (design));
}

static void
test_saves_what_it_read (void)
{
  g_autoptr (GainDesign) design = load (written);
  g_autofree char *saved = save (design);

  g_assert_cmpstr (saved, ==, written);
  g_assert_true (gain_design_get_setup (design)->rewrite);
  g_assert_cmpint (gain_design_get_setup (design)->mode, ==, GAIN_MODE_PER_NET);
  g_assert_cmpfloat (gain_design_get_part (design, gain_design_find_output (design, "y"))->x, ==, 520);
}

static void
test_changes_only_what_was_edited (void)
{
  g_autoptr (GainDesign) design = load (written);
  g_autoptr (GString) expected = g_string_new (written);
  g_autofree char *saved = NULL;

  gain_design_begin (design, "Rename", NULL);
  g_assert_true (gain_design_rename (design, gain_design_find_net (design, "ab"), "product", NULL));
  g_assert_false (gain_design_rename (design, gain_design_find_net (design, "a"), "mix", NULL));
  g_assert_cmpint (gain_design_end (design), ==, GAIN_CHANGED_FORMULA);

  saved = save (design);
  g_string_replace (expected, "'ab'", "'product'", 0);
  g_assert_cmpstr (saved, ==, expected->str);
}

static GainPartId
random_part (const GainDesign *design, GRand *random, bool net_only)
{
  for (guint attempt = 0; attempt < 20; attempt++)
    {
      GainPartId id = g_rand_int_range (random, 0, (int) gain_design_get_id_limit (design));
      const GainPart *part = gain_design_get_part (design, id);

      if (part != NULL && !(net_only && part->is_output))
        return id;
    }
  return GAIN_NO_PART;
}

static void
edit_part (GainDesign *design, GRand *random, GainPartId id)
{
  const GainPart *part = gain_design_get_part (design, id);
  bool has_terms = !part->is_output && gain_cell_has_terms (part->kind);
  guint port = g_rand_int_range (random, 0, (int) MAX (part->n_ports + has_terms, 1));
  int choice = g_rand_int_range (random, 0, 8);
  g_autofree char *name = g_strdup_printf ("\"Δ & '%d", g_rand_int_range (random, 0, 6));

  if (choice == 0)
    gain_design_remove (design, &id, 1);
  else if (choice == 1)
    gain_design_rename (design, id, name, NULL);
  else if (choice == 2 && !part->is_output)
    gain_design_set_pin (design, id, g_rand_boolean (random), g_rand_int_range (random, -3, 3));
  else if (choice == 3 && has_terms && port < part->n_ports)
    gain_design_remove_term (design, id, port);
  else if (choice == 4 && has_terms && port < part->n_ports)
    gain_design_set_weight (design, id, port, g_rand_double (random), NULL);
  else if (choice >= 6 && part->n_ports + has_terms > 0)
    gain_design_connect (design, id, port, random_part (design, random, true));
  else
    gain_design_place (design, id, g_rand_int_range (random, -99, 99), 8);
}

static void
edit_at_random (GainDesign *design, GRand *random)
{
  GainPartId id = random_part (design, random, false);
  int choice = g_rand_int_range (random, 0, 12);

  gain_design_begin (design, "Edit", NULL);
  if (choice == 0 || id == GAIN_NO_PART)
    gain_design_add_cell (design, g_rand_int_range (random, 0, GAIN_N_CELL_KINDS));
  else if (choice == 1)
    gain_design_add_output (design);
  else if (choice == 2)
    {
      g_autofree char *text = gain_design_copy_parts (design, &id, 1);
      g_autoptr (GArray) pasted = gain_design_paste (design, text, 10, 10, NULL);

      g_assert_cmpuint (pasted->len, ==, 1);
    }
  else
    edit_part (design, random, id);
  gain_design_end (design);
}

static const char *
id_of (const GainDesign *design, GainPartId part)
{
  return part != GAIN_NO_PART && gain_design_get_part (design, part) != NULL
             ? gain_design_get_part (design, part)->id
             : NULL;
}

static void
assert_same_part (const GainDesign *design, const GainPart *part, const GainDesign *other)
{
  GainPartId id = (part->is_output ? gain_design_find_output : gain_design_find_net) (other, part->id);
  const GainPart *twin = gain_design_get_part (other, id);

  g_assert_nonnull (twin);
  g_assert_true (twin->pinned == part->pinned && (!part->pinned || twin->pin_log2 == part->pin_log2));
  g_assert_true (twin->placed == part->placed && (!part->placed || twin->x == part->x));
  g_assert_cmpuint (twin->n_ports, ==, part->n_ports);
  for (guint k = 0; k < part->n_ports; k++)
    {
      g_assert_cmpstr (id_of (other, twin->ports[k].from), ==, id_of (design, part->ports[k].from));
      g_assert_cmpfloat (twin->ports[k].weight, ==, part->ports[k].weight);
    }
}

/* It reopens as it is, and the plain reader takes its file exactly when it compiles. */
static void
assert_survives_its_file (const GainDesign *design, const char *text)
{
  g_autoptr (GainDesign) reopened = load (text);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GArray) flaws = NULL;
  g_autoptr (GainNetlist) compiled = gain_design_compile (design, &flaws);
  g_autoptr (GainNetlist) read = gain_netlist_new_from_bytes (bytes, "design.xml", NULL);

  for (GainPartId id = 0; id < gain_design_get_id_limit (design); id++)
    if (gain_design_get_part (design, id) != NULL)
      assert_same_part (design, gain_design_get_part (design, id), reopened);
  g_assert_true (compiled == NULL ? read == NULL && flaws->len > 0
                                  : read != NULL && gain_netlist_equal (compiled, read));
}

static void
test_random_edits (void)
{
  for (guint seed = 0; seed < 150; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GainDesign) design = load (written);
      g_autofree char *edited = NULL;
      g_autofree char *undone = NULL;
      g_autofree char *redone = NULL;

      for (guint step = 0; step <= seed % 25; step++)
        edit_at_random (design, random);
      edited = save (design);
      assert_survives_its_file (design, edited);
      gain_assert_contains (edited, "<owner team='analog'><x/></owner>");

      while (gain_design_peek_undo (design) != NULL)
        gain_design_undo (design);
      undone = save (design);
      g_assert_cmpstr (undone, ==, written);
      while (gain_design_peek_redo (design) != NULL)
        gain_design_redo (design);
      redone = save (design);
      g_assert_cmpstr (redone, ==, edited);
    }
}

static void
test_a_new_formula_keeps_pins_and_cards (void)
{
  g_autoptr (GainDesign) design = load (written);
  g_autoptr (GainNetlist) formula = gain_test_netlist (
      "<input id='&lt;b>' min='0' max='2'/><tanh id='mix' from='&lt;b>'/><output id='y' from='mix'/>");
  g_autofree char *saved = NULL;

  gain_design_begin (design, "Replace", NULL);
  gain_design_replace_formula (design, formula);
  gain_design_end (design);

  g_assert_cmpuint (gain_design_find_net (design, "a"), ==, GAIN_NO_PART);
  g_assert_cmpint (gain_design_get_part (design, gain_design_find_net (design, "<b>"))->pin_log2, ==, -1);
  g_assert_cmpfloat (gain_design_get_part (design, gain_design_find_net (design, "mix"))->x, ==, 320);
  saved = save (design);
  assert_survives_its_file (design, saved);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/design/saves-what-it-read", test_saves_what_it_read);
  g_test_add_func ("/formats/design/changes-only-what-was-edited", test_changes_only_what_was_edited);
  g_test_add_func ("/formats/design/random-edits-save-undo-and-redo", test_random_edits);
  g_test_add_func ("/formats/design/a-new-formula-keeps-pins-and-cards",
                   test_a_new_formula_keeps_pins_and_cards);
  return g_test_run ();
}
