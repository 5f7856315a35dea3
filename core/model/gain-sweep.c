#include "model/gain-error-private.h"
#include "model/gain-sweep-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_BOXED_TYPE (GainSweep, gain_sweep, gain_sweep_ref, gain_sweep_unref)

/**
 * gain_sweep_new:
 * @netlist: the formula
 * @target: gives the options that do not vary
 *
 * Returns: (transfer full): a sweep with no axes, and so one point
 */
GainSweep *
gain_sweep_new (GainNetlist *netlist, GainTarget *target)
{
  g_return_val_if_fail (netlist != NULL && target != NULL, NULL);

  GainSweep *self = g_atomic_rc_box_new0 (GainSweep);

  self->netlist = gain_netlist_ref (netlist);
  self->target = gain_target_ref (target);
  self->n_points = 1;
  self->outcomes = g_new0 (GainOutcome *, 1);
  return self;
}

/**
 * gain_sweep_ref:
 * @self: a sweep
 *
 * Returns: (transfer full): @self, with one more reference
 */
GainSweep *
gain_sweep_ref (GainSweep *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

static void
sweep_clear (gpointer data)
{
  GainSweep *self = data;

  for (guint point = 0; point < self->n_points; point++)
    g_clear_pointer (&self->outcomes[point], gain_outcome_unref);
  for (guint axis = 0; axis < self->n_axes; axis++)
    g_strfreev (self->axes[axis].values);
  g_free (self->outcomes);
  g_free (self->axes);
  gain_netlist_unref (self->netlist);
  gain_target_unref (self->target);
}

/**
 * gain_sweep_unref:
 * @self: (transfer full): a sweep
 *
 * Drops a reference, and frees the sweep with the last.
 */
void
gain_sweep_unref (GainSweep *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, sweep_clear);
}

/**
 * gain_sweep_add_axis:
 * @self: a sweep that has not run
 * @option: an element and an attribute of a target's file, such as `dac.bits`
 * @values: values and ranges, separated by commas: `8,10,12`, `4..12`, `4..12:2` or `0..0.001:0.0002`
 * @error: set if the option is unknown or varies already, a value does not suit it, or there would be more
 *   than %GAIN_SWEEP_MAX_POINTS points
 *
 * Varies an option. A range without a step goes by ones if the option is whole, and else in ten steps.
 *
 * Returns: whether the axis was added; if not, the sweep is as it was
 */
gboolean
gain_sweep_add_axis (GainSweep *self, const char *option, const char *values, GError **error)
{
  g_return_val_if_fail (self != NULL && !self->has_run, FALSE);
  g_return_val_if_fail (option != NULL && values != NULL, FALSE);

  const GainTargetOption *found = gain_target_option_find (option);

  if (found == NULL)
    return gain_target_refuse_option (option, error);
  for (guint axis = 0; axis < self->n_axes; axis++)
    if (self->axes[axis].option == found)
      return gain_error_set_at (error, GAIN_ERROR_INVALID, option, 0, "%s", _ ("it is varied twice"));

  g_auto (GStrv) list = gain_sweep_parse_values (found, values, error);

  if (list == NULL)
    return FALSE;

  guint n_values = g_strv_length (list);

  if (self->n_points * n_values > GAIN_SWEEP_MAX_POINTS)
    return gain_sweep_refuse_size (error);
  self->axes = g_renew (GainSweepAxis, self->axes, self->n_axes + 1);
  self->axes[self->n_axes++] = (GainSweepAxis){ found, g_steal_pointer (&list), n_values };
  self->n_points *= n_values;
  g_free (self->outcomes);
  self->outcomes = g_new0 (GainOutcome *, self->n_points);
  return TRUE;
}

/**
 * gain_sweep_get_n_axes:
 * @self: a sweep
 *
 * Returns: how many options vary
 */
guint
gain_sweep_get_n_axes (const GainSweep *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_axes;
}

/**
 * gain_sweep_get_option:
 * @self: a sweep
 * @axis: an axis's index
 *
 * Returns: (transfer none): the name of the option that varies along it
 */
const char *
gain_sweep_get_option (const GainSweep *self, guint axis)
{
  g_return_val_if_fail (self != NULL && axis < self->n_axes, NULL);

  return self->axes[axis].option->name;
}

/**
 * gain_sweep_get_values:
 * @self: a sweep
 * @axis: an axis's index
 * @n_values: (out) (optional): how many there are
 *
 * Returns: (transfer none) (array zero-terminated=1): the values along it, as a file would hold them
 */
const char *const *
gain_sweep_get_values (const GainSweep *self, guint axis, guint *n_values)
{
  g_return_val_if_fail (self != NULL && axis < self->n_axes, NULL);

  if (n_values != NULL)
    *n_values = self->axes[axis].n_values;
  return (const char *const *) self->axes[axis].values;
}

/**
 * gain_sweep_get_n_points:
 * @self: a sweep
 *
 * Returns: the product of the axes' lengths
 */
guint
gain_sweep_get_n_points (const GainSweep *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_points;
}

/**
 * gain_sweep_get_coordinate:
 * @self: a sweep
 * @point: a point's index
 * @axis: an axis's index
 *
 * Returns: the place of the point's value in gain_sweep_get_values()
 */
guint
gain_sweep_get_coordinate (const GainSweep *self, guint point, guint axis)
{
  g_return_val_if_fail (self != NULL && point < self->n_points && axis < self->n_axes, 0);

  for (guint later = axis + 1; later < self->n_axes; later++)
    point /= self->axes[later].n_values;
  return point % self->axes[axis].n_values;
}

/**
 * gain_sweep_get_outcome:
 * @self: a sweep
 * @point: a point's index
 *
 * Returns: (transfer none) (nullable): the outcome there, or %NULL if it is not solved yet
 */
GainOutcome *
gain_sweep_get_outcome (const GainSweep *self, guint point)
{
  g_return_val_if_fail (self != NULL && point < self->n_points, NULL);

  return g_atomic_pointer_get (&self->outcomes[point]);
}

const char *
gain_sweep_value_at (const GainSweep *self, guint point, guint axis)
{
  return self->axes[axis].values[gain_sweep_get_coordinate (self, point, axis)];
}

GainTarget *
gain_sweep_dup_target (const GainSweep *self, guint point, GError **error)
{
  g_auto (GStrv) settings = g_new0 (char *, self->n_axes + 1);

  for (guint axis = 0; axis < self->n_axes; axis++)
    settings[axis] =
        g_strconcat (self->axes[axis].option->name, "=", gain_sweep_value_at (self, point, axis), NULL);
  return gain_target_with_settings (self->target, (const char *const *) settings, error);
}

bool
gain_sweep_find_point (const GainSweep *self, const GainTarget *target, guint *point)
{
  *point = 0;
  for (const GainSweepAxis *axis = self->axes; axis < self->axes + self->n_axes; axis++)
    {
      g_autofree char *value = gain_target_option_format (axis->option, target);
      guint coordinate = 0;

      while (coordinate < axis->n_values && !g_str_equal (axis->values[coordinate], value))
        coordinate++;
      if (coordinate == axis->n_values)
        return false;
      *point = *point * axis->n_values + coordinate;
    }
  return true;
}
