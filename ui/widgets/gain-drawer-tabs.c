#include "widgets/gain-drawer-tabs.h"

struct _GainDrawerTabs
{
  GtkBox parent_instance;

  GtkStack *drawer;
  GSimpleAction *toggle; /* its state is the name of the page that is showing, or "" */
};

G_DEFINE_FINAL_TYPE (GainDrawerTabs, gain_drawer_tabs, GTK_TYPE_BOX)

enum
{
  PROP_DRAWER = 1,
};

static const char *
showing_page (GainDrawerTabs *self)
{
  const char *name = gtk_stack_get_visible_child_name (self->drawer);

  return name != NULL && gtk_widget_get_visible (GTK_WIDGET (self->drawer)) ? name : "";
}

static void
update_state (GainDrawerTabs *self)
{
  g_simple_action_set_state (self->toggle, g_variant_new_string (showing_page (self)));
}

static void
on_toggle (GainDrawerTabs *self, GVariant *page)
{
  const char *name = g_variant_get_string (page, NULL);
  gboolean was_showing = g_str_equal (name, showing_page (self));

  gtk_stack_set_visible_child_name (self->drawer, name);
  gtk_widget_set_visible (GTK_WIDGET (self->drawer), !was_showing);
}

static void
add_tab (GainDrawerTabs *self, GtkStackPage *page)
{
  g_autofree char *name = g_strconcat (gtk_stack_page_get_name (page), "_tab", NULL);
  GtkWidget *tab = gtk_toggle_button_new ();

  gtk_widget_set_name (tab, name);
  gtk_widget_add_css_class (tab, "flat");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", gtk_stack_page_get_name (page));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (tab), "drawer.toggle");
  g_object_bind_property (page, "title", tab, "label", G_BINDING_SYNC_CREATE);
  g_object_bind_property (gtk_stack_page_get_child (page), "visible", tab, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (GTK_BOX (self), tab);
}

static void
gain_drawer_tabs_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GainDrawerTabs *self = GAIN_DRAWER_TABS (object);

  g_return_if_fail (self->drawer == NULL);

  self->drawer = g_value_get_object (value);
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self->drawer)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    add_tab (self, gtk_stack_get_page (self->drawer, child));
  g_signal_connect_object (self->drawer, "notify::visible", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->drawer, "notify::visible-child-name", G_CALLBACK (update_state), self,
                           G_CONNECT_SWAPPED);
  update_state (self);
}

static void
gain_drawer_tabs_finalize (GObject *object)
{
  g_object_unref (GAIN_DRAWER_TABS (object)->toggle);
  G_OBJECT_CLASS (gain_drawer_tabs_parent_class)->finalize (object);
}

static void
gain_drawer_tabs_class_init (GainDrawerTabsClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gain_drawer_tabs_set_property;
  object_class->finalize = gain_drawer_tabs_finalize;
  g_object_class_install_property (
      object_class, PROP_DRAWER,
      g_param_spec_object ("drawer", NULL, NULL, GTK_TYPE_STACK, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
}

static void
gain_drawer_tabs_init (GainDrawerTabs *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->toggle = g_simple_action_new_stateful ("toggle", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_object (self->toggle, "activate", G_CALLBACK (on_toggle), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->toggle));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "drawer", G_ACTION_GROUP (actions));
  gtk_widget_add_css_class (GTK_WIDGET (self), "drawer-tabs");
  gtk_box_set_spacing (GTK_BOX (self), 3);
}
