#include "gain-canvas-private.h"

#include "drawing/gain-legend-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (GainCanvas, gain_canvas, GTK_TYPE_WIDGET)

enum
{
  PROP_FOCUS_MODE = 1,
  PROP_ZOOM,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static void
snapshot_notice (GainCanvas *self, GtkSnapshot *snapshot, GainColor color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), _ ("Laying out…"));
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

  if (self->graph == NULL && (self->source.laying_out != NULL || self->rewritten.laying_out != NULL))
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
    .lens = gain_document_get_lens (self->document),
    .stale = gain_document_get_state (self->document) == GAIN_STATE_SOLVING,
    .flashing = self->flashing,
    .flash = adw_animation_get_value (self->flash),
  };

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height));
  gain_scene_paint (&scene, cr, &self->view, gtk_widget_get_scale_factor (widget));
  gain_canvas_paint_drag (self, &scene, cr);
  gain_canvas_paint_minimap (self, &scene, cr);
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
  gain_canvas_present_popovers (GAIN_CANVAS (widget));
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
    case PROP_FOCUS_MODE:
      g_value_set_boolean (value, self->focus_mode);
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
    case PROP_FOCUS_MODE:
      gain_canvas_set_focus_mode (self, g_value_get_boolean (value));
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
  gain_canvas_drop_popovers (self);
  gain_canvas_clear (self);
  g_clear_object (&self->document);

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

  properties[PROP_FOCUS_MODE] = g_param_spec_boolean ("focus-mode", NULL, NULL, FALSE, flags);
  properties[PROP_ZOOM] =
      g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1, flags & ~G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  g_signal_new ("changed", GAIN_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gain_canvas_class_add_input (widget_class);
  gain_canvas_class_add_keys (widget_class);
  gain_canvas_class_add_popovers (widget_class);
}

static void
gain_canvas_init (GainCanvas *self)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  self->view.zoom = 1;
  self->fitted = true;

  g_signal_connect_object (style, "notify::dark", G_CALLBACK (gain_canvas_repaint), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (style, "notify::high-contrast", G_CALLBACK (gain_canvas_repaint), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gain_canvas_repaint), NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Dataflow graph"),
                                  -1);
  gain_canvas_describe_selection (self);
  gain_canvas_init_content (self);
  gain_canvas_add_input (self);
}
