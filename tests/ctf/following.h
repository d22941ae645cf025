/* Following one CTF trace through its format alone, and noting every record that it hands out. */
#pragma once

#include "trace/format.h"

typedef struct {
	TwSource source;
	TwTrace *trace;      /* NULL while there is too little to open. */
	GHashTable *streams; /* What each has given, by its name. */
	GPtrArray *notices;  /* From every opening. */
	unsigned renewals;
} TestFollower;

TestFollower *test_follower_new(const char *folder, bool is_growing);
void test_follower_free(TestFollower *follower);
/* Lets the trace grow, opens it again if it is outgrown, and reads on. Returns what growing gave. */
TwGrowth test_follower_poll(TestFollower *follower, bool is_final);
/* The records so far, of all streams. */
size_t test_follower_count(const TestFollower *follower);
/* Expects it to have had just the records, in their places, and the notices of the finished trace in
 * `folder`. */
void test_follower_expect(const TestFollower *follower, const char *folder);

/* Appends the bytes of `from` up to `end` to those that `to` has. */
void test_extend(const char *from, const char *to, uint64_t end);
/* Copies a trace to the follower's folder in about `steps` random pieces, polling after each. */
void test_follower_replay(TestFollower *follower, const char *folder, unsigned steps, GRand *random);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFollower, test_follower_free)
