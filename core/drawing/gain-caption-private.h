/* Cards and wires in words, for tooltips and screen readers: plain text, a line for each fact. */
#pragma once

#include "drawing/gain-readings-private.h"

/* @readings may be NULL. */
char *gain_caption_node (const GainGraph *graph, const GainReadings *readings, guint node);
char *gain_caption_wire (const GainGraph *graph, const GainReadings *readings, guint wire);
