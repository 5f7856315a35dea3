#include "widgets/gain-budget-panel.h"

#include "document/gain-readout.h"
#include "widgets/gain-budget-bar.h"

#include <glib/gi18n.h>

#define MAX_ROWS GAIN_N_SOURCES
#define LEAST_SHARE 0.001

struct _GainBudgetPanel
{
  GainPanel parent_instance;

  GtkLabel *budget_title;
  GtkDropDown *output_menu;
  GtkWidget *figures;
  GtkLabel *bound;
  GtkLabel *found;
  GtkLabel *tolerance;
  GtkLabel *budget_note;
  GainBudgetBar *bar;
  GtkToggleButton *by_net;
  GtkListBox *shares;

  gboolean listing_outputs; /* the menu's selection means nothing meanwhile */
};

G_DEFINE_FINAL_TYPE (GainBudgetPanel, gain_budget_panel, GAIN_TYPE_PANEL)

/* @swatch and @aside may be NULL. */
static void
add_row (
    GainBudgetPanel *self, GtkWidget *swatch, const char *title, const char *aside, double share, guint net)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *aside_label = gain_label_new (aside, 0, "dim-label");
  GainReadout percent = gain_readout_percent (fmax (share, LEAST_SHARE), GAIN_ROUND_NEAREST);
  g_autofree char *share_text = g_strconcat (share < LEAST_SHARE ? "< " : "", percent.text, NULL);
  GtkWidget *share_label = gtk_label_new (share_text);

  gtk_widget_set_hexpand (aside_label, TRUE);
  gtk_widget_add_css_class (aside_label, "caption");
  gtk_label_set_max_width_chars (GTK_LABEL (aside_label), 1);
  gtk_widget_add_css_class (share_label, "numeric");
  if (swatch != NULL)
    gtk_box_append (box, swatch);
  gtk_box_append (box, gain_label_new (title, 0, NULL));
  gtk_box_append (box, aside_label);
  gtk_box_append (box, share_label);
  gtk_list_box_append (self->shares, gain_net_row_new (GTK_WIDGET (box), net));
}

static void
add_share_row (GainBudgetPanel *self, const GainShare *share, GainGrouping grouping, double total)
{
  const GainNetlist *netlist = gain_document_get_netlist (gain_panel_get_document (self));
  const char *source = gain_source_get_title (share->source);
  const char *net = share->net != GAIN_NO_NET ? netlist->nets[share->net].id : NULL;
  GtkWidget *swatch = gain_source_swatch_new (share->source);
  g_autofree char *tooltip = NULL;

  if (grouping == GAIN_BY_SOURCE)
    add_row (self, swatch, source, NULL, share->error / total, share->net);
  else
    add_row (self, swatch, net != NULL ? net : _("No one net"), source, share->error / total, share->net);

  if (net != NULL)
    tooltip = g_strdup_printf (_("%s of the bound. Its largest term: %s, at “%s”."),
                                  gain_readout (share->error, 3, GAIN_ROUND_NEAREST).text, source, net);
  gtk_widget_set_tooltip_text (gtk_widget_get_parent (swatch), tooltip);
}

static void
show_shares (GainBudgetPanel *self, const GainBudget *budget, double tolerance)
{
  GainGrouping grouping = gtk_toggle_button_get_active (self->by_net) ? GAIN_BY_NET : GAIN_BY_SOURCE;
  g_autoptr (GArray) shares = gain_shares_gather (budget, grouping);
  g_autofree char *rest_title = NULL;
  guint n_rows = isfinite (budget->total) ? MIN (shares->len, MAX_ROWS) : 0;
  guint n_rest = shares->len - n_rows;
  double rest = 0;

  gain_budget_bar_set (self->bar, shares, tolerance, budget->found);
  for (guint i = 0; i < n_rows; i++)
    add_share_row (self, &g_array_index (shares, GainShare, i), grouping, budget->total);
  if (n_rows == 0 || n_rest == 0)
    return;

  for (guint i = n_rows; i < shares->len; i++)
    rest += g_array_index (shares, GainShare, i).error;
  rest_title = g_strdup_printf (ngettext ("%u more net", "%u more nets", n_rest), n_rest);
  add_row (self, NULL, rest_title, NULL, rest / budget->total, GAIN_NO_NET);
}

static char *
describe_caveat (const GainSchedule *schedule, const GainBudget *budget)
{
  if (!schedule->legal)
    return g_strdup (
        _("No bound is proven until the design fits. These shares are those of the closest attempt."));
  if (budget->jumps)
    return g_strdup_printf (
        _("Near its threshold a select can take the wrong branch. Elsewhere the error is at most %s."),
           gain_readout (budget->steady, 3, GAIN_ROUND_UP).text);
  return NULL;
}

/* A fact with no value is hidden, title and all. */
static void
show_fact (GtkLabel *label, gboolean known, GainReadout readout)
{
  gain_label_take_text (label, known ? g_strdup (readout.text) : NULL);
}

static void
update_budget (GainPanel *panel, GainDocument *document)
{
  GainBudgetPanel *self = GAIN_BUDGET_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  guint output = gain_document_get_output (document);
  const GainBudget *budget;
  double tolerance;

  gain_list_box_clear (self->shares);
  gtk_widget_set_visible (self->figures, schedule != NULL);
  if (schedule == NULL)
    return;

  budget = &schedule->budgets[output];
  tolerance = schedule->source->outputs[output].tolerance;
  if (schedule->legal && isfinite (budget->total))
    gain_label_take_text (self->bound,
                          g_strconcat ("≤ ", gain_readout (budget->total, 3, GAIN_ROUND_UP).text, NULL));
  else
    gtk_label_set_text (self->bound, _("unproven"));
  gain_widget_set_css_class (self->bound, "warning",
                             !schedule->legal || gain_schedule_misses_tolerance (schedule, output));
  show_fact (self->found, budget->worst_input != NULL, gain_readout (budget->found, 3, GAIN_ROUND_DOWN));
  show_fact (self->tolerance, tolerance > 0, gain_readout (tolerance, 6, GAIN_ROUND_NEAREST));
  gain_label_take_text (self->budget_note, describe_caveat (schedule, budget));
  show_shares (self, budget, tolerance);
}

static void
update_chosen_output (GainPanel *panel, GainDocument *document)
{
  GainBudgetPanel *self = GAIN_BUDGET_PANEL (panel);
  const GainNetlist *netlist = gain_document_get_netlist (document);
  guint output = gain_document_get_output (document);

  if (netlist == NULL)
    return;
  gtk_drop_down_set_selected (self->output_menu, output);
  gain_label_take_text (self->budget_title,
                        g_strdup_printf (_("Error Budget of %s"), netlist->outputs[output].id));
}

static void
update_outputs (GainPanel *panel, GainDocument *document)
{
  GainBudgetPanel *self = GAIN_BUDGET_PANEL (panel);
  const GainNetlist *netlist = gain_document_get_netlist (document);
  g_autoptr (GtkStringList) ids = gtk_string_list_new (NULL);
  guint n_outputs = netlist != NULL ? netlist->n_outputs : 0;

  for (guint i = 0; i < n_outputs; i++)
    gtk_string_list_append (ids, netlist->outputs[i].id);
  self->listing_outputs = TRUE;
  gtk_drop_down_set_model (self->output_menu, G_LIST_MODEL (ids));
  self->listing_outputs = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->output_menu), n_outputs > 1);
  update_chosen_output (panel, document);
}

static void
on_output_chosen (GainBudgetPanel *self)
{
  guint output = gtk_drop_down_get_selected (self->output_menu);

  if (!self->listing_outputs && output != GTK_INVALID_LIST_POSITION)
    gain_document_set_output (gain_panel_get_document (self), output);
}

static void
on_grouping_toggled (GainBudgetPanel *self)
{
  update_budget (GAIN_PANEL (self), gain_panel_get_document (self));
}

static void
on_row_activated (GainBudgetPanel *self, GtkListBoxRow *row)
{
  gain_document_go_to_net (gain_panel_get_document (self), gain_net_row_get_net (row));
}

static void
gain_budget_panel_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update_outputs, "netlist", NULL);
  gain_panel_watch (panel, update_chosen_output, "output", NULL);
  gain_panel_watch (panel, update_budget, "schedule", "output", NULL);
}

static void
gain_budget_panel_class_init (GainBudgetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_budget_panel_attach;

  g_type_ensure (GAIN_TYPE_BUDGET_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-budget-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, budget_title);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, output_menu);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, figures);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, bound);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, found);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, tolerance);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, budget_note);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, bar);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, by_net);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, shares);
  gtk_widget_class_bind_template_callback (widget_class, on_output_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
gain_budget_panel_init (GainBudgetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
