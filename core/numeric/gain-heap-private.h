/* A priority queue of indices, the highest priority first. */
#pragma once

#include <glib.h>

typedef struct
{
  double priority;
  guint index;
} GainHeapEntry;

/* Free it with g_array_unref(). Its first element is the top. */
GArray *gain_heap_new (void);
void gain_heap_push (GArray *heap, double priority, guint index);
GainHeapEntry gain_heap_pop (GArray *heap);
