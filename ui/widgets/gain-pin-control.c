#include "widgets/gain-pin-control.h"

#include "widgets/gain-fact.h"
#include "widgets/gain-field.h"

#include <glib/gi18n.h>

struct _GainPinControl
{
  GainPanel parent_instance;

  GainField *exponent;
  GtkWidget *stepper;
  GtkToggleButton *pin;

  GainPartId part;
  gboolean pinned;
  int scale_log2; /* the pin's, or else the schedule's, or else 0 */
};

G_DEFINE_FINAL_TYPE (GainPinControl, gain_pin_control, GAIN_TYPE_PANEL)

static void
set_pin (GainPinControl *self, gboolean pinned, int pin_log2)
{
  GainDocument *document = gain_panel_get_document (self);
  GainDesign *design =
      gain_document_begin_edit (document, pinned ? _ ("Pin Exponent") : _ ("Drop Pin"), NULL);

  gain_design_set_pin (design, self->part, pinned,
                       pinned ? CLAMP (pin_log2, -GAIN_MAX_LOG2, GAIN_MAX_LOG2) : 0);
  gain_document_end_edit (document);
}

static void
on_exponent_commit (GainPinControl *self, GainField *field)
{
  g_autofree char *reason = NULL;
  double typed;

  if (self->part == GAIN_NO_PART || gain_field_get_subject (field) != self->part
      || !gain_field_read_number (field, &typed))
    return;
  if (typed == floor (typed) && fabs (typed) <= GAIN_MAX_LOG2)
    {
      set_pin (self, TRUE, (int) typed);
      return;
    }
  reason =
      g_strdup_printf (_ ("An exponent is a whole number from −%d to %d."), GAIN_MAX_LOG2, GAIN_MAX_LOG2);
  gain_field_refuse (field, reason);
}

static void
on_lower (GainPinControl *self)
{
  gain_field_revert (self->exponent);
  set_pin (self, TRUE, self->scale_log2 - 1);
}

static void
on_raise (GainPinControl *self)
{
  gain_field_revert (self->exponent);
  set_pin (self, TRUE, self->scale_log2 + 1);
}

static void
on_pin_toggled (GainPinControl *self)
{
  if (gtk_toggle_button_get_active (self->pin) != self->pinned)
    set_pin (self, !self->pinned, self->scale_log2);
}

void
gain_pin_control_show (GainPinControl *self, GainPartId part, guint net)
{
  GainDocument *document = gain_panel_get_document (self);
  const GainSchedule *schedule = gain_document_get_schedule (document);
  const GainPart *shown =
      part != GAIN_NO_PART ? gain_design_get_part (gain_document_get_design (document), part) : NULL;
  gboolean solved = schedule != NULL && net != GAIN_NO_NET;

  self->part = shown != NULL ? part : GAIN_NO_PART;
  self->pinned = shown != NULL && shown->pinned;
  self->scale_log2 = solved ? schedule->program->scale_log2[net] : 0;
  if (self->pinned)
    self->scale_log2 = shown->pin_log2;

  if (self->pinned || solved)
    gain_field_show_number (self->exponent, self->part, self->scale_log2);
  else
    gain_field_show (self->exponent, self->part, "");
  gtk_toggle_button_set_active (self->pin, self->pinned);
  gtk_widget_set_sensitive (self->stepper, shown != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), shown != NULL || solved);
}

static void
gain_pin_control_attach (GainPanel *panel, GainDocument *document)
{
  gain_pin_control_show (GAIN_PIN_CONTROL (panel), GAIN_NO_PART, GAIN_NO_NET);
}

static void
gain_pin_control_class_init (GainPinControlClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GAIN_PANEL_CLASS (klass)->attach = gain_pin_control_attach;

  g_type_ensure (GAIN_TYPE_FACT);
  g_type_ensure (GAIN_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-pin-control.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainPinControl, exponent);
  gtk_widget_class_bind_template_child (widget_class, GainPinControl, stepper);
  gtk_widget_class_bind_template_child (widget_class, GainPinControl, pin);
  gtk_widget_class_bind_template_callback (widget_class, on_exponent_commit);
  gtk_widget_class_bind_template_callback (widget_class, on_lower);
  gtk_widget_class_bind_template_callback (widget_class, on_raise);
  gtk_widget_class_bind_template_callback (widget_class, on_pin_toggled);
}

static void
gain_pin_control_init (GainPinControl *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
