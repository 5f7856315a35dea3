/* What the two halves of the XML reader share: the one that drives libxml2, and the one that gets attributes.
 */
#pragma once

#include "formats/gain-xml-reader-private.h"

#include <libxml/parser.h>

typedef struct
{
  const char *name;
  gsize value_offset; /* in GainXmlAttributes.values */
  bool used;
} GainXmlAttribute;

/* Of the element that has just started. The arrays are reused, so that an element costs no allocation. */
typedef struct
{
  const char *element;
  GArray *given; /* of GainXmlAttribute */
  GString *values;
  GPtrArray *absent;   /* names that were asked for in vain: what an unknown one may misspell */
  const char *missing; /* the required one whose absence is the reader's fault, or NULL */
} GainXmlAttributes;

struct GainXmlReader
{
  xmlParserCtxt *parser;
  const char *unread;
  gsize n_unread;
  guint skipped_lines;  /* blank ones before the declaration */
  bool lines_end_in_cr; /* alone, which libxml2 would count as one line */

  const char *file;
  guint line;
  GError *error;
  GPtrArray *warnings;

  GArray *open; /* the elements that have not ended yet */
  GString *text;
  GainXmlAttributes attributes;

  const char *root;
  void (*start) (GainXmlReader *reader, gpointer data);
  gpointer start_data;
};

/* @fields are as libxml2 gives them. */
void
gain_xml_load_attributes (GainXmlReader *self, const char *element, int n_attributes, const xmlChar **fields);
void gain_xml_refuse_unused_attributes (GainXmlReader *self);
