/* An editor that colours equations, light or dark, and can mark one mistake in them. */
#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

#define GAIN_TYPE_EQUATIONS_VIEW (gain_equations_view_get_type ())

G_DECLARE_FINAL_TYPE (GainEquationsView, gain_equations_view, GAIN, EQUATIONS_VIEW, GtkSourceView)

char *gain_equations_view_dup_text (GainEquationsView *self);
/* @line and @column count from 1, and @column and @length are in characters. */
void gain_equations_view_mark (GainEquationsView *self, guint line, guint column, guint length);
void gain_equations_view_clear_mark (GainEquationsView *self);

G_END_DECLS
