/* Watching a relay's feed, and what it has written. Whatever fails here fails the test. */
#pragma once

#include <criterion/criterion.h>

#include "ctf/live/relay.h"
#include "tracewalk/event.h"

/* Waits for as long as a busy machine may need. */
#define AWAIT(condition)                                                                                     \
	for (const gint64 limit = g_get_monotonic_time() + G_TIME_SPAN_MINUTE; !(condition); g_usleep(5000))     \
	cr_assert_lt(g_get_monotonic_time(), limit, "never true: %s", #condition)

#define ASSERT_HAS(text, part) cr_assert_not_null(strstr(text, part), "no \"%s\" in \"%s\"", part, text)

typedef struct {
	TwFeed *feed;
	const char *folder;
	TwFeedReport report; /* As viewer_look() last found it. */
	GPtrArray *messages; /* All so far. */
} Viewer;

/* `options` may be NULL. */
Viewer *viewer_new(const char *url, const TwOpenOptions *options);
void viewer_free(Viewer *viewer);
const TwFeedReport *viewer_look(Viewer *viewer);
bool viewer_is_troubled_by(Viewer *viewer, const char *part);
/* How many messages have had `part` in them. */
unsigned viewer_count_told(Viewer *viewer, const char *part);
/* Why no feed can be had. */
char *viewer_refusal(const char *url);

/* Adds "TIME NAME SEQ" to `lines`, unless `event` is a notice. Damage fails the test. */
void describe_event(const TwEvent *event, GPtrArray *lines);
/* Such lines for the traces under `folder`, as tracewalk reads them now; none if there is no trace yet. */
GPtrArray *read_events(const char *folder);
unsigned count_events(const char *folder);
/* Asserts that babeltrace2 reads just these from `folder`. */
void assert_babeltrace_reads(const char *folder, const GPtrArray *lines);
/* The sorted paths of the files under `folder`. */
GPtrArray *list_files(const char *folder);
uint64_t folder_size(const char *folder);

/* Runs the ticker for `count` ticks. */
void tick(unsigned count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Viewer, viewer_free)
