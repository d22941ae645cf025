/* How one stretch of a thread began, and what ended it. */
#pragma once

#include "analysis/why/waker.h"

/* A link before it is put into words. */
typedef struct {
	Stretch stretch;
	TwRange window; /* The part of it that the question is about. */
	TwWhyLink link; /* All but `cause_text`. */
	Waker waker;    /* The source of the link's cause, for a stretch that a wake-up ended. */
	const char *other_name;
	unsigned others_ahead; /* Threads that had the CPU, besides `other_tid`. */
	bool has_exited;
} Finding;

/* For a runnable stretch the cause is TW_CAUSE_CPU, and queue.h tells who was ahead. */
Finding wait_examine(const Host *host, Reader *reader, Stretch stretch, TwRange window);
/* For a thread that is on a CPU over `stretch`, and mostly so over `shown`. */
Finding wait_examine_run(const Host *host, Reader *reader, Stretch stretch, TwRange shown);
