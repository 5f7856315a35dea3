#include "gain-canvas-private.h"

#include "drawing/gain-caption-private.h"
#include "drawing/gain-legend-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (GainCanvas, gain_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_LENS = 1,
  PROP_OUTPUT,
  PROP_SELECTED_NET,
  PROP_STALE,
  PROP_ZOOM,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static void
changed (GainCanvas *self, guint property)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

void
gain_canvas_describe_selection (GainCanvas *self)
{
  g_autofree char *description = self->highlight != NULL
                                     ? gain_caption_node (self->graph, self->readings, self->highlight->node)
                                     : g_strdup (_("The arrow keys select a net and follow its wires"));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  -1);
}

static bool
has_net (GainCanvas *self, guint net)
{
  return self->graph != NULL && net < self->graph->n_nodes && !gain_node_is_output (&self->graph->nodes[net]);
}

static void
snapshot_notice (GainCanvas *self, GtkSnapshot *snapshot, GainColor color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), _("Laying out…"));
  int width;
  int height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((self->view.width - width) / 2, (self->view.height - height) / 2));
  gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ color.red, color.green, color.blue, 1 });
}

static void
gain_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GainCanvas *self = GAIN_CANVAS (widget);
  AdwStyleManager *style = adw_style_manager_get_default ();
  GainPalette palette =
      gain_palette_get (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
  GainBox legend = gain_canvas_get_legend_box (self);
  GainScene scene;
  cairo_t *cr;

  if (self->laying_out != NULL)
    snapshot_notice (self, snapshot, palette.dim_text);
  if (self->graph == NULL)
    return;

  if (self->pen == NULL)
    self->pen = gain_pen_new (pango_font_description_get_family (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget))));

  scene = (GainScene){
    .graph = self->graph,
    .readings = self->readings,
    .highlight = self->highlight,
    .palette = &palette,
    .pen = self->pen,
    .lens = self->lens,
    .stale = self->stale,
    .flashing = self->flashing,
    .flash = adw_animation_get_value (self->flash),
  };

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
  gain_scene_paint (&scene, cr, &self->view, gtk_widget_get_scale_factor (widget));
  if (legend.left < legend.right)
    gain_legend_paint (&scene, cr, legend.left, legend.top);
  cairo_destroy (cr);

  if (gtk_widget_has_visible_focus (widget) && self->highlight == NULL)
    {
      GdkRGBA ring = { palette.accent.red, palette.accent.green, palette.accent.blue, 0.5F };
      GskRoundedRect outline = GSK_ROUNDED_RECT_INIT (0, 0, self->view.width, self->view.height);

      gtk_snapshot_append_border (snapshot, &outline, (float[]){ 2, 2, 2, 2 },
                                  (GdkRGBA[]){ ring, ring, ring, ring });
    }
}

static void
gain_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gain_canvas_resize_view (GAIN_CANVAS (widget), width, height);
}

static void
gain_canvas_state_flags_changed (GtkWidget *widget, GtkStateFlags previous)
{
  GTK_WIDGET_CLASS (gain_canvas_parent_class)->state_flags_changed (widget, previous);

  if (((previous ^ gtk_widget_get_state_flags (widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE) != 0)
    gtk_widget_queue_draw (widget);
}

static void
gain_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (gain_canvas_parent_class)->system_setting_changed (widget, setting);

  g_clear_pointer (&GAIN_CANVAS (widget)->pen, gain_pen_free);
  gtk_widget_queue_draw (widget);
}

static void
gain_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GainCanvas *self = GAIN_CANVAS (object);

  switch (id)
    {
    case PROP_LENS:
      g_value_set_enum (value, self->lens);
      break;
    case PROP_OUTPUT:
      g_value_set_uint (value, self->output);
      break;
    case PROP_SELECTED_NET:
      g_value_set_uint (value, gain_canvas_get_selected_net (self));
      break;
    case PROP_STALE:
      g_value_set_boolean (value, self->stale);
      break;
    case PROP_ZOOM:
      g_value_set_double (value, self->view.zoom);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gain_canvas_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GainCanvas *self = GAIN_CANVAS (object);

  switch (id)
    {
    case PROP_LENS:
      gain_canvas_set_lens (self, g_value_get_enum (value));
      break;
    case PROP_OUTPUT:
      gain_canvas_set_output (self, g_value_get_uint (value));
      break;
    case PROP_SELECTED_NET:
      gain_canvas_set_selected_net (self, g_value_get_uint (value));
      break;
    case PROP_STALE:
      gain_canvas_set_stale (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gain_canvas_dispose (GObject *object)
{
  GainCanvas *self = GAIN_CANVAS (object);

  g_clear_object (&self->flash);
  g_clear_pointer (&self->pen, gain_pen_free);
  gain_canvas_clear (self);

  G_OBJECT_CLASS (gain_canvas_parent_class)->dispose (object);
}

static void
gain_canvas_class_init (GainCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;

  object_class->dispose = gain_canvas_dispose;
  object_class->get_property = gain_canvas_get_property;
  object_class->set_property = gain_canvas_set_property;
  widget_class->size_allocate = gain_canvas_size_allocate;
  widget_class->snapshot = gain_canvas_snapshot;
  widget_class->state_flags_changed = gain_canvas_state_flags_changed;
  widget_class->system_setting_changed = gain_canvas_system_setting_changed;

  properties[PROP_LENS] = g_param_spec_enum ("lens", NULL, NULL, GAIN_TYPE_LENS, GAIN_LENS_EXPONENT, flags);
  properties[PROP_OUTPUT] = g_param_spec_uint ("output", NULL, NULL, 0, G_MAXUINT, 0, flags);
  properties[PROP_SELECTED_NET] =
      g_param_spec_uint ("selected-net", NULL, NULL, 0, G_MAXUINT, GAIN_NO_NET, flags);
  properties[PROP_STALE] = g_param_spec_boolean ("stale", NULL, NULL, FALSE, flags);
  properties[PROP_ZOOM] =
      g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1, flags & ~G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gain_canvas_class_add_input (widget_class);
}

static void
gain_canvas_init (GainCanvas *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  self->view.zoom = 1;
  self->fitted = true;

  g_signal_connect_object (style, "notify::dark", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _("Dataflow graph"), -1);
  gain_canvas_describe_selection (self);
  gain_canvas_add_flash (self);
  gain_canvas_add_input (self);
}

GtkWidget *
gain_canvas_new (void)
{
  return g_object_new (GAIN_TYPE_CANVAS, NULL);
}

GainLens
gain_canvas_get_lens (GainCanvas *self)
{
  return self->lens;
}

void
gain_canvas_set_lens (GainCanvas *self, GainLens lens)
{
  g_return_if_fail (lens < GAIN_N_LENSES);

  if (self->lens == lens)
    return;

  self->lens = lens;
  changed (self, PROP_LENS);
}

guint
gain_canvas_get_output (GainCanvas *self)
{
  return self->output;
}

void
gain_canvas_set_output (GainCanvas *self, guint output)
{
  if (self->output == output)
    return;

  self->output = output;
  gain_canvas_set_schedule (self, self->schedule);
  changed (self, PROP_OUTPUT);
}

guint
gain_canvas_get_selected_net (GainCanvas *self)
{
  return self->highlight != NULL ? self->graph->nodes[self->highlight->node].net : GAIN_NO_NET;
}

void
gain_canvas_select_node (GainCanvas *self, guint node)
{
  guint net = gain_canvas_get_selected_net (self);

  g_clear_pointer (&self->highlight, gain_highlight_free);
  if (node != GAIN_NONE)
    self->highlight = gain_highlight_new (self->graph, node);

  gain_canvas_describe_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (net != gain_canvas_get_selected_net (self))
    changed (self, PROP_SELECTED_NET);
  if (node != GAIN_NONE && gain_node_is_output (&self->graph->nodes[node]))
    gain_canvas_set_output (self, self->graph->nodes[node].output);
}

void
gain_canvas_set_selected_net (GainCanvas *self, guint net)
{
  self->awaited_net = net;
  if (net != gain_canvas_get_selected_net (self))
    gain_canvas_select_node (self, has_net (self, net) ? net : GAIN_NONE);
}

gboolean
gain_canvas_get_stale (GainCanvas *self)
{
  return self->stale;
}

void
gain_canvas_set_stale (GainCanvas *self, gboolean stale)
{
  if (self->stale == (bool) stale)
    return;

  self->stale = stale;
  changed (self, PROP_STALE);
}

void
gain_canvas_reveal_net (GainCanvas *self, guint net)
{
  if (has_net (self, net))
    gain_canvas_reveal_node (self, net);
}

gboolean
gain_canvas_get_net_bounds (GainCanvas *self, guint net, graphene_rect_t *bounds)
{
  GainBox box;

  if (!has_net (self, net))
    return FALSE;

  box = gain_view_box_to_surface (&self->view, self->graph->nodes[net].box);
  graphene_rect_init (bounds, box.left, box.top, box.right - box.left, box.bottom - box.top);
  return TRUE;
}
