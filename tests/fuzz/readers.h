/* One entry point for each reader, which libFuzzer and the replay of the corpus share. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct
{
  const char *name;            /* of its folder in corpus/ */
  bool (*read) (GBytes *file); /* returns whether the file was accepted */
} FuzzReader;

const FuzzReader *fuzz_readers (guint *n_readers);
