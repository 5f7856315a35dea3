/* Follows several solutions of x′ = A·x + b at once, as a chain of polynomials. It steps by a matrix
 * exponential, so stiffness sets no limit to a piece's length. Nothing here is rigorous. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define GAIN_PIECE_DEGREE 8
#define GAIN_PIECE_POINTS (GAIN_PIECE_DEGREE + 1)

typedef struct
{
  gsize n_states;
  gsize n_solutions;
  gsize size;     /* n_solutions · n_states */
  double *points; /* the latest piece's Bézier control points, by point, solution and state */
  guint64 work;   /* multiplications so far, roughly */

  double *leap;        /* laid out as the slopes are: what each adds over one of a piece's equal parts */
  double *scratch;     /* as large as the leap */
  double *differences; /* forward ones over those parts, by order from 1, solution and state */
  double *steepest;    /* by solution: the largest first difference so far, for parts of the present length */
  double newton[GAIN_PIECE_POINTS][GAIN_PIECE_DEGREE]; /* from differences to control points */
} GainStepper;

/* @slopes has a row of @n_states for each column of A, and then one for each solution's b. @starts is by
 * solution and state. The first pieces take @length, whose product with A's norm is below about 1. */
GainStepper *gain_stepper_new (
    gsize n_states, gsize n_solutions, const double *slopes, const double *starts, double length);
void gain_stepper_free (GainStepper *self);

/* The next piece starts exactly where the last one ended. */
void gain_stepper_advance (GainStepper *self);
/* Whether pieces twice as long as the latest would still follow the solutions to about nine digits. */
bool gain_stepper_is_smooth (const GainStepper *self);
void gain_stepper_double_length (GainStepper *self);
