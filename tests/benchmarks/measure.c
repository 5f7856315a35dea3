#include "measure.h"

#include <math.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

double
measure_seconds (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

static double
to_seconds (struct timeval time)
{
  return (double) time.tv_sec + (double) time.tv_usec / G_USEC_PER_SEC;
}

/* Having one makes GLib fork. A child that shared our memory until its exec would inherit our peak. */
static void
set_up_child (gpointer unused)
{
}

Cost
measure_program (const char *const *argv, guint n_runs)
{
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL
                      | G_SPAWN_STDERR_TO_DEV_NULL;
  Cost least = { INFINITY, INFINITY };

  for (guint run = 0; run < n_runs; run++)
    {
      struct rusage usage = { 0 };
      GPid child = 0;
      int status = 0;

      if (!g_spawn_async (NULL, (char **) argv, NULL, flags, set_up_child, NULL, &child, NULL)
          || wait4 (child, &status, 0, &usage) != child || status != 0)
        g_error ("%s %s failed", argv[0], argv[1]);
      least.seconds = fmin (least.seconds, to_seconds (usage.ru_utime) + to_seconds (usage.ru_stime));
      least.peak_mib = fmin (least.peak_mib, (double) usage.ru_maxrss / 1024);
    }
  return least;
}
