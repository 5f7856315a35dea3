#include "drawing/gain-pen-private.h"

#include <pango/pangocairo.h>

#define MAX_LINES 4096
#define MAX_CHARS 200 /* no drawing has room for more, and a name may be any length */
#define MIN_SHRINK 0.4
#define SHRINK_STEPS 12
#define CAP_HEIGHT 0.70 /* of the font's size; near enough in any sans-serif */

struct GainPen
{
  PangoContext *context;
  PangoFontDescription *font;
  GHashTable *lines; /* of PangoLayout, by style and text */
  GString *key;
};

GainPen *
gain_pen_new (const char *font_family)
{
  GainPen *self = g_new (GainPen, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Unhinted, a line has the same shape at every zoom. */
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->context, options);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  cairo_font_options_destroy (options);

  self->font = pango_font_description_new ();
  pango_font_description_set_family (self->font, font_family != NULL ? font_family : "Cantarell,Sans");
  self->lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->key = g_string_new (NULL);

  return self;
}

void
gain_pen_free (GainPen *self)
{
  g_string_free (self->key, TRUE);
  g_hash_table_unref (self->lines);
  pango_font_description_free (self->font);
  g_object_unref (self->context);
  g_free (self);
}

static int
shown_length (const char *text)
{
  const char *end = text;

  for (int i = 0; i < MAX_CHARS && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  return (int) (end - text);
}

static PangoLayout *
shape (GainPen *self, const char *text, GainTextStyle style)
{
  int size = pango_units_from_double (style.size);
  int width = style.max_width != 0 ? (int) gain_max (style.max_width, 1) * PANGO_SCALE : -1;
  int length = shown_length (text);
  PangoLayout *line;

  g_string_printf (self->key, "%d %d %d %.*s", size, style.bold, width, length, text);
  line = g_hash_table_lookup (self->lines, self->key->str);
  if (line != NULL)
    return line;

  pango_font_description_set_absolute_size (self->font, size);
  pango_font_description_set_weight (self->font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  line = pango_layout_new (self->context);
  pango_layout_set_font_description (line, self->font);
  pango_layout_set_single_paragraph_mode (line, TRUE);
  pango_layout_set_auto_dir (line, FALSE);
  /* Names in a family tend to differ at their ends. */
  pango_layout_set_ellipsize (line, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (line, width);
  pango_layout_set_text (line, text, length);

  if (g_hash_table_size (self->lines) >= MAX_LINES)
    g_hash_table_remove_all (self->lines);
  g_hash_table_insert (self->lines, g_strdup (self->key->str), line);

  return line;
}

static double
line_width (PangoLayout *line)
{
  int width;

  pango_layout_get_size (line, &width, NULL);
  return pango_units_to_double (width);
}

static GainTextStyle
shrink_to_fit (GainPen *self, const char *text, GainTextStyle style)
{
  double room = style.max_width;

  if (style.shrinks)
    {
      style.max_width = 0;
      /* In coarse steps, since each size is a font of its own. */
      style.size *= gain_min (
          gain_max (floor (SHRINK_STEPS * room / line_width (shape (self, text, style))) / SHRINK_STEPS,
                    MIN_SHRINK),
          1);
    }

  return style;
}

double
gain_pen_measure (GainPen *self, const char *text, GainTextStyle style)
{
  return line_width (shape (self, text, shrink_to_fit (self, text, style)));
}

double
gain_pen_write (GainPen *self, cairo_t *cr, const char *text, double x, double y, GainTextStyle style)
{
  GainTextStyle fitted = shrink_to_fit (self, text, style);
  PangoLayout *line = shape (self, text, fitted);
  double width = line_width (line);

  gain_color_set_source (style.color, cr);
  cairo_move_to (cr, x - style.align * width, y + CAP_HEIGHT * fitted.size / 2);
  pango_cairo_show_layout_line (cr, pango_layout_get_line_readonly (line, 0));
  cairo_new_path (cr);

  return width;
}

void
gain_trace_rounded_box (cairo_t *cr, GainBox box, double radius)
{
  radius = gain_min (radius, gain_min (box.right - box.left, box.bottom - box.top) / 2);

  cairo_new_sub_path (cr);
  cairo_arc (cr, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
  cairo_arc (cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

void
gain_fill_rounded_box (cairo_t *cr, GainBox box, double radius, GainColor color)
{
  gain_trace_rounded_box (cr, box, radius);
  gain_color_set_source (color, cr);
  cairo_fill (cr);
}
