/* Holds the sources' #include lines to the order that docs/architecture.md gives. */

#include "sources.h"

#include <stdbool.h>
#include <string.h>

typedef struct
{
  const char *prefix;
  bool is_solving;     /* part of the reasoning that the checker must not share */
  bool is_independent; /* may use nothing that is solving */
  bool may_use_gtk;
} Layer;

/* Each may include itself and those above it. */
static const Layer layers[] = {
  { "core/numeric/" },
  { "core/model/" },
  { "core/simulate/" },
  { "core/analysis/", .is_solving = true },
  { "core/solver/", .is_solving = true },
  { "core/check/", .is_independent = true },
  { "core/drawing/", .is_independent = true },
  { "core/formats/", .is_independent = true },
  { "core/gainstage.c" },
  { "core/gainstage.h" },
  { "ui/document/" },
  { "ui/", .may_use_gtk = true },
  { "app/", .may_use_gtk = true },
};

static const Layer *
find_layer (const char *path)
{
  for (size_t i = 0; i < G_N_ELEMENTS (layers); i++)
    if (g_str_has_prefix (path, layers[i].prefix))
      return &layers[i];

  return NULL;
}

static bool
is_gtk (const char *header)
{
  return g_regex_match_simple ("^(gtk/|gdk/|gsk/|adwaita\\.h)", header, 0, 0);
}

static bool
is_private (const char *path)
{
  return g_str_has_suffix (path, "-private.h");
}

/* Why @file may not include @header, or NULL if it may. A header of the project is given from its root. */
static const char *
find_objection (const char *file, const char *header)
{
  const Layer *from = find_layer (file);
  const Layer *to = find_layer (header);

  if (from == NULL)
    return "its folder has no place in the order";
  if (is_gtk (header) && !from->may_use_gtk)
    return "GTK is only for widgets and programs";
  if (g_str_has_prefix (header, "tests/"))
    return "the product uses nothing of its tests";
  if (to == NULL)
    return NULL;
  if (to > from)
    return "that folder comes later";
  if (from->is_independent && to->is_solving)
    return "it must not share the solver's reasoning";
  if (g_str_has_prefix (file, "core/") && g_str_has_suffix (file, ".h") && !is_private (file)
      && is_private (header))
    return "a public header cannot use one that is not installed";

  return NULL;
}

/* Searches as the compiler does. A header from outside the project keeps its name. */
static char *
resolve_header (const char *root, const char *file, const char *name)
{
  g_autofree char *beside = g_path_get_dirname (file);
  const char *folders[] = { beside, "core", "ui", "app", "." };

  for (size_t i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *joined = g_build_filename (folders[i], name, NULL);
      g_autofree char *path = g_canonicalize_filename (joined, root);

      if (g_str_has_prefix (path, root) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_strdup (path + strlen (root) + 1);
    }

  return g_strdup (name);
}

/* Returns a line for each include in @text that @file may not have. */
static char *
judge_source (const char *root, const char *file, const char *text)
{
  g_autoptr (GRegex) include =
      g_regex_new ("^\\h*#\\h*include\\h*[<\"]([^>\"]+)", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GString *report = g_string_new (NULL);

  for (g_regex_match (include, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);
      g_autofree char *header = resolve_header (root, file, name);
      const char *objection = find_objection (file, header);

      if (objection != NULL)
        g_string_append_printf (report, "%s includes %s: %s\n", file, header, objection);
    }

  return g_string_free (report, FALSE);
}

static void
test_sources_keep_the_order (gconstpointer root)
{
  g_autoptr (GString) report = g_string_new (NULL);
  g_auto (GStrv) files = list_sources ();

  for (char **file = files; *file != NULL; file++)
    {
      g_autofree char *text = read_source (*file);
      g_autofree char *findings = judge_source (root, *file, text);

      g_string_append (report, findings);
    }

  g_assert_cmpstr (report->str, ==, "");
}

static void
test_each_breach_is_found (gconstpointer root)
{
  static const struct
  {
    const char *file, *text, *cause;
  } breaches[] = {
    { "core/numeric/x.c", "#include \"model/gain-netlist.h\"", "comes later" },
    { "core/model/x.c", "int x;\n #  include <solver/gain-solve.h>", "comes later" },
    { "core/check/x.c", "#include \"solver/gain-solve.h\"", "solver's reasoning" },
    { "core/drawing/x.c", "#include \"../solver/gain-solve.h\"", "solver's reasoning" },
    { "core/formats/x.c", "#include \"model/../solver/gain-solve.h\"", "solver's reasoning" },
    { "core/drawing/x.c", "#include <gtk/gtk.h>", "GTK" },
    { "ui/document/x.c", "#include <adwaita.h>", "GTK" },
    { "core/model/x.h", "#include \"gain-cell-private.h\"", "not installed" },
    { "core/extras/x.c", "#include <glib.h>", "no place" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (breaches); i++)
    {
      g_autofree char *report = judge_source (root, breaches[i].file, breaches[i].text);

      g_test_message ("%s", breaches[i].file);
      g_assert_nonnull (strstr (report, breaches[i].cause));
    }

  g_assert_nonnull (find_objection ("ui/document/x.c", "ui/widgets/x.h"));
  g_assert_nonnull (find_objection ("core/check/x.c", "core/gainstage.h"));
}

int
main (int argc, char **argv)
{
  g_autofree char *root = NULL;

  g_test_init (&argc, &argv, NULL);
  root = find_source_root ();

  g_test_add_data_func ("/includes/sources-keep-the-order", root, test_sources_keep_the_order);
  g_test_add_data_func ("/includes/each-breach-is-found", root, test_each_breach_is_found);

  return g_test_run ();
}
