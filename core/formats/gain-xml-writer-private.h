/* Writes an indented XML document in UTF-8. The same calls give the same bytes in any locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct GainXmlWriter GainXmlWriter;

GainXmlWriter *gain_xml_writer_new (void);
/* Frees the writer. */
GBytes *gain_xml_writer_finish (GainXmlWriter *self);
/* The same without the declaration, for use within a document. A line break comes before each element. */
char *gain_xml_writer_finish_elements (GainXmlWriter *self);
/* @value as it is written between double quotes. */
char *gain_xml_escape_attribute (const char *value);

/* @element must last until it is closed. */
void gain_xml_open (GainXmlWriter *self, const char *element);
void gain_xml_close (GainXmlWriter *self);

/* Attributes of the element that has just been opened. */
void gain_xml_put_string (GainXmlWriter *self, const char *name, const char *value);
void gain_xml_put_number (GainXmlWriter *self, const char *name, double value);
void gain_xml_put_int (GainXmlWriter *self, const char *name, int value);
void gain_xml_put_boolean (GainXmlWriter *self, const char *name, bool value);

/* The content of an element that has no children. */
void gain_xml_put_text (GainXmlWriter *self, const char *text);
/* A whole element that holds only @text; nothing if that is empty. */
void gain_xml_put_text_element (GainXmlWriter *self, const char *element, const char *text);
