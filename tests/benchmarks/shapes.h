/* Netlists of any size in the shapes that tend to bring out quadratic work, in each format that is read. */
#pragma once

#include <glib.h>

typedef enum
{
  SHAPE_CHAIN,
  SHAPE_WIDE_SUM,
  SHAPE_MANY_OUTPUTS,
  SHAPE_MANY_INPUTS,
  SHAPE_LONG_NAMES, /* a chain of a fixed length, whose names grow */
  N_SHAPES,
} Shape;

const char *shape_get_title (Shape shape);

/* Writes n.eq, n.fpcore and samples.csv to the current folder. Its netlist has about @size nets. */
void shape_write_files (Shape shape, guint size);
/* Writes n.onnx and ranges.csv there: @depth layers of Tanh on @width inputs. */
void shape_write_network (guint depth, guint width);
