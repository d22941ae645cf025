/* Writing small kernel traces, asking why about them, and comparing the answer with text. */
#pragma once

#include "tests/support/lttng.h"
#include "tracewalk/why.h"

#define SLEEPING 1
#define PREEMPTED 0
#define DEAD 16

/* The trace being written, and its streams. Thread N is named tN. */
extern TestTrace *trace;
extern TestStream *cpu0;
extern TestStream *cpu1;

/* Declares no events. Finishes the trace of an earlier host. */
void begin_host(const char *host);
/* A host with scheduler, system call, interrupt, block and network events. */
void begin_full_host(void);
/* Declares sched_switch, and wake-ups of this name. */
void declare_scheduler(const char *wake_up);
void switch_to(TestStream *cpu, uint64_t time, int previous, int state, int next);
void wake(TestStream *cpu, uint64_t time, int tid);
void happen(TestStream *cpu, uint64_t time, const char *name, const char *values);
void lose_events(TestStream *cpu, uint64_t after, uint64_t until);

/* Questions are about this, or else about what was written. */
void open_trace(const char *path);
/* NULL, and the error in ask_error(), if the question is refused. The answer lasts until the next one. */
const TwWhy *ask_on(const char *host, int32_t tid, TwTime begin, TwTime end);
const TwWhy *ask_at(int32_t tid, TwTime time);
const char *ask_error(void);
/* The name of the event at a link's place. */
const char *event_at(const TwWhyLink *link);
void forget_trace(void);

/* A line for each link: "DEPTH TID STATUS[:SYSCALL] BEGIN-END CAUSE: WORDS". */
void expect_links(const TwWhy *why, const char *expected);
void expect_sentence(const TwWhy *why, const char *subject, const char *expected);
