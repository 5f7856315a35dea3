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
  gboolean rewrite;

  /* After cli_problem_load(). */
  GainNetlist *netlist;
  GainTarget *target;
  const char *target_path; /* NULL for a built-in target */
  GainMode mode;
  GainSolveFlags flags;
} CliProblem;

void cli_problem_add_options (CliProblem *self, GOptionContext *context);
/* For --help: the built-in targets, and the options that --set takes. */
char *cli_problem_describe_targets (void);
bool cli_problem_load (CliProblem *self, const char *netlist_path, GError **error);
void cli_problem_clear (CliProblem *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliProblem, cli_problem_clear)
