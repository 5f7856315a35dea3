/* A schedule of a netlist with integrators that owes nothing to the solver. H is 1 V and a unit of model time
 * 1 ms. Every exponent is 0, every reference 1 V, every rate 1000/s and every code the nearest: a weight's
 * step is 1/512, and a converter's 1/2048. It claims no swings and no budgets. */
#pragma once

#include "model/gain-schedule-private.h"

#define PLAIN_STEP (1.0 / 2048)

/* x = e^−t / 2, up to t = 4. */
#define PLAIN_DECAY                                                                                          \
  "<run duration='4'/> <integrate id='x' initial='0.5'><term from='x' weight='-1'/></integrate> <output "    \
  "id='y' from='x'/>"
/* x = (cos 2t) / 2 and v = −(sin 2t) / 2. */
#define PLAIN_OSCILLATOR_CELLS                                                                               \
  "<integrate id='x' initial='0.5'><term from='v' weight='2'/></integrate>"                                  \
  "<integrate id='v'><term from='x' weight='-2'/></integrate> <output id='y' from='x'/>"
/* x = 1 / (2 + 6 e^−t). */
#define PLAIN_LOGISTIC                                                                                       \
  "<run duration='10'/> <integrate id='x' initial='0.125'><term from='x'/><term from='xx' "                  \
  "weight='-2'/></integrate>"                                                                                \
  "<mul id='xx' a='x' b='x'/> <output id='y' from='x'/>"

/* From the content of a <netlist>. */
GainSchedule *plain_schedule_new (const char *cells_xml);
