/* The user's document: editable, perhaps half-wired, and with a history. It compiles to a netlist. It belongs
 * to one thread at a time. */
#pragma once

#include "model/gain-netlist-private.h"
#include "model/gain-setup-private.h"

typedef struct GainDesign GainDesign;

/* Names a part for as long as the design is open, through renaming, removal and undo. */
typedef guint GainPartId;

#define GAIN_NO_PART G_MAXUINT

typedef struct
{
  GainPartId from; /* GAIN_NO_PART while it is unwired */
  double weight;   /* 1 in a cell without weights */
} GainPort;

/* An input, a constant, a cell or an output. */
typedef struct
{
  const char *id; /* outputs have a name space of their own */
  bool is_output;
  GainCellKind kind; /* means nothing for an output */
  guint n_ports;     /* its operands; an output has one */
  const GainPort *ports;
  GainInterval range; /* of an input; a constant's value, or an integrator's initial one, is both ends */
  double tolerance;   /* of an output; 0 for none */
  bool pinned;
  int pin_log2;
  bool placed; /* its card has a saved position: the top left corner */
  double x;
  double y;
} GainPart;

/* What an edit, an undo or a redo has touched. */
typedef enum
{
  GAIN_CHANGED_FORMULA = 1 << 0, /* anything that the netlist holds */
  GAIN_CHANGED_LAYOUT = 1 << 1,
  GAIN_CHANGED_SETUP = 1 << 2,
} GainChanges;

/* Why a design does not compile. */
typedef struct
{
  GainPartId part; /* or GAIN_NO_PART */
  char *sentence;  /* translated */
} GainFlaw;

GainDesign *gain_design_new (const char *name);
GainDesign *gain_design_new_from_netlist (const GainNetlist *netlist);
/* Without the history. Another thread may read it while @self is edited, but it is freed on the thread of
 * @self. */
GainDesign *gain_design_copy (GainDesign *self);
void gain_design_free (GainDesign *self);

const char *gain_design_get_name (const GainDesign *self);
const char *gain_design_get_description (const GainDesign *self);
const GainSetup *gain_design_get_setup (const GainDesign *self);
/* NULL if it has none. */
const GainRun *gain_design_get_run (const GainDesign *self);
bool gain_design_has_integrators (const GainDesign *self);
/* Of its file, such as an unknown element. */
const char *const *gain_design_get_warnings (const GainDesign *self);

/* Every part's id is below this, and they rise in the order of the file. */
guint gain_design_get_id_limit (const GainDesign *self);
/* NULL if there is none, or it is removed. It is valid until the next edit. */
const GainPart *gain_design_get_part (const GainDesign *self, GainPartId part);
GainPartId gain_design_find_net (const GainDesign *self, const char *id);
GainPartId gain_design_find_output (const GainDesign *self, const char *id);

/* NULL if it has flaws, which then go to @flaws, an array of GainFlaw that frees them. */
GainNetlist *gain_design_compile (const GainDesign *self, GArray **flaws);

/* Edits lie between these two, and are undone as one step. @label is translated: "Rename". A step whose
 * @merge_key is that of the one before joins it, as while a value is dragged; the key may be NULL. A step
 * that changed nothing is dropped. */
void gain_design_begin (GainDesign *self, const char *label, const char *merge_key);
GainChanges gain_design_end (GainDesign *self);

/* New parts get a free name such as sum3, and unwired ports. An integrator brings a run, if there is none. */
GainPartId gain_design_add_cell (GainDesign *self, GainCellKind kind);
GainPartId gain_design_add_output (GainDesign *self);
/* The ports that read them become unwired. The run goes with the last integrator. */
void gain_design_remove (GainDesign *self, const GainPartId *parts, guint n_parts);
/* With @port equal to the number of ports of a sum or an integrator, it adds a term. @from may be
 * GAIN_NO_PART. */
void gain_design_connect (GainDesign *self, GainPartId part, guint port, GainPartId from);
void gain_design_remove_term (GainDesign *self, GainPartId part, guint port);
void gain_design_set_pin (GainDesign *self, GainPartId part, bool pinned, int pin_log2);
void gain_design_place (GainDesign *self, GainPartId part, double x, double y);
void gain_design_clear_layout (GainDesign *self);
void gain_design_set_setup (GainDesign *self, const GainSetup *setup);
/* Makes it compute what @netlist does. A part whose id is in both keeps its card, and its pin unless @netlist
 * has one for it. Inputs and outputs take the order of @netlist; the name and the description stay. */
void gain_design_replace_formula (GainDesign *self, const GainNetlist *netlist);
/* These refuse what makes no sense, and then change nothing. */
bool gain_design_rename (GainDesign *self, GainPartId part, const char *id, GError **error);
bool gain_design_set_range (GainDesign *self, GainPartId part, GainInterval range, GError **error);
bool gain_design_set_initial (GainDesign *self, GainPartId part, double initial, GError **error);
bool gain_design_set_run (GainDesign *self, GainRun run, GError **error);
bool gain_design_set_weight (GainDesign *self, GainPartId part, guint port, double weight, GError **error);
bool gain_design_set_tolerance (GainDesign *self, GainPartId part, double tolerance, GError **error);

/* The label of the step, or NULL if there is none. */
const char *gain_design_peek_undo (const GainDesign *self);
const char *gain_design_peek_redo (const GainDesign *self);
GainChanges gain_design_undo (GainDesign *self);
GainChanges gain_design_redo (GainDesign *self);
/* Names the present state: undo and redo come back to the same number, and no other state has it. */
guint64 gain_design_get_revision (const GainDesign *self);
/* The next step joins no earlier one, as after a save. */
void gain_design_seal (GainDesign *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainDesign, gain_design_free)
