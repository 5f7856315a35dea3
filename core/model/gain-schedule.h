#pragma once

#include "gain-netlist.h"
#include "gain-target.h"

G_BEGIN_DECLS

/**
 * GainSource:
 *
 * Where a term of an error budget comes from. Later releases may add sources.
 */
typedef enum
{
  GAIN_SOURCE_DAC_QUANT,
  GAIN_SOURCE_ADC_QUANT,
  GAIN_SOURCE_WEIGHT_QUANT,
  GAIN_SOURCE_CONST_QUANT,
  GAIN_SOURCE_MUL_INTERACTION,
  GAIN_SOURCE_SELECT_FLIP,
  GAIN_SOURCE_GAIN_ERROR,
  GAIN_SOURCE_OFFSET,
  GAIN_SOURCE_NOISE,
  GAIN_SOURCE_EVAL_ROUNDING,
} GainSource;

/**
 * GainViolationKind:
 *
 * Which of the target's rules a schedule breaks.
 */
typedef enum
{
  GAIN_VIOLATION_RANGE,
  GAIN_VIOLATION_DOMAIN,
  GAIN_VIOLATION_WEIGHT,
  GAIN_VIOLATION_REFERENCE,
  GAIN_VIOLATION_EXPONENT,
  GAIN_VIOLATION_FAN_IN,
  GAIN_VIOLATION_CAPACITY,
  GAIN_VIOLATION_CAPABILITY,
} GainViolationKind;

/**
 * GainSchedule:
 *
 * How to program a target with a netlist, and what is proven about the result. It is immutable, so threads
 * may share it. Nets, inputs and outputs are numbered as in gain_schedule_get_circuit().
 */
typedef struct GainSchedule GainSchedule;

#define GAIN_TYPE_SCHEDULE (gain_schedule_get_type ())

GAIN_API GType gain_schedule_get_type (void);
GAIN_API GainSchedule *gain_schedule_ref (GainSchedule *self);
GAIN_API void gain_schedule_unref (GainSchedule *self);
GAIN_API gboolean gain_schedule_equal (const GainSchedule *a, const GainSchedule *b);

GAIN_API GainNetlist *gain_schedule_get_source (const GainSchedule *self);
GAIN_API GainNetlist *gain_schedule_get_circuit (const GainSchedule *self);
GAIN_API GainTarget *gain_schedule_get_target (const GainSchedule *self);
GAIN_API GainMode gain_schedule_get_mode (const GainSchedule *self);
GAIN_API gboolean gain_schedule_is_legal (const GainSchedule *self);
GAIN_API gboolean gain_schedule_is_proven (const GainSchedule *self);

GAIN_API gboolean gain_schedule_get_time_scale (const GainSchedule *self, double *seconds);
GAIN_API gboolean gain_schedule_get_integrator (const GainSchedule *self,
                                                guint net,
                                                double *rate,
                                                int *initial_code);
GAIN_API double gain_schedule_get_time_within_tolerance (const GainSchedule *self, guint output);
GAIN_API gboolean gain_schedule_get_violation_time (const GainSchedule *self, guint violation, double *time);

GAIN_API gboolean gain_schedule_get_block_scale (const GainSchedule *self, int *scale_log2);
GAIN_API gboolean gain_schedule_get_output_descale (const GainSchedule *self, int *descale_log2);
GAIN_API gboolean gain_schedule_get_multiplier_reference (const GainSchedule *self, double *volts);

GAIN_API int gain_schedule_get_exponent (const GainSchedule *self, guint net);
GAIN_API void
gain_schedule_get_swing (const GainSchedule *self, guint net, double *min_volts, double *max_volts);
GAIN_API gboolean gain_schedule_get_reference (const GainSchedule *self, guint net, double *volts);
GAIN_API int gain_schedule_get_const_code (const GainSchedule *self, guint net);
GAIN_API int gain_schedule_get_weight_code (const GainSchedule *self, guint net, guint operand);
GAIN_API double gain_schedule_get_physical_weight (const GainSchedule *self, guint net, guint operand);
GAIN_API GainNetlist *gain_schedule_realize (const GainSchedule *self, GError **error);

GAIN_API double gain_schedule_get_total (const GainSchedule *self, guint output);
GAIN_API guint gain_schedule_get_n_terms (const GainSchedule *self, guint output);
GAIN_API double
gain_schedule_get_term (const GainSchedule *self, guint output, guint term, GainSource *source, guint *net);

GAIN_API guint gain_schedule_get_n_violations (const GainSchedule *self);
GAIN_API GainViolationKind gain_schedule_get_violation (const GainSchedule *self,
                                                        guint violation,
                                                        guint *net);
GAIN_API const double *gain_schedule_get_witness (const GainSchedule *self, guint violation, guint *n_inputs);
GAIN_API char *gain_schedule_describe_violation (const GainSchedule *self, guint violation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainSchedule, gain_schedule_unref)

G_END_DECLS
