#pragma once

#include "model/gain-cell-private.h"
#include "model/gain-target.h"

#define GAIN_MAX_REFERENCES 64
#define GAIN_MAX_BITS 30        /* so that codes and their differences fit an int */
#define GAIN_MAX_LOG2 200       /* of an exponent, a pin or a reference, either way */
#define GAIN_UNLIMITED G_MAXINT /* a count that the target leaves open */

typedef struct
{
  guint length;
  double values[GAIN_MAX_REFERENCES];
} GainNumberList;

struct GainTarget
{
  char *name;
  char *description; /* never NULL */
  GainMode mode;
  GStrv warnings; /* each as `file:line: warning: cause`; never NULL */

  double rail_low_volts;
  double rail_high_volts;
  double headroom;
  int min_log2;
  int max_log2;
  int weight_bits;
  double weight_max;
  GainNumberList reference_volts;
  bool shared_reference;
  int dac_bits;
  int dac_channels;
  int adc_bits;
  int adc_channels;
  int cells;
  int multipliers;
  int fan_in;
  guint kinds; /* bit 1 << GainCellKind for each kind that exists; inputs and constants always do */
  GainNumberList rates;
  double gain_error;
  double offset_volts;
  double noise_volts;
  double sigmas;

  /* What follows from the above. */
  double half_span_volts; /* H = headroom · (high − low) / 2 */
  double dac_step_volts;
  double adc_step_volts;
  double weight_step;
  int max_code;       /* of a weight */
  double added_volts; /* offset + sigmas · noise */
  guint n_references;
  int reference_log2[GAIN_MAX_REFERENCES]; /* the references that are powers of two, rising, each once */
};

/* A copy that says this of itself, and is solved in @mode where the user names none. */
GainTarget *gain_target_with_description (const GainTarget *self, const char *description, GainMode mode);

const char *gain_mode_to_string (GainMode mode);
bool gain_mode_from_string (const char *text, GainMode *mode);
