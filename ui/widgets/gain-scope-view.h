/* Shows a plot of the document's run, with a cursor at its time that the pointer and the keys move. */
#pragma once

#include "document/gain-document.h"
#include "drawing/gain-plot-trace-private.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_SCOPE_VIEW (gain_scope_view_get_type ())

G_DECLARE_FINAL_TYPE (GainScopeView, gain_scope_view, GAIN, SCOPE_VIEW, GtkWidget)

/* Once, before all else. The page of @window is the model times in sight, and views may share it. */
void gain_scope_view_attach (GainScopeView *self, GainDocument *document, GtkAdjustment *window);
/* Only the view and the channels of @plot count. @trace may be NULL, to show nothing. */
void gain_scope_view_show (GainScopeView *self, GainTrace *trace, GainTracePlot plot);
/* As it is laid out, or NULL. */
const GainTracePlot *gain_scope_view_get_plot (GainScopeView *self);
/* About the cursor, if that is in sight. Above 1 it zooms in, and at 0 it shows the whole run. */
void gain_scope_view_zoom (GainScopeView *self, double factor);
void gain_scope_view_reveal_cursor (GainScopeView *self);

G_END_DECLS
