/* Finds text for people that does not go through gettext, in the C sources and in the .ui files. */

#include "sources.h"

#include <stdbool.h>

/* Calls whose strings are translated, or are for programmers or for Pango. */
#define SAFE_CALLS                                                                                           \
  "^(N?C?_|Q_|g_d[np]?gettext2?|ngettext|g_(error|critical|warning|debug)|_Static_assert|_Pragma"            \
  "|pango_font_description_\\w+)$"

/* Calls that show a string, each up to that argument. Even one word is text for people there. */
#define SHOWING_CALLS                                                                                        \
  "^((gtk|adw)_\\w+_(with_label|with_mnemonic|set_(label|markup|text|title|subtitle|\\w+_text)):\\d+"        \
  "|(gtk_label|adw_toast|gain_label|g_menu_item)_new:0|g_menu_append\\w*:1|g_set_error\\w*:3"                \
  "|g_error_new\\w*:2|gain_xml_fail:2|gain_pages_say:2|gain_table_add_row:\\d+|cli_complain:0)$"

/* Anywhere else: a capitalised word, a word beside a space, or a typographer's quotation mark. */
#define PROSE "(^|[ (])[A-Z][a-z]+($|[ .,:;!?)]|…)|(^|[ (])[a-z]{2,}[,:;.]? | [a-z]{2,}($|[.,:;)]|…)|“"

/* A directive, an escape, or markup. */
#define NOT_WORDS "%[-+#0-9.*$]*[lz]*[a-zA-Z%]|\\\\x[0-9a-fA-F]+|\\\\.|<[^>]*>"

#define C_STRING "\"(?:\\\\.|[^\"\\\\])*+\""
#define C_TOKEN                                                                                              \
  "/\\*.*?\\*/|//[^\\n]*|#\\h*include[^\\n]*|'(?:\\\\.|[^'\\\\])*'|(?:" C_STRING "\\s*)+"                    \
  "|\\w*\\s*\\(|\\w+|[),]"

/* These write another program's language, in bytes that must not depend on the locale. */
static const char *const code_writers[] = {
  "core/formats/gain-c-header*",
  "core/formats/gain-code-text.c",
  "core/formats/gain-equations-write.c",
  "core/formats/gain-spice*",
};

/* What only looks like prose: a pattern of files, and one of strings. */
static const struct
{
  const char *file, *string;
} exceptions[] = {
  { "*", "^([Gg]ainstage( %.*)?|Adwaita)$" },
  { "core/formats/gain-onnx*", "^[A-Z]\\w+$" },
  { "core/formats/gain-table-csv.c", "^,ILLEGAL SCHEDULE" },
  { "core/solver/*", "^dac\\.bits=" },
  { "ui/actions/*", "^(eq fpcore onnx|xml )$" },
  { "ui/document/gain-recovery.c", "^Origin$" },
  { "ui/widgets/gain-canvas-popovers.c", "^Delete$" },
  { "ui/widgets/*", "^input a, b in" },
};

typedef struct
{
  char name[64];
  guint argument;
} Call;

static bool
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, 0, 0);
}

static char *
replace (const char *pattern, const char *text, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace_literal (regex, text, -1, 0, replacement, 0, NULL);
}

static bool
is_excepted (const char *file, const char *string)
{
  for (size_t i = 0; i < G_N_ELEMENTS (code_writers); i++)
    if (g_pattern_match_simple (code_writers[i], file))
      return true;
  for (size_t i = 0; i < G_N_ELEMENTS (exceptions); i++)
    if (g_pattern_match_simple (exceptions[i].file, file) && matches (exceptions[i].string, string))
      return true;

  return false;
}

/* @literals are adjacent string literals as they stand in the source, in an argument of @call. */
static void
judge_string (const char *file, const Call *call, const char *literals, GString *report)
{
  if (matches (SAFE_CALLS, call->name))
    return;

  g_autofree char *string = replace ("^\"|(?<!\\\\)\"\\s*(\"|$)", literals, "");
  g_autofree char *words = replace (NOT_WORDS, string, "#");
  g_autofree char *place = g_strdup_printf ("%s:%u", call->name, call->argument);
  bool is_for_people =
      matches (PROSE, words) || (matches ("[A-Za-z]{2}", words) && matches (SHOWING_CALLS, place));

  if (is_for_people && !is_excepted (file, string))
    g_string_append_printf (report, "%s: \"%s\"\n", file, string);
}

static void
judge_c (const char *file, const char *text, GString *report)
{
  g_autoptr (GRegex) tokens = g_regex_new (C_TOKEN, G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
  g_autoptr (GArray) calls = g_array_new (FALSE, TRUE, sizeof (Call));
  g_autoptr (GMatchInfo) match = NULL;

  g_array_set_size (calls, 1);
  for (g_regex_match (tokens, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *token = g_match_info_fetch (match, 0);
      Call *call = &g_array_index (calls, Call, calls->len - 1);

      if (*token == '"')
        judge_string (file, call, token, report);
      else if (*token == ',')
        call->argument++;
      else if (*token == ')' && calls->len > 1)
        g_array_set_size (calls, calls->len - 1);
      else if (g_str_has_suffix (token, "("))
        {
          Call inner = { 0 };

          g_strlcpy (inner.name, g_strchomp (g_strdelimit (token, "(", ' ')), sizeof inner.name);
          g_array_append_val (calls, inner);
        }
    }
}

/* An element is for people by its name, as a title is, or because it holds prose. */
static void
judge_ui (const char *file, const char *text, GString *report)
{
  g_autoptr (GRegex) elements = g_regex_new ("<(\\w[^<>]*)>([^<]*[A-Za-z]{2}[^<]*)</", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (elements, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *tag = g_match_info_fetch (match, 1);
      g_autofree char *string = g_match_info_fetch (match, 2);
      bool is_shown = matches ("^item\\b|(label|title|text|tooltip|markup|description|heading|body)\"", tag);
      bool is_key = matches ("name=\"(accelerator|trigger)\"", tag);

      if ((is_shown || (!is_key && matches (PROSE, string))) && !matches ("translatable=\"yes\"", tag))
        g_string_append_printf (report, "%s: \"%s\"\n", file, string);
    }
}

static void
judge_source (const char *file, const char *text, GString *report)
{
  if (g_str_has_suffix (file, ".ui"))
    judge_ui (file, text, report);
  else
    judge_c (file, text, report);
}

static void
test_no_text_escapes (void)
{
  g_autoptr (GString) report = g_string_new (NULL);
  g_auto (GStrv) files = list_sources ();

  for (char **file = files; *file != NULL; file++)
    {
      g_autofree char *text = read_source (*file);

      judge_source (*file, text, report);
    }

  if (report->len > 0)
    g_error ("Mark these for translation, or list them as exceptions in this test:\n%s", report->str);
}

static void
test_text_is_told_from_code (void)
{
  static const struct
  {
    const char *file, *text;
    bool escapes;
  } cases[] = {
    { "ui/x.c", "title = \"Budget\";", true },
    { "ui/x.c", "gtk_label_set_text (GTK_LABEL (label), \"none\");", true },
    { "ui/x.c", "gain_label_new (\"none\", 0, NULL);", true },
    { "ui/x.c", "f (_ (\"Nets\"), '\"', \"%u rows\");", true },
    { "core/x.c", "g_set_error (error, domain (a, b), 0, \"empty\");", true },
    { "core/x.c", "f (\"the fi\"\n \"le\");", true },
    { "app/x.h", "#define HINT \"“%s”\"", true },
    { "ui/x.ui", "<property name=\"tooltip-text\">zoom</property>", true },
    { "ui/x.ui", "<property name=\"hint\" translatable=\"no\">Drag it</property>", true },
    { "ui/x.ui", "<items><item>Automatic</item></items>", true },
    { "ui/x.c", "gain_label_new (C_ (\"a noun\", \"Run\"), 0, \"heading\"); /* \"Not this\" */", false },
    { "core/x.c", "g_dngettext (GETTEXT_PACKAGE, \"%u row\", \"%u rows\", n);", false },
    { "core/x.c", "put (\"scale-log2\", \"%s: %zu\\n\");", false },
    { "ui/x.ui", "<property name=\"title\" translatable=\"yes\">Nets</property>", false },
    { "ui/x.ui", "<property name=\"orientation\">vertical</property>", false },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) report = g_string_new (NULL);

      g_test_message ("%s", cases[i].text);
      judge_source (cases[i].file, cases[i].text, report);
      g_assert_cmpint (report->len > 0, ==, cases[i].escapes);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gettext/no-text-escapes", test_no_text_escapes);
  g_test_add_func ("/gettext/text-is-told-from-code", test_text_is_told_from_code);

  return g_test_run ();
}
