#include "document/gain-examples.h"

#include <glib/gi18n.h>

/* clang-format off */
static const GainExample examples[] = {
  { "spike", N_("Spike"), N_("One large net between small inputs and a small output") },
  { "crossfade", N_("Crossfade"), N_("A blend of two signals, with a tolerance to meet") },
  { "smoothstep", N_("Smoothstep"), N_("A cubic from two multipliers") },
  { "median3", N_("Median of Three"), N_("A filter made of comparisons") },
  { "pid-limit", N_("PID with a Limit"), N_("A controller’s sum, clamped to its actuator") },
  { "clarke-park", N_("Clarke and Park"), N_("Three phase currents to two outputs") },
  { "sine5", N_("Sine"), N_("A fifth-order polynomial in Horner form") },
  { "savgol7", N_("Smoothing Filter"), N_("Seven Savitzky–Golay weights in one sum") },
#if GAIN_HAVE_CVODES
  { "damped-spring", N_("Damped Spring"), N_("Two integrators, for a range of stiffness and damping") },
  { "lorenz", N_("Lorenz Attractor"), N_("A chaotic system that must never clip") },
  { "pid-loop", N_("Motor Speed Loop"), N_("A PID controller round a motor, with a limit") },
#endif
};
/* clang-format on */

const GainExample *
gain_examples (guint *n_examples)
{
  *n_examples = G_N_ELEMENTS (examples);
  return examples;
}

GFile *
gain_example_dup_file (const char *name)
{
  g_autofree char *uri = g_strdup_printf ("resource:///org/gainstage/Gainstage/examples/%s.xml", name);

  return g_file_new_for_uri (uri);
}

gboolean
gain_file_is_example (GFile *file)
{
  return g_file_has_uri_scheme (file, "resource");
}
