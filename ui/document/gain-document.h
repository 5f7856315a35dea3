/* What one window has open. Panels and actions talk to each other only through it.
 *
 * Properties, each with a getter below; those marked * are writable:
 *   file, design, modified                           what is open
 *   netlist, base-target, target, mode*, rewrite*    what is solved; a change starts the solver
 *   schedule, state, progress                        what came of it
 *   selected-net*, output*, lens*, show-rewritten*   what the user looks at
 *   probe, lit-path, trace, time
 *
 * Signals:
 *   design-changed (GainChanges)   after an edit, an undo or a redo, once the properties are up to date
 *   selection-changed ()
 *   reveal-part (GainPartId)       the user asked to be taken to a part
 *   reveal-net (guint net)         likewise, where it has a net in the circuit
 *   reveal-time ()                 likewise, to the moment of a run that `time` now holds */
#pragma once

#include "drawing/gain-palette-private.h"
#include "model/gain-design-private.h"
#include "model/gain-schedule-private.h"
#include "simulate/gain-trace.h"

#include <gio/gio.h>

G_BEGIN_DECLS

typedef enum
{
  GAIN_STATE_EMPTY,    /* there is no design */
  GAIN_STATE_SOLVING,  /* the schedule, if there is one, answers an earlier question about this netlist */
  GAIN_STATE_REFINING, /* the schedule is current and sound, and a better one may follow */
  GAIN_STATE_DONE,
  GAIN_STATE_FAILED,     /* there is no schedule, and gain_document_get_failure() says why */
  GAIN_STATE_UNFINISHED, /* the design has flaws, so there is no netlist and no schedule */
} GainState;

#define GAIN_TYPE_STATE (gain_state_get_type ())
#define GAIN_TYPE_DOCUMENT (gain_document_get_type ())

GType gain_state_get_type (void);
G_DECLARE_FINAL_TYPE (GainDocument, gain_document, GAIN, DOCUMENT, GObject)

/* It is empty, on the default target. */
GainDocument *gain_document_new (void);

/* Starts afresh with @design, which it takes. One without a target gets that of the empty document. @file is
 * where it came from, or NULL. */
void gain_document_open (GainDocument *self, GFile *file, GainDesign *design);
GFile *gain_document_get_file (GainDocument *self);
/* The file's name without its extension, or else the design's name. */
char *gain_document_dup_title (GainDocument *self);
/* NULL while the document is empty. */
GainDesign *gain_document_get_design (GainDocument *self);
/* NULL while the design has flaws. */
GainNetlist *gain_document_get_netlist (GainDocument *self);
/* Of GainFlaw; never NULL. */
const GArray *gain_document_get_flaws (GainDocument *self);

/* Make edits on the design that this returns, and then call gain_document_end_edit(). Edits may nest, and the
 * outermost is the step that is undone. */
GainDesign *gain_document_begin_edit (GainDocument *self, const char *label, const char *merge_key);
void gain_document_end_edit (GainDocument *self);
void gain_document_undo (GainDocument *self);
void gain_document_redo (GainDocument *self);
gboolean gain_document_get_modified (GainDocument *self);
/* The design as it is to be saved, with its target spelt out, for another thread to write. */
GainDesign *gain_document_copy_design (GainDocument *self);
/* @file, which becomes the document's, holds that revision of the design. */
void gain_document_mark_saved (GainDocument *self, GFile *file, guint64 revision);
/* No file holds any revision, so the document is modified until it is saved. */
void gain_document_mark_unsaved (GainDocument *self);

/* The setters of this group are steps that can be undone.
 * Makes @target both the base and the target. Until the user chooses a mode, that follows too. */
void gain_document_choose_target (GainDocument *self, GainTarget *target);
/* The target as it was chosen, before any tuning. */
GainTarget *gain_document_get_base_target (GainDocument *self);
GainTarget *gain_document_get_target (GainDocument *self);
void gain_document_set_target (GainDocument *self, GainTarget *target);
/* A value that the target refuses changes nothing. A run of changes to one option is one step. */
gboolean gain_document_set_option (GainDocument *self, const char *option, const char *value, GError **error);
GainMode gain_document_get_mode (GainDocument *self);
void gain_document_set_mode (GainDocument *self, GainMode mode);
gboolean gain_document_get_rewrite (GainDocument *self);
void gain_document_set_rewrite (GainDocument *self, gboolean rewrite);
/* Takes all of the above from @other. */
void gain_document_inherit_setup (GainDocument *self, GainDocument *other);

GainState gain_document_get_state (GainDocument *self);
/* Of the refining, from 0 to 1. */
double gain_document_get_progress (GainDocument *self);
/* The latest answer for this netlist, or NULL. Whoever shows it must also show whether it is current. */
GainSchedule *gain_document_get_schedule (GainDocument *self);
gboolean gain_document_is_current (GainDocument *self);
/* The refined answer that stood before the last change, or NULL. It may be for another netlist. */
GainSchedule *gain_document_get_previous_schedule (GainDocument *self);
const char *gain_document_get_failure (GainDocument *self);

/* The schedule's circuit, or else the netlist, or NULL. Nets are numbered as in this. */
GainNetlist *gain_document_get_circuit (GainDocument *self);
/* By name. Each gives GAIN_NO_NET or GAIN_NO_PART where there is none. An output's net is the one that it
 * reads. */
guint gain_document_net_of_part (GainDocument *self, GainPartId part);
GainPartId gain_document_part_of_net (GainDocument *self, guint net);

/* The last is the one that the panels show. Selecting one output also makes it the document's output. */
const GainPartId *gain_document_get_selection (GainDocument *self, guint *n_parts);
void gain_document_set_selection (GainDocument *self, const GainPartId *parts, guint n_parts);
GainPartId gain_document_get_selected_part (GainDocument *self);
/* Selects @part, and asks the views to bring it into sight. */
void gain_document_go_to_part (GainDocument *self, GainPartId part);
/* The selected part's net in the circuit, or a net that only a rewritten circuit has. GAIN_NO_NET for none.
 */
guint gain_document_get_selected_net (GainDocument *self);
void gain_document_set_selected_net (GainDocument *self, guint net);
void gain_document_go_to_net (GainDocument *self, guint net);

/* Whose budget is shown. A design's first answer sets it to the worst output. */
guint gain_document_get_output (GainDocument *self);
void gain_document_set_output (GainDocument *self, guint output);
GainLens gain_document_get_lens (GainDocument *self);
void gain_document_set_lens (GainDocument *self, GainLens lens);
/* Whether the canvas shows the rewritten circuit, which cannot be edited. */
gboolean gain_document_get_show_rewritten (GainDocument *self);
void gain_document_set_show_rewritten (GainDocument *self, gboolean show);

/* The schedule at the probe's inputs, or NULL while the probe is off or there is no schedule. Its values are
 * kept by name through edits and solves. With integrators it is the trace at the document's time, and so it
 * is NULL too while that is long in coming. */
GainSimulation *gain_document_get_probe (GainDocument *self);
gboolean gain_document_is_probing (GainDocument *self);
/* By input of the circuit; the middle of each range while the probe is off. NULL without a circuit. */
double *gain_document_dup_probe_inputs (GainDocument *self);
/* @inputs is by input of the circuit; NULL turns the probe off. */
void gain_document_set_probe (GainDocument *self, const double *inputs);
/* Nets of the circuit to light, such as those that drive one over the rail: an array of guint, or NULL. A new
 * selection or schedule clears it, so set it after the selection. The setter adds a reference. */
const GArray *gain_document_get_lit_path (GainDocument *self);
void gain_document_set_lit_path (GainDocument *self, GArray *nets);
/* Selects the net of one of the schedule's violations. If it has a witness, it sets the probe and the time to
 * that, and lights the path that drives the net. */
void gain_document_go_to_violation (GainDocument *self, const GainViolation *violation);

/* The schedule's run at the probe's inputs. NULL without integrators, while it is being simulated, and if
 * that failed. */
GainTrace *gain_document_get_trace (GainDocument *self);
const char *gain_document_get_trace_failure (GainDocument *self);
/* The model time at which the probe reads the run. It is kept within the duration. */
double gain_document_get_time (GainDocument *self);
void gain_document_set_time (GainDocument *self, double time);
/* The same, and it turns the probe on. */
void gain_document_probe_at_time (GainDocument *self, double time);

G_END_DECLS
