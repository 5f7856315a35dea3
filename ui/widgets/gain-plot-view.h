/* Shows a plot, and lets the pointer and the arrow keys go over its items. It scrolls one that is too wide.
 *
 * Signals:
 *   item-activated (guint item)   by a click, or by Enter
 *   cursor-moved () */
#pragma once

#include "drawing/gain-plot-private.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_PLOT_VIEW (gain_plot_view_get_type ())

G_DECLARE_FINAL_TYPE (GainPlotView, gain_plot_view, GAIN, PLOT_VIEW, GtkWidget)

/* Takes @plot, which may be NULL. */
void gain_plot_view_take_plot (GainPlotView *self, GainPlot *plot);
GainPlot *gain_plot_view_get_plot (GainPlotView *self);
/* Singles out @item, or GAIN_NO_ITEM, while the user points at none, and brings it into sight. */
void gain_plot_view_mark (GainPlotView *self, guint item);
/* One line about the item that the user points at, or NULL. */
char *gain_plot_view_dup_caption (GainPlotView *self);

G_END_DECLS
