/* A chart, on a screen or a page. Its items, such as points or bars, lie on a grid, and are numbered up each
 * column from the left. Any thread may make one; from then on it belongs to one at a time. */
#pragma once

#include "drawing/gain-pen-private.h"
#include "model/gain-sweep-private.h"
#include "simulate/gain-levels-private.h"
#include "simulate/gain-samples-private.h"

#define GAIN_NO_ITEM G_MAXUINT

typedef struct GainPlot GainPlot;

/* The proven error of @output at the points that have come: a curve for one axis, and a heat map for two. Its
 * items are the sweep's points. The one at which @current lies, if any, is marked. */
GainPlot *gain_plot_new_sweep (GainSweep *sweep, guint output, const GainTarget *current);

/* The errors of @output, between its proven bounds. Its items are bins. */
GainPlot *gain_plot_new_histogram (const GainSampleRun *run, const GainSchedule *schedule, guint output);
/* The row with the largest error in a histogram's @bin, or GAIN_NO_ITEM if it is empty. */
guint gain_plot_get_bin_row (const GainPlot *plot, guint bin);

/* Its items are the nets of @path, an array of guint that ends at @output's net, and then the output. */
GainPlot *gain_plot_new_levels (const GainLevels *levels, const GArray *path, guint output);

void gain_plot_free (GainPlot *self);

/* Comes before all that has to do with places. */
void gain_plot_set_size (GainPlot *self, double width, double height);
/* How much wider it would have to be to show all its items, and so how far it can be scrolled. */
double gain_plot_get_overflow (const GainPlot *self);
void gain_plot_set_scroll (GainPlot *self, double distance);
/* The nearest distance at which @item is in sight. */
double gain_plot_scroll_to_show (const GainPlot *self, guint item);

/* It paints no background. @cursor is an item to single out, or GAIN_NO_ITEM. */
void
gain_plot_paint (const GainPlot *self, cairo_t *cr, GainPen *pen, const GainPalette *palette, guint cursor);

guint gain_plot_get_n_items (const GainPlot *self);
GainBox gain_plot_get_box (const GainPlot *self, guint item);
/* Or GAIN_NO_ITEM. */
guint gain_plot_pick (const GainPlot *self, double x, double y);
/* The item so many places to the right and up, or as far as there are any. */
guint gain_plot_step (const GainPlot *self, guint item, int right, int up);
/* For people, in a sentence or two. */
char *gain_plot_describe (const GainPlot *self, guint item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainPlot, gain_plot_free)
