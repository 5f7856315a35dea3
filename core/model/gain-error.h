#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

#define GAIN_API __attribute__ ((visibility ("default")))

#define GAIN_ERROR (gain_error_quark ())

/**
 * GainError:
 * @GAIN_ERROR_PARSE: a file is not what its format asks for
 * @GAIN_ERROR_INVALID: a value or a graph makes no sense
 * @GAIN_ERROR_UNSUPPORTED: it makes sense, and Gainstage cannot do it
 * @GAIN_ERROR_NOT_FOUND: nothing has that name
 * @GAIN_ERROR_RUNAWAY: differential equations run away, or cannot be followed to the end of their run
 *
 * The message of an error about a file has the form `file:line: cause`.
 */
typedef enum
{
  GAIN_ERROR_PARSE,
  GAIN_ERROR_INVALID,
  GAIN_ERROR_UNSUPPORTED,
  GAIN_ERROR_NOT_FOUND,
  GAIN_ERROR_RUNAWAY,
} GainError;

GAIN_API GQuark gain_error_quark (void);

G_END_DECLS
