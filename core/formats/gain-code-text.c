#include "formats/gain-code-text-private.h"

#include "model/gain-number-private.h"

#define MAX_STEM_LENGTH 40
#define MAX_LISTED_VIOLATIONS 10

static char *
make_stem (const char *name)
{
  GString *stem = g_string_new (NULL);
  bool parted = false;

  for (const char *at = name; *at != '\0' && stem->len < MAX_STEM_LENGTH; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c < 0x80 && !g_ascii_isalnum (*at))
        {
          parted = stem->len > 0;
          continue;
        }
      if (parted)
        g_string_append_c (stem, '_');
      parted = false;
      if (c < 0x80)
        g_string_append_c (stem, g_ascii_tolower (*at));
      else
        g_string_append_printf (stem, "u%04x", c);
    }
  if (stem->len == 0)
    g_string_append (stem, "unnamed");
  return g_string_free (stem, FALSE);
}

/* A name that is an identifier already keeps it, whatever other names come to the same stem. */
static GStrv
make_distinct (const char *const *names, guint n_names)
{
  GStrv identifiers = g_new0 (char *, n_names + 1);
  g_autoptr (GHashTable) last_suffixes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < n_names; i++)
    {
      g_autofree char *stem = make_stem (names[i]);

      if (g_str_equal (stem, names[i])
          && g_hash_table_insert (last_suffixes, g_strdup (stem), GUINT_TO_POINTER (1)))
        identifiers[i] = g_steal_pointer (&stem);
    }
  for (guint i = 0; i < n_names; i++)
    {
      if (identifiers[i] != NULL)
        continue;

      char *stem = make_stem (names[i]);
      guint suffix = MAX (1, GPOINTER_TO_UINT (g_hash_table_lookup (last_suffixes, stem)));
      char *identifier = g_strdup (stem);

      while (g_hash_table_contains (last_suffixes, identifier))
        {
          g_free (identifier);
          identifier = g_strdup_printf ("%s_%u", stem, ++suffix);
        }
      g_hash_table_insert (last_suffixes, g_strdup (identifier), GUINT_TO_POINTER (1));
      g_hash_table_insert (last_suffixes, stem, GUINT_TO_POINTER (suffix));
      identifiers[i] = identifier;
    }
  return identifiers;
}

GainIdentifiers
gain_identifiers_for (const GainSchedule *schedule)
{
  const GainNetlist *circuit = schedule->program->circuit;
  g_autofree const char **nets = g_new0 (const char *, circuit->n_nets);
  g_autofree const char **outputs = g_new0 (const char *, circuit->n_outputs);

  for (guint i = 0; i < circuit->n_nets; i++)
    nets[i] = circuit->nets[i].id;
  for (guint i = 0; i < circuit->n_outputs; i++)
    outputs[i] = circuit->outputs[i].id;
  return (GainIdentifiers){
    .design = make_stem (schedule->source->name),
    .nets = make_distinct (nets, circuit->n_nets),
    .outputs = make_distinct (outputs, circuit->n_outputs),
  };
}

void
gain_identifiers_clear (GainIdentifiers *self)
{
  g_clear_pointer (&self->design, g_free);
  g_clear_pointer (&self->nets, g_strfreev);
  g_clear_pointer (&self->outputs, g_strfreev);
}

GStrv
gain_code_preamble (const GainSchedule *schedule)
{
  const GainProgram *program = schedule->program;
  GPtrArray *lines = g_ptr_array_new ();
  guint n_listed = MIN (schedule->violations->len, MAX_LISTED_VIOLATIONS);

  g_ptr_array_add (lines, g_strdup_printf ("Gainstage's schedule for \"%s\" on \"%s\", in %s mode.",
                                           schedule->source->name, program->target->name,
                                           gain_mode_to_string (schedule->mode)));
  if (schedule->simulated)
    g_ptr_array_add (lines, g_strdup ("Its ranges and errors are simulated: nothing about it is proven."));
  if (!schedule->legal)
    g_ptr_array_add (lines, g_strdup ("ILLEGAL SCHEDULE, exported by force: it is not legal on its target."));
  for (guint i = 0; i < n_listed; i++)
    g_ptr_array_add (lines, gain_violation_describe (&g_array_index (schedule->violations, GainViolation, i),
                                                     program->circuit, false));
  if (n_listed < schedule->violations->len)
    g_ptr_array_add (
        lines, g_strdup_printf ("The schedule's file lists all %u problems.", schedule->violations->len));
  g_ptr_array_add (lines, g_strdup ("Volts are signed, around mid-rail: volts = value * 2^exponent."));
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}

GainLiteral
gain_literal (double value)
{
  GainLiteral literal;

  gain_number_format (literal.text, value);
  if (strpbrk (literal.text, ".e") == NULL)
    g_strlcat (literal.text, ".0", sizeof literal.text);
  return literal;
}
