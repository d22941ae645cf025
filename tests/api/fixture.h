/* For tests that have only what is installed: the public headers and the shared library. */
#pragma once

#include <criterion/criterion.h>
#include <tracewalk/tracewalk.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"

TwTraceset *open_path(const char *path);
/* Writes a trace of "tick" events at `first` and every 10 ns after it, on two CPUs in turn. */
void write_ticks(const char *folder, const char *host, unsigned first, unsigned count);
/* The times of the events from here on, as "10 20 30 ". */
const char *times_ahead(TwCursor *cursor);

/* Checks the error and clears it. */
void expect_error(GError **error, TwErrorCode code, const char *part);
/* Checks the text and frees it. */
void expect_text(char *text, const char *expected);
