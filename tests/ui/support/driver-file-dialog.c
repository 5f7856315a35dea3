/* Answering GTK's file dialog. */
#include "driver.h"

static gboolean
focus_holds (GtkWindow *window, const char *text)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return GTK_IS_EDITABLE (focus)
         && (text == NULL || g_str_equal (gtk_editable_get_text (GTK_EDITABLE (focus)), text));
}

void
driver_choose_file (const char *path)
{
  g_autoptr (GtkWindow) dialog = g_object_ref (GTK_WINDOW (driver_find ("GtkFileChooserDialog")));
  GtkWindow *parent = gtk_window_get_transient_for (dialog);

  driver_wait_until (gtk_window_is_active (dialog));
  driver_settle (GTK_WIDGET (dialog));
  if (!focus_holds (dialog, NULL))
    driver_press ("ctrl+l");
  driver_wait_until (focus_holds (dialog, NULL));

  /* Pasted, since the dialog completes names as they are typed, and that races with fast typing. */
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (dialog)), path);
  driver_press ("ctrl+a");
  driver_press ("ctrl+v");
  driver_wait_until (focus_holds (dialog, path));
  driver_wait_until (gtk_widget_is_sensitive (gtk_window_get_default_widget (dialog)));
  driver_press ("Return");
  driver_wait_until (!gtk_widget_get_mapped (GTK_WIDGET (dialog)));
  driver_settle (GTK_WIDGET (parent));
  driver_resume_leak_check ();
}
