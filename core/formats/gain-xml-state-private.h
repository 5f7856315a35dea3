/* What the parts of the XML reader share: they prepare its input, drive libxml2, and get attributes. */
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

/* The bytes that libxml2 has yet to get. */
typedef struct
{
  const char *unread;
  gsize n_unread;
  guint skipped_lines; /* blank ones before the declaration */
  bool is_utf8;        /* whatever it declares */
  char *copy;          /* holds the bytes if they had to be changed, or is NULL */
} GainXmlInput;

struct GainXmlReader
{
  xmlParserCtxt *parser;
  GainXmlInput input;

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

/* @xml must outlive it. */
void gain_xml_input_init (GainXmlInput *self, GBytes *xml);

/* @fields are as libxml2 gives them. */
void
gain_xml_load_attributes (GainXmlReader *self, const char *element, int n_attributes, const xmlChar **fields);
void gain_xml_refuse_unused_attributes (GainXmlReader *self);
