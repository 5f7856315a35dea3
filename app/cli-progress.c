#include "cli-progress.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define DELAY_USEC (500 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL_USEC (100 * G_TIME_SPAN_MILLISECOND)
#define WIPE_LINE "\r\033[K"

/* The signal handler reads these, on whichever thread it runs. */
static atomic_bool is_shown;
static atomic_bool is_holding;
static atomic_int held_signal;

CliProgress
cli_progress_begin (const char *title)
{
  bool can_redraw = isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;

  return (CliProgress){ can_redraw ? title : NULL, g_get_monotonic_time () + DELAY_USEC };
}

void
cli_progress_show (double fraction, gpointer data)
{
  CliProgress *self = data;

  if (self->title == NULL || g_get_monotonic_time () < self->next_usec)
    return;

  g_autofree char *line =
      g_strdup_printf (_ ("%s %d%% (Ctrl+C cancels)"), self->title, (int) (100 * fraction));

  self->next_usec = g_get_monotonic_time () + INTERVAL_USEC;
  is_shown = true;
  fprintf (stderr, WIPE_LINE "%s", line);
}

void
cli_progress_end (void)
{
  if (is_shown && write (STDERR_FILENO, WIPE_LINE, sizeof WIPE_LINE - 1) > 0)
    is_shown = false;
}

/* The work is all in memory, so there is nothing to wind down. Dying of the signal stops a shell's loop too.
 */
static void
end_by_signal (int number)
{
  if (is_holding)
    {
      held_signal = number;
      return;
    }
  cli_progress_end ();
  signal (number, SIG_DFL);
  raise (number);
}

void
cli_catch_interrupts (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_handler = end_by_signal, .sa_flags = SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction inherited;

      /* What nohup or a shell's "&" ignores stays ignored. */
      if (sigaction (numbers[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
        sigaction (numbers[i], &action, NULL);
    }
}

void
cli_hold_interrupts (void)
{
  is_holding = true;
}

void
cli_release_interrupts (void)
{
  is_holding = false;
  if (held_signal != 0)
    end_by_signal (held_signal);
}
