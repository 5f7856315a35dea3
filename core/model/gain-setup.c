#include "model/gain-setup-private.h"

#include "model/gain-netlist-private.h"

void
gain_setup_copy (GainSetup *copy, const GainSetup *setup)
{
  GainTarget *target = setup->target != NULL ? setup->target : setup->base_target;

  *copy = (GainSetup){ .has_mode = setup->has_mode, .rewrite = setup->rewrite };
  if (setup->has_mode)
    copy->mode = setup->mode;
  if (target == NULL)
    return;
  copy->target = gain_target_ref (target);
  copy->base_target = gain_target_ref (setup->base_target != NULL ? setup->base_target : target);
}

void
gain_setup_clear (GainSetup *self)
{
  g_clear_pointer (&self->base_target, gain_target_unref);
  g_clear_pointer (&self->target, gain_target_unref);
}

static bool
same_target (const GainTarget *a, const GainTarget *b)
{
  return a == b || (a != NULL && b != NULL && gain_target_equal (a, b));
}

bool
gain_setup_equal (const GainSetup *a, const GainSetup *b)
{
  return same_target (a->base_target, b->base_target) && same_target (a->target, b->target)
         && a->has_mode == b->has_mode && (!a->has_mode || a->mode == b->mode) && a->rewrite == b->rewrite;
}

/**
 * gain_netlist_get_saved_target:
 * @self: a netlist
 *
 * Returns: (transfer none) (nullable): the target, as it was tuned, that is saved in the netlist's file
 */
GainTarget *
gain_netlist_get_saved_target (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->setup.target;
}

/**
 * gain_netlist_get_saved_mode:
 * @self: a netlist
 * @mode: (out) (optional): the mode, which is left alone if there is none
 *
 * Returns: whether a mode is saved in the netlist's file; without one, the target's own is meant
 */
gboolean
gain_netlist_get_saved_mode (const GainNetlist *self, GainMode *mode)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->setup.has_mode && mode != NULL)
    *mode = self->setup.mode;
  return self->setup.has_mode;
}

/**
 * gain_netlist_get_saved_rewrite:
 * @self: a netlist
 *
 * Returns: whether the netlist's file asks to be solved with rewriting
 */
gboolean
gain_netlist_get_saved_rewrite (const GainNetlist *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return self->setup.rewrite;
}
