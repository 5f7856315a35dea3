/* What the files that make up a design share with each other, and with its file format. */
#pragma once

#include "model/gain-design-private.h"
#include "model/gain-netlist-builder-private.h"

/* What a port has of its file. */
typedef struct
{
  const char *missing; /* the name that it reads, if no net has it; else NULL */
  guint term;          /* it is this <term> of its cell, counting from 1; 0 if it is new */
} GainPortOrigin;

/* One version of a part. Only the step that made it may change it, so the history and the file can share it.
 */
typedef struct
{
  GainPart part;
  GainPort *ports;         /* those of the part */
  GainPortOrigin *origins; /* by port */
  guint capacity;          /* of those two */
  guint line;
  guint64 step; /* the serial number of the step that made it, or 0 */
} GainRecord;

/* All that is not a part. */
typedef struct
{
  char *description;
  GainSetup setup;
  GainRun run; /* all zero if there is none */
} GainDesignHeader;

typedef struct GainHistory GainHistory;

struct GainDesign
{
  const char *name;
  const char *file; /* for messages */
  GStrv warnings;
  GainDesignHeader header;
  guint run_line; /* in its file, or 0 */

  GPtrArray *records;      /* by part; NULL where it is removed */
  GHashTable *ids[2];      /* by is_output: from an id to its part + 1 */
  GHashTable *next_number; /* from a stem to a number below which its names are taken */
  GHashTable *missing;     /* every name that a port has read in vain */
  GStringChunk *strings;   /* all names, which the history needs as long as the design does */
  GainHistory *history;

  gpointer source; /* what the file format keeps of the file, or NULL */
  GDestroyNotify free_source;
  GainDesign *original; /* of a copy: it owns the source, and the names that the parts came with */
};

static inline GainRecord *
gain_design_record (const GainDesign *self, GainPartId part)
{
  return part < self->records->len ? g_ptr_array_index (self->records, part) : NULL;
}

static inline bool
gain_part_is (const GainPart *part, GainCellKind kind)
{
  return !part->is_output && part->kind == kind;
}

static inline bool
gain_part_has_terms (const GainPart *part)
{
  return !part->is_output && gain_cell_has_terms (part->kind);
}

/* With the fields of @part, and no ports. */
GainRecord *gain_record_new (const GainPart *part);
GainRecord *gain_record_copy (const GainRecord *self);
GainRecord *gain_record_ref (GainRecord *self);
void gain_record_unref (gpointer record); /* which may be NULL */
void gain_record_add_port (GainRecord *self, GainPort port, GainPortOrigin origin);

/* A copy of @text that lasts as long as the design. */
const char *gain_design_keep (GainDesign *self, const char *text);
GainPartId gain_design_find (const GainDesign *self, const char *id, bool is_output);
/* The name that a port reads, or "" if it is unwired. */
const char *gain_design_get_port_name (const GainDesign *self, const GainRecord *record, guint port);
/* These enter a part under its id, and take it out. One that is removed is passed over. */
void gain_design_index (GainDesign *self, GainPartId part);
void gain_design_unindex (GainDesign *self, GainPartId part);
/* A name that begins with @stem, and that no part has and no port waits for. */
const char *gain_design_make_id (GainDesign *self, const char *stem, bool is_output);

/* For building a design, outside its history: append parts whose ports have only names, and then wire them.
 */
GainPartId gain_design_append (GainDesign *self, GainRecord *record);
void gain_design_wire_by_name (GainDesign *self);
/* Refuses what no design may hold, such as two nets with one id, in the words of a netlist's reader. */
bool gain_design_check_values (const GainDesign *self, GError **error);

GainHistory *gain_history_new (void);
void gain_history_free (GainHistory *self);

/* Every edit goes through these, between gain_design_begin() and gain_design_end(). The first two return what
 * may then be changed. */
GainRecord *gain_design_change_part (GainDesign *self, GainPartId part, GainChanges changes);
GainDesignHeader *gain_design_change_header (GainDesign *self, GainChanges changes);
/* Takes @record. Ports that waited for its name are wired to it. */
GainPartId gain_design_insert_part (GainDesign *self, GainRecord *record);
/* Leaves the ports that read it to the caller. */
void gain_design_drop_part (GainDesign *self, GainPartId part);
/* Takes any run, and one that is all zero for none. */
void gain_design_change_run (GainDesign *self, GainRun run);
/* If there is no run, it gets @wanted, or a default one if that is NULL. */
void gain_design_ensure_run (GainDesign *self, const GainRun *wanted);
/* Wires the ports that wait for the name of @part. */
void gain_design_wire_waiting_ports (GainDesign *self, GainPartId part);

/* A design of those parts alone. Wires from other nets are kept as names. */
GainDesign *gain_design_extract (const GainDesign *self, const GainPartId *parts, guint n_parts);
/* An edit: see gain_design_paste(). */
GArray *gain_design_merge (GainDesign *self, const GainDesign *other, double dx, double dy);
