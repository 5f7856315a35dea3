/* What the commands of gainstage-cli share. */
#pragma once

#include "gainstage.h"

#include <stdbool.h>

typedef enum
{
  CLI_DONE = 0,
  CLI_REJECTED = 1, /* no legal schedule, a failed check, or a missed tolerance that was required */
  CLI_FAILED = 2,   /* bad usage, or a file that cannot be read or written */
} CliStatus;

/* A command's @argv starts with its name. It sets @error if and only if it gives CLI_FAILED. */
CliStatus cli_solve (char **argv, GError **error);
CliStatus cli_check (char **argv, GError **error);
CliStatus cli_simulate (char **argv, GError **error);
CliStatus cli_sweep (char **argv, GError **error);
CliStatus cli_fewest_bits (char **argv, GError **error);
CliStatus cli_export (char **argv, GError **error);
CliStatus cli_import (char **argv, GError **error);

/* The texts are translated. @operand names the one file that the command takes. */
GOptionContext *cli_context_new (const char *operand, const char *summary, const char *description);
/* Gives that file. On --help, it prints the help and exits. */
char *cli_context_parse (GOptionContext *context, char **argv, GError **error);
/* Always gives false. */
bool cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Refuses an @output that is the file @input. Either may be NULL. */
bool cli_protect_input (const char *output, const char *input, GError **error);
/* These three take @contents. A NULL @path is the standard output. */
bool cli_write (const char *path, GBytes *contents, GError **error);
bool cli_write_xml (const char *path, GBytes *xml, GError **error);
void cli_write_aside (GBytes *contents);
/* Takes @report. It goes to the standard output, or aside if the file @output has gone there. */
bool cli_write_report (const char *output, GBytes *report, GError **error);
/* On the standard error, made harmless to a terminal. */
void cli_complain (const char *message);
void cli_show_warnings (const char *const *warnings);
