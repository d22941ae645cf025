#include "provider/linux/thread.h"

#define THREADS_PER_BLOCK 256
#define TIDS_PER_PAGE 16
#define KERNEL_TID_LIMIT (1U << 22)

static const char *const key_names[THREAD_KEY_COUNT] = {
	"status", "syscall", "wait", "waker", "cpu", "name", "pid",
};

static void vouch_for(Machine *machine, Thread *thread)
{
	if (G_LIKELY(thread->is_vouched))
		return;
	thread->is_vouched = true;
	g_ptr_array_add(machine->vouched, thread);
}

static inline Thread *look_up(const Machine *machine, int32_t tid)
{
	const uint32_t number = (uint32_t)tid / TIDS_PER_PAGE;
	if (G_UNLIKELY(number >= machine->thread_pages->len))
		return g_hash_table_lookup(machine->odd_threads, GINT_TO_POINTER(tid));
	Thread *const *page = machine->thread_pages->pdata[number];
	return page ? page[(uint32_t)tid % TIDS_PER_PAGE] : NULL;
}

static void index_thread(Machine *machine, Thread *thread)
{
	const uint32_t tid = (uint32_t)thread->tid;
	if (tid >= KERNEL_TID_LIMIT) {
		g_hash_table_insert(machine->odd_threads, GINT_TO_POINTER(thread->tid), thread);
		return;
	}
	GPtrArray *pages = machine->thread_pages;
	const uint32_t number = tid / TIDS_PER_PAGE;
	if (number >= pages->len)
		g_ptr_array_set_size(pages, (int)number + 1);
	if (!pages->pdata[number])
		pages->pdata[number] = g_new0(Thread *, TIDS_PER_PAGE);
	Thread **page = pages->pdata[number];
	page[tid % TIDS_PER_PAGE] = thread;
}

static Thread *add_thread(Machine *machine, int32_t tid)
{
	const size_t place = machine->thread_count++ % THREADS_PER_BLOCK;
	if (place == 0)
		g_ptr_array_add(machine->thread_blocks, g_new(Thread, THREADS_PER_BLOCK));
	Thread *block = machine->thread_blocks->pdata[machine->thread_blocks->len - 1];
	Thread *thread = &block[place];
	*thread = (Thread){ .tid = tid, .pid = NO_ID, .cpu = NO_ID, .status = STATUS_GONE };
	thread->keys[THREAD_STATUS] =
		tw_states_add_key(machine->states, machine_numbered_folder(machine, "threads", tid),
	                      key_names[THREAD_STATUS], TW_KEY_SUMMARISED);
	index_thread(machine, thread);
	return thread;
}

Thread *machine_find_thread(const Machine *machine, int32_t tid)
{
	Thread *thread = look_up(machine, tid);
	return thread && thread->exists ? thread : NULL;
}

Thread *machine_thread(Machine *machine, int32_t tid)
{
	if (tid <= IDLE_TID)
		return NULL;
	Thread *thread = look_up(machine, tid);
	if (G_LIKELY(thread && thread->exists))
		return thread;
	if (!thread)
		thread = add_thread(machine, tid);
	thread->exists = true;
	thread->is_mode_lost = machine->is_midway || (machine->has_lost_events && machine->records_syscalls);
	thread_set_status(machine, thread, STATUS_UNKNOWN);
	vouch_for(machine, thread);
	return thread;
}

static inline void set_key(Machine *machine, Thread *thread, ThreadKey which, TwAtom value)
{
	if (G_UNLIKELY(!thread->keys[which])) {
		if (value.kind == TW_VALUE_NONE)
			return;
		const TwKey *folder = thread->keys[THREAD_STATUS]->parent;
		thread->keys[which] = tw_states_add_key(machine->states, folder, key_names[which], TW_KEY_PLAIN);
	}
	machine_set(machine, thread->keys[which], value);
}

static void set_process_key(Machine *machine, const Thread *thread, const char *name, TwAtom value)
{
	const TwKey *folder =
		machine_numbered_folder(machine, "processes", thread->pid != NO_ID ? thread->pid : thread->tid);
	TwKey *key = value.kind == TW_VALUE_NONE ? tw_states_child_locked(machine->states, folder, name)
	                                         : tw_states_add_key(machine->states, folder, name, TW_KEY_PLAIN);
	if (key)
		machine_set(machine, key, value);
}

static void name_process(Machine *machine, const Thread *thread)
{
	if (thread->pid != thread->tid || thread->name_length == 0)
		return;
	const TwValue name = { .kind = TW_VALUE_STRING, .bytes = { thread->name, thread->name_length } };
	set_process_key(machine, thread, "name", tw_states_atom(machine->states, &name));
}

void thread_set_name(Machine *machine, Thread *thread, TwValue name)
{
	if (name.kind != TW_VALUE_STRING || name.bytes.length == 0)
		return;
	const size_t length = MIN(name.bytes.length, MAX_NAME_LENGTH);
	if (G_LIKELY(length == thread->name_length && memcmp(name.bytes.data, thread->name, length) == 0))
		return;
	thread->name_length = (uint8_t)length;
	memcpy(thread->name, name.bytes.data, length);
	set_key(machine, thread, THREAD_NAME, tw_states_atom(machine->states, &name));
	name_process(machine, thread);
}

void thread_set_pid(Machine *machine, Thread *thread, int32_t pid)
{
	if (pid <= IDLE_TID || thread->pid == pid)
		return;
	thread->pid = pid;
	set_key(machine, thread, THREAD_PID, tw_atom_signed(pid));
	name_process(machine, thread);
}

void thread_set_cpu(Machine *machine, Thread *thread, int32_t cpu)
{
	if (cpu == NO_ID || thread->cpu == cpu)
		return;
	thread->cpu = cpu;
	set_key(machine, thread, THREAD_CPU, tw_atom_signed(cpu));
	vouch_for(machine, thread);
}

void thread_set_parent(Machine *machine, const Thread *thread, int32_t parent_pid)
{
	if (parent_pid > IDLE_TID && thread->pid == thread->tid)
		set_process_key(machine, thread, "parent", tw_atom_signed(parent_pid));
}

void thread_set_syscall(Machine *machine, Thread *thread, TwAtom syscall)
{
	if (tw_atom_equal(thread->syscall, syscall))
		return;
	thread->syscall = syscall;
	set_key(machine, thread, THREAD_SYSCALL, syscall);
}

void thread_set_waker(Machine *machine, Thread *thread, TwAtom waker)
{
	if (!thread->has_waker && waker.kind == TW_VALUE_NONE)
		return;
	thread->has_waker = waker.kind != TW_VALUE_NONE;
	set_key(machine, thread, THREAD_WAKER, waker);
}

void thread_set_kernel(Machine *machine, Thread *thread, bool is_kernel)
{
	if (thread->is_kernel == is_kernel)
		return;
	thread->is_kernel = is_kernel;
	set_process_key(machine, thread, "kind", machine_word(machine, is_kernel ? KIND_KERNEL : NULL));
	if (thread->running_on)
		cpu_update(machine, thread->running_on);
}

void thread_set_instrumented(Machine *machine, Thread *thread)
{
	thread->is_instrumented = true;
	set_process_key(machine, thread, "kind", machine_word(machine, KIND_INSTRUMENTED));
}

static inline void set_wait(Machine *machine, Thread *thread, WaitReason reason)
{
	if (thread->wait == reason)
		return;
	thread->wait = reason;
	set_key(machine, thread, THREAD_WAIT, machine->waits[reason]);
}

void thread_wait(Machine *machine, Thread *thread, Status status, WaitReason reason)
{
	if (G_UNLIKELY(machine->is_blind)) {
		thread_lose_track(machine, thread);
		return;
	}
	thread_set_status(machine, thread, status);
	set_wait(machine, thread, reason);
	vouch_for(machine, thread);
}

static void clear_wait(Machine *machine, Thread *thread)
{
	set_wait(machine, thread, WAIT_UNTOLD);
	thread_set_waker(machine, thread, TW_NO_ATOM);
	if (G_UNLIKELY(thread->has_early_waker)) {
		g_hash_table_remove(machine->early_wakers, thread);
		thread->has_early_waker = false;
	}
}

void thread_end_wait(Machine *machine, Thread *thread)
{
	clear_wait(machine, thread);
	vouch_for(machine, thread);
}

static void clear_activity(Machine *machine, Thread *thread, Status status)
{
	thread_set_status(machine, thread, status);
	thread_set_syscall(machine, thread, TW_NO_ATOM);
	clear_wait(machine, thread);
	if (thread->cpu != NO_ID)
		set_key(machine, thread, THREAD_CPU, TW_NO_ATOM);
	thread->cpu = NO_ID;
}

void thread_lose_track(Machine *machine, Thread *thread)
{
	clear_activity(machine, thread, STATUS_UNKNOWN);
	thread->is_mode_lost = machine->is_midway || (machine->has_lost_events && machine->records_syscalls);
}

void thread_end(Machine *machine, Thread *thread)
{
	if (thread->running_on)
		cpu_lose_track(machine, thread->running_on);
	clear_activity(machine, thread, STATUS_GONE);
	thread->is_exiting = false;
	/* If the id runs again, its fork was missed. */
	thread->is_mode_lost = machine->is_midway || machine->records_syscalls;
}

void thread_forget(Machine *machine, Thread *thread)
{
	thread_end(machine, thread);
	if (thread->is_kernel || thread->pid == thread->tid) {
		set_process_key(machine, thread, "kind", TW_NO_ATOM);
		set_process_key(machine, thread, "name", TW_NO_ATOM);
		set_process_key(machine, thread, "parent", TW_NO_ATOM);
	}
	set_key(machine, thread, THREAD_NAME, TW_NO_ATOM);
	set_key(machine, thread, THREAD_PID, TW_NO_ATOM);
	thread->pid = NO_ID;
	thread->name_length = 0;
	thread->exists = thread->is_kernel = thread->is_instrumented = thread->has_reused_id = false;
}

void machine_forget_threads(Machine *machine)
{
	for (size_t i = 0; i < machine->thread_count; i++) {
		Thread *block = machine->thread_blocks->pdata[i / THREADS_PER_BLOCK];
		if (block[i % THREADS_PER_BLOCK].exists)
			thread_forget(machine, &block[i % THREADS_PER_BLOCK]);
	}
}
