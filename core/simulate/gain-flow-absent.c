/* Takes the place of gain-flow.c in a build without CVODES. Callers ask first, so no flow is ever made. */
#include "simulate/gain-flow-private.h"

#include <glib/gi18n-lib.h>

bool
gain_flow_is_available (GError **error)
{
  g_set_error_literal (error, GAIN_ERROR, GAIN_ERROR_UNSUPPORTED,
                       _ ("this build of Gainstage has no SUNDIALS, which differential equations need"));
  return false;
}

GainFlow *
gain_flow_new (const GainSystem *system, double end, double tolerance, bool sensitive)
{
  g_assert_not_reached ();
}

void
gain_flow_free (GainFlow *self)
{
  g_assert_not_reached ();
}

bool
gain_flow_step (GainFlow *self)
{
  g_assert_not_reached ();
}

GainFlowStatus
gain_flow_get_status (const GainFlow *self)
{
  g_assert_not_reached ();
}

GainInterval
gain_flow_get_step (const GainFlow *self)
{
  g_assert_not_reached ();
}

const double *
gain_flow_get_values (GainFlow *self, double time)
{
  g_assert_not_reached ();
}

const double *
gain_flow_get_tangents (GainFlow *self, double time)
{
  g_assert_not_reached ();
}

void
gain_flow_set_error (GainFlow *self, GError **error)
{
  g_assert_not_reached ();
}
