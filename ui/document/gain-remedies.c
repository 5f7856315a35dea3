#include "document/gain-remedies.h"

#include <glib/gi18n.h>

char *
gain_remedy_dup_sentence (const GainRemedy *remedy, const GainSchedule *schedule)
{
  /* The library's own sentence names a flag of the command line. */
  if (remedy->kind == GAIN_REMEDY_REWRITE)
    return g_strdup_printf (_ ("There is a legal schedule in %s mode if the circuit may be rewritten."),
                            gain_mode_to_string (remedy->mode));
  return gain_remedy_describe (remedy, schedule->program->circuit, true);
}

const char *
gain_remedy_get_label (const GainRemedy *remedy)
{
  switch (remedy->kind)
    {
    case GAIN_REMEDY_MODE:
      return remedy->mode == GAIN_MODE_PER_NET ? _ ("Use Per-Net Mode") : _ ("Use Per-Channel Mode");
    case GAIN_REMEDY_REWRITE:
      return _ ("Allow Rewriting");
    case GAIN_REMEDY_FREE_TIME_SCALE:
      return _ ("Free the Time Scale");
    case GAIN_REMEDY_DROP_PIN:
      return remedy->net != GAIN_NO_NET ? _ ("Drop the Pin") : _ ("Drop All Pins");
    }
  g_return_val_if_reached (NULL);
}

/* With GAIN_NO_PART, every pin. */
static void
drop_pins (GainDesign *design, GainPartId only)
{
  for (GainPartId id = 0; id < gain_design_get_id_limit (design); id++)
    {
      const GainPart *part = gain_design_get_part (design, id);

      if (part != NULL && part->pinned && (only == GAIN_NO_PART || only == id))
        gain_design_set_pin (design, id, false, 0);
    }
}

static void
free_time_scale (GainDesign *design)
{
  const GainRun *run = gain_design_get_run (design);

  if (run != NULL)
    gain_design_set_run (design, (GainRun){ .duration = run->duration, .horizon = run->horizon }, NULL);
}

void
gain_remedy_apply (GainRemedy remedy, GainDocument *document)
{
  GainDesign *design = gain_document_begin_edit (document, gain_remedy_get_label (&remedy), NULL);

  if (remedy.kind == GAIN_REMEDY_DROP_PIN)
    drop_pins (design,
               remedy.net != GAIN_NO_NET ? gain_document_part_of_net (document, remedy.net) : GAIN_NO_PART);
  else if (remedy.kind == GAIN_REMEDY_FREE_TIME_SCALE)
    free_time_scale (design);
  else
    gain_document_set_mode (document, remedy.mode);
  if (remedy.kind == GAIN_REMEDY_REWRITE)
    gain_document_set_rewrite (document, TRUE);
  gain_document_end_edit (document);
}
