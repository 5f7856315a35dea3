/* What is plugged into CVODES: its vectors, and the linear solver of its stiff method. */
#pragma once

#include "simulate/gain-system-private.h"

#include <cvodes/cvodes.h>
#include <nvector/nvector_serial.h>

/* A serial vector with inner loops of our own. Debian builds SUNDIALS without optimisation, and these loops
 * are most of a run. */
N_Vector gain_cvodes_new_vector (gsize length, SUNContext context);

/* Solves Newton's equations for @cvode, whose vector holds the states of @system and then, for each state, a
 * row of @width tangents. Every column has the same matrix, which is factored once. */
SUNLinearSolver
gain_cvodes_new_newton (const GainSystem *system, gsize width, void *cvode, SUNContext context);
