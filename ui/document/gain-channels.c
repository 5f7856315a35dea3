#include "document/gain-channels.h"

static GainChannel
channel_of_part (GainDocument *document, GainPartId id)
{
  const GainNetlist *circuit = gain_document_get_circuit (document);
  const GainPart *part = gain_design_get_part (gain_document_get_design (document), id);
  GainChannel channel = { gain_document_net_of_part (document, id), GAIN_NO_OUTPUT };

  for (guint i = 0; part->is_output && i < circuit->n_outputs; i++)
    if (g_str_equal (circuit->outputs[i].id, part->id))
      channel.output = i;
  return channel;
}

GArray *
gain_channels_list (GainDocument *document)
{
  const GainNetlist *circuit = gain_document_get_circuit (document);
  GArray *channels = g_array_new (FALSE, FALSE, sizeof (GainChannel));
  guint first = circuit->n_outputs > GAIN_MAX_CHANNELS ? gain_document_get_output (document) : 0;
  guint n_parts;
  const GainPartId *parts = gain_document_get_selection (document, &n_parts);

  for (guint i = 0; i < n_parts; i++)
    {
      GainChannel channel = channel_of_part (document, parts[i]);

      if (channel.net != GAIN_NO_NET)
        g_array_append_val (channels, channel);
    }
  if (channels->len > 0)
    return channels;

  for (guint i = 0; i < circuit->n_outputs; i++)
    {
      guint output = (first + i) % circuit->n_outputs;
      GainChannel channel = { circuit->outputs[output].net, output };

      g_array_append_val (channels, channel);
    }
  return channels;
}

void
gain_channels_pair (const GArray *channels, const GainNetlist *circuit, guint nets[2])
{
  nets[0] = g_array_index (channels, GainChannel, 0).net;
  nets[1] = nets[0];
  for (guint i = 1; i < channels->len && nets[1] == nets[0]; i++)
    nets[1] = g_array_index (channels, GainChannel, i).net;
  for (guint i = 0; i < circuit->n_states && nets[1] == nets[0]; i++)
    nets[1] = circuit->states[i];
}
