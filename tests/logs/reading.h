/* Writing a log, and checking what the program reads in it. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

/* Writes app.log in a new folder, and returns its path. */
const char *write_log(const char *text);
const char *write_log_bytes(const char *bytes, size_t size);

/* `arguments` are for `print`, and end with NULL. Times are printed as dates in UTC. */
void expect_printed(const char *expected, const char *const *arguments);
#define EXPECT_PRINTED(expected, ...) expect_printed(expected, (const char *const[]){ __VA_ARGS__, NULL })

void expect_within(const char *text, const char *part);
