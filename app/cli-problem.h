/* What to solve: the options of every command that runs the solver, and what they name. */
#pragma once

#include "cli.h"

typedef struct
{
  /* As they were typed, or NULL. */
  char *target_name;
  GStrv settings;
  char *mode_name;
  char *effort_name;
  char *time_scale;
  gboolean rewrite;
  gboolean no_rewrite;

  /* After cli_problem_parse(). */
  char *netlist_path;
  GainNetlist *netlist;
  GainTarget *target;
  char *target_path; /* NULL for a built-in target */
  GainMode mode;
  GainSolveFlags flags;
} CliProblem;

/* For --help: the built-in targets, and the options that --set takes. */
char *cli_problem_describe_targets (void);
/* Adds these options and the command's own @entries to @context, parses @argv and reads the files. @output is
 * where @context puts the name of a file to write, which may not be one of them. */
bool cli_problem_parse (CliProblem *self,
                        GOptionContext *context,
                        const GOptionEntry *entries,
                        char **argv,
                        char *const *output,
                        GError **error);
/* Names the netlist's file in the error of a solver. Always gives CLI_FAILED. */
CliStatus cli_problem_fail (const CliProblem *self, GError **error);
void cli_problem_clear (CliProblem *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliProblem, cli_problem_clear)
