#include "document/gain-document.h"

#include "document/gain-background-solver.h"
#include "formats/gain-target-xml.h"

struct _GainDocument
{
  GObject parent_instance;

  GFile *file;
  GainNetlist *netlist;
  GainTarget *base_target;
  GainTarget *target;
  GainMode mode;
  gboolean mode_chosen; /* by the user, so that it outlives a change of target */

  GainBackgroundSolver *solver;
  GainState state;
  GainSchedule *schedule;
  GainSchedule *previous_schedule;
  char *failure;

  guint selected_net;
  guint output;
  GainLens lens;
};

G_DEFINE_ENUM_TYPE (GainState,
                    gain_state,
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_EMPTY, "empty"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_SOLVING, "solving"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_REFINING, "refining"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_DONE, "done"),
                    G_DEFINE_ENUM_VALUE (GAIN_STATE_FAILED, "failed"))

G_DEFINE_FINAL_TYPE (GainDocument, gain_document, G_TYPE_OBJECT)

enum
{
  PROP_FILE = 1,
  PROP_NETLIST,
  PROP_BASE_TARGET,
  PROP_TARGET,
  PROP_MODE,
  PROP_SCHEDULE,
  PROP_STATE,
  PROP_SELECTED_NET,
  PROP_OUTPUT,
  PROP_LENS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint reveal_net_signal;

static void
notify (GainDocument *self, guint property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
set_state (GainDocument *self, GainState state)
{
  if (self->state == state)
    return;
  self->state = state;
  notify (self, PROP_STATE);
}

static void
set_schedule (GainDocument *self, GainSchedule *schedule)
{
  if (self->schedule == schedule)
    return;
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  self->schedule = schedule != NULL ? gain_schedule_ref (schedule) : NULL;
  notify (self, PROP_SCHEDULE);
}

/* Callers freeze notifications, so that no handler sees the new question beside an answer marked current. */
static void
solve_again (GainDocument *self)
{
  if (self->netlist == NULL)
    return;

  g_clear_pointer (&self->failure, g_free);
  g_clear_pointer (&self->previous_schedule, gain_schedule_unref);
  if (self->schedule != NULL)
    self->previous_schedule = gain_schedule_ref (self->schedule);
  gain_background_solver_request (self->solver, self->netlist, self->target, self->mode);
  set_state (self, GAIN_STATE_SOLVING);
}

static void
on_solved (GainDocument *self, GainSchedule *schedule, gboolean refined)
{
  g_object_freeze_notify (G_OBJECT (self));
  if (self->schedule == NULL)
    gain_document_set_output (self, gain_schedule_worst_output (schedule));
  set_schedule (self, schedule);
  set_state (self, refined ? GAIN_STATE_DONE : GAIN_STATE_REFINING);
  g_object_thaw_notify (G_OBJECT (self));
}

static void
on_failed (GainDocument *self, const GError *error)
{
  g_object_freeze_notify (G_OBJECT (self));
  g_free (self->failure);
  self->failure = g_strdup (error->message);
  set_schedule (self, NULL);
  set_state (self, GAIN_STATE_FAILED);
  g_object_thaw_notify (G_OBJECT (self));
}

void
gain_document_open (GainDocument *self, GFile *file, GainNetlist *netlist)
{
  g_autoptr (GainNetlist) old_netlist = self->netlist;

  g_object_freeze_notify (G_OBJECT (self));
  if (g_set_object (&self->file, file))
    notify (self, PROP_FILE);
  self->netlist = gain_netlist_ref (netlist);
  notify (self, PROP_NETLIST);
  set_schedule (self, NULL);
  gain_document_set_selected_net (self, GAIN_NO_NET);
  gain_document_set_output (self, 0);
  solve_again (self);
  g_object_thaw_notify (G_OBJECT (self));
}

GFile *
gain_document_get_file (GainDocument *self)
{
  return self->file;
}

GainNetlist *
gain_document_get_netlist (GainDocument *self)
{
  return self->netlist;
}

char *
gain_document_dup_title (GainDocument *self)
{
  g_autofree char *basename = NULL;
  char *title;
  char *extension;

  if (self->file == NULL)
    return g_strdup (self->netlist != NULL ? self->netlist->name : "");

  basename = g_file_get_basename (self->file);
  title = g_filename_display_name (basename);
  extension = strrchr (title, '.');
  if (extension != NULL && extension != title)
    *extension = '\0';
  return title;
}

static void
change_mode (GainDocument *self, GainMode mode)
{
  if (self->mode == mode)
    return;

  g_object_freeze_notify (G_OBJECT (self));
  self->mode = mode;
  notify (self, PROP_MODE);
  solve_again (self);
  g_object_thaw_notify (G_OBJECT (self));
}

void
gain_document_choose_target (GainDocument *self, GainTarget *target)
{
  g_autoptr (GainTarget) old_base = self->base_target;

  g_object_freeze_notify (G_OBJECT (self));
  self->base_target = gain_target_ref (target);
  notify (self, PROP_BASE_TARGET);
  gain_document_set_target (self, target);
  if (!self->mode_chosen)
    change_mode (self, gain_target_get_mode (target));
  g_object_thaw_notify (G_OBJECT (self));
}

GainTarget *
gain_document_get_base_target (GainDocument *self)
{
  return self->base_target;
}

GainTarget *
gain_document_get_target (GainDocument *self)
{
  return self->target;
}

void
gain_document_set_target (GainDocument *self, GainTarget *target)
{
  if (gain_target_equal (self->target, target))
    return;

  g_object_freeze_notify (G_OBJECT (self));
  gain_target_unref (self->target);
  self->target = gain_target_ref (target);
  notify (self, PROP_TARGET);
  solve_again (self);
  g_object_thaw_notify (G_OBJECT (self));
}

gboolean
gain_document_set_option (GainDocument *self, const char *option, const char *value, GError **error)
{
  g_autoptr (GainTarget) target = gain_target_with_option (self->target, option, value, error);

  if (target == NULL)
    return FALSE;
  gain_document_set_target (self, target);
  return TRUE;
}

GainMode
gain_document_get_mode (GainDocument *self)
{
  return self->mode;
}

void
gain_document_set_mode (GainDocument *self, GainMode mode)
{
  self->mode_chosen |= self->mode != mode;
  change_mode (self, mode);
}

GainState
gain_document_get_state (GainDocument *self)
{
  return self->state;
}

GainSchedule *
gain_document_get_schedule (GainDocument *self)
{
  return self->schedule;
}

gboolean
gain_document_is_current (GainDocument *self)
{
  return self->state == GAIN_STATE_REFINING || self->state == GAIN_STATE_DONE;
}

GainSchedule *
gain_document_get_previous_schedule (GainDocument *self)
{
  return self->previous_schedule;
}

const char *
gain_document_get_failure (GainDocument *self)
{
  return self->failure;
}

guint
gain_document_get_selected_net (GainDocument *self)
{
  return self->selected_net;
}

void
gain_document_set_selected_net (GainDocument *self, guint net)
{
  g_return_if_fail (net == GAIN_NO_NET || (self->netlist != NULL && net < self->netlist->n_nets));

  if (self->selected_net == net)
    return;
  self->selected_net = net;
  notify (self, PROP_SELECTED_NET);
}

void
gain_document_go_to_net (GainDocument *self, guint net)
{
  gain_document_set_selected_net (self, net);
  if (net != GAIN_NO_NET)
    g_signal_emit (self, reveal_net_signal, 0, net);
}

guint
gain_document_get_output (GainDocument *self)
{
  return self->output;
}

void
gain_document_set_output (GainDocument *self, guint output)
{
  g_return_if_fail (output == 0 || (self->netlist != NULL && output < self->netlist->n_outputs));

  if (self->output == output)
    return;
  self->output = output;
  notify (self, PROP_OUTPUT);
}

GainLens
gain_document_get_lens (GainDocument *self)
{
  return self->lens;
}

void
gain_document_set_lens (GainDocument *self, GainLens lens)
{
  if (self->lens == lens)
    return;
  self->lens = lens;
  notify (self, PROP_LENS);
}

static void
gain_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GainDocument *self = GAIN_DOCUMENT (object);

  switch (id)
    {
    case PROP_FILE:
      g_value_set_object (value, self->file);
      break;
    case PROP_NETLIST:
      g_value_set_boxed (value, self->netlist);
      break;
    case PROP_BASE_TARGET:
      g_value_set_boxed (value, self->base_target);
      break;
    case PROP_TARGET:
      g_value_set_boxed (value, self->target);
      break;
    case PROP_MODE:
      g_value_set_uint (value, self->mode);
      break;
    case PROP_SCHEDULE:
      g_value_set_boxed (value, self->schedule);
      break;
    case PROP_STATE:
      g_value_set_enum (value, (int) self->state);
      break;
    case PROP_SELECTED_NET:
      g_value_set_uint (value, self->selected_net);
      break;
    case PROP_OUTPUT:
      g_value_set_uint (value, self->output);
      break;
    case PROP_LENS:
      g_value_set_enum (value, (int) self->lens);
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
    case PROP_MODE:
      gain_document_set_mode (self, g_value_get_uint (value));
      break;
    case PROP_SELECTED_NET:
      gain_document_set_selected_net (self, g_value_get_uint (value));
      break;
    case PROP_OUTPUT:
      gain_document_set_output (self, g_value_get_uint (value));
      break;
    case PROP_LENS:
      gain_document_set_lens (self, g_value_get_enum (value));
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
  g_clear_pointer (&self->netlist, gain_netlist_unref);
  g_clear_pointer (&self->schedule, gain_schedule_unref);
  g_clear_pointer (&self->previous_schedule, gain_schedule_unref);
  gain_target_unref (self->base_target);
  gain_target_unref (self->target);
  g_free (self->failure);
  G_OBJECT_CLASS (gain_document_parent_class)->finalize (object);
}

static void
gain_document_class_init (GainDocumentClass *klass)
{
  const GParamFlags read = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GParamFlags write = read | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gain_document_get_property;
  object_class->set_property = gain_document_set_property;
  object_class->finalize = gain_document_finalize;

  properties[PROP_FILE] = g_param_spec_object ("file", NULL, NULL, G_TYPE_FILE, read);
  properties[PROP_NETLIST] = g_param_spec_boxed ("netlist", NULL, NULL, GAIN_TYPE_NETLIST, read);
  properties[PROP_BASE_TARGET] = g_param_spec_boxed ("base-target", NULL, NULL, GAIN_TYPE_TARGET, read);
  properties[PROP_TARGET] = g_param_spec_boxed ("target", NULL, NULL, GAIN_TYPE_TARGET, read);
  properties[PROP_MODE] = g_param_spec_uint ("mode", NULL, NULL, 0, GAIN_MODE_PER_CHANNEL, 0, write);
  properties[PROP_SCHEDULE] = g_param_spec_boxed ("schedule", NULL, NULL, GAIN_TYPE_SCHEDULE, read);
  properties[PROP_STATE] = g_param_spec_enum ("state", NULL, NULL, GAIN_TYPE_STATE, GAIN_STATE_EMPTY, read);
  properties[PROP_SELECTED_NET] =
      g_param_spec_uint ("selected-net", NULL, NULL, 0, GAIN_NO_NET, GAIN_NO_NET, write);
  properties[PROP_OUTPUT] = g_param_spec_uint ("output", NULL, NULL, 0, G_MAXUINT, 0, write);
  properties[PROP_LENS] = g_param_spec_enum ("lens", NULL, NULL, GAIN_TYPE_LENS, GAIN_LENS_EXPONENT, write);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  reveal_net_signal = g_signal_new ("reveal-net", GAIN_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
gain_document_init (GainDocument *self)
{
  self->base_target = gain_target_new_from_name (GAIN_DEFAULT_TARGET, NULL);
  self->target = gain_target_ref (self->base_target);
  self->mode = gain_target_get_mode (self->target);
  self->selected_net = GAIN_NO_NET;

  self->solver = gain_background_solver_new ();
  g_signal_connect_object (self->solver, "solved", G_CALLBACK (on_solved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->solver, "failed", G_CALLBACK (on_failed), self, G_CONNECT_SWAPPED);
}

GainDocument *
gain_document_new (void)
{
  return g_object_new (GAIN_TYPE_DOCUMENT, NULL);
}
