/* What the card editor's form and its applying share. */
#pragma once

#include "widgets/gain-card-editor.h"

typedef struct
{
  guint port;          /* beyond the part's last for a new term */
  GtkEditable *source; /* the name of the net that it reads */
  GtkEditable *weight; /* or NULL */
  GtkWidget *remove;   /* of a term; else NULL */
  bool removed;
} GainPortRow;

struct _GainCardEditor
{
  GtkPopover parent_instance;

  GtkLabel *heading;
  GtkGrid *fields;
  GtkEditable *part_name;
  GtkGrid *ports;
  GtkWidget *ports_scroller;
  GtkWidget *more_terms;
  GtkWidget *add_term;
  GtkLabel *part_error;

  GainDocument *document;
  GainPartId part;
  guint n_ports;   /* as it opened */
  guint next_port; /* the first that has no row yet: a wide sum gets its rows a page at a time */
  GArray *rows;    /* of GainPortRow */

  /* Each is NULL where the part has no such thing. */
  GtkEditable *minimum; /* also a constant's value */
  GtkEditable *maximum;
  GtkEditable *tolerance;

  GtkWidget *first_focus;
  GtkWidget *faulty; /* the entry that the error is about, or NULL */
  bool changed;
  char *merge_key; /* makes one step of a refused attempt and the next */
};

/* On failure, @faulty is the entry to blame. */
bool gain_card_editor_apply (GainCardEditor *self, GtkEditable **faulty, GError **error);
