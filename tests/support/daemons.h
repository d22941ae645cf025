/*
 * The real lttng-sessiond and lttng-relayd, private to one test: they listen on free ports of 127.0.0.1, and
 * end with the test however it ends. Whatever fails here fails the test. Strings returned are not freed.
 *
 *	g_autoptr(TestDaemons) daemons = test_daemons_start();
 *	const char *url = test_live_session(daemons, "demo");
 *	g_autoptr(TestRun) ticks = TEST_RUN(test_ticker(), "--count", "3");
 *	TEST_LTTNG_OK("destroy", "demo");
 */
#pragma once

#include <stdbool.h>

#include "tests/support/run.h"

#define TEST_LIVE_TIMER_US 20000

typedef struct {
	int control_port;
	int data_port;
	int live_port;
	const char *relay_url;    /* net://127.0.0.1:LIVE, for viewers. */
	const char *output_url;   /* net://127.0.0.1:CONTROL:DATA, for sessions. */
	const char *relay_output; /* The relay keeps traces here, under HOST/SESSION-DATE-TIME. */
	GPid relay;               /* 0 while it is stopped. */
	GPid session_daemon;      /* 0 while it is stopped. */
} TestDaemons;

/*
 * Gives the test, and what it runs, an LTTNG_HOME of its own with no daemon in it. Root would share the
 * system's daemon, so it becomes nobody for good: call this or test_daemons_start() first in a test. The
 * checkout may then be out of reach, so use the paths below in place of TEST_PROGRAM and TEST_TRACEWALK.
 */
void test_enter_lttng_home(void);
const char *test_tracewalk(void);
/* An lttng-ust program. tests/support/ticker.c has its options and events. */
const char *test_ticker(void);

/* Enters the home, and returns when both daemons answer. */
TestDaemons *test_daemons_start(void);
void test_daemons_free(TestDaemons *daemons);

void test_relay_signal(const TestDaemons *daemons, int signal);
/* Sends `signal`, and waits for the end. */
void test_relay_stop(TestDaemons *daemons, int signal);
void test_session_daemon_stop(TestDaemons *daemons, int signal);
/* On the same ports, and with the same output, as before. */
void test_relay_restart(TestDaemons *daemons);

/* Creates a live session with no channel yet. Returns its URL. */
const char *test_live_session_create(const TestDaemons *daemons, const char *name, unsigned timer_us);
/* Creates and starts one that records ticker:* with vpid, vtid and procname, in "channel0". Returns its URL.
 */
const char *test_live_session(const TestDaemons *daemons, const char *name);
const char *test_live_url(const TestDaemons *daemons, const char *name);

/* Starts a program that will not outlive the test, with all its output in `log`. The caller may waitpid() it.
 */
GPid test_spawn_guarded(const char *const *arguments, const char *log);
/* Starts the ticker. Closing `*input` ends its standard input. */
GPid test_ticker_start(const char *const *options, int *input);
/* A port of 127.0.0.1 on which nothing listened a moment ago. */
int test_free_port(void);

void test_lttng_ok(const char *const *arguments);
#define TEST_LTTNG(...) TEST_RUN("lttng", "--no-sessiond", __VA_ARGS__)
#define TEST_LTTNG_OK(...) test_lttng_ok((const char *const[]){ "lttng", "--no-sessiond", __VA_ARGS__, NULL })
#define TEST_TICKER_START(input, ...) test_ticker_start((const char *const[]){ __VA_ARGS__, NULL }, input)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestDaemons, test_daemons_free)
