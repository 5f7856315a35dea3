/* Shorthands for JsonBuilder. A NULL @name adds to an array, or makes the root. */
#pragma once

#include "model/gain-netlist-private.h"

#include <json-glib/json-glib.h>

void gain_json_begin_object (JsonBuilder *json, const char *name);
void gain_json_begin_array (JsonBuilder *json, const char *name);
void gain_json_string (JsonBuilder *json, const char *name, const char *value);
void gain_json_integer (JsonBuilder *json, const char *name, gint64 value);
void gain_json_boolean (JsonBuilder *json, const char *name, bool value);
/* null if it is not finite. */
void gain_json_number (JsonBuilder *json, const char *name, double value);
/* The net's id, or null for GAIN_NO_NET. */
void gain_json_net (JsonBuilder *json, const char *name, const GainNetlist *netlist, guint net);
/* An object from each input's id to its value, or null without @inputs. */
void gain_json_inputs (JsonBuilder *json, const char *name, const GainNetlist *netlist, const double *inputs);

GBytes *gain_json_to_bytes (JsonBuilder *json);
