/* What is done with whatever a reader accepts. A broken promise ends the program, with g_error(). */
#pragma once

#include "model/gain-netlist-private.h"
#include "model/gain-schedule.h"
#include "simulate/gain-samples-private.h"

/* Exactly one of @result and @error is set, and an error can be shown. Returns whether it is @result. */
bool exercise_outcome (gconstpointer result, const GError *error);

/* @choice picks the target, the mode and the like. Readers take it from the file, so that a run repeats. */
void exercise_netlist (GainNetlist *netlist, guint choice);
void exercise_solver (GainNetlist *netlist, GainTarget *target, guint choice);
/* It may claim anything. */
void exercise_schedule (GainSchedule *schedule, guint choice);
void exercise_samples (GainSchedule *schedule, const GainSamples *samples);
