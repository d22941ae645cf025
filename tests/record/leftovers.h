/* What a recording has running. */
#pragma once

#include <glib.h>

/* Fails the test unless `condition` comes true within 20 s or so. */
#define AWAIT(condition, ...)                                                                                \
	for (int polls = 0; !(condition); polls++, g_usleep(20000))                                              \
	cr_assert(polls < 1000, __VA_ARGS__)

/* A process of this test's LTTNG_HOME whose name begins so; 0 if there is none. */
GPid find_process(const char *name);
/* Waits until no daemon, keeper or ticker of this test is left. */
void expect_no_leftovers(void);
/* The number of events in a trace. */
long count_events(const char *path, const char *filter);
