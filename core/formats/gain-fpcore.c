#include "formats/gain-fpcore.h"

#include "formats/gain-fpcore-private.h"
#include "model/gain-error-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define OUTPUT_ID "out"

/* One (FPCore …) of a file. */
typedef struct
{
  char *name;             /* no other in the file has it */
  const char *identifier; /* nullable, as are the next three */
  const char *title;
  const char *description;
  const GainSexp *pre;
  const GainSexp *arguments;
  const GainSexp *body;
} Core;

static void
core_clear (gpointer core)
{
  g_free (((Core *) core)->name);
}

static bool
is_property (const GainSexp *sexp)
{
  return sexp->kind == GAIN_SEXP_ATOM && sexp->text[0] == ':';
}

static void
read_property (Core *core, const GainSexp *key, const GainSexp *value)
{
  bool is_text = value->kind != GAIN_SEXP_LIST && value->text[0] != '\0';

  if (gain_sexp_is_atom (key, ":pre"))
    core->pre = value;
  else if (gain_sexp_is_atom (key, ":name") && is_text)
    core->title = value->text;
  else if (gain_sexp_is_atom (key, ":description") && is_text)
    core->description = value->text;
}

static bool
read_core (Core *core, const GainSexp *sexp, const char *file_name, GError **error)
{
  guint next = 1;

  if (!g_str_equal (gain_sexp_get_head (sexp), "FPCore"))
    return gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, sexp->line, "%s",
                              _ ("a formula must start with “(FPCore”"));
  if (next < sexp->n_items && sexp->items[next]->kind == GAIN_SEXP_ATOM)
    core->identifier = sexp->items[next++]->text;
  if (next >= sexp->n_items || sexp->items[next]->kind != GAIN_SEXP_LIST)
    return gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, sexp->line, "%s",
                              _ ("this FPCore has no list of arguments"));
  core->arguments = sexp->items[next++];

  for (; next + 1 < sexp->n_items && is_property (sexp->items[next]); next += 2)
    read_property (core, sexp->items[next], sexp->items[next + 1]);
  if (next + 1 != sexp->n_items)
    return gain_error_set_at (error, GAIN_ERROR_PARSE, file_name,
                              sexp->items[MIN (next, sexp->n_items - 1)]->line, "%s",
                              _ ("an FPCore must have one expression after its properties"));
  core->body = sexp->items[next];
  return true;
}

static char *
make_name (const Core *core, guint place, GHashTable *taken)
{
  const char *own = core->title != NULL ? core->title : core->identifier;
  GString *name = g_string_new (own);

  while (name->len == 0 || g_hash_table_contains (taken, name->str))
    g_string_append_printf (name, "%s#%u", name->len > 0 ? " " : "", place);
  return g_string_free (name, FALSE);
}

/* Of Core, which borrow from @sexps. */
static GArray *
read_cores (const GPtrArray *sexps, const char *file_name, GError **error)
{
  const GainSexp *file = sexps->pdata[0];
  g_autoptr (GArray) cores = g_array_new (FALSE, FALSE, sizeof (Core));
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_clear_func (cores, core_clear);
  for (guint i = 0; i < file->n_items; i++)
    {
      Core core = { 0 };

      if (!read_core (&core, file->items[i], file_name, error))
        return NULL;
      core.name = make_name (&core, i + 1, taken);
      g_hash_table_add (taken, core.name);
      g_array_append_val (cores, core);
    }
  if (cores->len > 0)
    return g_steal_pointer (&cores);
  gain_error_set_at (error, GAIN_ERROR_PARSE, file_name, 1, "%s", _ ("there is no FPCore in this file"));
  return NULL;
}

static const Core *
pick (const GArray *cores, const char *file_name, const char *name, GError **error)
{
  const Core *all = &g_array_index (cores, Core, 0);
  g_autoptr (GString) list = g_string_new (NULL);

  if (name == NULL && cores->len == 1)
    return all;
  for (guint i = 0; i < cores->len && name != NULL; i++)
    if (g_str_equal (all[i].name, name))
      return &all[i];
  for (guint i = 0; i < cores->len && name != NULL; i++)
    if (g_strcmp0 (all[i].identifier, name) == 0)
      return &all[i];

  for (guint i = 0; i < cores->len; i++)
    g_string_append_printf (list, "\n  %s", all[i].name);
  if (name == NULL)
    gain_error_set_at (error, GAIN_ERROR_INVALID, file_name, 0,
                       _ ("there are several formulas; choose one by its name:%s"), list->str);
  else
    gain_error_set_at (error, GAIN_ERROR_NOT_FOUND, file_name, 0,
                       _ ("no formula is named “%s”; the names are:%s"), name, list->str);
  return NULL;
}

/* The atoms that name them. */
static GPtrArray *
read_arguments (const GainSexp *arguments, const char *file_name, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < arguments->n_items; i++)
    {
      GainSexp *name = arguments->items[i];

      if (g_str_equal (gain_sexp_get_head (name), "!") && name->n_items % 2 == 0
          && (name->n_items == 2 || is_property (name->items[name->n_items - 3])))
        name = name->items[name->n_items - 1];
      if (name->kind != GAIN_SEXP_ATOM || g_ascii_isdigit (name->text[0]))
        {
          g_autofree char *text = gain_sexp_abridge (name);

          gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, file_name, name->line,
                             _ ("the argument “%s” is not the name of a single number"), text);
          return NULL;
        }
      if (!g_hash_table_add (seen, name->text))
        {
          gain_error_set_at (error, GAIN_ERROR_INVALID, file_name, name->line,
                             _ ("two arguments are named “%s”"), name->text);
          return NULL;
        }
      g_ptr_array_add (names, name);
    }
  return g_steal_pointer (&names);
}

static bool
check_range (const GainSexp *name, GainInterval range, const char *file_name, GError **error)
{
  if (!isfinite (range.low) || !isfinite (range.high))
    return gain_error_set_at (
        error, GAIN_ERROR_INVALID, file_name, name->line,
        _ ("the input “%s” has no finite range; give it one in :pre, such as (<= -1 %s 1)"), name->text,
        name->text);
  if (range.low > range.high)
    return gain_error_set_at (error, GAIN_ERROR_INVALID, file_name, name->line,
                              _ ("no value of the input “%s” meets :pre"), name->text);
  return true;
}

static bool
add_outputs (GainFpcoreScope *scope, const GainSexp *body, GError **error)
{
  GainFpcoreValue value = { 0 };

  if (!gain_fpcore_evaluate (scope, body, &value, error))
    return false;
  if (value.type == GAIN_FPCORE_CONDITION)
    return gain_error_set_at (error, GAIN_ERROR_UNSUPPORTED, scope->file_name, body->line, "%s",
                              _ ("the result is a condition, and an output must be a number"));

  if (value.type == GAIN_FPCORE_NUMBER)
    gain_formula_output (scope->formula, OUTPUT_ID, value.number, 0);
  for (guint i = 0; i < value.length; i++)
    {
      g_autofree char *id = g_strdup_printf (OUTPUT_ID "_%u", i);

      gain_formula_output (scope->formula, id, g_array_index (scope->elements, GainValue, value.first + i),
                           0);
    }
  return true;
}

static void
warn_of_unused (GainFormula *formula, const GainSexp *part)
{
  g_autofree char *text = gain_sexp_abridge (part);
  g_autofree char *cause = g_strdup_printf (_ ("what %s in :pre says beyond a range is unused"), text);

  gain_formula_set_line (formula, part->line);
  gain_netlist_builder_warn (gain_formula_get_builder (formula), cause);
}

static GainNetlist *
compile (const Core *core, const GPtrArray *names, const char *file_name, GError **error)
{
  g_autoptr (GainFpcoreScope) scope = gain_fpcore_scope_new (file_name);
  g_autoptr (GPtrArray) unused = g_ptr_array_new ();
  g_autofree GainInterval *ranges = g_new0 (GainInterval, names->len);
  GainNetlistBuilder *builder = gain_formula_get_builder (scope->formula);

  for (guint i = 0; i < names->len; i++)
    ranges[i] = (GainInterval){ -INFINITY, INFINITY };
  if (core->pre != NULL && !gain_fpcore_read_ranges (core->pre, file_name, names, ranges, unused, error))
    return NULL;

  for (guint i = 0; i < names->len; i++)
    {
      const GainSexp *name = names->pdata[i];
      GainInterval range =
          check_range (name, ranges[i], file_name, NULL) ? ranges[i] : (GainInterval){ -1, 1 };

      gain_formula_set_line (scope->formula, name->line);
      gain_fpcore_bind (
          scope, name->text,
          gain_fpcore_number (gain_formula_input (scope->formula, name->text, range.low, range.high)));
    }

  /* The body is judged first, lest the user look for ranges only to learn that it has no cells. */
  if (!add_outputs (scope, core->body, error))
    return NULL;
  for (guint i = 0; i < names->len; i++)
    if (!check_range (names->pdata[i], ranges[i], file_name, error))
      return NULL;

  for (guint i = 0; i < unused->len; i++)
    warn_of_unused (scope->formula, unused->pdata[i]);
  if (core->title != NULL || core->identifier != NULL)
    gain_netlist_builder_set_name (builder, core->name);
  if (core->description != NULL)
    gain_netlist_builder_set_description (builder, core->description);
  return gain_formula_finish (scope->formula, error);
}

/**
 * gain_fpcore_list_names:
 * @text: the contents of an FPCore file
 * @file_name: names it in messages
 * @error: where to put an error
 *
 * Lists the file's formulas, each by its `:name` or else its identifier. One that has neither, or repeats a
 * name, gets its place in the file, as in `#3`.
 *
 * Returns: (transfer full) (array zero-terminated=1): one or more distinct names, or %NULL on an error
 */
char **
gain_fpcore_list_names (GBytes *text, const char *file_name, GError **error)
{
  g_return_val_if_fail (text != NULL && file_name != NULL, NULL);

  g_autoptr (GPtrArray) sexps = gain_sexp_parse (text, file_name, error);
  g_autoptr (GArray) cores = sexps != NULL ? read_cores (sexps, file_name, error) : NULL;

  if (cores == NULL)
    return NULL;

  char **names = g_new0 (char *, cores->len + 1);

  for (guint i = 0; i < cores->len; i++)
    names[i] = g_strdup (g_array_index (cores, Core, i).name);
  return names;
}

/**
 * gain_netlist_new_from_fpcore:
 * @text: the contents of an FPCore file
 * @file_name: names it in messages
 * @name: (nullable): one of gain_fpcore_list_names(); %NULL will do if there is only one
 * @error: where to put an error
 *
 * Makes a netlist of one formula, read over the real numbers. The inputs' ranges come from `:pre`, and each
 * part of that which is not a range gets a warning.
 *
 * Returns: (transfer full): the netlist, or %NULL on an error
 */
GainNetlist *
gain_netlist_new_from_fpcore (GBytes *text, const char *file_name, const char *name, GError **error)
{
  g_return_val_if_fail (text != NULL && file_name != NULL, NULL);

  g_autoptr (GPtrArray) sexps = gain_sexp_parse (text, file_name, error);
  g_autoptr (GArray) cores = sexps != NULL ? read_cores (sexps, file_name, error) : NULL;
  const Core *core = cores != NULL ? pick (cores, file_name, name, error) : NULL;
  g_autoptr (GPtrArray) names = core != NULL ? read_arguments (core->arguments, file_name, error) : NULL;

  return names != NULL ? compile (core, names, file_name, error) : NULL;
}
