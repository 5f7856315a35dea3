/* Why a schedule is not legal. It holds facts, not sentences, so that each reader gets their own language. */
#pragma once

#include "model/gain-netlist-private.h"
#include "model/gain-schedule.h"

/* Each says what the fields of a violation then mean. */
typedef enum
{
  GAIN_CAUSE_CLIPS,            /* range: net reaches amount volts; the limit is H */
  GAIN_CAUSE_ZERO_DIVISOR,     /* domain: net divides by other, which reaches zero */
  GAIN_CAUSE_LOG_OF_ZERO,      /* domain: net takes the logarithm of other, which reaches zero or less */
  GAIN_CAUSE_ROOT_OF_NEGATIVE, /* domain: net takes the root of other, whose value goes below zero */
  GAIN_CAUSE_WEIGHT_OVERFLOW,  /* weight: net needs a physical weight of amount on other; the largest is limit
                                */
  GAIN_CAUSE_NO_REFERENCE,    /* reference: net needs one, and no reference of the target is a power of two */
  GAIN_CAUSE_WRONG_REFERENCE, /* reference: net's exponents need amount volts, and it has limit volts */
  GAIN_CAUSE_OUTSIDE_WINDOW,  /* exponent: net's is amount, past the target's limit */
  GAIN_CAUSE_EXPONENT_MISMATCH, /* exponent: net's is amount, and must be limit, as that of other is */
  GAIN_CAUSE_OFF_BLOCK_SCALE,   /* exponent: net's is amount, and the mode needs the block scale, limit */
  GAIN_CAUSE_FAN_IN,            /* fan-in: net has amount terms, and may have limit */
  GAIN_CAUSE_DAC_CHANNELS,      /* capacity, with no net: amount are needed, and there are limit */
  GAIN_CAUSE_ADC_CHANNELS,
  GAIN_CAUSE_CELLS,
  GAIN_CAUSE_MULTIPLIERS,
  GAIN_CAUSE_MISSING_KIND, /* capability: the target has no cell of net's kind */
  GAIN_CAUSE_NO_RATE,      /* capability: net is an integrator, and the target lists no rates */
} GainCause;

#define GAIN_N_CAUSES (GAIN_CAUSE_NO_RATE + 1)

typedef struct
{
  GainCause cause;
  guint net;   /* or GAIN_NO_NET */
  guint other; /* or GAIN_NO_NET */
  double amount;
  double limit;
  double excess_db; /* 0 where it has no meaning */
  bool proven;      /* false: safety could not be proved, and no witness was found either */
  double *witness;  /* by input, or NULL */
  bool timed;       /* it was seen in a run, first at this model time */
  double time;
} GainViolation;

/* A change that the solver has tried, and that gives a legal schedule. */
typedef enum
{
  GAIN_REMEDY_MODE,
  GAIN_REMEDY_REWRITE,
  GAIN_REMEDY_DROP_PIN,
  GAIN_REMEDY_FREE_TIME_SCALE, /* drop the bounds on the time scale */
} GainRemedyKind;

typedef struct
{
  GainRemedyKind kind;
  GainMode mode; /* to solve in; for a pin, the mode that was asked for */
  guint net;     /* the net whose pin is dropped, or GAIN_NO_NET for all pins */
} GainRemedy;

void gain_violation_clear (GainViolation *self);
GainViolationKind gain_violation_get_kind (const GainViolation *self);

const char *gain_violation_kind_to_string (GainViolationKind kind);
const char *gain_cause_to_string (GainCause cause);
bool gain_cause_from_string (const char *text, GainCause *cause);

/* Plain sentences. Files are not @translated, and have decimal points: the same input gives the same bytes.
 */
char *gain_violation_describe (const GainViolation *self, const GainNetlist *circuit, bool translated);
char *gain_remedy_describe (const GainRemedy *self, const GainNetlist *circuit, bool translated);
