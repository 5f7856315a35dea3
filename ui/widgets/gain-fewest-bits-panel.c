#include "widgets/gain-fewest-bits-panel.h"

#include "document/gain-inquiry.h"
#include "document/gain-job.h"
#include "document/gain-readout.h"
#include "model/gain-outcome-private.h"
#include "solver/gain-fewest-bits.h"

#include <glib/gi18n.h>

typedef struct
{
  GainInquiry inquiry;
  GPtrArray *choices;  /* of GainOutcome; NULL if it was stopped */
  GainOutcome *finest; /* likewise */
} Search;

struct _GainFewestBitsPanel
{
  GainPanel parent_instance;

  GtkLabel *bits_message;
  GtkWidget *give_tolerance;
  GtkWidget *searching;
  GtkProgressBar *progress;
  GtkWidget *results;
  GtkGrid *choices;

  GainJob *job; /* of a Search, or NULL */
};

G_DEFINE_FINAL_TYPE (GainFewestBitsPanel, gain_fewest_bits_panel, GAIN_TYPE_PANEL)

static void
search_work (gpointer data, GainJob *job)
{
  Search *search = data;
  const GainInquiry *inquiry = &search->inquiry;

  search->choices = gain_find_fewest_bits (inquiry->netlist, inquiry->target, inquiry->mode, inquiry->flags,
                                           GAIN_WEIGHTS_KEEP_MAX, &search->finest, gain_job_note_progress,
                                           job, gain_job_get_cancellable (job), NULL);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  gain_inquiry_clear (&search->inquiry);
  g_clear_pointer (&search->choices, g_ptr_array_unref);
  g_clear_pointer (&search->finest, gain_outcome_unref);
  g_free (search);
}

static void
add_cell (GainFewestBitsPanel *self, int column, int row, const char *text)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_xalign (GTK_LABEL (label), 1);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_widget_add_css_class (label, row == 0 ? "caption-heading" : "numeric");
  gtk_grid_attach (self->choices, label, column, row, 1, 1);
}

static void
add_choice (GainFewestBitsPanel *self, const Search *search, guint index)
{
  const GainOutcome *outcome = g_ptr_array_index (search->choices, index);
  const GainTarget *target = outcome->target;
  gboolean is_adopted = gain_inquiry_is_adopted (&search->inquiry, gain_panel_get_document (self), target);
  GtkWidget *button = gtk_button_new_with_label (is_adopted ? _ ("Current") : _ ("Adopt"));
  g_autofree char *name = g_strdup_printf (_ ("Adopt %d DAC bits, %d ADC bits and %d weight bits"),
                                           target->dac_bits, target->adc_bits, target->weight_bits);
  int row = (int) index + 1;

  add_cell (self, 0, row, gain_readout (target->dac_bits, 2, GAIN_ROUND_NEAREST).text);
  add_cell (self, 1, row, gain_readout (target->adc_bits, 2, GAIN_ROUND_NEAREST).text);
  add_cell (self, 2, row,
            outcome->uses_weights ? gain_readout (target->weight_bits, 2, GAIN_ROUND_NEAREST).text
                                  : _ ("unused"));
  add_cell (self, 3, row, gain_readout (outcome->bounds[outcome->worst_output].total, 3, GAIN_ROUND_UP).text);
  if (!is_adopted)
    gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "bits.adopt");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_widget_set_sensitive (button, !is_adopted);
  gtk_widget_set_tooltip_text (button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_grid_attach (self->choices, button, 4, row, 1, 1);
}

static const char *
get_error_heading (const Search *search)
{
  for (guint i = 0; i < search->choices->len; i++)
    if (((const GainOutcome *) g_ptr_array_index (search->choices, i))->simulated)
      return _ ("Simulated error");
  return _ ("Proven error");
}

static void
list_choices (GainFewestBitsPanel *self, const Search *search)
{
  const char *headings[] = { _ ("DAC"), _ ("ADC"), _ ("Weights"), get_error_heading (search) };

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self->choices))) != NULL;)
    gtk_grid_remove (self->choices, child);
  for (int column = 0; column < (int) G_N_ELEMENTS (headings); column++)
    add_cell (self, column, 0, headings[column]);
  for (guint i = 0; i < search->choices->len; i++)
    add_choice (self, search, i);
}

static char *
dup_finding (const Search *search)
{
  const GainOutcome *finest = search->finest;

  if (search->choices == NULL)
    return g_strdup (_ ("The search was stopped."));
  if (search->choices->len > 0)
    return g_strdup (_ ("Each choice meets every tolerance, and would not with one bit less in any column."));
  if (finest->problem != NULL)
    return g_strdup_printf (_ ("No number of bits is enough. %s"), finest->problem);
  return g_strdup_printf (finest->simulated ? _ ("No number of bits is enough. With the most, “%s” still "
                                                 "errs by about %s in simulation. Its largest source: %s.")
                                            : _ ("No number of bits is enough. With the most, “%s” may still "
                                                 "err by %s. Its largest source: %s."),
                          search->inquiry.netlist->outputs[finest->worst_output].id,
                          gain_readout (finest->bounds[finest->worst_output].total, 3, GAIN_ROUND_UP).text,
                          gain_source_get_title (finest->main_source));
}

static char *
dup_message (GainFewestBitsPanel *self, const GainNetlist *netlist)
{
  if (netlist == NULL)
    return g_strdup (_ ("Finish the design first."));
  if (self->job == NULL)
    return g_strdup (
        _ ("No output has a tolerance to meet. Select an output, and enter the error that you accept."));
  if (gain_job_is_running (self->job))
    return g_strdup (_ ("Searching for the least bits that meet the tolerances…"));
  return dup_finding (gain_job_get_data (self->job));
}

static void
show_search (gpointer data)
{
  GainFewestBitsPanel *self = data;
  const GainNetlist *netlist = gain_document_get_netlist (gain_panel_get_document (self));
  gboolean is_running = gain_job_is_running (self->job);
  const Search *ended = self->job != NULL && !is_running ? gain_job_get_data (self->job) : NULL;
  gboolean has_choices = ended != NULL && ended->choices != NULL && ended->choices->len > 0;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  gain_label_take_text (self->bits_message, dup_message (self, netlist));
  gtk_widget_set_visible (self->give_tolerance, netlist != NULL && self->job == NULL);
  gtk_widget_set_visible (self->searching, is_running);
  gtk_progress_bar_set_fraction (self->progress, is_running ? gain_job_get_progress (self->job) : 0);
  gtk_widget_set_visible (self->results, has_choices);
  if (has_choices)
    list_choices (self, ended);
}

static void
start (GainFewestBitsPanel *self, GainDocument *document)
{
  Search *search = g_new0 (Search, 1);

  search->inquiry = gain_inquiry_of (document);
  search->inquiry.open_options[0] = "dac.bits";
  search->inquiry.open_options[1] = "adc.bits";
  search->inquiry.open_options[2] = "weights.bits";
  self->job = gain_job_start (search_work, search, search_free, show_search, self);
}

static void
update (GainPanel *panel, GainDocument *document)
{
  GainFewestBitsPanel *self = GAIN_FEWEST_BITS_PANEL (panel);
  const GainNetlist *netlist = gain_document_get_netlist (document);
  gboolean is_shown = gtk_widget_get_mapped (GTK_WIDGET (self));

  if (self->job != NULL && (is_shown || gain_job_is_running (self->job)))
    {
      const Search *search = gain_job_get_data (self->job);

      if (gain_job_was_stopped (self->job) || !gain_inquiry_is_current (&search->inquiry, document))
        g_clear_pointer (&self->job, gain_job_free);
    }
  if (is_shown && self->job == NULL && netlist != NULL && gain_netlist_has_tolerance (netlist))
    start (self, document);
  show_search (self);
}

static void
on_map (GainPanel *panel)
{
  update (panel, gain_panel_get_document (panel));
}

static void
close_popover (GtkWidget *widget)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER)));
}

static void
adopt (GtkWidget *widget, const char *action, GVariant *index)
{
  const Search *search = gain_job_get_data (GAIN_FEWEST_BITS_PANEL (widget)->job);
  const GainOutcome *outcome = g_ptr_array_index (search->choices, g_variant_get_uint32 (index));

  close_popover (widget);
  /* All other options are as they were when the outcome was solved, so nothing can be refused. */
  gain_inquiry_adopt (&search->inquiry, gain_panel_get_document (widget), outcome->target, NULL);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *unused)
{
  gain_job_stop (GAIN_FEWEST_BITS_PANEL (widget)->job);
}

static void
go_to_output (GtkWidget *widget, const char *action, GVariant *unused)
{
  GainDocument *document = gain_panel_get_document (widget);
  const char *id = gain_document_get_circuit (document)->outputs[gain_document_get_output (document)].id;

  close_popover (widget);
  g_action_group_change_action_state (G_ACTION_GROUP (gtk_widget_get_root (widget)), "show-details",
                                      g_variant_new_boolean (TRUE));
  gain_document_go_to_part (document, gain_design_find_output (gain_document_get_design (document), id));
}

static void
gain_fewest_bits_panel_attach (GainPanel *panel, GainDocument *document)
{
  gain_panel_watch (panel, update, "netlist", "target", "mode", "rewrite", NULL);
}

static void
gain_fewest_bits_panel_dispose (GObject *object)
{
  g_clear_pointer (&GAIN_FEWEST_BITS_PANEL (object)->job, gain_job_free);
  G_OBJECT_CLASS (gain_fewest_bits_panel_parent_class)->dispose (object);
}

static void
gain_fewest_bits_panel_class_init (GainFewestBitsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_fewest_bits_panel_dispose;
  GAIN_PANEL_CLASS (klass)->attach = gain_fewest_bits_panel_attach;
  gtk_widget_class_install_action (widget_class, "bits.adopt", "u", adopt);
  gtk_widget_class_install_action (widget_class, "bits.stop", NULL, stop);
  gtk_widget_class_install_action (widget_class, "bits.go-to-output", NULL, go_to_output);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               GAIN_RESOURCE ("widgets/gain-fewest-bits-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, bits_message);
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, give_tolerance);
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, searching);
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, results);
  gtk_widget_class_bind_template_child (widget_class, GainFewestBitsPanel, choices);
}

static void
gain_fewest_bits_panel_init (GainFewestBitsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (on_map), NULL);
}
