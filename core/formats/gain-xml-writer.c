#include "formats/gain-xml-writer-private.h"

#include "model/gain-number-private.h"

#include <string.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
#define MAX_DEPTH 16
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

struct GainXmlWriter
{
  GString *xml;
  const char *open[MAX_DEPTH];
  guint depth;
  bool in_tag; /* attributes may still follow */
  bool after_text;
};

GainXmlWriter *
gain_xml_writer_new (void)
{
  GainXmlWriter *self = g_new0 (GainXmlWriter, 1);

  self->xml = g_string_new (DECLARATION);
  return self;
}

GBytes *
gain_xml_writer_finish (GainXmlWriter *self)
{
  GString *xml = self->xml;

  g_assert (self->depth == 0);

  g_free (self);
  g_string_append_c (xml, '\n');
  return g_string_free_to_bytes (xml);
}

char *
gain_xml_writer_finish_elements (GainXmlWriter *self)
{
  GString *xml = self->xml;

  g_assert (self->depth == 0);

  g_free (self);
  return g_string_free (g_string_erase (xml, 0, strlen (DECLARATION)), FALSE);
}

/* Most pieces are a few bytes, for which the inlined g_string_append_c() is the fastest way. */
static void
append (GainXmlWriter *self, const char *text)
{
  for (; *text != '\0'; text++)
    g_string_append_c (self->xml, *text);
}

/* What to write for @c, or NULL for itself. A reader turns an attribute's bare tabs and newlines into spaces.
 */
static const char *
escape (char c, bool in_attribute)
{
  switch (c)
    {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '\r':
      return "&#13;";
    case '"':
      return in_attribute ? "&quot;" : NULL;
    case '\n':
      return in_attribute ? "&#10;" : NULL;
    case '\t':
      return in_attribute ? "&#9;" : NULL;
    default:
      /* XML cannot hold the other control characters at all. */
      return (guchar) c < ' ' ? REPLACEMENT_CHARACTER : NULL;
    }
}

static void
append_escaped (GainXmlWriter *self, const char *text, bool in_attribute)
{
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  for (const char *at = mended != NULL ? mended : text; *at != '\0'; at++)
    {
      const char *escaped = escape (*at, in_attribute);

      if (escaped != NULL)
        append (self, escaped);
      else
        g_string_append_c (self->xml, *at);
    }
}

char *
gain_xml_escape_attribute (const char *value)
{
  GainXmlWriter bare = { g_string_new (NULL) };

  append_escaped (&bare, value, true);
  return g_string_free (bare.xml, FALSE);
}

static void
end_tag (GainXmlWriter *self)
{
  if (self->in_tag)
    append (self, ">");
  self->in_tag = false;
}

static void
new_line (GainXmlWriter *self)
{
  append (self, "\n");
  for (guint i = 0; i < self->depth; i++)
    append (self, "  ");
}

void
gain_xml_open (GainXmlWriter *self, const char *element)
{
  g_assert (self->depth < MAX_DEPTH);

  end_tag (self);
  new_line (self);
  append (self, "<");
  append (self, element);
  self->open[self->depth++] = element;
  self->in_tag = true;
}

void
gain_xml_close (GainXmlWriter *self)
{
  g_assert (self->depth > 0);

  self->depth--;
  if (self->in_tag)
    append (self, "/");
  else
    {
      if (!self->after_text)
        new_line (self);
      append (self, "</");
      append (self, self->open[self->depth]);
    }
  append (self, ">");
  self->in_tag = false;
  self->after_text = false;
}

static void
start_attribute (GainXmlWriter *self, const char *name)
{
  g_assert (self->in_tag);

  append (self, " ");
  append (self, name);
  append (self, "=\"");
}

void
gain_xml_put_string (GainXmlWriter *self, const char *name, const char *value)
{
  start_attribute (self, name);
  append_escaped (self, value, true);
  append (self, "\"");
}

void
gain_xml_put_number (GainXmlWriter *self, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  start_attribute (self, name);
  append (self, gain_number_format (text, value));
  append (self, "\"");
}

void
gain_xml_put_int (GainXmlWriter *self, const char *name, int value)
{
  gain_xml_put_number (self, name, value);
}

void
gain_xml_put_boolean (GainXmlWriter *self, const char *name, bool value)
{
  gain_xml_put_string (self, name, value ? "true" : "false");
}

void
gain_xml_put_text (GainXmlWriter *self, const char *text)
{
  end_tag (self);
  append_escaped (self, text, false);
  self->after_text = true;
}

void
gain_xml_put_text_element (GainXmlWriter *self, const char *element, const char *text)
{
  if (text[0] == '\0')
    return;
  gain_xml_open (self, element);
  gain_xml_put_text (self, text);
  gain_xml_close (self);
}
