/* Cut, copy and paste. The clipboard holds the text of a design, so a text editor can take part too. */
#include "gain-canvas-private.h"

#include "drawing/gain-layout-private.h"
#include "formats/gain-design-xml-private.h"
#include "widgets/gain-window.h"

#include <glib/gi18n.h>

typedef struct
{
  GWeakRef canvas;
  bool has_place;
  GainPoint place;
} Request;

/* NULL with nothing selected. */
static char *
dup_selection_text (GainCanvas *self)
{
  guint n_parts;
  const GainPartId *parts = gain_document_get_selection (self->document, &n_parts);

  return n_parts > 0 ? gain_design_copy_parts (gain_document_get_design (self->document), parts, n_parts)
                     : NULL;
}

void
gain_canvas_copy (GainCanvas *self)
{
  g_autofree char *text = dup_selection_text (self);

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), text);
}

void
gain_canvas_cut (GainCanvas *self)
{
  gain_canvas_copy (self);
  gain_canvas_remove_selection (self, _ ("Cut"));
}

/* The new parts by themselves: as they stood where they were copied, or else laid out. */
static GainGraph *
new_graph_of_parts (const GainDesign *design, const GArray *parts)
{
  g_autoptr (GainDesign) alone = gain_design_new ("");
  g_autofree char *text = gain_design_copy_parts (design, (GainPartId *) parts->data, parts->len);
  g_autoptr (GArray) copies = NULL;
  GainGraph *graph;

  gain_design_begin (alone, "", NULL);
  copies = gain_design_paste (alone, text, 0, 0, NULL);
  gain_design_end (alone);

  graph = gain_graph_new_for_design (alone, NULL);
  gain_layout_graph (graph);
  return graph;
}

static void
place_parts (GainCanvas *self, GainDesign *design, const GArray *parts, const GainPoint *place)
{
  g_autoptr (GainGraph) group = new_graph_of_parts (design, parts);
  GainBox region = gain_view_get_region (&self->view);
  GainBox bounds = GAIN_BOX_EMPTY;
  GainPoint size;
  GainPoint corner;

  for (guint node = 0; node < group->n_nodes; node++)
    bounds = gain_box_union (bounds, group->nodes[node].box);
  size = (GainPoint){ bounds.right - bounds.left, bounds.bottom - bounds.top };

  if (place != NULL)
    corner = *place;
  else if (group->n_nodes > 0 && group->nodes[0].placed && gain_box_meets (bounds, region))
    corner = (GainPoint){ bounds.left, bounds.top };
  else
    corner = (GainPoint){ gain_box_middle_x (region) - size.x / 2, gain_box_middle_y (region) - size.y / 2 };
  corner =
      gain_canvas_find_room (self, (GainBox){ corner.x, corner.y, corner.x + size.x, corner.y + size.y });

  for (const GainNode *card = group->nodes; card < group->nodes + group->n_nodes; card++)
    gain_design_place (design,
                       gain_node_is_output (card) ? gain_design_find_output (design, card->name)
                                                  : gain_design_find_net (design, card->name),
                       corner.x + card->box.left - bounds.left, corner.y + card->box.top - bounds.top);
}

/* Ends the edit that is open. Returns whether @text held any parts. */
static bool
insert (GainCanvas *self, GainDesign *design, const char *text, const GainPoint *place)
{
  g_autoptr (GArray) parts = gain_design_paste (design, text, 0, 0, NULL);
  bool any = parts != NULL && parts->len > 0;

  if (any)
    {
      gain_canvas_keep_layout (self);
      place_parts (self, design, parts, place);
    }
  gain_document_end_edit (self->document);
  if (any)
    gain_canvas_show_new_parts (self, (GainPartId *) parts->data, parts->len);

  return any;
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree Request *request = data;
  g_autoptr (GainCanvas) self = g_weak_ref_get (&request->canvas);
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  const GainPoint *place;

  g_weak_ref_clear (&request->canvas);
  if (self == NULL || !gain_canvas_is_editable (self) || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  place = request->has_place && !self->focus_mode ? &request->place : NULL;
  gain_canvas_cancel_drag (self);
  gain_canvas_set_focus_mode (self, FALSE);
  if (text == NULL
      || !insert (self, gain_document_begin_edit (self->document, _ ("Paste"), NULL), text, place))
    gain_window_show_toast (GAIN_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), "%s",
                            _ ("The clipboard holds no cells"));
}

void
gain_canvas_paste_at (GainCanvas *self, const GainPoint *place)
{
  Request *request = g_new0 (Request, 1);

  g_weak_ref_init (&request->canvas, self);
  request->has_place = place != NULL;
  if (place != NULL)
    request->place = *place;
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_clipboard_read,
                                 request);
}

void
gain_canvas_paste (GainCanvas *self)
{
  gain_canvas_paste_at (self, NULL);
}

void
gain_canvas_duplicate (GainCanvas *self)
{
  g_autofree char *text = NULL;
  GainDesign *design;

  if (!gain_canvas_is_editable (self) || gain_document_get_selected_part (self->document) == GAIN_NO_PART)
    return;

  gain_canvas_set_focus_mode (self, FALSE);
  design = gain_canvas_begin_edit (self, _ ("Duplicate"), NULL);
  text = dup_selection_text (self);
  insert (self, design, text, NULL);
}
