/* All that is wrong with a document, the gravest first, as a GListModel of GainProblem. A problem is put into
 * words only when it is asked for, so thousands cost little. */
#pragma once

#include "document/gain-document.h"

G_BEGIN_DECLS

typedef enum
{
  GAIN_SEVERITY_ERROR,   /* proven to break the schedule */
  GAIN_SEVERITY_WARNING, /* unproven, or legal and unwelcome */
  GAIN_SEVERITY_REMEDY,  /* no problem, but a way out of the violations */
} GainSeverity;

#define GAIN_TYPE_PROBLEM (gain_problem_get_type ())
#define GAIN_TYPE_PROBLEM_LIST (gain_problem_list_get_type ())

G_DECLARE_FINAL_TYPE (GainProblem, gain_problem, GAIN, PROBLEM, GObject)
G_DECLARE_FINAL_TYPE (GainProblemList, gain_problem_list, GAIN, PROBLEM_LIST, GObject)

struct _GainProblem
{
  GObject parent_instance;

  GainSeverity severity;
  char *sentence;
  char *detail;             /* or NULL */
  const char *remedy_label; /* of the button that applies it, or NULL */
  gboolean leads_somewhere;
};

/* It follows @document. */
GainProblemList *gain_problem_list_new (GainDocument *document);
/* The items that are not remedies. */
guint gain_problem_list_count_problems (GainProblemList *self);
/* Goes to a problem, with its witness in the probe and the path that drives it lit; or applies a remedy. */
void gain_problem_list_activate (GainProblemList *self, guint position, GainDocument *document);

G_END_DECLS
