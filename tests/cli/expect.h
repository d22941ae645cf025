/* Running the real program, and checking what it gave. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

/* Each of these frees `run`. */
/* Status 0, exactly this output, and no warning. */
void expect_output(TestRun *run, const char *expected);
/* Status 0, and output that holds `part`. */
void expect_output_with(TestRun *run, const char *part);
/* This status, no output, and one line of error that holds `part`. */
void expect_failure(TestRun *run, int status, const char *part);

/* A line of shell, in which $0 is the program and $1 the trace. */
#define RUN_SHELL(line, trace) TEST_RUN("sh", "-c", line, TEST_PROGRAM, trace)

size_t count_lines(const char *text);

/* A trace called "ticks": `tick` events with n = 1 to 4 at 1, 2, 2 and 3.5 s, on CPUs 0, 0, 1 and 1. */
const char *write_ticks(void);
