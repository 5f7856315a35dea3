/* What the panels would otherwise each spell out. A label's text is never markup. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_RESOURCE(name) "/org/gainstage/Gainstage/" name

/* It is shortened with an ellipsis where there is no room. @css_class may be NULL. */
GtkWidget *gain_label_new (const char *text, float xalign, const char *css_class);
/* For a column of equal width: it asks for no room of its own. */
GtkWidget *gain_cell_label_new (float xalign);
/* Unlike gtk_label_set_text(), it lays nothing out again for the same text. */
void gain_label_update (GtkWidget *label, const char *text);
/* Takes @text, and hides the label if that is NULL. */
void gain_label_take_text (GtkLabel *label, char *text);
void gain_widget_set_css_class (gpointer widget, const char *css_class, gboolean present);
/* Once a text is in force, Ctrl+Z is the design's again. */
void gain_entry_forget_typing (GtkEditable *entry);
/* For a menu of strings: its button shortens what it has no room for, and its list still shows it whole. */
void gain_drop_down_let_shrink (GtkDropDown *menu);
/* Scrolls the viewport that @widget is in, once it has been laid out. */
void gain_widget_scroll_into_sight (GtkWidget *widget);

/* A row that goes to @net when it is activated; with GAIN_NO_NET it cannot be. */
GtkWidget *gain_net_row_new (GtkWidget *child, guint net);
guint gain_net_row_get_net (GtkListBoxRow *row);
void gain_list_box_clear (GtkListBox *list);

G_END_DECLS
