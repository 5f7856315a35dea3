/* win.import, and the questions that an import asks. */
#pragma once

#include "widgets/gain-window.h"

G_BEGIN_DECLS

/* Of the files that can be imported, for a GainFileRequest. */
#define GAIN_IMPORT_SUFFIXES "eq fpcore onnx"

void gain_import_actions_install (GainWindow *window);
/* Fills a vacant window with a design that has no file, so that Save cannot replace @file. */
void gain_import_actions_start (GainWindow *window, GFile *file);
/* For a window that closes. */
void gain_import_actions_abandon (GainWindow *window);

G_END_DECLS
