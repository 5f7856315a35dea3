/* The design report, for a reviewer. A large design shows its most telling rows, and says what is left out.
 */
#pragma once

#include "formats/gain-pdf-pages-private.h"
#include "formats/gain-picture-private.h"
#include "simulate/gain-levels-private.h"

GBytes *gain_schedule_to_pdf (GainSchedule *self, GError **error);

/* Its sections. */
void gain_pdf_add_graph (GainPages *pages, const GainPicture *picture);
void gain_pdf_add_budgets (GainPages *pages, const GainSchedule *schedule);
void gain_pdf_add_levels (GainPages *pages, const GainLevels *levels);
void gain_pdf_add_run (GainPages *pages, const GainProgram *program);
void gain_pdf_add_tables (GainPages *pages, const GainSchedule *schedule);

/* Of guint: the @limit most urgent of @count items, in their own order. */
GArray *gain_pdf_choose (const GainSchedule *schedule,
                         guint count,
                         guint limit,
                         double (*urgency) (const GainSchedule *schedule, guint item));
