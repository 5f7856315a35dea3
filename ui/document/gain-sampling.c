#include "document/gain-sampling.h"

#include "document/gain-loader.h"
#include "formats/gain-samples-csv-private.h"

#define MAX_RANDOM_ROWS 10000
#define SEED 1

static GainSamples *
read_samples (GainSampling *self, const GainNetlist *circuit, GCancellable *cancellable)
{
  g_autofree char *base_name = g_file_get_basename (self->file);
  g_autofree char *name = g_filename_display_name (base_name);

  if (self->csv == NULL)
    self->csv = gain_load_bytes (self->file, cancellable, &self->error);
  return self->csv != NULL ? gain_samples_new_from_csv (self->csv, name, circuit, &self->error) : NULL;
}

static void
work (gpointer data, GainJob *job)
{
  GainSampling *self = data;
  const GainNetlist *circuit = gain_schedule_get_circuit (self->schedule);

  if (self->file != NULL)
    self->samples = read_samples (self, circuit, gain_job_get_cancellable (job));
  else
    self->samples =
        gain_samples_new_random (circuit, gain_samples_affordable (circuit, MAX_RANDOM_ROWS), SEED);
  if (self->samples != NULL)
    self->run =
        gain_sample_run_new (self->schedule, self->samples, gain_job_get_cancellable (job), &self->error);
}

static void
sampling_free (gpointer data)
{
  GainSampling *self = data;

  gain_schedule_unref (self->schedule);
  g_clear_object (&self->file);
  g_clear_pointer (&self->csv, g_bytes_unref);
  g_clear_pointer (&self->samples, gain_samples_free);
  g_clear_pointer (&self->run, gain_sample_run_free);
  g_clear_error (&self->error);
  g_free (self);
}

GainJob *
gain_sampling_start (GainSchedule *schedule, GFile *file, GBytes *csv, GainJobReport report, gpointer owner)
{
  GainSampling *self = g_new0 (GainSampling, 1);

  self->schedule = gain_schedule_ref (schedule);
  self->file = file != NULL ? g_object_ref (file) : NULL;
  self->csv = csv != NULL ? g_bytes_ref (csv) : NULL;
  return gain_job_start (work, self, sampling_free, report, owner);
}
