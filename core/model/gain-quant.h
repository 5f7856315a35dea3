#pragma once

#include "gain-schedule.h"

#include <stdint.h>

G_BEGIN_DECLS

/**
 * GainQuantDesc:
 * @len: the entries in each array; 0 means no quantization, whatever else is set
 * @axis_plus_one: 0 if it is per tensor; else the channel axis + 1
 * @scales: (array length=len) (nullable): %NULL if and only if @len is 0
 * @zero_points: (array length=len) (nullable): %NULL if it is symmetric
 *
 * Says that `value = scales[c] · (code − zero_points[c])`. The layout is fixed, so that another shared object
 * can read it. The arrays are borrowed: a consumer copies them out, and keeps no pointer.
 */
typedef struct
{
  uint64_t len;
  uint64_t axis_plus_one;
  const float *scales;
  const int32_t *zero_points;
} GainQuantDesc;

#ifndef __GI_SCANNER__
G_STATIC_ASSERT (G_STRUCT_OFFSET (GainQuantDesc, len) == 0);
G_STATIC_ASSERT (G_STRUCT_OFFSET (GainQuantDesc, axis_plus_one) == 8);
G_STATIC_ASSERT (G_STRUCT_OFFSET (GainQuantDesc, scales) == 16);
G_STATIC_ASSERT (G_STRUCT_OFFSET (GainQuantDesc, zero_points) == 16 + sizeof (void *));
G_STATIC_ASSERT (sizeof (GainQuantDesc) == 16 + 2 * sizeof (void *));
G_STATIC_ASSERT (sizeof (float) == 4);
#endif

/**
 * GainQuant:
 *
 * Owns the arrays of a valid quantization. It is immutable, so threads may share it.
 */
typedef struct GainQuant GainQuant;

#define GAIN_TYPE_QUANT (gain_quant_get_type ())

GAIN_API GType gain_quant_get_type (void);
GAIN_API GainQuant *gain_quant_ref (GainQuant *self);
GAIN_API void gain_quant_unref (GainQuant *self);
GAIN_API void gain_quant_borrow (const GainQuant *self, GainQuantDesc *desc);
GAIN_API gboolean gain_quant_desc_copy_out (
    const GainQuantDesc *desc, const uint64_t *shape, gsize rank, GainQuant **quant, GError **error);

GAIN_API gboolean gain_schedule_dup_dac_quant (const GainSchedule *self, GainQuant **quant, GError **error);
GAIN_API gboolean gain_schedule_dup_adc_quant (const GainSchedule *self, GainQuant **quant, GError **error);
GAIN_API gboolean gain_schedule_dup_weight_quant (const GainSchedule *self,
                                                  guint net,
                                                  GainQuant **quant,
                                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GainQuant, gain_quant_unref)

G_END_DECLS
