#include "widgets/gain-banner.h"

#include "document/gain-verdict.h"

#include <glib/gi18n.h>

struct _GainBanner
{
  GainPanel parent_instance;

  GtkWidget *banner_box;
  GtkImage *verdict_icon;
  GtkLabel *verdict;
  GtkLabel *accuracy;
  GtkLabel *change;
  GtkLabel *run;
  GtkSpinner *spinner;
  GtkLabel *progress;
  GtkWidget *rewritten_tag;
};

G_DEFINE_FINAL_TYPE (GainBanner, gain_banner, GAIN_TYPE_PANEL)

typedef struct
{
  const char *icon_name;
  const char *css_class;
} Look;

static const Look looks[] = {
  [GAIN_VERDICT_PROVEN] = { "emblem-ok-symbolic", "proven" },
  [GAIN_VERDICT_SIMULATED] = { "media-playback-start-symbolic", "simulated" },
  [GAIN_VERDICT_INACCURATE] = { "dialog-warning-symbolic", "doubtful" },
  [GAIN_VERDICT_UNPROVEN] = { "dialog-question-symbolic", "doubtful" },
  [GAIN_VERDICT_BROKEN] = { "dialog-error-symbolic", "broken" },
};

static const Look waiting_look = { "content-loading-symbolic", "waiting" };
static const Look unfinished_look = { "document-edit-symbolic", "waiting" };

/* Takes the texts. */
static void
show (GainBanner *self, Look look, char *verdict, char *accuracy, char *change)
{
  const char *css_classes[] = { "horizontal", "verdict", look.css_class, NULL };

  gtk_widget_set_css_classes (self->banner_box, css_classes);
  gtk_image_set_from_icon_name (self->verdict_icon, look.icon_name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->accuracy), accuracy);
  gain_label_take_text (self->verdict, verdict);
  gain_label_take_text (self->accuracy, accuracy);
  gain_label_take_text (self->change, change);
}

static void
show_unfinished (GainBanner *self, GainDocument *document)
{
  const GArray *flaws = gain_document_get_flaws (document);
  const char *first = flaws->len > 0 ? g_array_index (flaws, GainFlaw, 0).sentence : NULL;
  guint n_more = flaws->len > 0 ? flaws->len - 1 : 0;

  show (self, unfinished_look, g_strdup (_ ("Unfinished")), g_strdup (first),
        n_more > 0 ? g_strdup_printf (ngettext ("(and %u more)", "(and %u more)", n_more), n_more) : NULL);
}

static void
update_progress (GainPanel *panel, GainDocument *document)
{
  int percent = (int) (100 * gain_document_get_progress (document));
  char *text = NULL;

  if (gain_document_get_state (document) == GAIN_STATE_REFINING)
    text = percent > 0 ? g_strdup_printf (_ ("Refining… %d%%"), percent) : g_strdup (_ ("Refining…"));
  gain_label_take_text (GAIN_BANNER (panel)->progress, text);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainBanner *self = GAIN_BANNER (panel);
  GainState state = gain_document_get_state (document);
  const GainSchedule *schedule = gain_document_get_schedule (document);

  gtk_spinner_set_spinning (self->spinner, state == GAIN_STATE_SOLVING || state == GAIN_STATE_REFINING);
  gtk_widget_set_visible (self->rewritten_tag,
                          gain_document_is_current (document) && schedule->origins != NULL);

  if (gain_document_is_current (document))
    show (self, looks[gain_verdict_of (schedule)], gain_verdict_describe_fit (schedule),
          gain_verdict_describe_accuracy (schedule),
          gain_verdict_describe_change (schedule, gain_document_get_previous_schedule (document)));
  else if (state == GAIN_STATE_UNFINISHED)
    show_unfinished (self, document);
  else if (state == GAIN_STATE_FAILED)
    show (self, looks[GAIN_VERDICT_BROKEN], g_strdup (_ ("Could not be solved")),
          g_strdup (gain_document_get_failure (document)), NULL);
  else
    show (self, waiting_look, g_strdup (_ ("Solving…")), NULL, NULL);
}

static void
update_run (GainPanel *panel, GainDocument *document)
{
  GainBanner *self = GAIN_BANNER (panel);
  char *text = gain_document_is_current (document)
                   ? gain_verdict_describe_run (gain_document_get_schedule (document))
                   : NULL;

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->run), text);
  gain_label_take_text (self->run, text);
}

static void
gain_banner_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, update, "state", "schedule", "netlist", NULL);
  gain_panel_watch (panel, update_run, "state", "schedule", NULL);
  gain_panel_watch (panel, update_progress, "state", "progress", NULL);
}

static void
gain_banner_class_init (GainBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_banner_attach;

  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-banner.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainBanner, banner_box);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, verdict_icon);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, verdict);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, accuracy);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, change);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, run);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, spinner);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, progress);
  gtk_widget_class_bind_template_child (widget_class, GainBanner, rewritten_tag);
}

static void
gain_banner_init (GainBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
