#include "widgets/gain-budget-panel.h"

#include "document/gain-readout.h"
#include "widgets/gain-budget-bar.h"
#include "widgets/gain-fact.h"

#include <glib/gi18n.h>

#define MAX_ROWS GAIN_N_SOURCES
/* A smaller share may move by any factor, and nobody cares. */
#define LEAST_SHARE_THAT_MOVES 0.001

struct _GainBudgetPanel
{
  GainPanel parent_instance;

  GtkLabel *budget_title;
  GtkDropDown *output_menu;
  GtkWidget *content;
  GtkWidget *no_budget;
  GtkWidget *figures;
  GainFact *total;
  GtkLabel *bound;
  GainFact *horizon;
  GainFact *found;
  GainFact *accepted;
  GainFact *steady;
  GainFact *band;
  GtkLabel *budget_note;
  GainBudgetBar *bar;
  GtkToggleButton *by_net;
  GtkListBox *shares;

  gboolean listing_outputs; /* the menu's selection means nothing meanwhile */
};

G_DEFINE_FINAL_TYPE (GainBudgetPanel, gain_budget_panel, GAIN_TYPE_PANEL)

static GtkWidget *
change_label_new (const GainShare *share, double total)
{
  gboolean matters = fmax (share->error, share->earlier_error) >= LEAST_SHARE_THAT_MOVES * total;
  g_autofree char *text = matters ? gain_share_describe_change (share) : NULL;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "name", "moved", "label", text, "visible", text != NULL, NULL);

  gtk_widget_add_css_class (label, "caption");
  gtk_widget_add_css_class (label, share->error < share->earlier_error ? "success" : "warning");
  return label;
}

/* @swatch and @aside may be NULL. */
static GtkWidget *
add_row (GainBudgetPanel *self,
         GtkWidget *swatch,
         const char *title,
         const char *aside,
         const GainShare *share,
         double total)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *row = gain_net_row_new (GTK_WIDGET (box), share->net);
  GtkWidget *aside_label = gain_label_new (aside, 0, "dim-label");
  g_autofree char *share_text = gain_share_describe (share->error / total);
  GtkWidget *share_label =
      g_object_new (GTK_TYPE_LABEL, "label", share_text, "width-chars", 4, "xalign", 1.0, NULL);

  gtk_widget_set_hexpand (aside_label, TRUE);
  gtk_widget_add_css_class (aside_label, "caption");
  gtk_label_set_max_width_chars (GTK_LABEL (aside_label), 1);
  gtk_widget_add_css_class (share_label, "numeric");
  if (swatch != NULL)
    gtk_box_append (box, swatch);
  gtk_box_append (box, gain_label_new (title, 0, NULL));
  gtk_box_append (box, aside_label);
  gtk_box_append (box, change_label_new (share, total));
  gtk_box_append (box, share_label);
  gtk_list_box_append (self->shares, row);
  return row;
}

static char *
describe_share (const GainShare *share, const char *net, const char *option)
{
  g_autofree char *size = g_strdup_printf (_ ("It adds %s to the total."),
                                           gain_readout (share->error, 3, GAIN_ROUND_NEAREST).text);
  GString *text = g_string_new (size);

  if (share->earlier_error >= 0 && share->earlier_error != share->error)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Before the last change it added %s."),
                            gain_readout (share->earlier_error, 3, GAIN_ROUND_NEAREST).text);
  if (net != NULL)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Its largest term: %s, at “%s”."),
                            gain_source_get_title (share->source), net);
  if (option != NULL)
    g_string_append (g_string_append_c (text, '\n'), _ ("Click to go to the target option behind it."));
  return g_string_free (text, FALSE);
}

static void
add_share_row (GainBudgetPanel *self, const GainShare *share, GainGrouping grouping, double total)
{
  const GainNetlist *circuit = gain_document_get_circuit (gain_panel_get_document (self));
  const char *source = gain_source_get_title (share->source);
  const char *net = share->net != GAIN_NO_NET ? circuit->nets[share->net].id : NULL;
  const char *option = grouping == GAIN_BY_SOURCE ? gain_source_get_option (share->source) : NULL;
  GtkWidget *swatch = gain_source_swatch_new (share->source);
  g_autofree char *tooltip = describe_share (share, net, option);
  GtkWidget *row;

  if (grouping == GAIN_BY_SOURCE)
    row = add_row (self, swatch, source, NULL, share, total);
  else
    row = add_row (self, swatch, net != NULL ? net : _ ("No one net"), source, share, total);
  gtk_widget_set_tooltip_text (row, tooltip);
  g_object_set_data (G_OBJECT (row), "option", (char *) option);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), option != NULL || net != NULL);
}

/* @earlier may be NULL. */
static void
show_shares (GainBudgetPanel *self, const GainBudget *budget, const GainBudget *earlier, double tolerance)
{
  GainDocument *document = gain_panel_get_document (self);
  GainGrouping grouping = gtk_toggle_button_get_active (self->by_net) ? GAIN_BY_NET : GAIN_BY_SOURCE;
  g_autoptr (GArray) shares = gain_shares_gather (budget, grouping);
  g_autofree char *rest_title = NULL;
  guint n_rows = isfinite (budget->total) ? MIN (shares->len, MAX_ROWS) : 0;
  guint n_rest = shares->len - n_rows;
  GainShare rest = { .net = GAIN_NO_NET, .earlier_error = NAN };

  if (earlier != NULL && isfinite (earlier->total))
    gain_shares_compare (shares, grouping, gain_document_get_circuit (document), earlier,
                         gain_document_get_previous_schedule (document)->program->circuit);
  gain_budget_bar_set (self->bar, shares, tolerance, budget->found);
  for (guint i = 0; i < n_rows; i++)
    add_share_row (self, &g_array_index (shares, GainShare, i), grouping, budget->total);
  if (n_rows == 0 || n_rest == 0)
    return;

  for (guint i = n_rows; i < shares->len; i++)
    rest.error += g_array_index (shares, GainShare, i).error;
  rest_title = g_strdup_printf (ngettext ("%u more net", "%u more nets", n_rest), n_rest);
  add_row (self, NULL, rest_title, NULL, &rest, budget->total);
}

static char *
describe_caveat (const GainSchedule *schedule, const GainBudget *budget)
{
  if (!schedule->legal && schedule->simulated)
    return g_strdup (_ ("These shares are those of the closest attempt, which does not fit."));
  if (!schedule->legal)
    return g_strdup (
        _ ("No bound is proven until the design fits. These shares are those of the closest attempt."));
  if (budget->jumps && !schedule->simulated)
    return g_strdup (_ ("While its test is within the band, a select can take the wrong branch. Elsewhere "
                        "the steady bound holds."));
  return NULL;
}

static char *
describe_bound (const char *sign, double bound)
{
  return g_strconcat (sign, gain_readout (bound, 3, GAIN_ROUND_UP).text, NULL);
}

static void
show_jump (GainBudgetPanel *self, const GainSchedule *schedule, const GainBudget *budget)
{
  gboolean jumps = schedule->legal && !schedule->simulated && budget->jumps;
  double band = 0;

  for (guint i = 0; i < budget->n_terms; i++)
    band = fmax (band, budget->terms[i].band);
  gain_fact_take_text (self->steady, jumps ? describe_bound ("≤ ", budget->steady) : NULL);
  gain_fact_take_text (self->band, jumps && band > 0 ? describe_bound ("±", band) : NULL);
}

/* A fact with no value is hidden, title and all. */
static void
show_fact (GainFact *fact, gboolean known, GainReadout readout)
{
  gain_fact_take_text (fact, known ? g_strdup (readout.text) : NULL);
}

static void
show_total (GainBudgetPanel *self, const GainSchedule *schedule, const GainBudget *budget)
{
  gboolean simulated = schedule->simulated;

  g_object_set (self->total, "title", simulated ? _ ("Total (simulated)") : _ ("Proven bound"),
                "tooltip-text",
                simulated ? _ ("What the sources add up to along the runs that were tried")
                          : _ ("No input makes the error larger"),
                NULL);
  if (schedule->legal && isfinite (budget->total))
    gain_label_take_text (self->bound, describe_bound (simulated ? "≈ " : "≤ ", budget->total));
  else
    gtk_label_set_text (self->bound, simulated ? _ ("unknown") : _ ("unproven"));
}

static void
show_budget (GainBudgetPanel *self, const GainSchedule *schedule, guint output, const GainSchedule *previous)
{
  const GainOutput *shown = &schedule->program->circuit->outputs[output];
  const GainBudget *budget = &schedule->budgets[output];
  const GainBudget *earlier = gain_shares_find_budget (previous, shown->id);
  GainRun run = schedule->source->run;

  show_total (self, schedule, budget);
  show_fact (self->horizon, run.horizon < run.duration, gain_readout (run.horizon, 6, GAIN_ROUND_NEAREST));
  gain_widget_set_css_class (self->bound, "warning",
                             !schedule->legal || gain_schedule_misses_tolerance (schedule, output));
  show_fact (self->found, budget->worst_input != NULL || budget->found > 0,
             gain_readout (budget->found, 3, GAIN_ROUND_DOWN));
  show_fact (self->accepted, shown->tolerance > 0, gain_readout (shown->tolerance, 6, GAIN_ROUND_NEAREST));
  show_jump (self, schedule, budget);
  gain_label_take_text (self->budget_note, describe_caveat (schedule, budget));
  show_shares (self, budget, earlier, shown->tolerance);
}

static void
update_budget (GainPanel *panel, GainDocument *document)
{
  GainBudgetPanel *self = GAIN_BUDGET_PANEL (panel);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  GtkWidget *focused = gtk_widget_get_focus_child (GTK_WIDGET (self->shares));
  int focused_index = focused != NULL ? gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focused)) : -1;
  /* Until an edit is solved the old figures stay, dimmed, so that the panels below do not jump. */
  gboolean keeps_figures = schedule == NULL && gain_document_get_state (document) == GAIN_STATE_SOLVING
                           && gain_document_get_previous_schedule (document) != NULL;

  if (keeps_figures || !gtk_widget_get_mapped (self->content))
    return;

  gain_list_box_clear (self->shares);
  gtk_widget_set_visible (self->figures, schedule != NULL);
  gtk_widget_set_visible (self->no_budget, schedule == NULL);
  if (schedule != NULL)
    show_budget (self, schedule, gain_document_get_output (document),
                 gain_document_get_previous_schedule (document));
  if (focused_index >= 0 && gtk_list_box_get_row_at_index (self->shares, focused_index) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->shares, focused_index)));
}

static void
update_chosen_output (GainPanel *panel, GainDocument *document)
{
  GainBudgetPanel *self = GAIN_BUDGET_PANEL (panel);
  const GainNetlist *netlist = gain_document_get_netlist (document);
  guint output = gain_document_get_output (document);

  if (netlist == NULL || output >= netlist->n_outputs)
    {
      gtk_label_set_text (self->budget_title, _ ("Error Budget"));
      return;
    }
  gtk_drop_down_set_selected (self->output_menu, output);
  gain_label_take_text (self->budget_title,
                        g_strdup_printf (_ ("Error Budget of %s"), netlist->outputs[output].id));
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
refresh (GainBudgetPanel *self)
{
  update_budget (GAIN_PANEL (self), gain_panel_get_document (self));
}

static void
on_row_activated (GainBudgetPanel *self, GtkListBoxRow *row)
{
  GainDocument *document = gain_panel_get_document (self);
  const char *option = g_object_get_data (G_OBJECT (row), "option");

  if (option != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.reveal-option", "s", option);
  else if (gain_document_get_schedule (document) != NULL)
    gain_document_go_to_net (document, gain_net_row_get_net (row));
}

static void
gain_budget_panel_attach (GainPanel *panel, GainDocument *document)
{
  g_signal_connect_object (GAIN_BUDGET_PANEL (panel)->content, "map", G_CALLBACK (refresh), panel,
                           G_CONNECT_SWAPPED);
  gain_panel_dim_while_stale (panel);
  gain_panel_watch (panel, update_outputs, "netlist", NULL);
  gain_panel_watch (panel, update_chosen_output, "output", NULL);
  gain_panel_watch (panel, update_budget, "schedule", "netlist", "output", NULL);
}

static void
gain_budget_panel_class_init (GainBudgetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_budget_panel_attach;

  g_type_ensure (GAIN_TYPE_BUDGET_BAR);
  g_type_ensure (GAIN_TYPE_FACT);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-budget-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, budget_title);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, output_menu);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, content);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, no_budget);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, figures);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, steady);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, band);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, bound);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, total);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, horizon);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, found);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, accepted);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, budget_note);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, bar);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, by_net);
  gtk_widget_class_bind_template_child (widget_class, GainBudgetPanel, shares);
  gtk_widget_class_bind_template_callback (widget_class, on_output_chosen);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
gain_budget_panel_init (GainBudgetPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
