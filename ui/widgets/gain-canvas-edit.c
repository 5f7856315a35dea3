/* Adding, moving and removing cards. */
#include "gain-canvas-private.h"

#include "drawing/gain-layout-private.h"

#include <glib/gi18n.h>

#define GAP_X 72 /* between a new card and the others: room for a weight */
#define GAP_Y 24
#define SEARCH_PITCH 22
#define SEARCH_STEPS 24      /* each way */
#define OUT_OF_VIEW_COST 120 /* how much further a card will go to stay in view */

bool
gain_canvas_is_editable (GainCanvas *self)
{
  return self->source.graph != NULL && self->circuit == NULL;
}

void
gain_canvas_keep_layout (GainCanvas *self)
{
  if (self->source.graph != NULL)
    gain_graph_save_layout (self->source.graph, gain_document_get_design (self->document));
  if (self->focus == NULL)
    self->fitted = false;
}

GainDesign *
gain_canvas_begin_edit (GainCanvas *self, const char *label, const char *merge_key)
{
  GainDesign *design = gain_document_begin_edit (self->document, label, merge_key);

  gain_canvas_keep_layout (self);
  return design;
}

static bool
is_clear (const GainGraph *graph, GainBox box)
{
  GainBox room = { box.left - GAP_X, box.top - GAP_Y, box.right + GAP_X, box.bottom + GAP_Y };
  g_autoptr (GArray) cards = gain_box_index_find (graph->node_index, gain_box_grow (room, -1), 1);

  return cards != NULL && cards->len == 0;
}

static bool
is_in_view (GainCanvas *self, GainBox box)
{
  GainBox shown = gain_box_grow (gain_view_box_to_surface (&self->view, box), GAIN_CANVAS_MARGIN);

  return shown.left >= 0 && shown.top >= 0 && shown.right <= self->view.width
         && shown.bottom <= self->view.height && !gain_box_meets (shown, gain_canvas_get_legend_box (self));
}

GainPoint
gain_canvas_find_room (GainCanvas *self, GainBox wanted)
{
  GainPoint best = { wanted.left, self->graph->bounds.bottom + GAP_Y };
  double least_cost = INFINITY;

  for (int row = SEARCH_STEPS; row >= -SEARCH_STEPS; row--)
    for (int column = SEARCH_STEPS; column >= -SEARCH_STEPS; column--)
      {
        double dx = column * SEARCH_PITCH;
        double dy = row * SEARCH_PITCH;
        GainBox box = { wanted.left + dx, wanted.top + dy, wanted.right + dx, wanted.bottom + dy };
        double cost = hypot (dx, dy) + (is_in_view (self, box) ? 0 : OUT_OF_VIEW_COST);

        if (cost < least_cost && is_clear (self->graph, box))
          {
            least_cost = cost;
            best = (GainPoint){ box.left, box.top };
          }
      }

  return (GainPoint){ round (best.x), round (best.y) };
}

/* Signals flow to the right: a cell follows the selected card, and what has no operands keeps to the left. */
static GainPoint
suggest_place (GainCanvas *self, bool has_operands)
{
  GainBox region =
      gain_box_grow (gain_view_get_region (&self->view), -2 * GAIN_CANVAS_MARGIN / self->view.zoom);
  guint node = gain_canvas_get_selected_node (self);
  const GainNode *selected = node != GAIN_NONE ? &self->graph->nodes[node] : NULL;

  if (selected != NULL && gain_box_meets (selected->box, region))
    {
      if (has_operands)
        return (GainPoint){ selected->box.right + GAP_X, selected->box.top };
      if (selected->n_edges == 0)
        return (GainPoint){ selected->box.left, selected->box.bottom + GAP_Y };
    }

  if (!has_operands)
    return (GainPoint){ region.left, region.top };
  return (GainPoint){ gain_box_middle_x (region) - GAIN_CARD_WIDTH / 2.0,
                      gain_box_middle_y (region) - GAIN_CARD_HEIGHT / 2.0 };
}

void
gain_canvas_show_new_parts (GainCanvas *self, const GainPartId *parts, guint n_parts)
{
  gain_document_set_selection (self->document, parts, n_parts);
  if (self->view.zoom < GAIN_BRIEF_ZOOM)
    gain_canvas_reveal_selection (self);
  else
    gain_canvas_keep_selection_in_view (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

void
gain_canvas_add_at (GainCanvas *self, const char *element, const GainPoint *place)
{
  GainCellKind kind = GAIN_CELL_SUM;
  bool is_output = g_str_equal (element, "output");
  GainDesign *design;
  GainPartId part;
  GainPoint corner;

  if (!gain_canvas_is_editable (self) || (!is_output && !gain_cell_kind_from_element (element, &kind)))
    return;

  if (self->focus_mode)
    place = NULL;
  gain_canvas_set_focus_mode (self, FALSE);

  design = gain_canvas_begin_edit (self, is_output ? _ ("Add Output") : _ ("Add Cell"), NULL);
  part = is_output ? gain_design_add_output (design) : gain_design_add_cell (design, kind);
  corner = place != NULL ? *place : suggest_place (self, gain_design_get_part (design, part)->n_ports > 0);
  corner = gain_canvas_find_room (self, (GainBox){ corner.x, corner.y,
                                                   corner.x + (is_output ? GAIN_TAG_WIDTH : GAIN_CARD_WIDTH),
                                                   corner.y + GAIN_CARD_HEIGHT });
  gain_design_place (design, part, corner.x, corner.y);
  gain_document_end_edit (self->document);
  gain_canvas_show_new_parts (self, &part, 1);
}

void
gain_canvas_add (GainCanvas *self, const char *element)
{
  gain_canvas_add_at (self, element, NULL);
}

void
gain_canvas_remove_selection (GainCanvas *self, const char *label)
{
  guint n_parts;
  const GainPartId *parts = gain_document_get_selection (self->document, &n_parts);

  if (!gain_canvas_is_editable (self) || n_parts == 0)
    return;

  gain_design_remove (gain_canvas_begin_edit (self, label, NULL), parts, n_parts);
  gain_document_end_edit (self->document);
}

void
gain_canvas_delete (GainCanvas *self)
{
  gain_canvas_remove_selection (self, _ ("Delete"));
}

void
gain_canvas_nudge_selection (GainCanvas *self, double dx, double dy)
{
  g_autofree char *merge_key = NULL;
  const GArray *chosen;

  if (!gain_canvas_shows_source (self) || gain_canvas_get_selected_node (self) == GAIN_NONE)
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }

  /* A run of nudges to the same cards is one move. */
  chosen = self->highlight->chosen;
  merge_key =
      g_compute_checksum_for_data (G_CHECKSUM_SHA1, (guchar *) chosen->data, chosen->len * sizeof (guint));
  gain_graph_move_nodes (self->graph, (guint *) chosen->data, chosen->len, dx, dy);
  gain_canvas_begin_edit (self, _ ("Move"), merge_key);
  gain_document_end_edit (self->document);
  gain_canvas_keep_selection_in_view (self);
}

void
gain_canvas_tidy_up (GainCanvas *self)
{
  if (!gain_canvas_is_editable (self))
    return;

  gain_canvas_set_focus_mode (self, FALSE);
  gain_design_clear_layout (gain_document_begin_edit (self->document, _ ("Tidy Up"), NULL));
  gain_document_end_edit (self->document);
  gain_canvas_zoom_to_fit (self);
}
