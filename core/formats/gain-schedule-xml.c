#include "formats/gain-schedule-xml.h"

#include "formats/gain-claims-xml-private.h"
#include "formats/gain-file-private.h"
#include "formats/gain-netlist-xml-private.h"
#include "formats/gain-problem-names-private.h"
#include "formats/gain-quantized-xml-private.h"
#include "formats/gain-target-xml-private.h"

#include <glib/gi18n-lib.h>

/* <quantized> needs the netlist and the target, and the claims need <quantized>. What comes too early in a
 * file is skipped, and read in another pass: at most three in all, and one for a file in the usual order. */
typedef struct
{
  GainNetlist *source;
  GainTarget *target;
  GainSchedule *schedule;
  GainClaimsReading *claims;
} Reading;

typedef struct
{
  Reading *reading;
  GainSchedule root; /* only what the root's attributes say */
  double time_scale;
  guint n_netlists;
  guint n_targets;
  guint n_quantized;
  bool skipped_claims;
  bool complete;
} Pass;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->claims, gain_claims_reading_free);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_clear_pointer (&self->target, gain_target_unref);
  g_clear_pointer (&self->source, gain_netlist_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

static bool
is_first (GainXmlReader *reader, const char *element, guint *count)
{
  if (++*count > 1)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("a schedule has only one <%s>"), element);
  return *count == 1;
}

static GainClaimsReading *
claims_of (Reading *reading)
{
  if (reading->claims == NULL)
    reading->claims = gain_claims_reading_new (reading->schedule);
  return reading->claims;
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  Pass *pass = data;
  Reading *reading = pass->reading;
  bool wanted = false;

  if (g_str_equal (element, "netlist"))
    {
      wanted = is_first (reader, element, &pass->n_netlists) && reading->source == NULL;
      if (wanted)
        gain_netlist_xml_read (reader, &reading->source);
    }
  else if (g_str_equal (element, "target"))
    {
      wanted = is_first (reader, element, &pass->n_targets) && reading->target == NULL;
      if (wanted)
        gain_target_xml_read (reader, &reading->target);
    }
  else if (g_str_equal (element, "quantized"))
    {
      wanted = is_first (reader, element, &pass->n_quantized) && reading->schedule == NULL
               && reading->source != NULL && reading->target != NULL;
      if (wanted)
        gain_quantized_xml_read (reader, reading->source, reading->target, pass->time_scale,
                                 &reading->schedule);
    }
  else if (reading->schedule == NULL || pass->skipped_claims)
    pass->skipped_claims = true;
  else
    wanted = gain_claims_xml_read (reader, element, claims_of (reading));
  return wanted;
}

static void
require (GainXmlReader *reader, const char *element, guint count)
{
  if (count == 0)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("the schedule has no <%s>"), element);
}

static void
finish_pass (GainXmlReader *reader, gpointer data)
{
  Pass *pass = data;
  GainSchedule *schedule = pass->reading->schedule;

  require (reader, "netlist", pass->n_netlists);
  require (reader, "target", pass->n_targets);
  require (reader, "quantized", pass->n_quantized);
  pass->complete = schedule != NULL && !pass->skipped_claims;
  if (!pass->complete)
    return;

  /* Even with no claims in the file, this leaves each output unbounded. */
  claims_of (pass->reading);
  schedule->mode = pass->root.mode;
  schedule->simulated = pass->root.simulated;
  schedule->legal = pass->root.legal;
  schedule->scale_log2 = pass->root.scale_log2;
  schedule->out_descale_log2 = pass->root.out_descale_log2;
  schedule->mul_reference_volts = pass->root.mul_reference_volts;
}

static void
read_dynamics (GainXmlReader *reader, Pass *pass)
{
  const char *basis = gain_xml_optional_string (reader, "basis");

  pass->root.simulated = g_strcmp0 (basis, "simulated") == 0;
  if (basis != NULL && !pass->root.simulated && !g_str_equal (basis, "proven"))
    gain_xml_refuse_value (reader, "basis", basis);
  if (gain_xml_optional_number (reader, "time-scale", &pass->time_scale) && pass->time_scale <= 0)
    gain_xml_fail (reader, GAIN_ERROR_INVALID, _ ("a time scale must be above zero"));
}

static void
read_root (GainXmlReader *reader, gpointer data)
{
  static const GainXmlHandler content = { read_child, finish_pass };
  Pass *pass = data;

  gain_xml_check_version (reader);

  const char *mode = gain_xml_string (reader, "mode");
  bool rewritten;

  /* It is for people and other programs: <quantized> itself shows what was done. */
  gain_xml_optional_boolean (reader, "rewrite", &rewritten);
  if (!gain_mode_from_string (mode, &pass->root.mode))
    gain_xml_refuse_value (reader, "mode", mode);
  if (!gain_xml_optional_boolean (reader, "legal", &pass->root.legal))
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("the schedule does not say whether it is “legal”"));
  read_dynamics (reader, pass);
  if (pass->root.mode != GAIN_MODE_PER_CHANNEL)
    {
      pass->root.scale_log2 = gain_xml_exponent (reader, "scale-log2");
      pass->root.out_descale_log2 = gain_xml_exponent (reader, "out-descale-log2");
      pass->root.mul_reference_volts = gain_xml_number (reader, "mul-vref");
    }
  gain_xml_descend (reader, &content, pass);
}

/**
 * gain_schedule_new_from_bytes:
 * @xml: a `<schedule>` document
 * @file_name: what to call it in messages
 * @error: the place for an error
 *
 * Reads a schedule as it stands. Only its form is judged: believe nothing that it claims until gain_check()
 * has confirmed it.
 *
 * Returns: (transfer full) (nullable): the schedule
 */
GainSchedule *
gain_schedule_new_from_bytes (GBytes *xml, const char *file_name, GError **error)
{
  g_return_val_if_fail (xml != NULL && file_name != NULL, NULL);

  g_auto (Reading) reading = { 0 };
  Pass pass;

  do
    {
      pass = (Pass){ .reading = &reading };
      if (!gain_xml_read (xml, file_name, "schedule", read_root, &pass, error))
        return NULL;
    }
  while (!pass.complete);
  return gain_schedule_ref (reading.schedule);
}

/**
 * gain_schedule_new_from_file:
 * @path: (type filename): a file that holds a `<schedule>`
 * @error: the place for an error
 *
 * Reads a schedule, as gain_schedule_new_from_bytes() does.
 *
 * Returns: (transfer full) (nullable): the schedule
 */
GainSchedule *
gain_schedule_new_from_file (const char *path, GError **error)
{
  g_return_val_if_fail (path != NULL, NULL);

  g_autoptr (GBytes) xml = gain_file_load (path, error);
  g_autofree char *file_name = g_filename_display_name (path);

  return xml != NULL ? gain_schedule_new_from_bytes (xml, file_name, error) : NULL;
}

/**
 * gain_schedule_to_xml:
 * @self: a schedule
 *
 * Writes a schedule with its netlist and target, so that the file stands alone. It reads back as an equal
 * schedule, and is the same bytes in every locale.
 *
 * Returns: (transfer full): a `<schedule>` document in UTF-8
 */
GBytes *
gain_schedule_to_xml (const GainSchedule *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  GainXmlWriter *writer = gain_xml_writer_new ();

  gain_xml_open (writer, "schedule");
  gain_xml_put_int (writer, "version", 1);
  gain_xml_put_string (writer, "mode", gain_mode_to_string (self->mode));
  gain_xml_put_boolean (writer, "legal", self->legal);
  if (self->simulated || gain_netlist_is_dynamic (self->source))
    gain_xml_put_string (writer, "basis", gain_basis_to_string (self->simulated));
  if (gain_netlist_is_dynamic (self->program->circuit))
    gain_xml_put_number (writer, "time-scale", self->program->time_scale);
  if (self->origins != NULL)
    gain_xml_put_boolean (writer, "rewrite", true);
  if (self->mode != GAIN_MODE_PER_CHANNEL)
    {
      gain_xml_put_int (writer, "scale-log2", self->scale_log2);
      gain_xml_put_int (writer, "out-descale-log2", self->out_descale_log2);
      gain_xml_put_number (writer, "mul-vref", self->mul_reference_volts);
    }
  gain_netlist_xml_write (writer, self->source);
  gain_target_xml_write (writer, self->program->target);
  gain_quantized_xml_write (writer, self);
  gain_claims_xml_write (writer, self);
  gain_xml_close (writer);
  return gain_xml_writer_finish (writer);
}
