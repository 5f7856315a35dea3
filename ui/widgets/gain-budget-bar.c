#include "widgets/gain-budget-bar.h"

#include "drawing/gain-palette-private.h"

#include <adwaita.h>
#include <math.h>

#define BAR_TOP 4
#define BAR_HEIGHT 16
#define MARK_SIZE 6
#define SWATCH_SIZE 10

struct _GainBudgetBar
{
  GtkWidget parent_instance;

  GArray *shares; /* or NULL */
  double tolerance;
  double found;
};

G_DEFINE_FINAL_TYPE (GainBudgetBar, gain_budget_bar, GTK_TYPE_WIDGET)

static GainPalette
current_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();

  return gain_palette_get (adw_style_manager_get_dark (style), adw_style_manager_get_high_contrast (style));
}

static void
redraw_with_style (gpointer widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           widget, G_CONNECT_SWAPPED);
}

static double
sum_shares (const GArray *shares)
{
  double total = 0;

  for (guint i = 0; i < shares->len; i++)
    total += g_array_index (shares, GainShare, i).error;
  return total;
}

static void
draw_shares (const GArray *shares, double pixels_per_unit, const GainPalette *palette, cairo_t *cr)
{
  double end = sum_shares (shares) * pixels_per_unit;
  double x = 0;

  for (guint i = 0; i < shares->len; i++)
    {
      const GainShare *share = &g_array_index (shares, GainShare, i);
      double width = share->error * pixels_per_unit;

      /* It and all after it are too thin to tell apart. */
      if (width < 2)
        break;
      gain_color_set_source (palette->sources[share->source], cr);
      cairo_rectangle (cr, round (x), BAR_TOP, round (x + width) - round (x) - 1, BAR_HEIGHT);
      cairo_fill (cr);
      x += width;
    }
  gain_color_set_source (palette->wire, cr);
  cairo_rectangle (cr, round (x), BAR_TOP, round (end) - round (x), BAR_HEIGHT);
  cairo_fill (cr);
}

static void
draw_marks (GainBudgetBar *self, double pixels_per_unit, const GainPalette *palette, cairo_t *cr)
{
  gain_color_set_source (palette->text, cr);
  if (self->tolerance > 0)
    cairo_rectangle (cr, round (self->tolerance * pixels_per_unit) - 1, 0, 2, BAR_HEIGHT + 2 * BAR_TOP);
  if (self->found > 0)
    {
      cairo_move_to (cr, self->found * pixels_per_unit, BAR_TOP + BAR_HEIGHT + 1);
      cairo_rel_line_to (cr, 0.7 * MARK_SIZE, MARK_SIZE);
      cairo_rel_line_to (cr, -1.4 * MARK_SIZE, 0);
    }
  cairo_fill (cr);
}

static void
gain_budget_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GainBudgetBar *self = GAIN_BUDGET_BAR (widget);
  GainPalette palette = current_palette ();
  int width = gtk_widget_get_width (widget);
  double span = self->shares != NULL ? fmax (sum_shares (self->shares), self->tolerance) : 0;
  graphene_rect_t bounds =
      GRAPHENE_RECT_INIT (-MARK_SIZE, 0, width + 2 * MARK_SIZE, gtk_widget_get_height (widget));
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &bounds);

  cairo_set_source_rgba (cr, palette.text.red, palette.text.green, palette.text.blue, 0.1);
  cairo_rectangle (cr, 0, BAR_TOP, width, BAR_HEIGHT);
  cairo_fill (cr);
  if (self->shares != NULL && isnormal (span))
    {
      draw_shares (self->shares, width / span, &palette, cr);
      draw_marks (self, width / span, &palette, cr);
    }
  cairo_destroy (cr);
}

void
gain_budget_bar_set (GainBudgetBar *self, GArray *shares, double tolerance, double found)
{
  g_clear_pointer (&self->shares, g_array_unref);
  self->shares = g_array_ref (shares);
  self->tolerance = tolerance;
  self->found = found;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
gain_budget_bar_finalize (GObject *object)
{
  g_clear_pointer (&GAIN_BUDGET_BAR (object)->shares, g_array_unref);
  G_OBJECT_CLASS (gain_budget_bar_parent_class)->finalize (object);
}

static void
gain_budget_bar_class_init (GainBudgetBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gain_budget_bar_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = gain_budget_bar_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
gain_budget_bar_init (GainBudgetBar *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, BAR_TOP + BAR_HEIGHT + 1 + MARK_SIZE);
  redraw_with_style (self);
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer source)
{
  gain_color_set_source (current_palette ().sources[GPOINTER_TO_UINT (source)], cr);
  cairo_arc (cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

GtkWidget *
gain_source_swatch_new (GainSource source)
{
  GtkWidget *swatch = gtk_drawing_area_new ();

  gtk_widget_set_size_request (swatch, SWATCH_SIZE, SWATCH_SIZE);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch, GUINT_TO_POINTER (source), NULL);
  redraw_with_style (swatch);
  return swatch;
}
