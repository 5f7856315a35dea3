/* The designs that were opened or saved lately, kept in the desktop's own list so that its privacy settings
 * hold. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void gain_recent_files_add (GFile *file);
/* Of GFile, the newest first, without those that are gone. GtkRecentManager::changed tells of a new list. */
GPtrArray *gain_recent_files_list (guint limit);

G_END_DECLS
