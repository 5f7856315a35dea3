#include "formats/gain-xml-patch-private.h"

#include <string.h>

#define BLANKS " \t"
#define WRITER_INDENT "  "

typedef struct
{
  const char *start;
  const char *end;
  guint rank; /* of those that start at one place, the higher comes first: the inner before the outer */
  char *text;
} Change;

struct GainXmlPatch
{
  const char *text;
  const char *newline;
  char *indent_step;
  GPtrArray *nodes;
  GArray *changes;
};

/* Where the blanks before @at begin. */
static const char *
skip_blanks_back (const GainXmlPatch *self, const char *at)
{
  while (at > self->text && (at[-1] == ' ' || at[-1] == '\t'))
    at--;
  return at;
}

static bool
starts_line (const GainXmlPatch *self, const char *at)
{
  at = skip_blanks_back (self, at);
  return at > self->text && at[-1] == '\n';
}

static bool
ends_line (const char *at)
{
  at += strspn (at, BLANKS);
  return *at == '\n' || *at == '\r';
}

/* The indentation of @node; or, if it shares its line, what its depth calls for. */
static char *
dup_indent (const GainXmlPatch *self, const GainXmlNode *node)
{
  const char *blanks = skip_blanks_back (self, node->start);
  GString *indent = g_string_new (NULL);

  if (starts_line (self, node->start))
    g_string_append_len (indent, blanks, node->start - blanks);
  else
    for (guint i = 0; i < node->depth; i++)
      g_string_append (indent, self->indent_step);
  return g_string_free (indent, FALSE);
}

GainXmlPatch *
gain_xml_patch_new (const char *text)
{
  GainXmlPatch *self = g_new0 (GainXmlPatch, 1);
  const char *line_end = strchr (text, '\n');
  const GainXmlNode *first;

  self->text = text;
  self->newline = line_end != NULL && line_end > text && line_end[-1] == '\r' ? "\r\n" : "\n";
  self->nodes = gain_xml_scan (text);
  self->changes = g_array_new (FALSE, FALSE, sizeof (Change));
  first = gain_xml_patch_get_root (self)->first_child;
  self->indent_step =
      first != NULL && starts_line (self, first->start) ? dup_indent (self, first) : g_strdup (WRITER_INDENT);
  return self;
}

GainXmlNode *
gain_xml_patch_get_root (GainXmlPatch *self)
{
  g_assert (self->nodes->len > 0);

  return g_ptr_array_index (self->nodes, 0);
}

static int
compare_changes (gconstpointer first, gconstpointer second)
{
  const Change *a = first;
  const Change *b = second;

  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  if (a->end != b->end)
    return a->end < b->end ? -1 : 1;
  return (a->rank < b->rank) - (a->rank > b->rank);
}

GBytes *
gain_xml_patch_finish (GainXmlPatch *self)
{
  GString *out = g_string_new (NULL);
  const char *copied = self->text;

  /* The sort is stable, so elements that are inserted at one place keep their order. */
  g_array_sort (self->changes, compare_changes);
  for (guint i = 0; i < self->changes->len; i++)
    {
      Change *change = &g_array_index (self->changes, Change, i);

      g_assert (change->start >= copied);
      g_string_append_len (out, copied, change->start - copied);
      g_string_append (out, change->text);
      g_free (change->text);
      copied = change->end;
    }
  g_string_append (out, copied);

  g_array_unref (self->changes);
  g_ptr_array_unref (self->nodes);
  g_free (self->indent_step);
  g_free (self);
  return g_string_free_to_bytes (out);
}

/* Takes the change's text. */
static void
add (GainXmlPatch *self, Change change)
{
  g_array_append_val (self->changes, change);
}

void
gain_xml_patch_set (GainXmlPatch *self, const GainXmlNode *node, const char *name, const char *value)
{
  const char *start;
  const char *quote;
  const char *end;
  bool present = gain_xml_scan_attribute (node, name, &start, &quote, &end);
  g_autofree char *escaped = value != NULL ? gain_xml_escape_attribute (value) : NULL;

  if (escaped == NULL)
    add (self, (Change){ start, end, .text = g_strdup ("") });
  else if (!present)
    add (self, (Change){ start, end, .text = g_strdup_printf (" %s=\"%s\"", name, escaped) });
  else if (strchr (escaped, *quote) != NULL)
    add (self, (Change){ quote, end, .text = g_strdup_printf ("\"%s\"", escaped) });
  else
    add (self, (Change){ quote + 1, end - 1, .text = g_steal_pointer (&escaped) });
}

/* Where the line break and the indentation before @at begin. */
static const char *
skip_line_break_back (const GainXmlPatch *self, const char *at)
{
  at = skip_blanks_back (self, at) - 1;
  return at > self->text && at[-1] == '\r' ? at - 1 : at;
}

void
gain_xml_patch_remove (GainXmlPatch *self, const GainXmlNode *node)
{
  bool is_alone = starts_line (self, node->start) && ends_line (node->end);

  add (self, (Change){ is_alone ? skip_line_break_back (self, node->start) : node->start, node->end,
                       .text = g_strdup ("") });
}

/* What @elements has written, each tag's line in this document's style and after a line break. */
static char *
restyle (const GainXmlPatch *self, GainXmlWriter *elements, const char *indent)
{
  g_autofree char *written = gain_xml_writer_finish_elements (elements);
  GString *out = g_string_new (NULL);

  for (const char *at = written; *at != '\0'; at++)
    {
      gsize n_spaces = *at == '\n' ? strspn (at + 1, " ") : 0;

      if (*at != '\n' || at[1 + n_spaces] != '<')
        {
          g_string_append_c (out, *at);
          continue;
        }
      g_string_append (out, self->newline);
      g_string_append (out, indent);
      for (gsize i = 0; i < n_spaces; i += strlen (WRITER_INDENT))
        g_string_append (out, self->indent_step);
      at += n_spaces;
    }
  return g_string_free (out, FALSE);
}

/* A comment that ends the line of @node is about it, and stays with it. */
static const char *
place_after (const GainXmlNode *node)
{
  const char *at = node->end + strspn (node->end, BLANKS);

  if (strncmp (at, "<!--", strlen ("<!--")) == 0)
    at = strstr (at + strlen ("<!--"), "-->") + strlen ("-->");
  return ends_line (at) ? at + strspn (at, BLANKS) : node->end;
}

/* Gives a childless @node an end tag on a line of its own, and returns where its children go. */
static const char *
make_room (GainXmlPatch *self, GainXmlNode *node, const char *indent)
{
  const char *place = node->content_end != NULL ? node->content_end : node->end;
  int name_length = (int) strcspn (node->start + 1, BLANKS "\r\n/>");

  if (node->content_end != NULL && starts_line (self, place))
    return skip_line_break_back (self, place);
  if (node->opened)
    return place;

  node->opened = true;
  if (node->content_end != NULL)
    add (self, (Change){ place, place, 2 * node->depth + 1, g_strconcat (self->newline, indent, NULL) });
  else
    {
      add (self, (Change){ place - strlen ("/>"), place, .text = g_strdup (">") });
      add (self,
           (Change){ place, place, 2 * node->depth + 1,
                     g_strdup_printf ("%s%s</%.*s>", self->newline, indent, name_length, node->start + 1) });
    }
  return place;
}

void
gain_xml_patch_insert (GainXmlPatch *self,
                       GainXmlNode *parent,
                       const GainXmlNode *after,
                       GainXmlWriter *elements)
{
  const GainXmlNode *sibling = after != NULL ? after : parent->first_child;
  g_autofree char *outer = dup_indent (self, parent);
  g_autofree char *indent =
      sibling != NULL ? dup_indent (self, sibling) : g_strconcat (outer, self->indent_step, NULL);
  g_autofree char *text = restyle (self, elements, indent);
  const char *place;

  if (text[0] == '\0')
    return;
  if (after != NULL)
    place = place_after (after);
  else
    place = sibling != NULL ? parent->content : make_room (self, parent, outer);
  add (self, (Change){ place, place, 2 * (parent->depth + 1), g_steal_pointer (&text) });
}

void
gain_xml_patch_replace (GainXmlPatch *self, const GainXmlNode *node, GainXmlWriter *elements)
{
  g_autofree char *indent = dup_indent (self, node);
  char *text = g_strchug (restyle (self, elements, indent));

  add (self, (Change){ node->start, node->end, .text = text });
}

void
gain_xml_patch_set_text (GainXmlPatch *self, GainXmlNode *parent, const char *element, const char *text)
{
  const GainXmlNode *node = gain_xml_node_find (parent, element);
  GainXmlWriter *writer = gain_xml_writer_new ();

  gain_xml_open (writer, element);
  gain_xml_put_text (writer, text);
  gain_xml_close (writer);
  if (node != NULL)
    gain_xml_patch_replace (self, node, writer);
  else
    gain_xml_patch_insert (self, parent, NULL, writer);
}
