#include "numeric/gain-heap-private.h"

GArray *
gain_heap_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GainHeapEntry));
}

void
gain_heap_push (GArray *heap, double priority, guint index)
{
  guint hole = heap->len;
  GainHeapEntry *entries = (GainHeapEntry *) g_array_set_size (heap, hole + 1)->data;

  for (; hole > 0 && entries[(hole - 1) / 2].priority < priority; hole = (hole - 1) / 2)
    entries[hole] = entries[(hole - 1) / 2];
  entries[hole] = (GainHeapEntry){ priority, index };
}

GainHeapEntry
gain_heap_pop (GArray *heap)
{
  GainHeapEntry *entries = (GainHeapEntry *) heap->data;
  guint length = heap->len - 1;
  GainHeapEntry top = entries[0];
  GainHeapEntry last = entries[length];
  guint hole = 0;

  for (guint child = 1; child < length; hole = child, child = 2 * child + 1)
    {
      child += child + 1 < length && entries[child + 1].priority > entries[child].priority;
      if (entries[child].priority <= last.priority)
        break;
      entries[hole] = entries[child];
    }
  entries[hole] = last;
  g_array_set_size (heap, length);
  return top;
}
