/*
 * The kernel's ids of threads in PID namespaces, from state dumps and forks. A traceset has one such table,
 * for all threads. It is filled in by whoever first needs it, which is seldom anyone.
 */
#pragma once

#include "trace/trace.h"
#include "tracewalk/owner.h"

typedef struct TwContainers TwContainers;

/* The inode of the namespace in which a vtid is the tid. */
#define TW_ROOT_PID_NAMESPACE INT64_C(0xEFFFFFFC)

/* What an event says of its thread. */
typedef struct {
	const char *host;
	TwTime time;
	int64_t vtid;
	int64_t pid_namespace; /* Or TW_NO_ID. */
	int64_t running;       /* The thread that the kernel had on its CPU, or TW_NO_ID. */
} TwThreadAlias;

/* Borrowed from the traceset. NULL if it cannot have both a vtid and a mapping. */
TwContainers *tw_containers_of(const TwTraceset *traceset);
/* True once it is known that there are none at `time`. */
bool tw_containers_are_absent(const TwContainers *containers, TwTime time);
/* Gives the kernel's tid, which is the vtid unless that is mapped. False if it is too early to be sure. */
bool tw_containers_translate(TwContainers *containers, const TwThreadAlias *alias, TwOwnersEffort effort,
                             int64_t *tid);
/* Fills in the table, and follows a live traceset. Others may do so at the same time. */
TwJob *tw_containers_job(TwContainers *containers);
