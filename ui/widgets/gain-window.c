#include "widgets/gain-window.h"

#include "actions/gain-edit-actions.h"
#include "actions/gain-export-actions.h"
#include "actions/gain-history-actions.h"
#include "actions/gain-import-actions.h"
#include "actions/gain-open-actions.h"
#include "actions/gain-save-actions.h"
#include "actions/gain-target-actions.h"
#include "actions/gain-view-actions.h"
#include "document/gain-autosave.h"
#include "document/gain-importer.h"
#include "formats/gain-equations.h"
#include "gain-recent-files.h"
#include "gain-settings.h"
#include "widgets/gain-banner.h"
#include "widgets/gain-budget-panel.h"
#include "widgets/gain-drawer-tabs.h"
#include "widgets/gain-graph-panel.h"
#include "widgets/gain-levels-panel.h"
#include "widgets/gain-net-panel.h"
#include "widgets/gain-nets-panel.h"
#include "widgets/gain-probe-panel.h"
#include "widgets/gain-problems-panel.h"
#include "widgets/gain-samples-panel.h"
#include "widgets/gain-scope-panel.h"
#include "widgets/gain-source-panel.h"
#include "widgets/gain-sweep-panel.h"
#include "widgets/gain-target-panel.h"
#include "widgets/gain-welcome-page.h"

#include <glib/gi18n.h>

struct _GainWindow
{
  AdwApplicationWindow parent_instance;

  GainDocument *document;
  GMenu *recent_menu;
  GMenu *example_menu;
  GMenu *add_menu;
  AdwWindowTitle *window_title;
  AdwToastOverlay *toasts;
  GMenu *export_menu;
  GtkStack *pages;
  GtkWidget *graph_panel;
  GtkWidget *target_sidebar;
  GainTargetPanel *target_panel;
  GtkWidget *details_sidebar;
  GtkWidget *drawer;
  GtkWidget *scope_panel;
  GainSourcePanel *source_panel;
  GtkWidget *design_tools;
  GtkWidget *target_toggle;
  GtkWidget *undo_button;
  GtkWidget *redo_button;

  GainStorage *storage;
  GainAutosave *autosave;
  gboolean importing;
};

G_DEFINE_FINAL_TYPE (GainWindow, gain_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (GainWindow *self)
{
  const GainDesign *design = gain_document_get_design (self->document);
  g_autofree char *name =
      design != NULL ? gain_document_dup_title (self->document) : g_strdup (_ ("Gainstage"));
  g_autofree char *title = g_strconcat (name, gain_document_get_modified (self->document) ? " •" : "", NULL);
  g_autofree char *description = g_strdup (design != NULL ? gain_design_get_description (design) : "");

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->window_title, title);
  adw_window_title_set_subtitle (self->window_title, g_strdelimit (description, "\r\n\t", ' '));
}

static gboolean
is_filling (GainWindow *self)
{
  return self->importing || gain_storage_is_opening (self->storage);
}

static void
update_page (GainWindow *self)
{
  gboolean has_design = gain_document_get_design (self->document) != NULL;
  const char *vacant_page = is_filling (self) ? "loading" : "welcome";

  update_title (self);
  gtk_widget_set_visible (self->design_tools, has_design);
  gtk_widget_set_visible (self->target_toggle, has_design);
  gtk_stack_set_visible_child_name (self->pages, has_design ? "design" : vacant_page);
}

static void
on_opened (GainWindow *self, const GError *error)
{
  GFile *file = gain_document_get_file (self->document);

  update_page (self);
  if (error != NULL)
    {
      gain_window_show_error (self, _ ("Could Not Open the Design"), error);
      return;
    }
  gtk_widget_grab_focus (self->graph_panel);
  if (gain_document_get_modified (self->document))
    gain_window_show_toast (self, _ ("Recovered unsaved changes from the last session"));
  else
    gain_recent_files_add (file);
}

static void
on_autosave_failed (GainWindow *self, const GError *error)
{
  gain_window_show_toast (self, _ ("Could not keep a copy of the edits against a crash: %s"), error->message);
}

void
gain_window_load (GainWindow *self, GFile *file)
{
  if (gain_file_is_for_import (file))
    gain_import_actions_start (self, file);
  else
    gain_storage_open (self->storage, file);
  update_page (self);
}

void
gain_window_set_importing (GainWindow *self, gboolean importing)
{
  self->importing = importing;
  update_page (self);
}

void
gain_window_recover (GainWindow *self, GainRecovery *draft)
{
  gain_autosave_recover (self->autosave, draft);
  update_page (self);
}

void
gain_window_start_from (GainWindow *self, GainDesign *design, const char *equations)
{
  gain_document_open (self->document, NULL, design);
  if (equations != NULL)
    {
      gain_source_panel_adopt (self->source_panel, equations);
      if (!gtk_widget_get_visible (self->scope_panel))
        g_action_group_activate_action (G_ACTION_GROUP (self), "drawer-page",
                                        g_variant_new_string ("source"));
    }
  gtk_widget_grab_focus (self->graph_panel);
}

void
gain_window_start_design (GainWindow *self)
{
  gain_window_start_from (self, gain_design_new (_ ("Untitled")), NULL);
}

void
gain_window_start_equations (GainWindow *self)
{
  g_autofree char *text = g_strdup_printf ("input a, b in [-1, 1]\n"
                                           "input t in [0, 1]\n"
                                           "gap = b - a  # %s\n"
                                           "output y = a + t*gap\n",
                                           _ ("Type, and the graph follows"));
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GainNetlist) netlist = gain_netlist_new_from_equations (bytes, _ ("Untitled"), NULL);

  g_return_if_fail (netlist != NULL);

  gain_window_start_from (self, gain_design_new_from_netlist (netlist), text);
  gtk_widget_grab_focus (GTK_WIDGET (self->source_panel));
}

gboolean
gain_window_is_vacant (GainWindow *self)
{
  return !is_filling (self) && gain_document_get_design (self->document) == NULL;
}

GainStorage *
gain_window_get_storage (GainWindow *self)
{
  return self->storage;
}

GainDocument *
gain_window_get_document (GainWindow *self)
{
  return self->document;
}

void
gain_window_show_toast (GainWindow *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  markup = g_markup_escape_text (text, -1);
  adw_toast_overlay_add_toast (self->toasts, adw_toast_new (markup));
}

void
gain_window_show_message (GainWindow *self, const char *heading, const char *message)
{
  g_autofree char *body = g_utf8_make_valid (message, -1);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (self), heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

void
gain_window_show_error (GainWindow *self, const char *heading, const GError *error)
{
  gain_window_show_message (self, heading, error->message);
}

/* The drawer opens with the first problem, and gives its room back with the last. Another page that the
 * user is looking at stays. */
static void
on_has_problems_changed (GainWindow *self, GParamSpec *pspec, GObject *panel)
{
  GtkStack *drawer = GTK_STACK (self->drawer);
  gboolean has_problems;

  if (gtk_widget_get_visible (self->drawer) && gtk_stack_get_visible_child (drawer) != GTK_WIDGET (panel))
    return;
  g_object_get (panel, "has-problems", &has_problems, NULL);
  if (has_problems)
    gtk_stack_set_visible_child (drawer, GTK_WIDGET (panel));
  gtk_widget_set_visible (self->drawer, has_problems);
}

/* GTK may keep a closed window's actions alive, and they hold its panels and its document. */
static void
remove_actions (GainWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  for (guint i = 0; names[i] != NULL; i++)
    g_action_map_remove_action (G_ACTION_MAP (self), names[i]);
}

/* Only once no handler has objected. */
static gboolean
gain_window_close_request (GtkWindow *window)
{
  gain_settings_remember_window (GTK_APPLICATION_WINDOW (window));
  return GTK_WINDOW_CLASS (gain_window_parent_class)->close_request (window);
}

/* Not on disposal, which whoever still holds the window could put off until the program has ended. */
static void
close_files (GainWindow *self)
{
  gain_import_actions_abandon (self);
  gain_autosave_close (self->autosave);
  gain_storage_close (self->storage);
}

static void
on_application_changed (GainWindow *self)
{
  if (gtk_window_get_application (GTK_WINDOW (self)) == NULL)
    close_files (self);
}

static void
gain_window_finalize (GObject *object)
{
  GainWindow *self = GAIN_WINDOW (object);

  g_object_unref (self->autosave);
  g_object_unref (self->storage);
  G_OBJECT_CLASS (gain_window_parent_class)->finalize (object);
}

static void
gain_window_dispose (GObject *object)
{
  GainWindow *self = GAIN_WINDOW (object);

  close_files (self);
  remove_actions (self);
  G_OBJECT_CLASS (gain_window_parent_class)->dispose (object);
}

static void
ensure_template_types (void)
{
  g_type_ensure (GAIN_TYPE_BANNER);
  g_type_ensure (GAIN_TYPE_BUDGET_PANEL);
  g_type_ensure (GAIN_TYPE_DOCUMENT);
  g_type_ensure (GAIN_TYPE_DRAWER_TABS);
  g_type_ensure (GAIN_TYPE_GRAPH_PANEL);
  g_type_ensure (GAIN_TYPE_LEVELS_PANEL);
  g_type_ensure (GAIN_TYPE_NETS_PANEL);
  g_type_ensure (GAIN_TYPE_NET_PANEL);
  g_type_ensure (GAIN_TYPE_PROBE_PANEL);
  g_type_ensure (GAIN_TYPE_PROBLEMS_PANEL);
  g_type_ensure (GAIN_TYPE_SAMPLES_PANEL);
  g_type_ensure (GAIN_TYPE_SCOPE_PANEL);
  g_type_ensure (GAIN_TYPE_SOURCE_PANEL);
  g_type_ensure (GAIN_TYPE_SWEEP_PANEL);
  g_type_ensure (GAIN_TYPE_TARGET_PANEL);
  g_type_ensure (GAIN_TYPE_WELCOME_PAGE);
}

static void
gain_window_class_init (GainWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gain_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = gain_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = gain_window_close_request;

  ensure_template_types ();
  gtk_widget_class_set_template_from_resource (widget_class, GAIN_RESOURCE ("widgets/gain-window.ui"));
  gtk_widget_class_bind_template_child (widget_class, GainWindow, document);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, export_menu);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, example_menu);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, add_menu);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, window_title);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, graph_panel);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, target_sidebar);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, target_panel);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, details_sidebar);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, drawer);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, scope_panel);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, source_panel);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, design_tools);
  gtk_widget_class_bind_template_child (widget_class, GainWindow, target_toggle);
  gtk_widget_class_bind_template_callback (widget_class, on_has_problems_changed);
}

static void
gain_window_init (GainWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->storage = gain_storage_new (self->document);
  self->autosave = gain_autosave_new (self->document, self->storage);

  gain_open_actions_install (self, self->recent_menu, self->example_menu);
  gain_import_actions_install (self);
  gain_save_actions_install (self);
  gain_history_actions_install (self, self->undo_button, self->redo_button);
  gain_edit_actions_install (self, gain_graph_panel_get_canvas (GAIN_GRAPH_PANEL (self->graph_panel)),
                             self->add_menu);
  gain_export_actions_install (self, self->export_menu);
  gain_target_actions_install (self, self->target_panel);
  gain_view_actions_install (self);
  gain_view_actions_add_fold (self, "show-target", self->target_sidebar);
  gain_view_actions_add_fold (self, "show-details", self->details_sidebar);
  gain_view_actions_add_fold (self, "show-drawer", self->drawer);
  gain_view_actions_add_drawer (self, GTK_STACK (self->drawer));
  gain_view_actions_offer_scope (self, self->scope_panel);

  g_signal_connect_object (self->document, "notify::design", G_CALLBACK (update_page), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "notify::file", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "notify::modified", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "design-changed", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->storage, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->autosave, "failed", G_CALLBACK (on_autosave_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::application", G_CALLBACK (on_application_changed), NULL);
  gain_settings_restore_window (GTK_APPLICATION_WINDOW (self));
  update_page (self);
}

GainWindow *
gain_window_new (GtkApplication *application)
{
  return g_object_new (GAIN_TYPE_WINDOW, "application", application, NULL);
}
