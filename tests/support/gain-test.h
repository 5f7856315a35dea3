/* Short ways to make what a test needs. Each fails the test on an error. */
#pragma once

#include "formats/gain-netlist-xml.h"
#include "formats/gain-target-xml.h"
#include "model/gain-netlist-private.h"
#include "model/gain-target-private.h"

/* From the content of a <netlist>. */
GainNetlist *gain_test_netlist (const char *cells_xml);
GainNetlist *gain_test_equations (const char *equations);
/* A built-in target, with settings such as "dac.bits=10" up to a NULL. */
GainTarget *gain_test_target (const char *name, const char *setting, ...);
guint gain_test_net (const GainNetlist *netlist, const char *id);
/* Takes @bytes. */
char *gain_test_bytes_to_text (GBytes *bytes);

#define gain_assert_contains(text, part)                                                                     \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    if (strstr ((text), (part)) == NULL)                                                                     \
      g_error ("“%s” is not in “%s”", (part), (text));                                                       \
  }                                                                                                          \
  G_STMT_END
