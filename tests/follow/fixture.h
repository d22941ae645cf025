/* Traces that grow, and a tracewalk that runs meanwhile. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/watch.h"

#define ALL_TIME ((TwRange){ TW_TIME_MIN, TW_TIME_MAX })

/* Evaluates `condition` until it holds, and fails the test after a minute. */
#define AWAIT(condition)                                                                                     \
	for (const int64_t limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE; !(condition); g_usleep(2000))    \
	cr_assert_lt(g_get_monotonic_time(), limit, "gave up waiting for %s", #condition)

/* `count` events called `name`, whose `field` and time in nanoseconds both run from `first`, in turn on each
 * CPU. */
typedef struct {
	const char *name;
	const char *field;
	unsigned first;
	unsigned count;
	unsigned cpus;
} Series;

/* Writes a trace out of sight, and returns its folder. */
const char *write_series(Series series);
/* Has the whole trace appear at once, as `folder`/`name`. */
void add_series(const char *folder, const char *name, Series series);
void append_text(const char *path, const char *text);
TwTraceset *open_followed(const char *path);

typedef struct {
	GPid id;
	const char *out;
	const char *err;
} Running;

Running running_start(const char *const *arguments);
#define START(...) running_start((const char *const[]){ __VA_ARGS__, NULL })
/* Sends `signal` unless it is 0, and waits for the end. */
TestRun *running_end(Running running, int signal);

size_t count_in_file(const char *path, const char *part);
