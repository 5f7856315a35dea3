#include "widgets/gain-equations-view.h"

#include "widgets/gain-widget-utils.h"

#include <adwaita.h>

#define MISTAKE_TAG "mistake"

struct _GainEquationsView
{
  GtkSourceView parent_instance;
};

G_DEFINE_FINAL_TYPE (GainEquationsView, gain_equations_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
buffer_of (GainEquationsView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

char *
gain_equations_view_dup_text (GainEquationsView *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer_of (self), &start, &end);
  return gtk_text_iter_get_text (&start, &end);
}

void
gain_equations_view_mark (GainEquationsView *self, guint line, guint column, guint length)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_iter_at_line_offset (buffer_of (self), &start, (int) MAX (line, 1) - 1,
                                           (int) MAX (column, 1) - 1);
  end = start;
  /* What is missing at the end of a line has nothing to underline, so the last character stands for it. */
  if (gtk_text_iter_ends_line (&start))
    gtk_text_iter_backward_char (&start);
  else
    gtk_text_iter_forward_chars (&end, (int) MAX (length, 1));
  gtk_text_buffer_apply_tag_by_name (buffer_of (self), MISTAKE_TAG, &start, &end);
}

void
gain_equations_view_clear_mark (GainEquationsView *self)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer_of (self), &start, &end);
  gtk_text_buffer_remove_tag_by_name (buffer_of (self), MISTAKE_TAG, &start, &end);
}

static void
follow_style (GtkSourceBuffer *buffer)
{
  GtkSourceStyleSchemeManager *schemes = gtk_source_style_scheme_manager_get_default ();
  const char *name =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme (buffer, gtk_source_style_scheme_manager_get_scheme (schemes, name));
}

static void
gain_equations_view_constructed (GObject *object)
{
  static const GdkRGBA red = { 0.88F, 0.11F, 0.14F, 1 };
  static const GdkRGBA tint = { 0.88F, 0.11F, 0.14F, 0.2F };
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();
  GtkSourceBuffer *buffer;

  G_OBJECT_CLASS (gain_equations_view_parent_class)->constructed (object);
  buffer = GTK_SOURCE_BUFFER (buffer_of (GAIN_EQUATIONS_VIEW (object)));
  gtk_source_buffer_set_language (buffer, gtk_source_language_manager_get_language (languages, "gainstage"));
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (buffer), MISTAKE_TAG, "underline", PANGO_UNDERLINE_ERROR,
                              "underline-rgba", &red, "background-rgba", &tint, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (follow_style),
                           buffer, G_CONNECT_SWAPPED);
  follow_style (buffer);
}

static void
gain_equations_view_class_init (GainEquationsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = gain_equations_view_constructed;

  gtk_source_init ();
  gtk_source_language_manager_append_search_path (gtk_source_language_manager_get_default (),
                                                  "resource://" GAIN_RESOURCE ("languages/"));
}

static void
gain_equations_view_init (GainEquationsView *self)
{
}
