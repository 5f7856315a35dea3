/* A second shared object. It knows the descriptor's layout, and nothing else of Gainstage. */
#include <stdint.h>

#define MAX_CHANNELS 8

typedef struct
{
  uint64_t len;
  uint64_t axis_plus_one;
  const float *scales;
  const int32_t *zero_points;
} Descriptor;

void consumer_take (const void *descriptor);
double consumer_decode (int channel, int code);

static float scales[MAX_CHANNELS];
static int32_t zero_points[MAX_CHANNELS];

void
consumer_take (const void *descriptor)
{
  const Descriptor *desc = descriptor;

  for (uint64_t i = 0; i < desc->len && i < MAX_CHANNELS; i++)
    {
      scales[i] = desc->scales[i];
      zero_points[i] = desc->zero_points ? desc->zero_points[i] : 0;
    }
}

double
consumer_decode (int channel, int code)
{
  return (double) scales[channel] * (code - zero_points[channel]);
}
