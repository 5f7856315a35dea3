/* A net's exponent. Changing it pins it. */
#pragma once

#include "widgets/gain-panel.h"

G_BEGIN_DECLS

#define GAIN_TYPE_PIN_CONTROL (gain_pin_control_get_type ())

G_DECLARE_FINAL_TYPE (GainPinControl, gain_pin_control, GAIN, PIN_CONTROL, GainPanel)

/* One cell, as a part of the design and as a net of the circuit. It may lack either, or both. */
void gain_pin_control_show (GainPinControl *self, GainPartId part, guint net);

G_END_DECLS
