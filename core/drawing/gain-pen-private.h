/* Single lines of text, and the shapes that all drawings share. It keeps the lines that it has shaped, since
 * shaping costs far more than drawing and one frame is much like the last. */
#pragma once

#include "drawing/gain-box-private.h"
#include "drawing/gain-palette-private.h"

typedef struct GainPen GainPen;

typedef struct
{
  double size;
  bool bold;
  GainColor color;
  double align;     /* 0: the text starts at x; 0.5: it is centred there; 1: it ends there */
  double max_width; /* what is longer is ellipsized; 0 for no limit */
  bool shrinks;     /* to max_width instead: a number with its middle missing would mislead */
} GainTextStyle;

/* @font_family may be NULL, for the default. */
GainPen *gain_pen_new (const char *font_family);
void gain_pen_free (GainPen *self);

/* @text is never markup, and @y is the middle of its capitals. Both return its width. */
double gain_pen_write (GainPen *self, cairo_t *cr, const char *text, double x, double y, GainTextStyle style);
double gain_pen_measure (GainPen *self, const char *text, GainTextStyle style);

void gain_trace_rounded_box (cairo_t *cr, GainBox box, double radius);
void gain_fill_rounded_box (cairo_t *cr, GainBox box, double radius, GainColor color);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainPen, gain_pen_free)
