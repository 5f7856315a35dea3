#include "widgets/gain-fact.h"

#include "widgets/gain-widget-utils.h"

struct _GainFact
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *text;
};

G_DEFINE_FINAL_TYPE (GainFact, gain_fact, GTK_TYPE_BOX)

enum
{
  PROP_TITLE = 1,
};

void
gain_fact_take_text (GainFact *self, char *text)
{
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  gain_label_take_text (self->text, text);
}

static void
gain_fact_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_label_set_text (GAIN_FACT (object)->title, g_value_get_string (value));
}

static void
gain_fact_class_init (GainFactClass *klass)
{
  G_OBJECT_CLASS (klass)->set_property = gain_fact_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_TITLE,
      g_param_spec_string ("title", NULL, NULL, "", G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
gain_fact_init (GainFact *self)
{
  self->title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "margin-end", 3, NULL);
  self->text = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                             "justify", GTK_JUSTIFY_RIGHT, "max-width-chars", 22, "visible", FALSE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->title), "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self->text), "numeric");
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->title));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->text));
}
