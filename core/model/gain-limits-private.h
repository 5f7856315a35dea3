/* How much Gainstage takes in. Each is far above real use, and keeps one file from taking all of a machine's
 * memory or time. docs/limits.md states them for users. A sweep's is public: GAIN_SWEEP_MAX_POINTS. */
#pragma once

#define GAIN_MAX_FILE_MIB 512

#define GAIN_MAX_NETS 1000000  /* and as many outputs */
#define GAIN_MAX_TERMS 5000000 /* the operands of all cells together */
#define GAIN_MAX_NAME_BYTES 4096

#define GAIN_MAX_XML_DEPTH 200 /* below libxml2's own, whose message is for programmers */
#define GAIN_MAX_XML_ATTRIBUTES 1000
#define GAIN_MAX_XML_WARNINGS 10000 /* further unknown elements are skipped without one */

/* Of equations and FPCore. */
#define GAIN_MAX_TOKENS 5000000
#define GAIN_MAX_BRACKET_DEPTH 1000000
#define GAIN_MAX_FORMULA_STEPS 20000000 /* values made, and values visited to multiply sums out */

#define GAIN_MAX_TENSOR_RANK 8
#define GAIN_MAX_TENSOR_ELEMENTS 10000000 /* of all tensors together */
#define GAIN_MAX_ONNX_UNPACKED_MIB 256
#define GAIN_MAX_ONNX_STEPS 100000000

#define GAIN_MAX_CSV_ROWS 2000000
#define GAIN_MAX_CSV_COLUMNS 5000000
#define GAIN_MAX_CSV_TITLE_ROWS 1000 /* above the header */

/* In the results of a table of samples, or in a trace. */
#define GAIN_MAX_SIMULATED_NUMBERS 64000000
