/* What one window has open. Panels and actions talk to each other only through it.
 *
 * Properties, each with a getter below; mode and the last three are writable:
 *   file, netlist, base-target, target, mode    what is solved; a change starts the solver
 *   schedule, state                             what came of it
 *   selected-net, output, lens                  what the user looks at
 *
 * Signals:
 *   reveal-net (guint net)    the user asked to be taken to a net */
#pragma once

#include "drawing/gain-palette-private.h"
#include "model/gain-schedule-private.h"

#include <gio/gio.h>

G_BEGIN_DECLS

typedef enum
{
  GAIN_STATE_EMPTY,    /* there is no netlist */
  GAIN_STATE_SOLVING,  /* the schedule, if there is one, answers an earlier question */
  GAIN_STATE_REFINING, /* the schedule is current and sound, and a better one may follow */
  GAIN_STATE_DONE,
  GAIN_STATE_FAILED, /* there is no schedule, and gain_document_get_failure() says why */
} GainState;

#define GAIN_TYPE_STATE (gain_state_get_type ())
#define GAIN_TYPE_DOCUMENT (gain_document_get_type ())

GType gain_state_get_type (void);
G_DECLARE_FINAL_TYPE (GainDocument, gain_document, GAIN, DOCUMENT, GObject)

/* It is empty, on the default target. */
GainDocument *gain_document_new (void);

/* Starts afresh with @netlist, and keeps the target and the mode. @file is where it came from, or NULL. */
void gain_document_open (GainDocument *self, GFile *file, GainNetlist *netlist);
GFile *gain_document_get_file (GainDocument *self);
GainNetlist *gain_document_get_netlist (GainDocument *self);
/* The file's name without its extension, or else the netlist's name. */
char *gain_document_dup_title (GainDocument *self);

/* Makes @target both the base and the target. Until the user chooses a mode, that follows too. */
void gain_document_choose_target (GainDocument *self, GainTarget *target);
/* The target as it was chosen, before any tuning. */
GainTarget *gain_document_get_base_target (GainDocument *self);
GainTarget *gain_document_get_target (GainDocument *self);
void gain_document_set_target (GainDocument *self, GainTarget *target);
/* A value that the target refuses changes nothing. */
gboolean gain_document_set_option (GainDocument *self, const char *option, const char *value, GError **error);
GainMode gain_document_get_mode (GainDocument *self);
void gain_document_set_mode (GainDocument *self, GainMode mode);

GainState gain_document_get_state (GainDocument *self);
/* The latest answer for this netlist, or NULL. Whoever shows it must also show whether it is current. */
GainSchedule *gain_document_get_schedule (GainDocument *self);
gboolean gain_document_is_current (GainDocument *self);
/* The answer that stood before the last change, or NULL. */
GainSchedule *gain_document_get_previous_schedule (GainDocument *self);
const char *gain_document_get_failure (GainDocument *self);

/* GAIN_NO_NET for none. */
guint gain_document_get_selected_net (GainDocument *self);
void gain_document_set_selected_net (GainDocument *self, guint net);
/* Selects @net, and asks the views to bring it into sight. */
void gain_document_go_to_net (GainDocument *self, guint net);
/* Whose budget is shown. A netlist's first answer sets it to the worst output. */
guint gain_document_get_output (GainDocument *self);
void gain_document_set_output (GainDocument *self, guint output);
GainLens gain_document_get_lens (GainDocument *self);
void gain_document_set_lens (GainDocument *self, GainLens lens);

G_END_DECLS
