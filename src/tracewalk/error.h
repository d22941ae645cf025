/* Errors. A message is one line: what was being done, to which file, and because of what. */
#pragma once

#include "tracewalk/api.h"

G_BEGIN_DECLS

#define TW_ERROR (tw_error_quark())
/* The domain of every error that the library gives. Any thread may ask. */
TW_API GQuark tw_error_quark(void);

typedef enum {
	TW_ERROR_USAGE,       /* The request itself is wrong: a bad time, filter or option. */
	TW_ERROR_NOT_FOUND,   /* No such path, trace, field, key, thread or bookmark. */
	TW_ERROR_IO,          /* The system refused to read or write. */
	TW_ERROR_INVALID,     /* A file's contents break its format. */
	TW_ERROR_UNSUPPORTED, /* Valid, but beyond a feature or a limit of this library. */
	TW_ERROR_CANCELLED,   /* It was stopped before its end. */
	TW_ERROR_RANGE,       /* A value does not fit the type asked for, or a time lies outside the events. */
} TwErrorCode;

G_END_DECLS
