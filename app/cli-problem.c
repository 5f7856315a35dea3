#include "cli-problem.h"

#include "formats/gain-import-private.h"
#include "formats/gain-target-xml-private.h"
#include "formats/gain-text-private.h"
#include "model/gain-number-private.h"
#include "model/gain-target-option-private.h"

#include <glib/gi18n.h>

/* All are read as file names, which GLib leaves as they are; it would refuse other text in the C locale. */
static void
add_options (CliProblem *self, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "target", 't', 0, G_OPTION_ARG_FILENAME, &self->target_name,
      N_ ("A target’s name or file; the design’s own by default"), N_ ("NAME|FILE") },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->settings,
      N_ ("Change an option of the target, as in dac.bits=10; may be repeated"), N_ ("OPTION=VALUE") },
    { "mode", 'm', 0, G_OPTION_ARG_FILENAME, &self->mode_name,
      N_ ("uniform, per-net or per-channel; the design’s or the target’s by default"), N_ ("MODE") },
    { "rewrite", 0, 0, G_OPTION_ARG_NONE, &self->rewrite,
      N_ ("Let the solver change the linear cells, and give converters zero points"), NULL },
    { "no-rewrite", 0, 0, G_OPTION_ARG_NONE, &self->no_rewrite,
      N_ ("Keep the cells, even if the design allows rewriting"), NULL },
    { "effort", 0, 0, G_OPTION_ARG_FILENAME, &self->effort_name,
      N_ ("live for a quick answer, or full, the default; both are sound"), N_ ("EFFORT") },
    { "time-scale", 0, 0, G_OPTION_ARG_FILENAME, &self->time_scale,
      N_ ("Pin or bound the machine seconds for each unit of model time; an end may be left open"),
      N_ ("S|MIN..MAX") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

char *
cli_problem_describe_targets (void)
{
  g_auto (GStrv) names = gain_target_list_names ();
  g_autofree char *list = g_strjoinv (", ", names);
  g_autoptr (GainTable) table = gain_table_new ("ll");
  GString *out = g_string_new (NULL);
  guint n_options = 0;
  const GainTargetOption *options = gain_target_options (&n_options);

  for (guint i = 0; i < n_options; i++)
    gain_table_add_row (table, options[i].name, _ (options[i].help), NULL);
  gain_text_line (out, 0, _ ("Targets: %s. The default is %s."), list, GAIN_DEFAULT_TARGET);
  g_string_append_printf (out, "\n%s\n", _ ("Options for --set:"));
  gain_table_append_to (table, out, 2);
  return g_string_free (out, FALSE);
}

/* A built-in name wins, so that a command means the same in every folder; "./board8" names a file. */
static bool
names_a_file (const char *name)
{
  g_auto (GStrv) built_in = gain_target_list_names ();

  return !g_strv_contains ((const char *const *) built_in, name)
         && (strpbrk (name, "./") != NULL || g_file_test (name, G_FILE_TEST_EXISTS));
}

static bool
load_target (CliProblem *self, GError **error)
{
  const char *name = self->target_name != NULL ? self->target_name : GAIN_DEFAULT_TARGET;
  GainTarget *saved = gain_netlist_get_saved_target (self->netlist);
  bool is_file = names_a_file (name);

  if (!gain_target_is_built_in (name))
    self->target_path = is_file ? g_strdup (name) : gain_target_dup_user_path (name);
  if (self->target_name == NULL && saved != NULL)
    self->target = gain_target_ref (saved);
  else if (is_file)
    self->target = gain_target_new_from_file (name, error);
  else
    self->target = gain_target_new_from_name (name, error);
  if (self->target == NULL || self->settings == NULL)
    return self->target != NULL;

  g_autoptr (GainTarget) unchanged = self->target;
  g_autoptr (GError) refusal = NULL;

  self->target = gain_target_with_settings (unchanged, (const char *const *) self->settings, &refusal);
  return self->target != NULL || cli_usage_error (error, "--set: %s", refusal->message);
}

/* An end that is left open stays 0. */
static bool
parse_seconds (const char *text, double *seconds)
{
  return text[0] == '\0' || (gain_number_parse (text, seconds) && *seconds > 0);
}

static bool
bound_time_scale (CliProblem *self, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (self->time_scale, "..", 2);
  g_autoptr (GError) refusal = NULL;
  double min_seconds = 0, max_seconds = 0;
  GainNetlist *bounded;

  /* In “1...5”, the third dot could belong to either number. */
  if (ends[0] == NULL || strstr (self->time_scale, "...") != NULL || !parse_seconds (ends[0], &min_seconds)
      || !parse_seconds (ends[1] != NULL ? ends[1] : ends[0], &max_seconds))
    return cli_usage_error (
        error, _ ("“%s” is not a time scale: give seconds above zero, as in 0.001, 1e-4..1e-2 or ..0.01"),
        self->time_scale);

  bounded = gain_netlist_with_time_scale (self->netlist, min_seconds, max_seconds, &refusal);
  if (bounded == NULL)
    return cli_usage_error (error, "--time-scale: %s", refusal->message);
  gain_netlist_unref (self->netlist);
  self->netlist = bounded;
  return true;
}

static bool
load (CliProblem *self, GError **error)
{
  if (self->mode_name != NULL && !gain_mode_from_string (self->mode_name, &self->mode))
    return cli_usage_error (error, _ ("“%s” is not a mode: choose uniform, per-net or per-channel"),
                            self->mode_name);

  if (g_strcmp0 (self->effort_name, "live") == 0)
    self->flags |= GAIN_SOLVE_LIVE;
  else if (self->effort_name != NULL && !g_str_equal (self->effort_name, "full"))
    return cli_usage_error (error, _ ("“%s” is not an effort: choose live or full"), self->effort_name);

  if (self->rewrite && self->no_rewrite)
    return cli_usage_error (error, _ ("--rewrite and --no-rewrite contradict each other"));

  self->netlist = gain_import_load_netlist (self->netlist_path, error);
  if (self->netlist == NULL || !load_target (self, error))
    return false;
  if (self->time_scale != NULL && !bound_time_scale (self, error))
    return false;

  /* Flags win over what the design has saved. */
  if (self->mode_name == NULL && !gain_netlist_get_saved_mode (self->netlist, &self->mode))
    self->mode = gain_target_get_mode (self->target);
  if (self->rewrite || (gain_netlist_get_saved_rewrite (self->netlist) && !self->no_rewrite))
    self->flags |= GAIN_SOLVE_REWRITE;

  cli_show_warnings (gain_target_get_warnings (self->target));
  cli_show_warnings (gain_netlist_get_warnings (self->netlist));
  return true;
}

bool
cli_problem_parse (CliProblem *self,
                   GOptionContext *context,
                   const GOptionEntry *entries,
                   char **argv,
                   char *const *output,
                   GError **error)
{
  add_options (self, context);
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  self->netlist_path = cli_context_parse (context, argv, error);
  return self->netlist_path != NULL && load (self, error)
         && cli_protect_input (*output, self->netlist_path, error)
         && cli_protect_input (*output, self->target_path, error);
}

CliStatus
cli_problem_fail (const CliProblem *self, GError **error)
{
  g_autofree char *name = g_filename_display_name (self->netlist_path);

  g_prefix_error (error, "%s: ", name);
  return CLI_FAILED;
}

void
cli_problem_clear (CliProblem *self)
{
  g_free (self->netlist_path);
  g_free (self->target_name);
  g_free (self->target_path);
  g_strfreev (self->settings);
  g_free (self->mode_name);
  g_free (self->effort_name);
  g_free (self->time_scale);
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_clear_pointer (&self->target, gain_target_unref);
}
