/* A tab for each titled page of the stack that its `drawer` property names, once. Clicking the tab of the
 * page that is showing folds the drawer away. The tab of the page "nets" is named nets_tab. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define GAIN_TYPE_DRAWER_TABS (gain_drawer_tabs_get_type ())

G_DECLARE_FINAL_TYPE (GainDrawerTabs, gain_drawer_tabs, GAIN, DRAWER_TABS, GtkBox)

G_END_DECLS
