/* Which nets the Scope shows. */
#pragma once

#include "document/gain-document.h"
#include "drawing/gain-plot-trace-private.h"

G_BEGIN_DECLS

/* Of GainChannel: the selected parts, or else the outputs, from the chosen one on if they are too many to
 * show. The document must have a schedule. */
GArray *gain_channels_list (GainDocument *document);
/* Two nets that make a telling phase plot: those of @channels, and then integrators. */
void gain_channels_pair (const GArray *channels, const GainNetlist *circuit, guint nets[2]);

G_END_DECLS
