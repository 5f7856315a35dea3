#include "cli-progress.h"
#include "cli.h"
#include "formats/gain-text-private.h"
#include "language.h"

#include <glib/gi18n.h>
#include <signal.h>

#define PROGRAM "gainstage-cli"

typedef struct
{
  const char *name;
  CliStatus (*run) (char **argv, GError **error);
  const char *summary;
} Command;

static const Command commands[] = {
  { "solve", cli_solve, N_ ("Scale a netlist for a target, and prove its ranges and errors") },
  { "check", cli_check, N_ ("Confirm a schedule, independently of the solver") },
  { "simulate", cli_simulate, N_ ("Run a schedule on one input, or on a table of them") },
  { "sweep", cli_sweep, N_ ("Solve for each combination of some options of the target") },
  { "fewest-bits", cli_fewest_bits, N_ ("List the least bits that meet the tolerances") },
  { "export", cli_export, N_ ("Write a schedule in another format") },
  { "import", cli_import, N_ ("Make a netlist from equations, FPCore or ONNX") },
};

static const Command *
find_command (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      return &commands[i];
  return NULL;
}

static GBytes *
overview (void)
{
  g_autoptr (GainTable) table = gain_table_new ("ll");
  GString *out = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    gain_table_add_row (table, commands[i].name, _ (commands[i].summary), NULL);

  g_string_append (out, _ ("Usage:\n"
                           "  gainstage-cli COMMAND [OPTION…] FILE\n"
                           "  gainstage-cli COMMAND --help\n"
                           "  gainstage-cli --version\n"
                           "\n"
                           "Scales analog-computer netlists, with proven ranges and error budgets.\n"
                           "\n"
                           "Commands:\n"));
  gain_table_append_to (table, out, 2);
  g_string_append (out, _ ("\n"
                           "Exit status:\n"
                           "  0  Done\n"
                           "  1  No legal schedule, a failed check, or a missed tolerance that was required\n"
                           "  2  Bad usage, or a file that cannot be read or written\n"));
  return g_string_free_to_bytes (out);
}

static CliStatus
run (char **argv, GError **error)
{
  static const char version[] = PROGRAM " " GAIN_VERSION "\n";
  const Command *command = find_command (argv[0]);

  if (command != NULL)
    {
      g_autofree char *name = g_strconcat (PROGRAM " ", command->name, NULL);

      g_set_prgname (name);
      return command->run (argv, error);
    }

  g_set_prgname (PROGRAM);
  if (g_str_equal (argv[0], "--version"))
    return cli_write (NULL, g_bytes_new_static (version, strlen (version)), error) ? CLI_DONE : CLI_FAILED;
  if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[0]))
    return cli_write (NULL, overview (), error) ? CLI_DONE : CLI_FAILED;
  cli_usage_error (error, _ ("“%s” is not a command"), argv[0]);
  return CLI_FAILED;
}

/* An error about a file starts with its name and line, as editors expect. */
static void
show_error (const GError *error)
{
  if (error->domain != G_OPTION_ERROR)
    {
      cli_complain (error->message);
      return;
    }

  g_autofree char *message = g_strdup_printf ("%s: %s", g_get_prgname (), error->message);
  g_autofree char *hint = g_strdup_printf (_ ("See “%s --help”."), g_get_prgname ());

  cli_complain (message);
  cli_complain (hint);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  language_set_up ();

  /* A closed pipe or a file-size limit is then a failed write, which is reported and cleaned up. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  cli_catch_interrupts ();

  if (argc < 2)
    {
      cli_write_aside (overview ());
      return CLI_FAILED;
    }

  CliStatus status = run (argv + 1, &error);

  if (error != NULL)
    show_error (error);
  return (int) status;
}
