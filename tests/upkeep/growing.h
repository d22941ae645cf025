/* A finished pair of traces, and a copy of it that is written a part at a time while a workspace follows. */
#pragma once

#include <criterion/criterion.h>
#include <inttypes.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "workspace/workspace.h"

/* Each round lasts this long, and has a switch, a system call and an event in user space. */
#define ROUND_NS INT64_C(1000000)
#define EVENTS_PER_ROUND 4

typedef enum {
	STREAM_CPU0,
	STREAM_CPU1,
	STREAM_USER,
	STREAM_COUNT,
} GrowingStream;

typedef struct {
	TwListener listener;
	const char *finished; /* It holds "kernel" and "ust". */
	const char *copy;     /* Empty at first. */
	uint64_t copied[STREAM_COUNT];
	TwWorkspace *workspace; /* Of the copy. */
	TwWorkspace *oracle;    /* Of the finished traces, with its index and states built. */
} Growing;

void growing_init(Growing *growing, unsigned rounds);
void growing_clear(Growing *growing);
/* `kept_span` may be 0, and `offset` NULL. No stream is ever given up on. */
void growing_open(Growing *growing, TwDuration kept_span, const char *offset);
/* Brings the copy of one stream, or of all, up to that share of its bytes. */
void growing_write_stream(Growing *growing, GrowingStream stream, double share);
void growing_write(Growing *growing, double share);
void growing_set_patience(Growing *growing, TwDuration patience);

/* Polls until there is some of `wanted`, and returns all the news. */
TwNews growing_await(Growing *growing, TwNews wanted);
/* Polls until the background work, and `worker` if there is one, have caught up. */
void growing_settle(Growing *growing, const TwWorker *worker);
void growing_end(Growing *growing);

/* Every key that matches has the oracle's values from `since` to as far as the states are built. */
void expect_oracles_states(Growing *growing, const char *glob, TwTime since);
/* How many events `filter` picks in the finished traces, up to and at `until`. */
uint64_t oracles_count(Growing *growing, const char *filter, TwTime until);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growing, growing_clear)
