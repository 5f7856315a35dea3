/* Where the elements and attributes of a document lie in its text, which libxml2 does not tell. It has
 * already judged the text, so nothing here reports a fault; and nothing reads past the end. */
#include "formats/gain-xml-patch-private.h"

#include <string.h>

#define SPACES " \t\r\n"

static bool
starts_with (const char *at, const char *prefix)
{
  return strncmp (at, prefix, strlen (prefix)) == 0;
}

static const char *
skip_past (const char *at, const char *end)
{
  while (*at != '\0' && !starts_with (at, end))
    at++;
  return *at != '\0' ? at + strlen (end) : at;
}

/* A DOCTYPE's own part ends at its “[”, and the declarations within are then met one by one. */
static const char *
skip_tag (const char *at)
{
  while (*at != '\0' && *at != '>' && *at != '[')
    if (*at == '"' || *at == '\'')
      at = skip_past (at + 1, *at == '"' ? "\"" : "'");
    else
      at++;
  return *at != '\0' ? at + 1 : at;
}

/* After the markup at @at, or NULL if that is an element's tag. */
static const char *
skip_other_markup (const char *at)
{
  if (at[1] == '?')
    return skip_past (at + 2, "?>");
  if (at[1] != '!')
    return NULL;
  if (starts_with (at, "<!--"))
    return skip_past (at + strlen ("<!--"), "-->");
  return starts_with (at, "<![CDATA[") ? skip_past (at, "]]>") : skip_tag (at);
}

static GainXmlNode *
start_node (GainXmlNode *parent, const char *at)
{
  GainXmlNode *node = g_new0 (GainXmlNode, 1);

  node->parent = parent;
  node->start = at;
  node->content = skip_tag (at);
  node->end = node->content;
  if (parent == NULL)
    return node;

  node->depth = parent->depth + 1;
  if (parent->last_child != NULL)
    parent->last_child->next = node;
  else
    parent->first_child = node;
  parent->last_child = node;
  return node;
}

GPtrArray *
gain_xml_scan (const char *text)
{
  GPtrArray *nodes = g_ptr_array_new_with_free_func (g_free);
  GainXmlNode *open = NULL;

  for (const char *at = strchr (text, '<'); at != NULL; at = strchr (at, '<'))
    {
      const char *after = skip_other_markup (at);

      if (after != NULL)
        at = after;
      else if (at[1] == '/' && open != NULL)
        {
          open->content_end = at;
          at = open->end = skip_tag (at);
          open = open->parent;
        }
      else
        {
          GainXmlNode *node = start_node (open, at);

          g_ptr_array_add (nodes, node);
          at = node->content;
          if (at[-2] != '/')
            open = node;
        }
    }
  return nodes;
}

bool
gain_xml_scan_attribute (
    const GainXmlNode *node, const char *name, const char **start, const char **quote, const char **end)
{
  const char *at = node->start + strcspn (node->start, SPACES "/>");

  for (;;)
    {
      const char *given = at + strspn (at, SPACES);

      *start = *quote = *end = at;
      if (*given == '/' || *given == '>' || *given == '\0')
        return false;
      *quote = given + strcspn (given, "\"'");
      at = *end = **quote != '\0' ? skip_past (*quote + 1, **quote == '"' ? "\"" : "'") : *quote;
      if (strcspn (given, SPACES "=") == strlen (name) && starts_with (given, name))
        return true;
    }
}

bool
gain_xml_node_is (const GainXmlNode *node, const char *element)
{
  return starts_with (node->start + 1, element)
         && strchr (SPACES "/>", node->start[1 + strlen (element)]) != NULL;
}

GainXmlNode *
gain_xml_node_find (const GainXmlNode *parent, const char *element)
{
  GainXmlNode *found = NULL;

  for (GainXmlNode *child = parent->first_child; child != NULL; child = child->next)
    if (gain_xml_node_is (child, element))
      found = child;
  return found;
}
