/* Undoes what editors do to an XML file, and libxml2 would refuse or miscount. */
#include "formats/gain-xml-state-private.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool
starts_with (const GainXmlInput *self, const char *mark)
{
  return self->n_unread >= strlen (mark) && memcmp (self->unread, mark, strlen (mark)) == 0;
}

/* An editor that saves as UTF-8 adds the mark, and leaves the declaration of another encoding as it was. */
static void
skip_utf8_mark (GainXmlInput *self)
{
  self->is_utf8 =
      starts_with (self, BYTE_ORDER_MARK) && g_utf8_validate_len (self->unread, self->n_unread, NULL);
  if (!self->is_utf8)
    return;
  self->unread += strlen (BYTE_ORDER_MARK);
  self->n_unread -= strlen (BYTE_ORDER_MARK);
}

/* XML forbids them before its declaration, and pasted files often have them. In UTF-16 a NUL would follow. */
static void
skip_leading_spaces (GainXmlInput *self)
{
  while (self->n_unread > 0 && g_ascii_isspace (self->unread[0])
         && (self->n_unread == 1 || self->unread[1] != '\0'))
    {
      self->skipped_lines += *self->unread++ == '\n';
      self->n_unread--;
    }
}

/* libxml2 counts a file whose lines end in CR alone as one line. A character is @width bytes, and an ASCII
 * one has its code in that at @place and 0 in any other. */
static void
mend_line_ends (GainXmlInput *self, gsize width, gsize place)
{
  char feed[2] = { 0 };
  char carriage_return[2] = { 0 };

  feed[place] = '\n';
  carriage_return[place] = '\r';
  for (gsize i = 0; i + width <= self->n_unread; i += width)
    if (memcmp (self->unread + i, feed, width) == 0)
      return;

  self->unread = self->copy = g_memdup2 (self->unread, self->n_unread);
  for (gsize i = 0; i + width <= self->n_unread; i += width)
    if (memcmp (self->copy + i, carriage_return, width) == 0)
      self->copy[i + place] = '\n';
}

void
gain_xml_input_init (GainXmlInput *self, GBytes *xml)
{
  *self = (GainXmlInput){ 0 };
  self->unread = g_bytes_get_data (xml, &self->n_unread);
  skip_utf8_mark (self);
  skip_leading_spaces (self);

  if (starts_with (self, "\xff\xfe"))
    mend_line_ends (self, 2, 0);
  else if (starts_with (self, "\xfe\xff"))
    mend_line_ends (self, 2, 1);
  else if (self->n_unread > 0 && memchr (self->unread, '\0', self->n_unread) == NULL)
    mend_line_ends (self, 1, 0);
}
