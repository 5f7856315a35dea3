/* Long work: a line on a terminal that shows how far it is, and an end to it that leaves nothing behind. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *title; /* NULL if the standard error is no terminal */
  gint64 next_usec;  /* when to draw it next */
} CliProgress;

CliProgress cli_progress_begin (const char *title);
/* A GainProgressFunc, whose data is a CliProgress. */
void cli_progress_show (double fraction, gpointer data);
/* Wipes the line. */
void cli_progress_end (void);

/* From now on, Ctrl+C and other requests to end wipe the line first. */
void cli_catch_interrupts (void);
/* Between these two such a request waits, so that no temporary file is left. */
void cli_hold_interrupts (void);
void cli_release_interrupts (void);
