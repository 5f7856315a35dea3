/* Saving where a design's cards are. */
#include "formats/gain-design-source-private.h"

static const char *
name_attribute (bool is_output)
{
  return is_output ? "output" : "net";
}

/* Returns the part that the card now places, or GAIN_NO_PART. */
static GainPartId
patch_card (const GainDesign *self, GainXmlPatch *patch, const GainXmlNode *node, const GainSavedCard *card)
{
  const GainPart *part = gain_design_get_part (self, card->part);
  const GainDesignSource *source = self->source;
  const GainRecord *saved;

  /* A card of no part is kept, until it would place one that has taken its name. */
  if (card->part == GAIN_NO_PART && gain_design_find (self, card->id, card->is_output) == GAIN_NO_PART)
    return GAIN_NO_PART;
  if (part == NULL || !part->placed)
    {
      gain_xml_patch_remove (patch, node);
      return GAIN_NO_PART;
    }

  saved = g_ptr_array_index (source->records, card->part);
  if (!g_str_equal (part->id, card->id))
    gain_xml_patch_set (patch, node, name_attribute (card->is_output), part->id);
  if (part->x != saved->part.x || part->y != saved->part.y)
    {
      gain_design_patch_number (patch, node, "x", card->x, part->x);
      gain_design_patch_number (patch, node, "y", card->y, part->y);
    }
  return card->part;
}

static void
patch_cards (
    const GainDesign *self, const GArray *cards, GainXmlPatch *patch, const GainXmlNode *root, bool *has_card)
{
  guint n_seen = 0;

  for (const GainXmlNode *layout = root->first_child; layout != NULL; layout = layout->next)
    for (const GainXmlNode *node = gain_xml_node_is (layout, "layout") ? layout->first_child : NULL;
         node != NULL; node = node->next)
      if (gain_xml_node_is (node, "card") && n_seen < cards->len)
        {
          GainPartId part = patch_card (self, patch, node, &g_array_index (cards, GainSavedCard, n_seen++));

          if (part != GAIN_NO_PART)
            has_card[part] = true;
        }
}

static void
write_card (GainXmlWriter *writer, const GainPart *part)
{
  gain_xml_open (writer, "card");
  gain_xml_put_string (writer, name_attribute (part->is_output), part->id);
  gain_xml_put_number (writer, "x", part->x);
  gain_xml_put_number (writer, "y", part->y);
  gain_xml_close (writer);
}

void
gain_design_patch_layout (const GainDesign *self, const GArray *cards, GainXmlPatch *patch, GainXmlNode *root)
{
  g_autofree bool *has_card = g_new0 (bool, self->records->len + 1);
  GainXmlNode *layout = gain_xml_node_find (root, "layout");
  GainXmlNode *parent = layout != NULL ? layout : root;
  GainXmlWriter *added = gain_xml_writer_new ();
  bool starts_layout = false;

  patch_cards (self, cards, patch, root, has_card);
  for (GainPartId id = 0; id < self->records->len; id++)
    {
      const GainPart *part = gain_design_get_part (self, id);

      if (part == NULL || !part->placed || has_card[id])
        continue;
      if (layout == NULL && !starts_layout)
        gain_xml_open (added, "layout");
      starts_layout = layout == NULL;
      write_card (added, part);
    }
  if (starts_layout)
    gain_xml_close (added);
  gain_xml_patch_insert (patch, parent, parent->last_child, added);
}
