/* An entry that edits one value in place. What is being typed survives updates, and Escape discards it.
 *
 * Properties:
 *   complaint    the label that says why a text was refused
 *
 * Signals:
 *   commit ()    the user has changed the text, and pressed Enter or left */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_FIELD (gain_field_get_type ())

G_DECLARE_FINAL_TYPE (GainField, gain_field, GAIN, FIELD, GtkEntry)

/* @subject tells whose value it is: a text typed for another subject is discarded. */
void gain_field_show (GainField *self, guint64 subject, const char *text);
/* With all its digits. NAN is a blank. */
void gain_field_show_number (GainField *self, guint64 subject, double value);
guint64 gain_field_get_subject (GainField *self);
void gain_field_revert (GainField *self);

/* For handlers of `commit`. The text stays, to be corrected. */
void gain_field_refuse (GainField *self, const char *reason);
/* Refuses a text that is no number. */
gboolean gain_field_read_number (GainField *self, double *value);

G_END_DECLS
