/* What the files of GainDocument share. */
#pragma once

#include "document/gain-background-solver.h"
#include "document/gain-document.h"
#include "document/gain-job.h"

typedef enum
{
  GAIN_PROP_FILE = 1,
  GAIN_PROP_DESIGN,
  GAIN_PROP_MODIFIED,
  GAIN_PROP_NETLIST,
  GAIN_PROP_BASE_TARGET,
  GAIN_PROP_TARGET,
  GAIN_PROP_MODE,
  GAIN_PROP_REWRITE,
  GAIN_PROP_SCHEDULE,
  GAIN_PROP_STATE,
  GAIN_PROP_PROGRESS,
  GAIN_PROP_SELECTED_NET,
  GAIN_PROP_OUTPUT,
  GAIN_PROP_LENS,
  GAIN_PROP_SHOW_REWRITTEN,
  GAIN_PROP_PROBE,
  GAIN_PROP_LIT_PATH,
  GAIN_PROP_TRACE,
  GAIN_PROP_TIME,
  GAIN_N_PROPS
} GainDocumentProperty;

struct _GainDocument
{
  GObject parent_instance;

  guint change_depth;
  gboolean selection_moved; /* since the outermost change began */

  GFile *file;
  GainDesign *design;
  GainNetlist *netlist;
  GArray *flaws;
  guint edit_depth;
  guint64 saved_revision;
  gboolean differs_from_file; /* at every revision, as after a recovery */
  gboolean modified;

  /* Both hold references, and have both targets and a mode. */
  GainSetup inherited; /* fills in for a design that names no target, so that opening one does not edit it */
  GainSetup setup;

  GainBackgroundSolver *solver;
  GainState state;
  double progress;
  GainSchedule *schedule;
  GainSchedule *last_refined;
  GainSchedule *previous_schedule;
  char *failure;

  GArray *chosen_parts; /* removed ones too, which an undo selects again */
  GArray *selection;    /* those of them that exist */
  char *chosen_net_id;  /* of a net that only a rewritten circuit has */
  guint selected_net;
  GainPartId chosen_output;
  guint output;
  GainLens lens;
  gboolean show_rewritten;

  GHashTable *probe_values; /* from an input's part to its value; NULL while the probe is off */
  GainSimulation *probe;    /* made when it is first asked for */
  GArray *lit_path;
  const GainViolation *unlit; /* of the schedule: its path is to be lit once there is a probe; or NULL */

  GainJob *tracing; /* the one that runs, or NULL */
  GainJob *traced;  /* the last that ran to its end, or NULL */
  gboolean trace_is_current;
  double time;
};

/* Nobody is told of what happens between these until the outermost ends, so that no handler sees a new
 * question beside an answer marked current. */
void gain_document_begin_change (GainDocument *self);
void gain_document_end_change (GainDocument *self);
void gain_document_notify (GainDocument *self, GainDocumentProperty property);

/* Each brings one part of the document up to date, within a change. */
void gain_document_update_netlist (GainDocument *self);
void gain_document_update_modified (GainDocument *self);
/* Whether the question for the solver is another. */
gboolean gain_document_update_setup (GainDocument *self);
void gain_document_update_selection (GainDocument *self);
void gain_document_update_probe (GainDocument *self);
void gain_document_update_trace (GainDocument *self);
void gain_document_solve_again (GainDocument *self);

void gain_document_connect_solver (GainDocument *self);
/* These drop what was about the design before. */
void gain_document_forget_answers (GainDocument *self);
void gain_document_forget_selection (GainDocument *self);

/* Replaces the references that @to holds. */
void gain_document_assign_setup (GainSetup *to, GainSetup from);
