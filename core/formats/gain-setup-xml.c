#include "formats/gain-setup-xml-private.h"

#include "formats/gain-target-xml-private.h"
#include "model/gain-target-option-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static bool
read_target (GainXmlReader *reader, const char *element, gpointer target)
{
  if (!g_str_equal (element, "target"))
    return false;
  if (*(GainTarget **) target != NULL)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("there is more than one <%s> here"), element);
  gain_target_xml_read (reader, target);
  return true;
}

static bool
read_child (GainXmlReader *reader, const char *element, gpointer data)
{
  static const GainXmlHandler base = { read_target };
  GainSetup *setup = data;

  if (!g_str_equal (element, "tuned-from"))
    return read_target (reader, element, (gpointer) &setup->target);
  gain_xml_descend (reader, &base, (gpointer) &setup->base_target);
  return true;
}

static void
finish_reading (GainXmlReader *reader, gpointer data)
{
  GainSetup *setup = data;

  if (setup->target == NULL && setup->base_target != NULL)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("a <setup> with <tuned-from> needs a <target> of its own"));
  else if (setup->target != NULL && setup->base_target == NULL)
    setup->base_target = gain_target_ref (setup->target);
}

void
gain_setup_xml_read (GainXmlReader *reader, GainSetup *setup, guint *line)
{
  static const GainXmlHandler content = { read_child, finish_reading };
  const char *mode = gain_xml_optional_string (reader, "mode");

  if (*line != 0)
    gain_xml_fail (reader, GAIN_ERROR_PARSE, _ ("there are two <%s> elements; the first is on line %u"),
                   "setup", *line);
  *line = gain_xml_get_line (reader);

  setup->has_mode = mode != NULL;
  if (mode != NULL && !gain_mode_from_string (mode, &setup->mode))
    gain_xml_fail (reader, GAIN_ERROR_PARSE,
                   _ ("“%s” is not a mode; the modes are uniform, per-net and per-channel"), mode);
  gain_xml_optional_boolean (reader, "rewrite", &setup->rewrite);
  gain_xml_descend (reader, &content, setup);
}

static const char *
mode_text (const GainSetup *setup)
{
  return setup->has_mode ? gain_mode_to_string (setup->mode) : NULL;
}

static bool
is_tuned (const GainSetup *setup)
{
  return setup->target != NULL && !gain_target_equal (setup->target, setup->base_target);
}

static void
write_base (GainXmlWriter *writer, const GainSetup *setup)
{
  if (!is_tuned (setup))
    return;
  gain_xml_open (writer, "tuned-from");
  gain_target_xml_write (writer, setup->base_target);
  gain_xml_close (writer);
}

static GainXmlWriter *
write_setup (const GainSetup *setup)
{
  GainXmlWriter *writer = gain_xml_writer_new ();

  gain_xml_open (writer, "setup");
  if (setup->has_mode)
    gain_xml_put_string (writer, "mode", mode_text (setup));
  if (setup->rewrite)
    gain_xml_put_boolean (writer, "rewrite", true);
  if (setup->target != NULL)
    gain_target_xml_write (writer, setup->target);
  write_base (writer, setup);
  gain_xml_close (writer);
  return writer;
}

/* The options of one element of a target. The element is added if it was left out. */
static void
patch_options (GainXmlPatch *patch,
               GainXmlNode *parent,
               const GainTargetOption *options,
               guint n_options,
               const GainTarget *saved,
               const GainTarget *target)
{
  g_autofree char *element = g_strndup (options->name, strcspn (options->name, "."));
  const GainXmlNode *node = gain_xml_node_find (parent, element);
  GainXmlWriter *added = gain_xml_writer_new ();
  bool adding = false;

  for (const GainTargetOption *option = options; option < options + n_options; option++)
    {
      g_autofree char *before = gain_target_option_format (option, saved);
      g_autofree char *after = gain_target_option_format (option, target);
      const char *attribute = option->name + strlen (element) + 1;

      if (g_str_equal (before, after))
        continue;
      if (node != NULL)
        {
          /* All kinds of cell are written as no list at all. */
          gain_xml_patch_set (patch, node, attribute,
                              option->type == GAIN_OPTION_KINDS && after[0] == '\0' ? NULL : after);
          continue;
        }
      if (!adding)
        gain_xml_open (added, element);
      adding = true;
      gain_xml_put_string (added, attribute, after);
    }
  if (adding)
    gain_xml_close (added);
  gain_xml_patch_insert (patch, parent, parent->last_child, added);
}

static void
patch_target (GainXmlPatch *patch, GainXmlNode *node, const GainTarget *saved, const GainTarget *target)
{
  guint n_options;
  const GainTargetOption *options = gain_target_options (&n_options);

  if (!g_str_equal (saved->name, target->name))
    gain_xml_patch_set (patch, node, "name", target->name);
  if (saved->mode != target->mode)
    gain_xml_patch_set (patch, node, "mode", gain_mode_to_string (target->mode));
  if (!g_str_equal (saved->description, target->description))
    gain_xml_patch_set_text (patch, node, "description", target->description);

  for (guint first = 0, end = 0; first < n_options; first = end)
    {
      gsize prefix_length = strcspn (options[first].name, ".") + 1;

      while (end < n_options && strncmp (options[end].name, options[first].name, prefix_length) == 0)
        end++;
      patch_options (patch, node, &options[first], end - first, saved, target);
    }
}

/* The <tuned-from> that holds a target, or NULL. */
static GainXmlNode *
find_base (const GainXmlNode *setup)
{
  for (GainXmlNode *child = setup->first_child; child != NULL; child = child->next)
    if (gain_xml_node_is (child, "tuned-from") && gain_xml_node_find (child, "target") != NULL)
      return child;
  return NULL;
}

static void
patch_targets (GainXmlPatch *patch, GainXmlNode *node, const GainSetup *saved, const GainSetup *setup)
{
  GainXmlNode *target = gain_xml_node_find (node, "target");
  const GainXmlNode *base = find_base (node);
  GainXmlWriter *added = gain_xml_writer_new ();

  if (target != NULL && setup->target != NULL)
    patch_target (patch, target, saved->target, setup->target);
  else if (target != NULL)
    gain_xml_patch_remove (patch, target);
  else if (setup->target != NULL)
    gain_target_xml_write (added, setup->target);

  if (base == NULL)
    write_base (added, setup);
  else if (setup->target == NULL || (is_tuned (saved) && !is_tuned (setup)))
    gain_xml_patch_remove (patch, base);
  else
    patch_target (patch, gain_xml_node_find (base, "target"), saved->base_target, setup->base_target);
  gain_xml_patch_insert (patch, node, node->last_child, added);
}

void
gain_setup_xml_patch (GainXmlPatch *patch, GainXmlNode *root, const GainSetup *saved, const GainSetup *setup)
{
  GainXmlNode *node = gain_xml_node_find (root, "setup");

  if (gain_setup_equal (saved, setup))
    return;
  if (node == NULL)
    {
      gain_xml_patch_insert (patch, root, root->last_child, write_setup (setup));
      return;
    }
  if (g_strcmp0 (mode_text (saved), mode_text (setup)) != 0)
    gain_xml_patch_set (patch, node, "mode", mode_text (setup));
  if (saved->rewrite != setup->rewrite)
    gain_xml_patch_set (patch, node, "rewrite", setup->rewrite ? "true" : NULL);
  patch_targets (patch, node, saved, setup);
}
