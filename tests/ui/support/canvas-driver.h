/* The driver's part for the canvas, whose cards and ports are not widgets.
 *
 * A card is named by its net, or else by its output. Points are in the canvas. */
#pragma once

#include "driver.h"
#include "widgets/gain-canvas.h"

G_BEGIN_DECLS

GainCanvas *driver_canvas (GainWindow *window);
/* Waits for the card. It is valid until the next edit. */
const GainNode *driver_card (GainWindow *window, const char *id);
/* @across and @down are fractions of the card's size, and may lie outside it. */
graphene_point_t driver_card_point (GainWindow *window, const char *id, double across, double down);
graphene_point_t driver_port_point (GainWindow *window, const char *id, guint port);
bool driver_card_is_in_view (GainWindow *window, const char *id);

/* @button is as xdotool numbers them. */
void driver_click_point (GainWindow *window, graphene_point_t point, const char *button);
void driver_double_click_point (GainWindow *window, graphene_point_t point);
/* Leaves the button down. */
void driver_begin_drag (GainWindow *window, graphene_point_t from, graphene_point_t to);
void driver_drag_points (GainWindow *window, graphene_point_t from, graphene_point_t to);

/* NULL if there is none. */
const GainPart *driver_part (GainWindow *window, const char *id);
/* Each is "" for none. */
const char *driver_selected_name (GainWindow *window);
const char *driver_operand_name (GainWindow *window, const char *id, guint port);

#define driver_card_middle(window, id) driver_card_point (window, id, 0.5, 0.5)
#define driver_outlet_point(window, id) driver_card_point (window, id, 1, 0.5)
#define driver_wait_for_selected(window, id)                                                                 \
  driver_wait_until (g_str_equal (driver_selected_name (window), id))

G_END_DECLS
