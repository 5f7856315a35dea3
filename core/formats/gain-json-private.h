/* Writes indented JSON straight into text, since a tree of a large schedule would take many times the memory.
 * A NULL @name adds to an array, or makes the root. */
#pragma once

#include "model/gain-netlist-private.h"

typedef struct GainJson GainJson;

GainJson *gain_json_new (void);
/* Frees @json. */
GBytes *gain_json_free_to_bytes (GainJson *json);

void gain_json_begin_object (GainJson *json, const char *name);
void gain_json_end_object (GainJson *json);
void gain_json_begin_array (GainJson *json, const char *name);
void gain_json_end_array (GainJson *json);

void gain_json_null (GainJson *json, const char *name);
/* null for NULL. */
void gain_json_string (GainJson *json, const char *name, const char *value);
void gain_json_integer (GainJson *json, const char *name, gint64 value);
void gain_json_boolean (GainJson *json, const char *name, bool value);
/* null if it is not finite. */
void gain_json_number (GainJson *json, const char *name, double value);
/* The net's id, or null for GAIN_NO_NET. */
void gain_json_net (GainJson *json, const char *name, const GainNetlist *netlist, guint net);
/* An object from each input's id to its value, or null without @inputs. */
void gain_json_inputs (GainJson *json, const char *name, const GainNetlist *netlist, const double *inputs);
