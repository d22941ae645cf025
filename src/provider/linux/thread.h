/* The threads of a machine, and the processes that they make up. */
#pragma once

#include "provider/linux/machine.h"

/* NULL if it is not known. */
Thread *machine_find_thread(const Machine *machine, int32_t tid);
/* Has the processor fetch the thread, if there is one, for an event that is about to come. */
void machine_prefetch_thread(const Machine *machine, int32_t tid);
/* Adds the thread if it is new. NULL for the idle thread and for NO_ID. */
Thread *machine_thread(Machine *machine, int32_t tid);

/* Does nothing unless `name` is a string. */
void thread_set_name(Machine *machine, Thread *thread, TwValue name);
/* These three do nothing for NO_ID. */
void thread_set_pid(Machine *machine, Thread *thread, int32_t pid);
void thread_set_cpu(Machine *machine, Thread *thread, int32_t cpu);
/* Only a process's first thread tells its parent. */
void thread_set_parent(Machine *machine, const Thread *thread, int32_t parent_pid);
void thread_set_syscall(Machine *machine, Thread *thread, TwAtom syscall);
void thread_set_waker(Machine *machine, Thread *thread, TwAtom waker);
void thread_set_kernel(Machine *machine, Thread *thread, bool is_kernel);
void thread_set_instrumented(Machine *machine, Thread *thread);

/* Makes it runnable or blocked; or unknown, if a CPU whose events are missing could take it at any moment. */
void thread_wait(Machine *machine, Thread *thread, Status status, WaitReason reason);
/* For a thread that gets a CPU. Leaves its status to the caller. */
void thread_end_wait(Machine *machine, Thread *thread);
/* What it is doing is unknown. */
void thread_lose_track(Machine *machine, Thread *thread);
/* It keeps its name and process until it is forgotten. */
void thread_end(Machine *machine, Thread *thread);
/* Frees its id for another. */
void thread_forget(Machine *machine, Thread *thread);
void machine_forget_threads(Machine *machine);

static inline void thread_set_status(Machine *machine, Thread *thread, Status status)
{
	if (thread->status == status)
		return;
	thread->status = status;
	machine_set(machine, thread->keys[THREAD_STATUS], machine->statuses[status]);
}
