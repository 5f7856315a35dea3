#include "formats/gain-export-private.h"

#include "formats/gain-c-header-private.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-pdf-private.h"
#include "formats/gain-schedule-json.h"
#include "formats/gain-schedule-xml.h"
#include "formats/gain-spice-private.h"
#include "formats/gain-table-csv-private.h"

#include <glib/gi18n-lib.h>

static GBytes *
write_schedule (const GainExport *job, GError **error)
{
  return gain_schedule_to_xml (job->schedule);
}

static GBytes *
write_netlist (const GainExport *job, GError **error)
{
  g_autoptr (GainNetlist) realized = gain_schedule_realize (job->schedule, error);

  return realized != NULL ? gain_netlist_to_xml (realized) : NULL;
}

static GBytes *
write_json (const GainExport *job, GError **error)
{
  return gain_schedule_to_json (job->schedule);
}

/* The first is the default. */
static bool
find_lens (const char *name, GainLens *lens, GError **error)
{
  g_autoptr (GEnumClass) lenses = g_type_class_ref (GAIN_TYPE_LENS);
  const GEnumValue *value = name != NULL ? g_enum_get_value_by_nick (lenses, name) : lenses->values;

  if (value == NULL)
    {
      g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND,
                   _ ("“%s” is not a lens; the lenses are: exponent, headroom, error"), name);
      return false;
    }
  *lens = value->value;
  return true;
}

static GBytes *
write_svg (const GainExport *job, GError **error)
{
  GainLens lens;

  return find_lens (job->lens, &lens, error) ? gain_schedule_to_svg (job->schedule, lens, error) : NULL;
}

static GBytes *
write_png (const GainExport *job, GError **error)
{
  GainLens lens;

  return find_lens (job->lens, &lens, error) ? gain_schedule_to_png (job->schedule, lens, error) : NULL;
}

static GBytes *
write_pdf (const GainExport *job, GError **error)
{
  return gain_schedule_to_pdf (job->schedule, error);
}

static const GainExportFormat formats[] = {
  {
      .name = "schedule",
      .title = N_ ("Schedule"),
      .summary = N_ ("The schedule itself, with its netlist, target and proof"),
      .suffix = ".schedule.xml",
      .write = write_schedule,
  },
  {
      .name = "netlist",
      .title = N_ ("Realized Netlist"),
      .summary = N_ ("What the fabric really computes, with realized weights and constants"),
      .suffix = ".realized.xml",
      .write = write_netlist,
  },
  {
      .name = "json",
      .title = N_ ("JSON Report"),
      .summary = N_ ("The exponents, codes, ranges, budgets and problems"),
      .suffix = ".json",
      .write = write_json,
  },
  {
      .name = "csv",
      .title = N_ ("Programming Table"),
      .summary = N_ ("A row for each weight, constant, reference and converter"),
      .suffix = ".csv",
      .write = gain_table_csv_write,
      .needs_legal = true,
  },
  {
      .name = "c",
      .title = N_ ("C Header"),
      .summary = N_ ("Codes, exponents and conversions for firmware"),
      .suffix = ".h",
      .write = gain_c_header_write,
      .needs_legal = true,
  },
  {
      .name = "spice",
      .title = N_ ("SPICE Deck"),
      .summary = N_ ("A subcircuit and its test bench, for ngspice"),
      .suffix = ".cir",
      .write = gain_spice_write,
      .needs_legal = true,
  },
  {
      .name = "svg",
      .title = N_ ("SVG Picture"),
      .summary = N_ ("The graph under a lens, as vectors"),
      .suffix = ".svg",
      .write = write_svg,
      .takes_lens = true,
  },
  {
      .name = "png",
      .title = N_ ("PNG Picture"),
      .summary = N_ ("The graph under a lens, as pixels"),
      .suffix = ".png",
      .write = write_png,
      .takes_lens = true,
  },
  {
      .name = "pdf",
      .title = N_ ("PDF Report"),
      .summary = N_ ("A design report to hand to a reviewer"),
      .suffix = ".pdf",
      .write = write_pdf,
  },
};

const GainExportFormat *
gain_export_formats (guint *n_formats)
{
  *n_formats = G_N_ELEMENTS (formats);
  return formats;
}

/**
 * gain_export_list_formats:
 *
 * Lists what gain_schedule_export() takes as a format. Later releases may add to it.
 *
 * Returns: (transfer full): the names
 */
GStrv
gain_export_list_formats (void)
{
  GStrv names = g_new0 (char *, G_N_ELEMENTS (formats) + 1);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    names[i] = g_strdup (formats[i].name);
  return names;
}

const GainExportFormat *
gain_export_find_format (const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (formats[i].name, name))
      return &formats[i];

  g_auto (GStrv) names = gain_export_list_formats ();
  g_autofree char *list = g_strjoinv (", ", names);

  g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND, _ ("“%s” is not a format; the formats are: %s"), name,
               list);
  return NULL;
}

/**
 * gain_schedule_export:
 * @self: a schedule
 * @format: one of gain_export_list_formats()
 * @lens: (nullable): what a picture shows, or %NULL for the default; other formats take none
 * @flags: whether an illegal schedule may be written in a format that drives a machine
 * @error: return location for an error
 *
 * Writes a schedule for another tool. It needs no display. An unknown format or lens is
 * %GAIN_ERROR_NOT_FOUND, and an illegal schedule that needs %GAIN_EXPORT_FORCE is %GAIN_ERROR_INVALID.
 *
 * Returns: (transfer full) (nullable): the contents of the file, or %NULL with @error set
 */
GBytes *
gain_schedule_export (
    GainSchedule *self, const char *format, const char *lens, GainExportFlags flags, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (format != NULL, NULL);

  const GainExportFormat *row = gain_export_find_format (format, error);

  if (row == NULL)
    return NULL;
  if (lens != NULL && !row->takes_lens)
    {
      g_set_error (error, GAIN_ERROR, GAIN_ERROR_NOT_FOUND, _ ("the format “%s” has no lenses"), format);
      return NULL;
    }
  if (row->needs_legal && !gain_schedule_is_legal (self) && (flags & GAIN_EXPORT_FORCE) == 0)
    {
      g_set_error (error, GAIN_ERROR, GAIN_ERROR_INVALID,
                   _ ("the schedule is not legal, so it is written as “%s” only by force"), format);
      return NULL;
    }
  return row->write (&(GainExport){ .schedule = self, .lens = lens }, error);
}
