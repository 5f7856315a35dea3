/* All of the public interface of libgainstage. */
#pragma once

#include "check/gain-check.h"
#include "formats/gain-equations.h"
#include "formats/gain-export.h"
#include "formats/gain-fpcore.h"
#include "formats/gain-netlist-xml.h"
#include "formats/gain-onnx.h"
#include "formats/gain-schedule-json.h"
#include "formats/gain-schedule-xml.h"
#include "formats/gain-target-xml.h"
#include "model/gain-error.h"
#include "model/gain-netlist.h"
#include "model/gain-outcome.h"
#include "model/gain-quant.h"
#include "model/gain-schedule.h"
#include "model/gain-sweep.h"
#include "model/gain-target.h"
#include "simulate/gain-simulation.h"
#include "simulate/gain-trace.h"
#include "solver/gain-fewest-bits.h"
#include "solver/gain-solve.h"
#include "solver/gain-sweep-run.h"

#ifdef __GI_SCANNER__
/* The scanner of introspection cannot work out G_MAXUINT. */
#undef GAIN_NO_NET
#define GAIN_NO_NET ((guint) 0xFFFFFFFF)
#endif
