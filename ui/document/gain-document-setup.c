/* The target, the mode and the rewrite flag. */

#include "document/gain-document-private.h"

#include <glib/gi18n.h>

void
gain_document_assign_setup (GainSetup *to, GainSetup from)
{
  g_autoptr (GainTarget) old_base = to->base_target;
  g_autoptr (GainTarget) old_target = to->target;

  *to = from;
  gain_target_ref (to->base_target);
  gain_target_ref (to->target);
}

/* It borrows its targets. Within an edit, it is ahead of the document's properties. */
static GainSetup
wanted_setup (GainDocument *self)
{
  const GainSetup *own = self->design != NULL ? gain_design_get_setup (self->design) : &self->inherited;
  GainSetup setup = own->target != NULL ? *own : self->inherited;

  setup.rewrite |= own->rewrite;
  if (own->has_mode)
    {
      setup.has_mode = true;
      setup.mode = own->mode;
    }
  if (!setup.has_mode)
    setup.mode = gain_target_get_mode (setup.target);
  if (setup.base_target == NULL)
    setup.base_target = setup.target;
  return setup;
}

static gboolean
notify_if (GainDocument *self, gboolean changed, GainDocumentProperty property)
{
  if (changed)
    gain_document_notify (self, property);
  return changed;
}

gboolean
gain_document_update_setup (GainDocument *self)
{
  GainSetup setup = wanted_setup (self);
  gboolean changed =
      notify_if (self, !gain_target_equal (setup.target, self->setup.target), GAIN_PROP_TARGET);

  changed |= notify_if (self, setup.mode != self->setup.mode, GAIN_PROP_MODE);
  changed |= notify_if (self, setup.rewrite != self->setup.rewrite, GAIN_PROP_REWRITE);
  notify_if (self, setup.base_target != self->setup.base_target, GAIN_PROP_BASE_TARGET);
  gain_document_assign_setup (&self->setup, setup);
  if (!setup.rewrite)
    gain_document_set_show_rewritten (self, FALSE);
  return changed;
}

static void
change_setup (GainDocument *self, GainSetup setup, const char *label, const char *merge_key)
{
  if (self->design != NULL)
    {
      gain_design_set_setup (gain_document_begin_edit (self, label, merge_key), &setup);
      gain_document_end_edit (self);
      return;
    }
  gain_document_begin_change (self);
  gain_document_assign_setup (&self->inherited, setup);
  gain_document_update_setup (self);
  gain_document_end_change (self);
}

void
gain_document_choose_target (GainDocument *self, GainTarget *target)
{
  GainSetup setup = wanted_setup (self);

  if (gain_target_equal (setup.base_target, target) && gain_target_equal (setup.target, target))
    return;
  setup.base_target = target;
  setup.target = target;
  change_setup (self, setup, _ ("Choose Target"), NULL);
}

static void
tune (GainDocument *self, GainTarget *target, const char *label, const char *merge_key)
{
  GainSetup setup = wanted_setup (self);

  if (gain_target_equal (setup.target, target))
    return;
  setup.target = target;
  change_setup (self, setup, label, merge_key);
}

void
gain_document_set_target (GainDocument *self, GainTarget *target)
{
  tune (self, target, _ ("Tune Target"), NULL);
}

gboolean
gain_document_set_option (GainDocument *self, const char *option, const char *value, GError **error)
{
  g_autoptr (GainTarget) target = gain_target_with_option (wanted_setup (self).target, option, value, error);
  /* Translators: a step that can be undone; %s is an option such as dac.bits */
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), option);

  if (target == NULL)
    return FALSE;
  tune (self, target, label, option);
  return TRUE;
}

void
gain_document_set_mode (GainDocument *self, GainMode mode)
{
  GainSetup setup = wanted_setup (self);

  if (setup.mode == mode)
    return;
  setup.has_mode = true;
  setup.mode = mode;
  change_setup (self, setup, _ ("Change Mode"), NULL);
}

void
gain_document_set_rewrite (GainDocument *self, gboolean rewrite)
{
  GainSetup setup = wanted_setup (self);

  if (setup.rewrite == (rewrite != FALSE))
    return;
  setup.rewrite = rewrite;
  change_setup (self, setup, rewrite ? _ ("Turn Rewriting On") : _ ("Turn Rewriting Off"), NULL);
}

void
gain_document_inherit_setup (GainDocument *self, GainDocument *other)
{
  change_setup (self, other->setup, _ ("Choose Target"), NULL);
}

GainTarget *
gain_document_get_base_target (GainDocument *self)
{
  return self->setup.base_target;
}

GainTarget *
gain_document_get_target (GainDocument *self)
{
  return self->setup.target;
}

GainMode
gain_document_get_mode (GainDocument *self)
{
  return self->setup.mode;
}

gboolean
gain_document_get_rewrite (GainDocument *self)
{
  return self->setup.rewrite;
}
