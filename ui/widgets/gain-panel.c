#include "widgets/gain-panel.h"

typedef struct
{
  GainDocument *document;
  GPtrArray *watches; /* of GClosure */
} GainPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GainPanel, gain_panel, ADW_TYPE_BIN)

enum
{
  PROP_DOCUMENT = 1,
};

typedef struct
{
  GainPanel *panel;
  GainPanelUpdate update;
} Watch;

GainDocument *
gain_panel_get_document (gpointer self)
{
  GainPanelPrivate *priv = gain_panel_get_instance_private (GAIN_PANEL (self));

  return priv->document;
}

static void
on_watched_change (GainDocument *document, GParamSpec *pspec, const Watch *watch)
{
  watch->update (watch->panel, document);
}

static void
end_watch (gpointer data)
{
  GClosure *closure = data;

  g_free (closure->data);
  g_closure_invalidate (closure);
  g_closure_unref (closure);
}

void
gain_panel_watch (GainPanel *self, GainPanelUpdate update, ...)
{
  GainPanelPrivate *priv = gain_panel_get_instance_private (self);
  Watch watch = { self, update };
  GClosure *closure = g_cclosure_new (G_CALLBACK (on_watched_change), g_memdup2 (&watch, sizeof watch), NULL);
  va_list properties;

  g_ptr_array_add (priv->watches, g_closure_ref (closure));
  g_closure_sink (closure);

  va_start (properties, update);
  for (const char *name; (name = va_arg (properties, const char *)) != NULL;)
    {
      g_autofree char *signal = g_strconcat ("notify::", name, NULL);

      g_warn_if_fail (g_object_class_find_property (G_OBJECT_GET_CLASS (priv->document), name) != NULL);
      g_signal_connect_closure (priv->document, signal, closure, FALSE);
    }
  va_end (properties);
  update (self, priv->document);
}

static void
update_staleness (GainPanel *self, GainDocument *document)
{
  gain_widget_set_css_class (self, "stale", gain_document_get_state (document) == GAIN_STATE_SOLVING);
}

void
gain_panel_dim_while_stale (GainPanel *self)
{
  gain_panel_watch (self, update_staleness, "state", NULL);
}

static void
gain_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, gain_panel_get_document (object));
}

static void
gain_panel_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GainPanel *self = GAIN_PANEL (object);
  GainPanelPrivate *priv = gain_panel_get_instance_private (self);

  g_return_if_fail (priv->document == NULL);

  priv->document = g_value_dup_object (value);
  GAIN_PANEL_GET_CLASS (self)->attach (self, priv->document);
}

static void
gain_panel_dispose (GObject *object)
{
  GainPanelPrivate *priv = gain_panel_get_instance_private (GAIN_PANEL (object));

  g_ptr_array_set_size (priv->watches, 0);
  G_OBJECT_CLASS (gain_panel_parent_class)->dispose (object);
}

static void
gain_panel_finalize (GObject *object)
{
  GainPanelPrivate *priv = gain_panel_get_instance_private (GAIN_PANEL (object));

  g_ptr_array_unref (priv->watches);
  g_clear_object (&priv->document);
  G_OBJECT_CLASS (gain_panel_parent_class)->finalize (object);
}

static void
gain_panel_class_init (GainPanelClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gain_panel_get_property;
  object_class->set_property = gain_panel_set_property;
  object_class->dispose = gain_panel_dispose;
  object_class->finalize = gain_panel_finalize;

  g_object_class_install_property (object_class, PROP_DOCUMENT,
                                   g_param_spec_object ("document", NULL, NULL, GAIN_TYPE_DOCUMENT,
                                                        G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "panel");
}

static void
gain_panel_init (GainPanel *self)
{
  GainPanelPrivate *priv = gain_panel_get_instance_private (self);

  priv->watches = g_ptr_array_new_with_free_func (end_watch);
}
