#include "formats/gain-pdf-pages-private.h"
#include "formats/gain-picture-private.h"
#include "formats/gain-text-private.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>
#include <pango/pangocairo.h>

#define SHORT_SIDE 595
#define LONG_SIDE 842
#define MARGIN ((SHORT_SIDE - GAIN_PAGE_WIDTH) / 2.0)
#define BOTTOM_MARGIN (LONG_SIDE - GAIN_PAGE_HEIGHT - MARGIN)
#define CELL_PADDING 4
#define ROW_PADDING 2.5
#define MAX_CHARS 3000 /* a name may be any length, and shaping takes time */

typedef struct
{
  double size;
  bool bold;
  int max_lines;
  double above;
  double below;
  double keep; /* the room that it needs under it, so as not to end a page */
} Style;

static const Style styles[] = {
  [GAIN_PROSE_TITLE] = { 22, true, 2, 0, 2, 0 },      [GAIN_PROSE_SECTION] = { 14, true, 1, 16, 5, 80 },
  [GAIN_PROSE_HEADING] = { 10.5, true, 2, 8, 4, 50 }, [GAIN_PROSE_ALARM] = { 10.5, true, 2, 8, 4, 0 },
  [GAIN_PROSE_BODY] = { 9.5, false, 20, 0, 4, 0 },    [GAIN_PROSE_NOTE] = { 8.5, false, 20, 0, 5, 0 },
};
static const Style cell_style = { 8.5, false, 3 };
static const Style column_style = { 8.5, true, 3 };
static const Style footer_style = { 8, false, 1 };

struct GainPages
{
  cairo_t *cr;
  PangoContext *context;
  GainPalette palette;
  const char *title;
  guint n_pages; /* 0 while they are being counted */
  guint page;
  bool sideways;
  bool next_sideways;
  double y;
  const GainColumn *columns; /* of the open table */
  guint n_columns;
  guint n_rows;
};

static double
text_width (const GainPages *self)
{
  return (self->sideways ? LONG_SIDE : SHORT_SIDE) - 2 * MARGIN;
}

static double
text_bottom (const GainPages *self)
{
  return (self->sideways ? SHORT_SIDE : LONG_SIDE) - BOTTOM_MARGIN;
}

static char *
dup_printable (const char *text)
{
  GString *printable = g_string_new (NULL);

  gain_text_append_harmless (printable, text);
  if (g_utf8_strlen (printable->str, -1) > MAX_CHARS)
    {
      g_string_truncate (printable,
                         (gsize) (g_utf8_offset_to_pointer (printable->str, MAX_CHARS) - printable->str));
      g_string_append (printable, "…");
    }
  return g_string_free (printable, FALSE);
}

static PangoLayout *
shape (const GainPages *self, const char *text, const Style *style, double width, bool to_right)
{
  PangoLayout *layout = pango_layout_new (self->context);
  PangoFontDescription *font = pango_font_description_from_string ("Cantarell,Sans");
  PangoAttrList *attributes = pango_attr_list_new ();
  g_autofree char *printable = dup_printable (text);

  pango_font_description_set_absolute_size (font, style->size * PANGO_SCALE);
  pango_font_description_set_weight (font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  /* A hyphen would pass for part of a name, and figures are to line up. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  if (to_right)
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);

  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_alignment (layout, to_right ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  pango_layout_set_width (layout, pango_units_from_double (width));
  pango_layout_set_height (layout, -style->max_lines);
  pango_layout_set_text (layout, printable, -1);
  return layout;
}

static double
height_of (PangoLayout *layout)
{
  int height;

  pango_layout_get_size (layout, NULL, &height);
  return pango_units_to_double (height);
}

static void
show (const GainPages *self, PangoLayout *layout, double x, double y, GainColor color)
{
  gain_color_set_source (color, self->cr);
  cairo_move_to (self->cr, x, y);
  pango_cairo_show_layout (self->cr, layout);
  cairo_new_path (self->cr);
}

static void
fill_band (const GainPages *self, double top, double height, GainColor color)
{
  gain_color_set_source (color, self->cr);
  cairo_rectangle (self->cr, MARGIN, top, text_width (self), height);
  cairo_fill (self->cr);
}

static void
end_page (const GainPages *self)
{
  g_autofree char *text = g_strdup_printf (_ ("Page %u of %u"), self->page, self->n_pages);
  g_autoptr (PangoLayout) title = shape (self, self->title, &footer_style, 0.7 * text_width (self), false);
  g_autoptr (PangoLayout) number = shape (self, text, &footer_style, text_width (self), true);
  double y = text_bottom (self) + 16;

  fill_band (self, y, 0.4, self->palette.outline);
  show (self, title, MARGIN, y + 5, self->palette.dim_text);
  show (self, number, MARGIN, y + 5, self->palette.dim_text);
  cairo_show_page (self->cr);
}

void
gain_pages_need (GainPages *self, double height)
{
  if (self->sideways == self->next_sideways && (self->y + height <= text_bottom (self) || self->y == MARGIN))
    return;

  end_page (self);
  self->page++;
  self->y = MARGIN;
  self->sideways = self->next_sideways;
  if (self->n_pages > 0)
    cairo_pdf_surface_set_size (cairo_get_target (self->cr), self->sideways ? LONG_SIDE : SHORT_SIDE,
                                self->sideways ? SHORT_SIDE : LONG_SIDE);
}

void
gain_pages_turn (GainPages *self, bool sideways)
{
  self->next_sideways = sideways;
}

static void
add_bookmark (const GainPages *self, const char *text)
{
  g_autofree char *link = g_strdup_printf ("page=%u pos=[0 %d]", self->page, (int) self->y);

  if (self->n_pages > 0)
    cairo_pdf_surface_add_outline (cairo_get_target (self->cr), CAIRO_PDF_OUTLINE_ROOT, text, link, 0);
}

void
gain_pages_say (GainPages *self, GainProse prose, const char *format, ...)
{
  const Style *style = &styles[prose];
  g_autoptr (PangoLayout) layout = NULL;
  g_autofree char *text = NULL;
  GainColor color = prose == GAIN_PROSE_NOTE ? self->palette.dim_text : self->palette.text;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  gain_pages_need (self, 0);
  layout = shape (self, text, style, text_width (self), false);
  gain_pages_need (self, style->above + height_of (layout) + style->keep);
  if (self->y > MARGIN)
    self->y += style->above;
  if (prose == GAIN_PROSE_SECTION)
    add_bookmark (self, text);
  show (self, layout, MARGIN, self->y, prose == GAIN_PROSE_ALARM ? self->palette.danger : color);
  self->y += height_of (layout) + style->below;
}

static double
column_width (const GainPages *self, guint column)
{
  double total = 0;

  for (guint i = 0; i < self->n_columns; i++)
    total += self->columns[i].share;
  return text_width (self) * self->columns[column].share / total;
}

static GPtrArray *
shape_row (const GainPages *self, const char *const *cells, double *height)
{
  GPtrArray *row = g_ptr_array_new_with_free_func (g_object_unref);

  *height = 0;
  for (guint i = 0; i < self->n_columns; i++)
    {
      PangoLayout *cell = shape (self, cells != NULL ? cells[i] : self->columns[i].title,
                                 cells != NULL ? &cell_style : &column_style,
                                 column_width (self, i) - 2 * CELL_PADDING, self->columns[i].numeric);

      *height = gain_max (*height, height_of (cell) + 2 * ROW_PADDING);
      g_ptr_array_add (row, cell);
    }
  return row;
}

static void
show_row (GainPages *self, const GPtrArray *row, double height)
{
  double x = MARGIN;

  for (guint i = 0; i < row->len; i++)
    {
      show (self, row->pdata[i], x + CELL_PADDING, self->y + ROW_PADDING, self->palette.text);
      x += column_width (self, i);
    }
  self->y += height;
}

static void
show_titles (GainPages *self)
{
  double height;
  g_autoptr (GPtrArray) row = shape_row (self, NULL, &height);

  show_row (self, row, height);
  fill_band (self, self->y - 0.6, 0.6, self->palette.dim_text);
  self->n_rows = 0;
}

void
gain_pages_begin_table (GainPages *self, const GainColumn *columns, guint n_columns)
{
  gain_pages_need (self, 50);
  self->columns = columns;
  self->n_columns = n_columns;
  show_titles (self);
}

void
gain_pages_add_row (GainPages *self, const char *const *cells)
{
  guint page = self->page;
  double height;
  g_autoptr (GPtrArray) row = shape_row (self, cells, &height);

  gain_pages_need (self, height);
  if (self->page != page)
    show_titles (self);
  if (self->n_rows++ % 2 == 1)
    fill_band (self, self->y, height, gain_color_mix (self->palette.card, self->palette.text, 0.05));
  show_row (self, row, height);
}

void
gain_pages_end_table (GainPages *self)
{
  self->columns = NULL;
  self->n_columns = 0;
  self->y += 7;
}

cairo_t *
gain_pages_begin_figure (GainPages *self, double height)
{
  gain_pages_need (self, height);
  cairo_save (self->cr);
  cairo_translate (self->cr, MARGIN, self->y);
  self->y += height + 6;
  return self->cr;
}

void
gain_pages_end_figure (GainPages *self)
{
  cairo_restore (self->cr);
}

/* Unhinted, so that lines break at the same places on every surface. */
static PangoContext *
new_context (void)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  pango_context_set_round_glyph_positions (context, FALSE);
  cairo_font_options_destroy (options);
  return context;
}

static cairo_surface_t *
new_pdf_surface (GString *pdf, const char *title)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (gain_picture_append, pdf, SHORT_SIDE, LONG_SIDE);
  g_autofree char *printable = dup_printable (title);

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, printable);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Gainstage");
  /* With no date, the same schedule gives the same bytes. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  return surface;
}

GBytes *
gain_pages_write (const char *title,
                  void (*fill) (GainPages *pages, gconstpointer data),
                  gconstpointer data,
                  GError **error)
{
  g_autoptr (GString) pdf = g_string_new (NULL);
  guint n_pages = 0;

  for (int pass = 0; pass < 2; pass++)
    {
      cairo_surface_t *surface =
          pass == 0 ? cairo_image_surface_create (CAIRO_FORMAT_RGB24, 0, 0) : new_pdf_surface (pdf, title);
      GainPages pages = { .cr = cairo_create (surface),
                          .context = new_context (),
                          .palette = gain_palette_get (false, false),
                          .title = title,
                          .n_pages = n_pages,
                          .page = 1,
                          .y = MARGIN };
      cairo_status_t status;

      fill (&pages, data);
      end_page (&pages);
      n_pages = pages.page;
      status = cairo_status (pages.cr);
      cairo_destroy (pages.cr);
      g_object_unref (pages.context);
      if (!gain_picture_close_surface (surface, status, error))
        return NULL;
    }
  return g_string_free_to_bytes (g_steal_pointer (&pdf));
}
