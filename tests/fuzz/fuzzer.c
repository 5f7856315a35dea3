/* What libFuzzer calls. It is built once for each reader, which FUZZ_READER names. */
#include "readers.h"

#include <stdint.h>
#include <string.h>

#ifndef FUZZ_READER
#define FUZZ_READER "netlist"
#endif

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned int seed);
size_t LLVMFuzzerMutate (uint8_t *data, size_t size, size_t max_size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  guint n_readers = 0;
  const FuzzReader *readers = fuzz_readers (&n_readers);
  g_autoptr (GBytes) file = g_bytes_new_static (data, size);

  for (guint i = 0; i < n_readers; i++)
    if (g_str_equal (readers[i].name, FUZZ_READER))
      readers[i].read (file);
  return 0;
}

static bool
is_one_of (uint8_t byte, const char *set)
{
  return byte != 0 && strchr (set, byte) != NULL;
}

/* The first number from @start on that is no part of a name, or @size. */
static size_t
find_number (const uint8_t *data, size_t size, size_t start)
{
  while (start < size
         && !(start > 0 && g_ascii_isdigit (data[start]) && is_one_of (data[start - 1], "\" -,;([*/+\t\n")))
    start++;
  return start;
}

/* Most changes to bytes only break the syntax. So half of all changes put an extreme number in the place of
 * another, which the reader may well accept, and the solver must then bear. */
size_t
LLVMFuzzerCustomMutator (uint8_t *data, size_t size, size_t max_size, unsigned int seed)
{
  static const char *const extremes[] = {
    "0",          "1",
    "2",          "3",
    "24",         "32",
    "60",         "1000",
    "2147483647", "0.5",
    "0.001",      "1e-6",
    "1e6",        "1e9",
    "1e-17",      "1e17",
    "1e-30",      "1e30",
    "1e-160",     "1e160",
    "1e-300",     "1e300",
    "1e-320",     "5e-324",
    "1e308",      "1.7976931348623157e308",
  };
  const char *number = extremes[seed / 2 % G_N_ELEMENTS (extremes)];
  size_t length = strlen (number);
  size_t start = find_number (data, size, seed / 2 / G_N_ELEMENTS (extremes) % (size + 1));
  size_t end = start;

  while (end < size && (is_one_of (data[end], "0123456789.e") || (data[end] == '-' && data[end - 1] == 'e')))
    end++;
  if (seed % 2 == 0 || start == size || size - (end - start) + length > max_size)
    return LLVMFuzzerMutate (data, size, max_size);

  memmove (data + start + length, data + end, size - end);
  for (size_t i = 0; i < length; i++)
    data[start + i] = (uint8_t) number[i];
  return size - (end - start) + length;
}
