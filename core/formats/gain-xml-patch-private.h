/* Changes the text of an XML document in places, and leaves every other byte alone. New elements are indented
 * as their neighbours are. */
#pragma once

#include "formats/gain-xml-writer-private.h"

typedef struct GainXmlPatch GainXmlPatch;

/* An element of the text as it was. Changes do not show in it. */
typedef struct GainXmlNode GainXmlNode;

struct GainXmlNode
{
  GainXmlNode *parent;
  GainXmlNode *first_child;
  GainXmlNode *last_child;
  GainXmlNode *next;
  guint depth;
  const char *start;       /* its “<” */
  const char *content;     /* after its start tag */
  const char *content_end; /* the “<” of its end tag; NULL if it has none */
  const char *end;
  bool opened; /* it had no children, and room has been made for some */
};

/* @text is well-formed and in UTF-8, and outlives the patch. */
GainXmlPatch *gain_xml_patch_new (const char *text);
/* Frees the patch. */
GBytes *gain_xml_patch_finish (GainXmlPatch *self);

GainXmlNode *gain_xml_patch_get_root (GainXmlPatch *self);
bool gain_xml_node_is (const GainXmlNode *node, const char *element);
/* The last child of that name, or NULL. */
GainXmlNode *gain_xml_node_find (const GainXmlNode *parent, const char *element);

/* Changes may not overlap: nothing may change within what is removed or replaced. */

/* A NULL @value removes the attribute. */
void gain_xml_patch_set (GainXmlPatch *self, const GainXmlNode *node, const char *name, const char *value);
void gain_xml_patch_remove (GainXmlPatch *self, const GainXmlNode *node);
/* These take a writer of elements, and finish it. With a NULL @after, the elements come first. */
void gain_xml_patch_insert (GainXmlPatch *self,
                            GainXmlNode *parent,
                            const GainXmlNode *after,
                            GainXmlWriter *elements);
void gain_xml_patch_replace (GainXmlPatch *self, const GainXmlNode *node, GainXmlWriter *elements);
/* Gives @parent a child that holds only @text, or changes the one that it has. */
void gain_xml_patch_set_text (GainXmlPatch *self, GainXmlNode *parent, const char *element, const char *text);

/* The scanner's half. Returns the elements in the order of their starts. */
GPtrArray *gain_xml_scan (const char *text);
/* Finds an attribute, from the spaces before its name to after its closing quote. If there is none, all three
 * are where one may be added. */
bool gain_xml_scan_attribute (
    const GainXmlNode *node, const char *name, const char **start, const char **quote, const char **end);
