/* Work on another thread, of which the main thread hears as it goes. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct GainJob GainJob;

/* Runs on the other thread, and has @data to itself but for what is safe to share. */
typedef void (*GainJobWork) (gpointer data, GainJob *job);
/* Is called on the main thread: now and then while the work runs, and once when it has ended. */
typedef void (*GainJobReport) (gpointer owner);

GainJob *gain_job_start (
    GainJobWork work, gpointer data, GDestroyNotify free_data, GainJobReport report, gpointer owner);
/* Asks the work to end. The last report is still to come. */
void gain_job_stop (GainJob *self);
/* Stops it, and there are no more reports. It does not wait; the data is freed once the work has ended. */
void gain_job_free (GainJob *self);

/* @self may be NULL. */
gboolean gain_job_is_running (GainJob *self);
gboolean gain_job_was_stopped (GainJob *self);
gpointer gain_job_get_data (GainJob *self);
double gain_job_get_progress (GainJob *self);

/* For the work. */
GCancellable *gain_job_get_cancellable (GainJob *self);
/* A GainProgressFunc. */
void gain_job_note_progress (double fraction, gpointer self);

G_END_DECLS
