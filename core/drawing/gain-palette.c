#include "drawing/gain-palette-private.h"

#include <math.h>

G_DEFINE_ENUM_TYPE (GainLens,
                    gain_lens,
                    G_DEFINE_ENUM_VALUE (GAIN_LENS_EXPONENT, "exponent"),
                    G_DEFINE_ENUM_VALUE (GAIN_LENS_HEADROOM, "headroom"),
                    G_DEFINE_ENUM_VALUE (GAIN_LENS_ERROR, "error"))

#define RGB(hex)                                                                                             \
  {                                                                                                          \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex) &0xff) / 255.0                              \
  }

/* The sources take Okabe and Ito's hues first. Each ramp gains contrast with the background as it rises, so
 * that it reads in grey too, and leaves red to violations. */
static const GainPalette light_palette = {
  .background = RGB (0xf6f6f8),
  .card = RGB (0xffffff),
  .outline = RGB (0xc4c4cc),
  .text = RGB (0x202026),
  .dim_text = RGB (0x60606a),
  .wire = RGB (0x8a8a96),
  .neutral = RGB (0xe2e2e7),
  .accent = RGB (0x1c71d8),
  .danger = RGB (0xc01c28),
  .caution = RGB (0x9c6200),
  .sources = { RGB (0x56b4e9), RGB (0x0072b2), RGB (0xe69f00), RGB (0xe3d335), RGB (0xcc79a7),
               RGB (0xd55e00), RGB (0x009e73), RGB (0x5b3f9e), RGB (0x8c6d4f), RGB (0x8e8e96) },
  .ramps = {
    { RGB (0xd5e6f7), RGB (0xa3c4ee), RGB (0x7b99e0), RGB (0x6266c4), RGB (0x4b3492) },
    { RGB (0xf3e7a6), RGB (0xb4d898), RGB (0x63bb9c), RGB (0x2a929a), RGB (0x175d80) },
    { RGB (0xfbe7c6), RGB (0xf5bd8b), RGB (0xdf8a83), RGB (0xa8549a), RGB (0x5f2a84) },
  },
};

static const GainPalette dark_palette = {
  .dark = true,
  .background = RGB (0x1c1c20),
  .card = RGB (0x303036),
  .outline = RGB (0x54545e),
  .text = RGB (0xf4f4f6),
  .dim_text = RGB (0xb0b0ba),
  .wire = RGB (0x84848f),
  .neutral = RGB (0x46464f),
  .accent = RGB (0x78aeed),
  .danger = RGB (0xff7b72),
  .caution = RGB (0xf8c94a),
  .sources = { RGB (0x7cc8f2), RGB (0x2f8bd0), RGB (0xf0ad24), RGB (0xf0e442), RGB (0xdb8fba),
               RGB (0xe8732a), RGB (0x1fb88c), RGB (0x8f74d6), RGB (0xa98a6a), RGB (0x9d9da6) },
  .ramps = {
    { RGB (0x514596), RGB (0x5f68c4), RGB (0x7492dd), RGB (0x96bbec), RGB (0xc3dff8) },
    { RGB (0x6b6230), RGB (0x5c8549), RGB (0x45a583), RGB (0x5cc4c4), RGB (0xa5e0f2) },
    { RGB (0x5c4080), RGB (0x95529c), RGB (0xd07a8c), RGB (0xf2ab7c), RGB (0xfcdfa2) },
  },
};

GainPalette
gain_palette_get (bool dark, bool high_contrast)
{
  GainPalette palette = dark ? dark_palette : light_palette;

  if (high_contrast)
    {
      palette.high_contrast = true;
      palette.text = gain_color_ink_on (palette.background);
      palette.dim_text = palette.text;
      palette.outline = gain_color_mix (palette.background, palette.text, 0.8);
      palette.wire = palette.outline;
    }

  return palette;
}

GainColor
gain_palette_ramp (const GainPalette *self, GainLens lens, double level)
{
  double place = fmin (fmax (level, 0), 1) * (GAIN_RAMP_STOPS - 1);
  int stop = MIN ((int) place, GAIN_RAMP_STOPS - 2);

  return gain_color_mix (self->ramps[lens][stop], self->ramps[lens][stop + 1], place - stop);
}

GainColor
gain_color_mix (GainColor from, GainColor to, double amount)
{
  return (GainColor){
    .red = from.red + (to.red - from.red) * amount,
    .green = from.green + (to.green - from.green) * amount,
    .blue = from.blue + (to.blue - from.blue) * amount,
  };
}

static double
linear_light (double srgb)
{
  return srgb <= 0.04045 ? srgb / 12.92 : pow ((srgb + 0.055) / 1.055, 2.4);
}

static double
luminance (GainColor color)
{
  return 0.2126 * linear_light (color.red) + 0.7152 * linear_light (color.green)
         + 0.0722 * linear_light (color.blue);
}

double
gain_color_contrast (GainColor a, GainColor b)
{
  double ratio = (luminance (a) + 0.05) / (luminance (b) + 0.05);

  return fmax (ratio, 1 / ratio);
}

GainColor
gain_color_ink_on (GainColor background)
{
  const GainColor black = { 0, 0, 0 };
  const GainColor white = { 1, 1, 1 };

  return gain_color_contrast (black, background) > gain_color_contrast (white, background) ? black : white;
}

void
gain_color_set_source (GainColor color, cairo_t *cr)
{
  cairo_set_source_rgb (cr, color.red, color.green, color.blue);
}
