/* A format of fixed-size records, and what the tests of both interfaces share. */
#pragma once

#include <criterion/criterion.h>
#include <stdatomic.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/tracewalk.h"

/* Evaluates `condition` until it holds, and fails the test after a minute. */
#define AWAIT(condition)                                                                                     \
	for (const int64_t limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE; !(condition); g_usleep(2000))    \
	cr_assert_lt(g_get_monotonic_time(), limit, "gave up waiting for %s", #condition)

typedef enum {
	TICK, /* An event with a context `tid`, and `n` as a number and as `text`. */
	RICH, /* An event with a field of every other kind. */
	LOSS,
	DAMAGE,
	/* What a careless format might do. */
	UNKNOWN_TYPE,
	ENDLESS_TIME,
	FEW_VALUES,
	WRONG_KIND,
	NULL_TEXT,
	VALUES_ALONE,
	TWO_EVENTS,
	STAND_STILL,
	LEAP,
	FAIL,
	NONSENSE,
} RecordKind;

/* The records of two streams share a file, after one that holds its magic. */
typedef struct {
	TwTime time;
	uint32_t n;
	uint16_t kind;
	uint16_t stream;
} Record;

extern atomic_uint records_read;
extern atomic_int traces_open;

/* As "records", which recognises its files. */
void register_records(bool can_find);
/* Returns the path of a new file. */
const char *write_records(const Record *records, size_t count);
void append_bytes(const char *path, const void *bytes, size_t size);
/* `count` ticks from `first` on, 10 ns apart and in turn in each stream, whose `n` counts from 0. */
Record *make_ticks(TwTime first, uint32_t count);
const char *write_ticks(TwTime first, uint32_t count);

TwTraceset *open_path(const char *path);
TwTraceset *open_followed(const char *path);
uint32_t n_of(const TwEvent *event);
/* The `n` of each event, and the cause of each notice in brackets. It checks that going back gives the same.
 */
char *story_of(const TwTraceset *traceset);
uint64_t count_matches(const TwTraceset *traceset, const TwStates *states, const char *filter);
