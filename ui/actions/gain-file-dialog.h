/* Asks for files. This alone knows GtkFileChooserNative, which GTK 4.10 replaces. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Called for each file that was chosen, and not at all if the user cancels or the window closes. */
typedef void (*GainFileChosen) (GainWindow *window, GFile *file, gconstpointer data);

typedef struct
{
  const char *title;
  const char *filter_name;
  const char *suffix;         /* of the files to list, without its dot; spaces separate several */
  const char *suggested_name; /* to save under; NULL to open */
  gboolean several;
} GainFileRequest;

/* Starts in the document's folder. @data must outlive the window. */
void gain_file_dialog_show (GainWindow *window,
                            GainFileRequest request,
                            GainFileChosen chosen,
                            gconstpointer data);

G_END_DECLS
