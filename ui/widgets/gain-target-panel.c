#include "widgets/gain-target-panel.h"

#include "widgets/gain-option-row.h"
#include "widgets/gain-target-chooser.h"

#include <glib/gi18n.h>

struct _GainTargetPanel
{
  GainPanel parent_instance;

  GainTargetChooser *chooser;
  GtkDropDown *mode_menu;
  GtkLabel *mode_help;
  GtkBox *options;
};

G_DEFINE_FINAL_TYPE (GainTargetPanel, gain_target_panel, GAIN_TYPE_PANEL)

/* These come first, out of their groups. */
static const char *const most_tuned[] = { "dac.bits", "adc.bits", "weights.bits", NULL };

static const char *const mode_helps[] = {
  [GAIN_MODE_UNIFORM] = N_("Every net has the same exponent."),
                            [GAIN_MODE_PER_NET] =
                                N_("Inputs and outputs share an exponent; inner nets have their own."),
                                    [GAIN_MODE_PER_CHANNEL] =
                                        N_("Every net has its own exponent, inputs and outputs too."),
                                    };

static void
add_heading (GainTargetPanel *self, const char *title)
{
  GtkWidget *heading = gain_label_new (title, 0, "heading");

  gtk_widget_set_margin_top (heading, 12);
  gtk_box_append (self->options, heading);
}

static void
add_options (GainTargetPanel *self, GainDocument *document)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);
  const char *group = NULL;

  add_heading (self, _("Precision"));
  for (guint i = 0; most_tuned[i] != NULL; i++)
    gtk_box_append (self->options, gain_option_row_new (document, gain_target_option_find (most_tuned[i])));

  for (const GainTargetOption *option = options; option < options + n_options; option++)
    {
      if (g_strv_contains (most_tuned, option->name))
        continue;
      if (g_strcmp0 (group, option->group) != 0)
        add_heading (self, _(option->group));
      group = option->group;
      gtk_box_append (self->options, gain_option_row_new (document, option));
    }
}

static void
update_mode_help (GainPanel *panel, GainDocument *document)
{
  gtk_label_set_text (GAIN_TARGET_PANEL (panel)->mode_help,
                      _(mode_helps[gain_document_get_mode (document)]));
}

static void
gain_target_panel_attach (GainPanel *panel, GainDocument *document)
{
  GainTargetPanel *self = GAIN_TARGET_PANEL (panel);

  g_object_set (self->chooser, "document", document, NULL);
  g_object_bind_property (document, "mode", self->mode_menu, "selected",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  gain_panel_watch (panel, update_mode_help, "mode", NULL);
  add_options (self, document);
}

static void
gain_target_panel_class_init (GainTargetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_target_panel_attach;

  g_type_ensure (GAIN_TYPE_TARGET_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-target-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, mode_menu);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, mode_help);
  gtk_widget_class_bind_template_child (widget_class, GainTargetPanel, options);
}

static void
gain_target_panel_init (GainTargetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
