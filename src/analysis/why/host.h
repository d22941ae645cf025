/* What the states say of one host's threads and CPUs. */
#pragma once

#include "base/value.h"
#include "provider/linux/machine.h"
#include "tracewalk/why.h"

typedef struct {
	const char *host; /* NULL for whichever host has the thread. */
	int32_t tid;
} AskedThread;

typedef struct {
	int32_t number;
	TwRange recorded; /* From its first known thread until its recording stops. */
} HostCpu;

typedef struct {
	const TwStates *states;
	const TwKey *folder;
	const char *name;
	GArray *cpus;  /* Of HostCpu. */
	TwRange range; /* Of the traceset. */
} Host;

/* A time over which a thread keeps one status. It may begin or end at an infinity. */
typedef struct {
	int32_t tid;
	Status status; /* STATUS_GONE before the thread appears and after it exits. */
	TwTime begin;
	TwTime end;
} Stretch;

/* Finds the host of the thread in question. */
bool host_open(Host *host, const TwTraceset *traceset, const TwStates *states, const AskedThread *question,
               GError **error);
void host_close(Host *host);

/* The interval at `time` of "threads/TID/`name`" or of "cpus/CPU/`name`". A missing key never has a value. */
TwInterval host_thread_at(const Host *host, int32_t tid, const char *name, TwTime time);
TwInterval host_cpu_at(const Host *host, int32_t cpu, const char *name, TwTime time);
/* NULL if the host has no such thread. */
const TwKey *host_thread_key(const Host *host, int32_t tid, const char *name);
Stretch host_stretch_at(const Host *host, int32_t tid, TwTime time);
/* These two last as long as the states. The name is "" and the call NULL if there is none. */
const char *host_thread_name(const Host *host, int32_t tid, TwTime time);
const char *host_thread_syscall(const Host *host, int32_t tid, TwTime time);
bool host_is_in_interrupt(const Host *host, int32_t cpu, TwTime time);
/* Whether any CPU lost events from the beginning of `range` up to its end. */
bool host_lost_events(const Host *host, TwRange range);

Stretch stretch_of(int32_t tid, TwInterval status);
/* The word that the state keys have for its status. */
const char *stretch_status_name(Stretch stretch);
bool stretch_is_on_cpu(Stretch stretch);
/* Its part within `window`. */
TwRange stretch_within(Stretch stretch, TwRange window);

static inline TwDuration range_length(TwRange range)
{
	return tw_time_between(range.begin, range.end);
}

/* NO_ID unless the value is a number that an id can be. */
static inline int32_t id_of(TwValue value)
{
	return tw_value_is_integer(&value) && value.unsigned_int <= INT32_MAX ? (int32_t)value.unsigned_int
	                                                                      : NO_ID;
}
