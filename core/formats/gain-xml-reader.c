#include "formats/gain-xml-state-private.h"
#include "model/gain-error-private.h"
#include "model/gain-limits-private.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/globals.h>
#include <string.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError ParserError;
#else
typedef xmlError ParserError;
#endif

typedef struct
{
  const char *name; /* libxml2 keeps it until the end */
  guint line;
  guint first_warning;
  bool skipped;
  bool has_stray_text;
  char **text;
  const GainXmlHandler *handler;
  gpointer data;
} Element;

static Element *
innermost (GainXmlReader *self)
{
  return &g_array_index (self->open, Element, self->open->len - 1);
}

static void
element_clear (gpointer data)
{
  Element *element = data;

  if (element->handler != NULL && element->handler->free_data != NULL)
    element->handler->free_data (element->data);
}

void
gain_xml_descend (GainXmlReader *self, const GainXmlHandler *handler, gpointer data)
{
  innermost (self)->handler = handler;
  innermost (self)->data = data;
}

void
gain_xml_collect_text (GainXmlReader *self, char **text)
{
  innermost (self)->text = text;
  g_string_truncate (self->text, 0);
}

void
gain_xml_skip_content (GainXmlReader *self)
{
  innermost (self)->skipped = true;
}

const char *
gain_xml_get_file (const GainXmlReader *self)
{
  return self->file;
}

const char *
gain_xml_get_encoding (const GainXmlReader *self)
{
  const xmlCharEncodingHandler *encoder = self->parser->input->buf->encoder;

  return encoder != NULL && g_ascii_strcasecmp (encoder->name, "UTF-8") != 0 ? encoder->name : NULL;
}

guint
gain_xml_get_line (const GainXmlReader *self)
{
  return self->line;
}

bool
gain_xml_failed (const GainXmlReader *self)
{
  return self->error != NULL;
}

void
gain_xml_fail (GainXmlReader *self, GainError code, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list arguments;

  if (gain_xml_failed (self))
    return;
  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  gain_error_set_at (&self->error, code, self->file, self->line, "%s", cause);
}

void
gain_xml_take_error (GainXmlReader *self, GError *error)
{
  if (gain_xml_failed (self))
    g_error_free (error);
  else
    self->error = error;
}

GStrv
gain_xml_take_warnings (GainXmlReader *self)
{
  guint first = innermost (self)->first_warning;
  GStrv warnings = g_new0 (char *, self->warnings->len - first + 1);

  for (guint i = self->warnings->len; i-- > first;)
    warnings[i - first] = g_ptr_array_steal_index (self->warnings, i);
  return warnings;
}

static guint
current_line (const GainXmlReader *self)
{
  int line = self->parser != NULL ? xmlSAX2GetLineNumber (self->parser) : 1;

  return (guint) MAX (line, 1) + self->input.skipped_lines;
}

/* The parser stands at the end of the tag, which may be lines below its start. */
static guint
tag_line (const GainXmlReader *self)
{
  const xmlParserInput *input = self->parser->input;
  guint line = current_line (self);

  for (const xmlChar *at = input->cur; at > input->base && at[-1] != '<'; at--)
    line -= at[-1] == '\n';
  return line;
}

static void
stop_if_failed (GainXmlReader *self)
{
  if (gain_xml_failed (self))
    xmlStopParser (self->parser);
}

/* Takes @cause. */
static void
warn (GainXmlReader *self, guint line, char *cause)
{
  if (self->warnings->len < GAIN_MAX_XML_WARNINGS)
    g_ptr_array_add (self->warnings, gain_message_at (self->file, line, cause));
  g_free (cause);
}

static void
skip_unknown (GainXmlReader *self, const char *name, const char *parent)
{
  gain_xml_skip_content (self);
  warn (self, self->line,
        g_strdup_printf (_ ("warning: <%s> is unknown within <%s>, and has no effect"), name, parent));
}

static void
refuse_attributes (GainXmlReader *self)
{
  gain_xml_fail (self, GAIN_ERROR_UNSUPPORTED, _ ("this element passes the limit of %d attributes"),
                 GAIN_MAX_XML_ATTRIBUTES);
}

static void
check_limits (GainXmlReader *self, int n_attributes)
{
  if (self->open->len > GAIN_MAX_XML_DEPTH)
    gain_xml_fail (self, GAIN_ERROR_UNSUPPORTED, _ ("elements are nested deeper than the limit of %d"),
                   GAIN_MAX_XML_DEPTH);
  else if (n_attributes > GAIN_MAX_XML_ATTRIBUTES)
    refuse_attributes (self);
  stop_if_failed (self);
}

static void
start_root (GainXmlReader *self, const char *name)
{
  if (g_str_equal (name, self->root))
    self->start (self, self->start_data);
  else
    gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("this file holds a <%s>, and a <%s> is needed here"), name,
                   self->root);
}

static void
on_start (void *data,
          const xmlChar *local_name,
          const xmlChar *prefix,
          const xmlChar *uri,
          int n_namespaces,
          const xmlChar **namespaces,
          int n_attributes,
          int n_defaulted,
          const xmlChar **fields)
{
  GainXmlReader *self = data;
  const char *name = (const char *) local_name;
  Element parent = self->open->len > 0 ? *innermost (self) : (Element){ 0 };
  Element element = { name, tag_line (self), self->warnings->len, parent.skipped };

  g_array_append_val (self->open, element);
  self->line = element.line;
  check_limits (self, n_attributes + n_namespaces);
  if (element.skipped || gain_xml_failed (self))
    return;

  gain_xml_load_attributes (self, name, n_attributes, fields);
  if (parent.name == NULL)
    start_root (self, name);
  else if (parent.handler == NULL || prefix != NULL || !parent.handler->child (self, name, parent.data))
    {
      skip_unknown (self, name, parent.name);
      return;
    }
  gain_xml_refuse_unused_attributes (self);
  stop_if_failed (self);
}

static void
on_end (void *data, const xmlChar *local_name, const xmlChar *prefix, const xmlChar *uri)
{
  GainXmlReader *self = data;
  const Element *element;

  if (gain_xml_failed (self))
    return;

  element = innermost (self);
  self->line = element->line;
  if (element->text != NULL)
    {
      g_free (*element->text);
      *element->text = g_strstrip (g_strdup (self->text->str));
    }
  if (element->handler != NULL && element->handler->end != NULL)
    element->handler->end (self, element->data);
  g_array_remove_index (self->open, self->open->len - 1);
  stop_if_failed (self);
}

/* The parser stands at the end of @text. */
static void
warn_of_text (GainXmlReader *self, const xmlChar *text, int length)
{
  guint line = current_line (self);
  int first = 0;

  while (first < length && g_ascii_isspace (text[first]))
    first++;
  if (first == length)
    return;
  for (int i = first; i < length; i++)
    line -= text[i] == '\n' && line > innermost (self)->line;
  innermost (self)->has_stray_text = true;
  warn (self, line,
        g_strdup_printf (_ ("warning: the text within <%s> has no effect"), innermost (self)->name));
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  GainXmlReader *self = data;

  if (self->open->len == 0)
    return;
  if (innermost (self)->text != NULL)
    g_string_append_len (self->text, (const char *) text, length);
  else if (!innermost (self)->skipped && !innermost (self)->has_stray_text)
    warn_of_text (self, text, length);
}

static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  GainXmlReader *self = data;

  self->line = current_line (self);
  if (public_id != NULL || system_id != NULL)
    gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("a DTD that refers to another file is refused"));
  stop_if_failed (self);
}

/* Even one that stays within the file can expand without limit. The signature is libxml2's. */
static void
on_entity (void *data,
           const xmlChar *name,
           int type,
           const xmlChar *public_id,
           const xmlChar *system_id,
           xmlChar *content) /* NOLINT(readability-non-const-parameter) */
{
  GainXmlReader *self = data;

  self->line = current_line (self);
  gain_xml_fail (self, GAIN_ERROR_PARSE,
                 system_id != NULL ? _ ("the entity “%s” refers to another file, and is refused")
                                   : _ ("the entity “%s” is refused: write its text where it is used"),
                 (const char *) name);
  stop_if_failed (self);
}

static void
on_error (void *data, ParserError *error)
{
  GainXmlReader *self = data;
  g_autofree char *detail = NULL;

  if (error->level < XML_ERR_ERROR)
    return;
  detail = g_utf8_make_valid (error->message != NULL ? error->message : "", -1);
  self->line = current_line (self);
  gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("not well-formed XML: %s"),
                 g_strstrip (g_strdelimit (detail, "\n", ' ')));
}

/* Before 2.12, libxml2 compares each attribute of a tag with all the others, and only then tells us of the
 * tag. Its tables show a long one coming: five slots an attribute, doubled, and two a namespace. */
static bool
is_in_endless_tag (const GainXmlReader *self)
{
#if LIBXML_VERSION < 21200
  return self->parser != NULL
         && MAX (self->parser->maxatts / 20, self->parser->nsNr / 4) > GAIN_MAX_XML_ATTRIBUTES;
#else
  return false;
#endif
}

static int
on_read (void *data, char *buffer, int capacity)
{
  GainXmlReader *self = data;
  gsize length = MIN ((gsize) capacity, self->input.n_unread);

  if (is_in_endless_tag (self))
    {
      self->line = current_line (self);
      refuse_attributes (self);
    }
  if (gain_xml_failed (self))
    return 0;

  memcpy (buffer, self->input.unread, length);
  self->input.unread += length;
  self->input.n_unread -= length;
  return (int) length;
}

static void
run_parser (GainXmlReader *self, int options)
{
  xmlSAXHandler callbacks = {
    .initialized = XML_SAX2_MAGIC,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
    .internalSubset = on_doctype,
    .entityDecl = on_entity,
    .serror = on_error,
  };
  xmlStructuredErrorFunc outer_handler = xmlStructuredError;
  void *outer_context = xmlStructuredErrorContext;

  /* Faults of encoding pass the parser by, and would be printed. This handler is the thread's own. */
  xmlSetStructuredErrorFunc (self, on_error);
  self->parser = xmlCreateIOParserCtxt (&callbacks, self, on_read, NULL, self, XML_CHAR_ENCODING_NONE);
  if (self->parser == NULL)
    g_error ("No memory for an XML parser");

  /* No entity can be declared, so NOENT expands only those of XML itself, such as &amp;. */
  xmlCtxtUseOptions (self->parser, XML_PARSE_NONET | XML_PARSE_NOENT | options);
  if (xmlParseDocument (self->parser) != 0)
    gain_xml_fail (self, GAIN_ERROR_PARSE, _ ("not well-formed XML"));

  /* Declarations make libxml2 start a tree, whatever the callbacks. */
  g_clear_pointer (&self->parser->myDoc, xmlFreeDoc);
  g_clear_pointer (&self->parser, xmlFreeParserCtxt);
  xmlSetStructuredErrorFunc (outer_context, outer_handler);
}

bool
gain_xml_read (GBytes *xml,
               const char *file,
               const char *root,
               void (*start) (GainXmlReader *reader, gpointer data),
               gpointer data,
               GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Element));
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) given = g_array_new (FALSE, FALSE, sizeof (GainXmlAttribute));
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GPtrArray) absent = g_ptr_array_new ();
  GainXmlReader self = {
    .file = file,
    .line = 1,
    .warnings = warnings,
    .open = open,
    .text = text,
    .attributes = { .given = given, .values = values, .absent = absent },
    .root = root,
    .start = start,
    .start_data = data,
  };

  xmlInitParser ();
  g_array_set_clear_func (open, element_clear);
  gain_xml_input_init (&self.input, xml);
  if (self.input.n_unread == 0)
    gain_xml_fail (&self, GAIN_ERROR_PARSE, _ ("the file is empty"));
  else
    run_parser (&self, self.input.is_utf8 ? XML_PARSE_IGNORE_ENC : 0);

  g_free (self.input.copy);
  while (open->len > 0)
    g_array_remove_index (open, open->len - 1);
  if (self.error == NULL)
    return true;
  g_propagate_error (error, self.error);
  return false;
}
