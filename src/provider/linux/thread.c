#include "provider/linux/thread.h"

#define TIDS_PER_PAGE 16
#define KERNEL_TID_LIMIT (1U << 22)

static const char *const key_names[THREAD_KEY_COUNT] = {
	"status", "syscall", "wait", "waker", "cpu",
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
		pages->pdata[number] = memset(tw_arena_new(&machine->page_memory, Thread *, TIDS_PER_PAGE), 0,
		                              sizeof(Thread *) * TIDS_PER_PAGE);
	Thread **page = pages->pdata[number];
	page[tid % TIDS_PER_PAGE] = thread;
}

static Thread *add_thread(Machine *machine, int32_t tid)
{
	machine->thread_count++;
	Thread *thread = tw_arena_new(&machine->thread_memory, Thread, 1);
	*thread = (Thread){ .tid = tid, .pid = NO_ID, .cpu = NO_ID, .status = STATUS_GONE };
	/* They change together, so they are made together, and lie side by side in memory. */
	const TwKey *folder = machine_numbered_folder(machine, "threads", tid);
	for (ThreadKey which = 0; which < THREAD_KEY_COUNT; which++)
		thread->keys[which] = tw_states_add_key(machine->states, folder, key_names[which],
		                                        which == THREAD_STATUS ? TW_KEY_SUMMARISED : TW_KEY_PLAIN);
	index_thread(machine, thread);
	return thread;
}

Thread *machine_find_thread(const Machine *machine, int32_t tid)
{
	Thread *thread = look_up(machine, tid);
	return thread && thread->exists ? thread : NULL;
}

void machine_prefetch_thread(const Machine *machine, int32_t tid)
{
	const Thread *thread = look_up(machine, tid);
	if (!thread)
		return;
	__builtin_prefetch(&thread->tid);
	__builtin_prefetch(thread->name);
	__builtin_prefetch(&thread->keys[THREAD_CPU]);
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
	machine_set(machine, thread->keys[which], value);
}

/* For a key that seldom changes. It is made when it first gets a value. */
static void set_named_key(Machine *machine, const TwKey *folder, const char *name, TwAtom value)
{
	TwKey *key = value.kind == TW_VALUE_NONE ? tw_states_child_locked(machine->states, folder, name)
	                                         : tw_states_add_key(machine->states, folder, name, TW_KEY_PLAIN);
	if (key)
		machine_set(machine, key, value);
}

static void set_thread_key(Machine *machine, const Thread *thread, const char *name, TwAtom value)
{
	set_named_key(machine, thread->keys[THREAD_STATUS]->parent, name, value);
}

static void set_process_key(Machine *machine, const Thread *thread, const char *name, TwAtom value)
{
	const int32_t pid = thread->pid != NO_ID ? thread->pid : thread->tid;
	set_named_key(machine, machine_numbered_folder(machine, "processes", pid), name, value);
}

static void name_process(Machine *machine, const Thread *thread)
{
	if (thread->pid != thread->tid || thread->name_length == 0)
		return;
	const TwValue name = { .kind = TW_VALUE_STRING, .bytes = { thread->name, thread->name_length } };
	set_process_key(machine, thread, "name", tw_states_atom(machine->states, &name));
}

/* Most traces do not say which threads are the kernel's, but it names those of each CPU and IRQ in one way.
 */
static bool has_kernel_name(const Thread *thread)
{
	static const char *const stems[] = {
		"kworker/", "ksoftirqd/", "migration/", "watchdog/", "cpuhp/", "irq/"
	};
	for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
		if (thread->name_length > strlen(stems[i]) && memcmp(thread->name, stems[i], strlen(stems[i])) == 0)
			return true;
	}
	return false;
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
	set_thread_key(machine, thread, "name", tw_states_atom(machine->states, &name));
	name_process(machine, thread);
	if (has_kernel_name(thread))
		thread_set_kernel(machine, thread, true);
}

void thread_set_pid(Machine *machine, Thread *thread, int32_t pid)
{
	if (pid <= IDLE_TID || thread->pid == pid)
		return;
	thread->pid = pid;
	set_thread_key(machine, thread, "pid", tw_atom_signed(pid));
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
	set_thread_key(machine, thread, "name", TW_NO_ATOM);
	set_thread_key(machine, thread, "pid", TW_NO_ATOM);
	thread->pid = NO_ID;
	thread->name_length = 0;
	thread->exists = thread->is_kernel = thread->is_instrumented = thread->has_reused_id = false;
}

static void forget_if_known(Machine *machine, Thread *thread)
{
	if (thread && thread->exists)
		thread_forget(machine, thread);
}

void machine_forget_threads(Machine *machine)
{
	for (guint number = 0; number < machine->thread_pages->len; number++) {
		Thread *const *page = machine->thread_pages->pdata[number];
		for (size_t i = 0; page && i < TIDS_PER_PAGE; i++)
			forget_if_known(machine, page[i]);
	}
	g_autoptr(GList) odd = g_hash_table_get_values(machine->odd_threads);
	for (const GList *link = odd; link; link = link->next)
		forget_if_known(machine, link->data);
}
