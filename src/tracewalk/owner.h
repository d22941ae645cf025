/*
 * The thread that an event belongs to: the one that its context names, else the one that the last
 * switch put on its CPU or, before the first, the one that it takes off. Linux's sched_switch belongs to the
 * thread going out, and Zephyr's thread_switched_in to the one coming in. Ids are the kernel's, also for a
 * thread in a container if the trace holds the mapping.
 */
#pragma once

#include "tracewalk/event.h"
#include "tracewalk/state.h"

G_BEGIN_DECLS

typedef struct TwOwners TwOwners;

/* A thread or process that is not known. */
#define TW_NO_ID INT64_C(-1)

/* It may gain members. */
typedef struct {
	/* As in "hosts/NAME". It lasts as long as the TwOwners, and is one pointer for all events of a host. */
	const char *host;
	int64_t tid; /* 0 is the idle thread of the event's CPU. */
	int64_t pid;
	TwBytes comm; /* Empty if unknown. It lasts until the next call, and only while the event does. */
	/* Asking again later may tell more: the states are incomplete, or TW_OWNERS_QUICK stopped reading. */
	bool may_improve;
	bool is_cut_short; /* The latter: asking again at once gets further. */
} TwOwner;

typedef enum {
	TW_OWNERS_EXACT, /* Reads as far as it takes. */
	TW_OWNERS_QUICK, /* Reads for a millisecond or so, and carries on from there when it is asked again. */
} TwOwnersEffort;

/*
 * `states` may be NULL or incomplete: they only add pids and names. Free it before both, and before an offset
 * changes. Events may be asked about in any order; neighbours in a stream are the cheapest.
 */
TW_API TwOwners *tw_owners_new(const TwTraceset *traceset, const TwStates *states, TwOwnersEffort effort);
/* Ends the life of the owner and the strings that it lent. */
TW_API void tw_owners_free(TwOwners *owners);

/* Never NULL, and borrowed until the next call. A notice has only a host. */
TW_API const TwOwner *tw_owners_find(TwOwners *owners, const TwEvent *event);
/* Faster: fills in only `host`, `tid` and the two flags, and never uses the states. */
TW_API const TwOwner *tw_owners_find_tid(TwOwners *owners, const TwEvent *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwOwners, tw_owners_free)

G_END_DECLS
