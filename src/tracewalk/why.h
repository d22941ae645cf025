/*
 * Why a thread was not running: what it waited for, who ended the wait, what that one had waited for, and so
 * on. Strings last as long as the TwWhy. They may hold any bytes from the trace: escape them to show them.
 */
#pragma once

#include "tracewalk/cursor.h"
#include "tracewalk/owner.h"

G_BEGIN_DECLS

typedef struct TwWhy TwWhy;

/* A span's longest waits are explained; the rest are only counted. */
#define TW_WHY_MOST_WAITS 20
/* The most links in one chain. */
#define TW_WHY_MOST_LINKS 32

typedef enum {
	TW_CAUSE_UNKNOWN, /* The trace does not tell. */
	TW_CAUSE_LOST,    /* The events that would tell were lost. */
	TW_CAUSE_UNENDED, /* It still waits when the trace ends. */
	TW_CAUSE_RUNNING, /* It was not waiting. */
	TW_CAUSE_CPU,     /* It could run, but `other_tid` had the CPU; 0 if that was idle. */
	TW_CAUSE_THREAD,  /* `other_tid` woke it. */
	TW_CAUSE_FORK,    /* It did not exist until `other_tid` started it. */
	TW_CAUSE_TIMER,
	TW_CAUSE_DISK,
	TW_CAUSE_NETWORK,
	TW_CAUSE_IRQ,
	TW_CAUSE_SOFTIRQ,
	TW_CAUSE_IPI,
} TwCause;

/* One thread over one interval. It may gain members. */
typedef struct {
	unsigned depth; /* 0 for the thread asked about. Each further link explains the one before it. */
	const char *host;
	int64_t tid;
	const char *comm;    /* "" if the trace does not name it. */
	const char *status;  /* As in the key threads/TID/status: "blocked", "runnable", "user"... */
	const char *syscall; /* NULL if it is in none, or that is unknown. */
	TwTime begin;        /* The whole wait, as far as the trace goes, even beyond the span asked about. */
	TwTime end;
	TwCause cause;
	int64_t other_tid;      /* See TwCause; else TW_NO_ID. */
	int32_t cpu;            /* Where it ran or queued, or where it was woken from; or -1. */
	const char *cause_text; /* "woken by logrotate (205)". It also says what the flags below do. */
	/*
	 * How this thread spent the wait of the link before: "300.7 ms blocked in clock_nanosleep (4 times), 1.3
	 * ms running". NULL at depth 0.
	 */
	const char *activity;
	bool began_earlier; /* The trace does not show it beginning. */
	bool across_loss;   /* Events were lost meanwhile. */
	bool is_uncertain;  /* Without the events in tw_why_advice(), `other_tid` may be a bystander. */
	TwPlace place;      /* The event to jump to: the wake-up if there is one, else where the link begins. */
} TwWhyLink;

/* How the thread spent the span asked about. All zero for a moment. It may gain members. */
typedef struct {
	TwDuration on_cpu; /* Interrupts included. */
	TwDuration runnable;
	TwDuration blocked;
	TwDuration unknown; /* Also before its birth and after its death. */
	uint64_t waits;     /* Blocked or runnable, explained or not. */
} TwWhyTotals;

/*
 * About the thread `tid` (the kernel's id, not a container's) of `host`, as state keys name it; NULL is
 * whichever host has the thread. `range` is a moment if its ends are equal, else the span up to its end.
 *
 * Empty until its job runs. `states` must be fully built. Free it before them and the traceset. Fails if
 * there is no kernel trace (saying what to record), no such thread or host, the thread is on several hosts
 * and none is given, or the range is outside the trace.
 */
TW_API TwWhy *tw_why_new(const TwTraceset *traceset, const TwStates *states, const char *host, int64_t tid,
                         TwRange range, GError **error);
/* Free its job first. Its links end with it. */
TW_API void tw_why_free(TwWhy *why);
/* Run it once. Nothing else may use the TwWhy during a step; what follows is for when it is done. */
TW_API TwJob *tw_why_job(TwWhy *why);

/*
 * At least one. For a moment, a single chain, nearest first. For a span, a chain for each wait, longest wait
 * first; each starts at depth 0.
 */
TW_API size_t tw_why_link_count(const TwWhy *why);
/* In the order above; NULL beyond the last. */
TW_API const TwWhyLink *tw_why_link(const TwWhy *why, size_t index);
/* Never NULL. */
TW_API const TwWhyTotals *tw_why_totals(const TwWhy *why);
/*
 * The answer in a sentence with no full stop; g_free() it. With the `subject` "request 184": "request 184
 * took 317.9 ms because worker-2 waited on a futex until logrotate woke it". With NULL: "worker-2 waited
 * 310.1 ms on a futex until logrotate woke it".
 */
TW_API char *tw_why_sentence(const TwWhy *why, const char *subject);
/* Which events this answer lacked, and the command that records them. NULL if it lacked none. */
TW_API const char *tw_why_advice(const TwWhy *why);

/* One word, for scripts: "thread", "timer", "disk"... NULL beyond the last. */
TW_API const char *tw_cause_name(TwCause cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwWhy, tw_why_free)

G_END_DECLS
