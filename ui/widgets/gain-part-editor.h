/* Edits a part's name, and its range, value or tolerance. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_PART_EDITOR (gain_part_editor_get_type ())

G_DECLARE_FINAL_TYPE (GainPartEditor, gain_part_editor, GAIN, PART_EDITOR, GainPanel)

/* @part is one that the design has, or GAIN_NO_PART. */
void gain_part_editor_show (GainPartEditor *self, GainPartId part);

G_END_DECLS
