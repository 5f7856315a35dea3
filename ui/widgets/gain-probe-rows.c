#include "widgets/gain-probe-rows.h"

#include "document/gain-readout.h"
#include "widgets/gain-field.h"
#include "widgets/gain-widget-utils.h"

#include <glib/gi18n.h>

#define SLIDER_STEPS 100
#define SLIDER_PAGES 10

/* The wheel scrolls the list, and moves no slider that passes under it. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
name_row (GtkWidget *row, const char *id)
{
  GtkWidget *name = gtk_widget_get_first_child (row);

  if (g_str_equal (gtk_label_get_text (GTK_LABEL (name)), id))
    return;
  gtk_label_set_text (GTK_LABEL (name), id);
  gtk_widget_set_tooltip_text (name, id);
  for (GtkWidget *control = name; (control = gtk_widget_get_next_sibling (control)) != NULL;)
    if (!GTK_IS_LABEL (control))
      gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, id, -1);
}

GtkWidget *
gain_probe_input_row_new (GtkLabel *complaint, GCallback on_slid, GCallback on_typed, gpointer owner)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  GtkWidget *name = gain_cell_label_new (0);
  GtkWidget *slider =
      g_object_new (GTK_TYPE_SCALE, "name", "slider", "hexpand", TRUE, "has-origin", FALSE, NULL);
  GtkWidget *field =
      g_object_new (GAIN_TYPE_FIELD, "name", "input_value", "complaint", complaint, "width-chars", 7, NULL);

  gtk_label_set_width_chars (GTK_LABEL (name), 7);
  ignore_wheel (slider);
  g_signal_connect_swapped (slider, "value-changed", on_slid, owner);
  g_signal_connect_swapped (field, "commit", on_typed, owner);
  gtk_box_append (row, name);
  gtk_box_append (row, slider);
  gtk_box_append (row, field);
  return GTK_WIDGET (row);
}

void
gain_probe_input_row_fill (GtkWidget *row, guint input, const GainNet *net, double value)
{
  GainInterval range = net->range;
  GtkWidget *field = gtk_widget_get_last_child (row);
  GtkRange *slider = GTK_RANGE (gtk_widget_get_prev_sibling (field));

  name_row (row, net->id);
  gain_field_show (GAIN_FIELD (field), input, gain_readout (value, 4, GAIN_ROUND_NEAREST).text);
  gtk_adjustment_configure (gtk_range_get_adjustment (slider), value, range.low, range.high,
                            range.high / SLIDER_STEPS - range.low / SLIDER_STEPS,
                            range.high / SLIDER_PAGES - range.low / SLIDER_PAGES, 0);
}

GtkWidget *
gain_probe_output_row_new (gpointer unused)
{
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL);
  static const char *const figures[] = { "exact", "decoded", "error" };

  gtk_box_append (row, gain_cell_label_new (0));
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    {
      gtk_box_append (row, gain_cell_label_new (1));
      gtk_widget_set_name (gtk_widget_get_last_child (GTK_WIDGET (row)), figures[i]);
    }
  return GTK_WIDGET (row);
}

void
gain_probe_output_row_fill (GtkWidget *row, guint output, const char *id, const GainSimulation *probe)
{
  double exact = gain_simulation_get_exact (probe, output);
  double decoded = gain_simulation_get_decoded (probe, output);
  double error = gain_simulation_get_error (probe, output);
  GtkWidget *error_label = gtk_widget_get_last_child (row);
  GtkWidget *decoded_label = gtk_widget_get_prev_sibling (error_label);
  g_autofree char *tooltip = g_strdup_printf (
      _ ("Exact %s, decoded %s, error %s"), gain_readout (exact, 12, GAIN_ROUND_NEAREST).text,
      gain_readout (decoded, 12, GAIN_ROUND_NEAREST).text, gain_readout (error, 6, GAIN_ROUND_NEAREST).text);

  name_row (row, id);
  gain_label_update (gtk_widget_get_prev_sibling (decoded_label),
                     gain_readout (exact, 4, GAIN_ROUND_NEAREST).text);
  gain_label_update (decoded_label, gain_readout (decoded, 4, GAIN_ROUND_NEAREST).text);
  gain_label_update (error_label, gain_readout (error, 2, GAIN_ROUND_NEAREST).text);
  gtk_widget_set_tooltip_text (row, tooltip);
}
