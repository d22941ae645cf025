/* Following one path as `print --follow` does, and keeping what comes as text. */
#pragma once

#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/cursor.h"
#include "tracewalk/error.h"
#include "tracewalk/live.h"

typedef struct {
	TwTraceset *traceset;
	TwCursor *cursor;
	GString *text;    /* A line for each event: its time, name and the fields that it has. */
	GString *notices; /* A line for each that the cursor met. */
	unsigned events;
	unsigned renewals;
} Following;

/* `options` may be NULL. */
Following *following_new(const char *path, TwOpenOptions *options);
void following_free(Following *following);
/* Polls once, renews if need be, and reads what there is. */
void following_step(Following *following);
void following_await(Following *following, unsigned events);
void following_await_end(Following *following);

/* The same text, of a file that is not followed. */
char *read_finished(const char *path);
void append_bytes(const char *path, const char *bytes, size_t length);
void append_text(const char *path, const char *text);

/* Repeats a statement until `condition` holds. */
#define UNTIL(condition)                                                                                     \
	for (const int64_t limit = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND; !(condition);               \
	     wait_before(limit))
void wait_before(int64_t limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Following, following_free)
