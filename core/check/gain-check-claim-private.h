/* What a legal schedule says of every input in range and every error of its target. */
#pragma once

#include "check/gain-check-pass-private.h"
#include "model/gain-schedule-private.h"

/* H, the steps and the weights are themselves rounded to doubles, so limits hold to this share of full scale.
 */
#define GAIN_CHECK_TOLERANCE 1e-12

typedef enum
{
  GAIN_CLAIM_DOMAIN, /* a cell's operand stays where the cell is defined */
  GAIN_CLAIM_SWING,
  GAIN_CLAIM_BAND, /* a select flips only while its test is near zero */
  GAIN_CLAIM_TOTAL,
  GAIN_CLAIM_STEADY,
} GainCheckClaimKind;

typedef struct
{
  GainCheckClaimKind kind;
  guint net;
  guint output;       /* of a total or a steady bound */
  double band;        /* of a band: the narrowest that any budget states */
  guint proven_depth; /* of the box, on the way to the present one, where it was proved; or G_MAXUINT */
  char *fault;        /* once it is refuted or given up */
} GainCheckClaim;

/* The formula and the fabric at one input, with one choice of errors. */
typedef struct
{
  double *inputs;
  double *values; /* by net */
  double *volts;  /* by net */
  bool *flips;    /* by net: a select that jumps, and took the wrong branch */
  bool flipped;   /* any did */
} GainCheckPoint;

static inline bool
gain_check_has_domain (GainCellKind kind)
{
  return kind == GAIN_CELL_DIV || kind == GAIN_CELL_LOG || kind == GAIN_CELL_SQRT;
}

/* The operand that has a domain is the cell's last. */
static inline guint
gain_check_guarded_net (const GainNetlist *circuit, guint net)
{
  return gain_net_operand (circuit, &circuit->nets[net], circuit->nets[net].n_operands - 1);
}

/* Whether that operand keeps to it, over these ranges of its exact and its realized value. */
bool gain_check_is_in_domain (GainCellKind kind, GainInterval exact, GainInterval realized);
char *gain_check_describe_broken_domain (const GainNetlist *circuit, guint net);
/* Such as "a = 1; b = 2". */
char *gain_check_list_inputs (const GainNetlist *circuit, const double *inputs);

/* Of GainCheckClaim, with causes before their consequences. */
GArray *gain_check_list_claims (const GainSchedule *schedule);
/* By net: the selects that a budget says jump. */
bool *gain_check_list_jumps (const GainSchedule *schedule);

/* Whether the latest run of @pass proves the claim over its box. */
bool gain_check_claim_is_proven (const GainCheckClaim *self,
                                 const GainSchedule *schedule,
                                 const GainCheckPass *pass);
/* Above zero if @point refutes the claim, and the nearer to zero the nearer it comes. */
double gain_check_claim_excess (const GainCheckClaim *self,
                                const GainSchedule *schedule,
                                const GainCheckPoint *point);

void
gain_check_claim_refute (GainCheckClaim *self, const GainSchedule *schedule, const GainCheckPoint *point);
void gain_check_claim_give_up (GainCheckClaim *self, const GainSchedule *schedule);
