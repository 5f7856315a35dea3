/* Streams an XML document through handlers, without a tree. It reads no other file, and prints nothing.
 *
 * The first fault stops the reading and is the one reported, so a handler need not check each step: a getter
 * that fails returns something harmless. An attribute that no getter asked for is an error. */
#pragma once

#include "model/gain-error.h"

#include <stdbool.h>

typedef struct GainXmlReader GainXmlReader;

/* What to do with the content of one element. */
typedef struct
{
  /* A child starts: get its attributes here. Return false if it is unknown, to skip it with a warning. */
  bool (*child) (GainXmlReader *reader, const char *element, gpointer data);
  /* The element ends, with no fault so far; the line is that of its start again. May be NULL. */
  void (*end) (GainXmlReader *reader, gpointer data);
  /* Called last, fault or not. May be NULL. */
  GDestroyNotify free_data;
} GainXmlHandler;

/* Calls @start on the root, which must be named @root. */
bool gain_xml_read (GBytes *xml,
                    const char *file,
                    const char *root,
                    void (*start) (GainXmlReader *reader, gpointer data),
                    gpointer data,
                    GError **error);

/* Each of these says what to do with the content of the element that has just started. Without one, its
 * children are unknown. The text replaces *@text, without the spaces round it. */
void gain_xml_descend (GainXmlReader *self, const GainXmlHandler *handler, gpointer data);
void gain_xml_collect_text (GainXmlReader *self, char **text);
void gain_xml_skip_content (GainXmlReader *self);

/* Attributes of the element that has just started. Strings last until the handler returns, and @name must
 * too. */
const char *gain_xml_optional_string (GainXmlReader *self, const char *name); /* or NULL */
const char *gain_xml_string (GainXmlReader *self, const char *name);
double gain_xml_number (GainXmlReader *self, const char *name);
double gain_xml_bound (GainXmlReader *self, const char *name); /* may be INF or -INF */
int gain_xml_int (GainXmlReader *self, const char *name);
/* These leave @value alone, and return false, if the attribute is absent or bad. */
bool gain_xml_optional_number (GainXmlReader *self, const char *name, double *value);
bool gain_xml_optional_bound (GainXmlReader *self, const char *name, double *value);
bool gain_xml_optional_int (GainXmlReader *self, const char *name, int *value);
bool gain_xml_optional_boolean (GainXmlReader *self, const char *name, bool *value);
/* Refuses any `version` but 1. */
void gain_xml_check_version (GainXmlReader *self);

const char *gain_xml_get_file (const GainXmlReader *self);
/* What the file is converted from, or NULL if it is in UTF-8. */
const char *gain_xml_get_encoding (const GainXmlReader *self);
guint gain_xml_get_line (const GainXmlReader *self);
bool gain_xml_failed (const GainXmlReader *self);
/* At the current line. */
void gain_xml_fail (GainXmlReader *self, GainError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Takes an error whose message already names its place. */
void gain_xml_take_error (GainXmlReader *self, GError *error);
/* For an `end` handler: the warnings from within its element, each as `file:line: warning: cause`. */
GStrv gain_xml_take_warnings (GainXmlReader *self);
