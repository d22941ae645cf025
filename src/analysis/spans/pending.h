/* One kind's spans that have begun and not yet ended: a stack for each thread, CPU or id. */
#pragma once

#include "analysis/spans/picker.h"
#include "tracewalk/cursor.h"

/* Longer names and ids are cut short for showing, though ids still pair by all their bytes. */
#define TW_SPAN_TEXT_SIZE 80

typedef enum {
	TW_STACK_THREAD,
	TW_STACK_CPU,
	TW_STACK_TRACE, /* For events with no thread. */
	TW_STACK_NUMBER,
	TW_STACK_TEXT,
} TwStackKind;

typedef struct {
	TwStackKind kind;
	uint32_t host;
	uint64_t value;
} TwStackKey;

typedef struct TwEdge TwEdge;
typedef struct TwOpenSpan TwOpenSpan;
struct TwOpenSpan {
	GList age; /* First, so that a link is its span. */
	TwOpenSpan *above;
	TwOpenSpan *below;
	TwStackKey key;
	/* The rest is the caller's. */
	uint64_t label; /* What its end must agree on, such as the function's address. */
	uint64_t lane;  /* The thread or stream, whose own end it prefers. */
	const TwEdge *edge;
	TwPlace place;
	TwTime begin;
	int64_t tid;
	TwDuration ran;       /* Its thread's time on CPUs so far. */
	TwFindings *findings; /* NULL with no filter. */
	bool has_ran;
	char comm[32];
	/* What its begin calls it: text, or else a number. */
	char name[TW_SPAN_TEXT_SIZE];
	uint64_t number;
	const char *symbol; /* The name of that number, if it is an address that has one. */
};

/* Empty when zeroed. */
typedef struct {
	GHashTable *tops; /* TwStackKey to TwOpenSpan. */
	GQueue by_age;
	TwOpenSpan *spare; /* Removed spans, linked by `below`, so that an event allocates nothing. */
	guint spare_count;
} TwPending;

void tw_pending_clear(TwPending *pending);
/* A new span on top of that stack, for the caller to fill in. */
TwOpenSpan *tw_pending_push(TwPending *pending, TwStackKey key);
void tw_pending_remove(TwPending *pending, TwOpenSpan *span);
/* Both give NULL if there is none. */
TwOpenSpan *tw_pending_top(const TwPending *pending, TwStackKey key);
TwOpenSpan *tw_pending_oldest(const TwPending *pending);
