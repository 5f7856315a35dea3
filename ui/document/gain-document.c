/* The object itself: opening, its properties and its signals. */

#include "document/gain-document-private.h"
#include "formats/gain-target-xml.h"

G_DEFINE_ENUM_TYPE (GainState,
                    gain_state,
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_SOLVING, "solving"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_REFINING, "refining"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_DONE, "done"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_FAILED, "failed"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_UNFINISHED, "unfinished"))

G_DEFINE_FINAL_TYPE (GainDocument, gain_document, G_TYPE_OBJECT)

static GParamSpec *properties[GAIN_N_PROPS];

void
gain_document_notify (GainDocument *self, GainDocumentProperty property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

void
gain_document_begin_change (GainDocument *self)
{
  self->change_depth++;
  g_object_freeze_notify (G_OBJECT (self));
}

void
gain_document_end_change (GainDocument *self)
{
  self->change_depth--;
  g_object_thaw_notify (G_OBJECT (self));
  if (self->change_depth == 0 && self->selection_moved)
    {
      self->selection_moved = FALSE;
      g_signal_emit_by_name (self, "selection-changed");
    }
}

void
gain_document_open (GainDocument *self, GFile *file, GainDesign *design)
{
  g_autoptr (GainDesign) old_design = self->design;

  gain_document_begin_change (self);
  self->design = design;
  self->edit_depth = 0;
  gain_document_forget_selection (self);
  gain_document_forget_answers (self);
  gain_document_set_probe (self, NULL);
  gain_document_set_time (self, 0);
  gain_document_mark_saved (self, file, gain_design_get_revision (design));

  gain_document_update_setup (self);
  gain_document_update_netlist (self);
  gain_document_solve_again (self);
  gain_document_notify (self, GAIN_PROP_DESIGN);
  gain_document_end_change (self);
}

GFile *
gain_document_get_file (GainDocument *self)
{
  return self->file;
}

char *
gain_document_dup_title (GainDocument *self)
{
  g_autofree char *basename = NULL;
  char *title;
  char *extension;

  if (self->file == NULL)
    return g_strdup (self->design != NULL ? gain_design_get_name (self->design) : "");

  basename = g_file_get_basename (self->file);
  title = g_filename_display_name (basename);
  extension = strrchr (title, '.');
  if (extension != NULL && extension != title)
    *extension = '\0';
  return title;
}

static void
gain_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GainDocument *self = GAIN_DOCUMENT (object);

  switch (id)
    {
    case GAIN_PROP_FILE:
      g_value_set_object (value, self->file);
      break;
    case GAIN_PROP_DESIGN:
      g_value_set_pointer (value, self->design);
      break;
    case GAIN_PROP_MODIFIED:
      g_value_set_boolean (value, self->modified);
      break;
    case GAIN_PROP_NETLIST:
      g_value_set_boxed (value, self->netlist);
      break;
    case GAIN_PROP_BASE_TARGET:
      g_value_set_boxed (value, self->setup.base_target);
      break;
    case GAIN_PROP_TARGET:
      g_value_set_boxed (value, self->setup.target);
      break;
    case GAIN_PROP_MODE:
      g_value_set_uint (value, self->setup.mode);
      break;
    case GAIN_PROP_REWRITE:
      g_value_set_boolean (value, self->setup.rewrite);
      break;
    case GAIN_PROP_SCHEDULE:
      g_value_set_boxed (value, self->schedule);
      break;
    case GAIN_PROP_STATE:
      g_value_set_enum (value, (int) self->state);
      break;
    case GAIN_PROP_PROGRESS:
      g_value_set_double (value, self->progress);
      break;
    case GAIN_PROP_SELECTED_NET:
      g_value_set_uint (value, self->selected_net);
      break;
    case GAIN_PROP_OUTPUT:
      g_value_set_uint (value, self->output);
      break;
    case GAIN_PROP_LENS:
      g_value_set_enum (value, (int) self->lens);
      break;
    case GAIN_PROP_SHOW_REWRITTEN:
      g_value_set_boolean (value, self->show_rewritten);
      break;
    case GAIN_PROP_PROBE:
      g_value_set_pointer (value, gain_document_get_probe (self));
      break;
    case GAIN_PROP_LIT_PATH:
      g_value_set_pointer (value, self->lit_path);
      break;
    case GAIN_PROP_TRACE:
      g_value_set_boxed (value, gain_document_get_trace (self));
      break;
    case GAIN_PROP_TIME:
      g_value_set_double (value, self->time);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gain_document_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GainDocument *self = GAIN_DOCUMENT (object);

  switch (id)
    {
    case GAIN_PROP_MODE:
      gain_document_set_mode (self, g_value_get_uint (value));
      break;
    case GAIN_PROP_REWRITE:
      gain_document_set_rewrite (self, g_value_get_boolean (value));
      break;
    case GAIN_PROP_SELECTED_NET:
      gain_document_set_selected_net (self, g_value_get_uint (value));
      break;
    case GAIN_PROP_OUTPUT:
      gain_document_set_output (self, g_value_get_uint (value));
      break;
    case GAIN_PROP_LENS:
      gain_document_set_lens (self, g_value_get_enum (value));
      break;
    case GAIN_PROP_SHOW_REWRITTEN:
      gain_document_set_show_rewritten (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gain_document_finalize (GObject *object)
{
  GainDocument *self = GAIN_DOCUMENT (object);

  /* A running job keeps the solver alive until it notices. */
  gain_background_solver_cancel (self->solver);
  g_object_unref (self->solver);
  g_clear_object (&self->file);
  g_clear_pointer (&self->design, gain_design_free);
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_array_unref (self->flaws);
  gain_target_unref (self->inherited.base_target);
  gain_target_unref (self->inherited.target);
  gain_target_unref (self->setup.base_target);
  gain_target_unref (self->setup.target);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_clear_pointer (&self->last_refined, gain_schedule_unref);
  g_clear_pointer (&self->previous_schedule, gain_schedule_unref);
  g_free (self->failure);
  g_array_unref (self->chosen_parts);
  g_array_unref (self->selection);
  g_free (self->chosen_net_id);
  g_clear_pointer (&self->probe_values, g_hash_table_unref);
  g_clear_pointer (&self->probe, gain_simulation_unref);
  g_clear_pointer (&self->lit_path, g_array_unref);
  g_clear_pointer (&self->tracing, gain_job_free);
  g_clear_pointer (&self->traced, gain_job_free);
  G_OBJECT_CLASS (gain_document_parent_class)->finalize (object);
}

static void
install_properties (GObjectClass *object_class)
{
  const GParamFlags read = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags write = read | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  properties[GAIN_PROP_FILE] = g_param_spec_object ("file", NULL, NULL, G_TYPE_FILE, read);
  properties[GAIN_PROP_DESIGN] = g_param_spec_pointer ("design", NULL, NULL, read);
  properties[GAIN_PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE, read);
  properties[GAIN_PROP_NETLIST] = g_param_spec_boxed ("netlist", NULL, NULL, GAIN_TYPE_NETLIST, read);
  properties[GAIN_PROP_BASE_TARGET] = g_param_spec_boxed ("base-target", NULL, NULL, GAIN_TYPE_TARGET, read);
  properties[GAIN_PROP_TARGET] = g_param_spec_boxed ("target", NULL, NULL, GAIN_TYPE_TARGET, read);
  properties[GAIN_PROP_MODE] = g_param_spec_uint ("mode", NULL, NULL, 0, GAIN_MODE_PER_CHANNEL, 0, write);
  properties[GAIN_PROP_REWRITE] = g_param_spec_boolean ("rewrite", NULL, NULL, FALSE, write);
  properties[GAIN_PROP_SCHEDULE] = g_param_spec_boxed ("schedule", NULL, NULL, GAIN_TYPE_SCHEDULE, read);
  properties[GAIN_PROP_STATE] =
      g_param_spec_enum ("state", NULL, NULL, GAIN_TYPE_STATE, GAIN_STATE_EMPTY, read);
  properties[GAIN_PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, 0, 1, 0, read);
  properties[GAIN_PROP_SELECTED_NET] =
      g_param_spec_uint ("selected-net", NULL, NULL, 0, GAIN_NO_NET, GAIN_NO_NET, write);
  properties[GAIN_PROP_OUTPUT] = g_param_spec_uint ("output", NULL, NULL, 0, G_MAXUINT, 0, write);
  properties[GAIN_PROP_LENS] =
      g_param_spec_enum ("lens", NULL, NULL, GAIN_TYPE_LENS, GAIN_LENS_EXPONENT, write);
  properties[GAIN_PROP_SHOW_REWRITTEN] = g_param_spec_boolean ("show-rewritten", NULL, NULL, FALSE, write);
  properties[GAIN_PROP_PROBE] = g_param_spec_pointer ("probe", NULL, NULL, read);
  properties[GAIN_PROP_LIT_PATH] = g_param_spec_pointer ("lit-path", NULL, NULL, read);
  properties[GAIN_PROP_TRACE] = g_param_spec_boxed ("trace", NULL, NULL, GAIN_TYPE_TRACE, read);
  properties[GAIN_PROP_TIME] = g_param_spec_double ("time", NULL, NULL, 0, G_MAXDOUBLE, 0, read);
  g_object_class_install_properties (object_class, GAIN_N_PROPS, properties);
}

static void
gain_document_class_init (GainDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  object_class->get_property = gain_document_get_property;
  object_class->set_property = gain_document_set_property;
  object_class->finalize = gain_document_finalize;
  install_properties (object_class);

  g_signal_new ("design-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("selection-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("reveal-part", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("reveal-time", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("reveal-net", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
gain_document_init (GainDocument *self)
{
  g_autoptr (GainTarget) target = gain_target_new_from_name (GAIN_DEFAULT_TARGET, NULL);
  GainSetup setup = { .base_target = target, .target = target, .mode = gain_target_get_mode (target) };

  gain_document_assign_setup (&self->inherited, setup);
  gain_document_assign_setup (&self->setup, setup);
  self->flaws = g_array_new (FALSE, FALSE, sizeof (GainFlaw));
  self->chosen_parts = g_array_new (FALSE, FALSE, sizeof (GainPartId));
  self->selection = g_array_new (FALSE, FALSE, sizeof (GainPartId));
  self->selected_net = GAIN_NO_NET;
  self->chosen_output = GAIN_NO_PART;
  self->solver = gain_background_solver_new ();
  gain_document_connect_solver (self);
}

GainDocument *
gain_document_new (void)
{
  return g_object_new (GAIN_TYPE_DOCUMENT, NULL);
}
