/* How files name violations and remedies. */
#pragma once

#include "model/gain-budget-private.h"
#include "model/gain-program-private.h"
#include "model/gain-violation-private.h"

/* Without inputs there is no point to name, but the error that was found and its time still count. */
static inline bool
gain_budget_has_worst_case (const GainBudget *budget, const GainNetlist *circuit)
{
  return budget->worst_input != NULL || (circuit->n_inputs == 0 && budget->found > 0);
}

static inline const char *
gain_basis_to_string (bool simulated)
{
  return simulated ? "simulated" : "proven";
}

const char *gain_remedy_kind_to_string (GainRemedyKind kind);
bool gain_remedy_kind_from_string (const char *text, GainRemedyKind *kind);
bool gain_violation_kind_from_string (const char *text, GainViolationKind *kind);

/* A file need only name a violation's kind and net. This fills in the cause and the facts that @program
 * most plainly shows. */
void gain_violation_infer_cause (GainViolation *self, GainViolationKind kind, const GainProgram *program);
