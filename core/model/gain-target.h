#pragma once

#include "gain-error.h"

G_BEGIN_DECLS

/**
 * GainMode:
 * @GAIN_MODE_UNIFORM: every net and reference is on the block scale
 * @GAIN_MODE_PER_NET: inputs, outputs and references are on the block scale
 * @GAIN_MODE_PER_CHANNEL: there is no block scale
 *
 * How free the exponents are. Each mode allows all that the one before it does.
 */
typedef enum
{
  GAIN_MODE_UNIFORM,
  GAIN_MODE_PER_NET,
  GAIN_MODE_PER_CHANNEL,
} GainMode;

/**
 * GainTarget:
 *
 * An analog fabric. It is valid and immutable, so threads may share it.
 */
typedef struct GainTarget GainTarget;

#define GAIN_TYPE_TARGET (gain_target_get_type ())

GAIN_API GType gain_target_get_type (void);
GAIN_API GainTarget *gain_target_ref (GainTarget *self);
GAIN_API void gain_target_unref (GainTarget *self);
GAIN_API gboolean gain_target_equal (const GainTarget *a, const GainTarget *b);

GAIN_API const char *gain_target_get_name (const GainTarget *self);
GAIN_API const char *const *gain_target_get_warnings (const GainTarget *self);
GAIN_API GainMode gain_target_get_mode (const GainTarget *self);
GAIN_API char *gain_target_dup_option (const GainTarget *self, const char *option);
GAIN_API GainTarget *
gain_target_with_option (const GainTarget *self, const char *option, const char *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainTarget, gain_target_unref)

G_END_DECLS
