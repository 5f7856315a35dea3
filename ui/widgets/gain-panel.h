/* A part of the window that shows a document. Its template sets the `document` property, once. */
#pragma once

#include "document/gain-document.h"
#include "widgets/gain-widget-utils.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define GAIN_TYPE_PANEL (gain_panel_get_type ())

G_DECLARE_DERIVABLE_TYPE (GainPanel, gain_panel, GAIN, PANEL, AdwBin)

struct _GainPanelClass
{
  AdwBinClass parent_class;

  /* Where a panel binds and watches properties. */
  void (*attach) (GainPanel *self, GainDocument *document);
};

typedef void (*GainPanelUpdate) (GainPanel *self, GainDocument *document);

GainDocument *gain_panel_get_document (gpointer self);
/* Calls @update now, and whenever one of the document's properties, listed up to a NULL, changes. */
void gain_panel_watch (GainPanel *self, GainPanelUpdate update, ...) G_GNUC_NULL_TERMINATED;
/* For a panel that shows the schedule. */
void gain_panel_dim_while_stale (GainPanel *self);

G_END_DECLS
