/* Encodes the payloads that tests/support/kernel.c declares, and cuts the streams into uneven packets. */
#include "tests/bench/kernel-events.h"

#include "tests/support/lttng.h"

#define CLOCK_OFFSET INT64_C(1772373600000000000)
#define BOOT_NS UINT64_C(127000000000)
#define KERNEL_ADDRESS UINT64_C(0xFFFF888003A00000)
#define USER_ADDRESS UINT64_C(0x7F3A5C000000)

enum {
	PAGE_BYTES = 4096,
	LARGEST_PACKET = 256 * 1024,
	/* With these the metadata is as large as that of `lttng enable-event --kernel --all` on x86-64. */
	UNUSED_SYSCALLS = 590,
	PRIORITY = 20,
	NETWORK_IRQ = 24,
	NETWORK_SOFTIRQ = 3,
	DUMP_STATUS_WAITING = 5,
	DUMP_MODE_UNKNOWN = 5,
};

typedef struct {
	TestStream *stream;
	uint64_t now;
	uint64_t size; /* When its packet size was last chosen. */
} Channel;

struct Tracer {
	TestTrace *trace;
	GRand *random;
	GHashTable *ids; /* By the address of the name, which is quicker than by the name. */
	TestBits *payload;
	Channel channels[KERNEL_CPUS];
	ShapeSummary summary;
};

static const struct {
	const char *entry;
	const char *exit;
} syscall_events[] = {
	[SYSCALL_READ] = { "syscall_entry_read", "syscall_exit_read" },
	[SYSCALL_WRITE] = { "syscall_entry_write", "syscall_exit_write" },
	[SYSCALL_OPENAT] = { "syscall_entry_openat", "syscall_exit_openat" },
	[SYSCALL_CLOSE] = { "syscall_entry_close", "syscall_exit_close" },
	[SYSCALL_FUTEX] = { "syscall_entry_futex", "syscall_exit_futex" },
};

static unsigned below(Tracer *tracer, unsigned limit)
{
	return g_rand_int(tracer->random) % limit;
}

static void declare_unused_syscalls(TestTrace *trace)
{
	static const char *const arguments[] = {
		"s32 fd",
		"string pathname, s32 flags",
		"s32 fd, x64 buf, u64 len, u32 flags",
		"s32 dfd, string filename, u16 mode, x64 address, u64 masks[]",
	};
	for (unsigned i = 0; i < UNUSED_SYSCALLS; i++) {
		g_autofree char *entry = g_strdup_printf("syscall_entry_unused%u", i);
		g_autofree char *exit = g_strdup_printf("syscall_exit_unused%u", i);
		test_trace_declare(trace, entry, arguments[i % G_N_ELEMENTS(arguments)]);
		test_trace_declare(trace, exit, i % 2 ? "s64 ret" : "s64 ret, x64 buf");
	}
}

/* Half of the packets fill up. The rest are cut short, as by LTTng's switch timer. */
static void choose_packet_size(Tracer *tracer, Channel *channel)
{
	const size_t size =
		below(tracer, 2) ? LARGEST_PACKET : PAGE_BYTES + below(tracer, LARGEST_PACKET - PAGE_BYTES);
	test_stream_set_packet_size(channel->stream, size, PAGE_BYTES);
	channel->size = test_stream_size(channel->stream);
}

Tracer *tracer_new(const ShapeRequest *request)
{
	g_autofree char *uuid = g_strdup_printf("%08x-7b1d-4c52-9a60-5e0f3d8c21aa", g_rand_int(request->random));
	const TestTraceOptions options = {
		.header = TEST_HEADER_LARGE,
		.uuid = g_intern_string(uuid),
		.hostname = "bench",
		.clock_offset = CLOCK_OFFSET,
		.index = request->index,
		.packetized_metadata = true,
	};
	Tracer *tracer = g_new(Tracer, 1);
	*tracer = (Tracer){
		.trace = test_trace_new(request->folder, &options),
		.random = request->random,
		.ids = g_hash_table_new(NULL, NULL),
		.payload = test_bits_new(options.order),
	};
	declare_unused_syscalls(tracer->trace);
	test_trace_declare_kernel(tracer->trace);
	for (unsigned cpu = 0; cpu < KERNEL_CPUS; cpu++) {
		tracer->channels[cpu] =
			(Channel){ .stream = test_trace_add_stream(tracer->trace, cpu), .now = BOOT_NS };
		choose_packet_size(tracer, &tracer->channels[cpu]);
	}
	return tracer;
}

ShapeSummary tracer_finish(Tracer *tracer)
{
	const ShapeSummary summary = tracer->summary;
	test_trace_finish(tracer->trace);
	test_bits_free(tracer->payload);
	g_hash_table_unref(tracer->ids);
	g_free(tracer);
	return summary;
}

uint64_t tracer_size(const Tracer *tracer)
{
	uint64_t size = 0;
	for (unsigned cpu = 0; cpu < KERNEL_CPUS; cpu++)
		size += tracer->channels[cpu].size;
	return size;
}

uint64_t tracer_now(const Tracer *tracer, unsigned cpu)
{
	return tracer->channels[cpu].now;
}

void tracer_wait(Tracer *tracer, unsigned cpu, unsigned most_ns)
{
	tracer->channels[cpu].now += most_ns / 10 + below(tracer, most_ns - most_ns / 10);
}

static uint32_t id_of(Tracer *tracer, const char *name)
{
	gpointer id = NULL;
	if (!g_hash_table_lookup_extended(tracer->ids, name, NULL, &id)) {
		id = GUINT_TO_POINTER(test_trace_event_id(tracer->trace, name));
		g_hash_table_insert(tracer->ids, (gpointer)name, id);
	}
	return GPOINTER_TO_UINT(id);
}

/* Writes an event with the payload put so far. `name` is a literal. */
static void emit(Tracer *tracer, unsigned cpu, const char *name)
{
	Channel *channel = &tracer->channels[cpu];
	tracer_wait(tracer, cpu, 3000);
	test_stream_raw_event(channel->stream, channel->now, id_of(tracer, name), tracer->payload);
	test_bits_clear(tracer->payload);
	if (test_stream_size(channel->stream) != channel->size)
		choose_packet_size(tracer, channel);
	shape_summary_add(&tracer->summary, CLOCK_OFFSET + (int64_t)channel->now);
}

static void put32(Tracer *tracer, uint64_t value)
{
	test_bits_put(tracer->payload, value, 32);
}

static void put64(Tracer *tracer, uint64_t value)
{
	test_bits_put(tracer->payload, value, 64);
}

static void put_user_address(Tracer *tracer)
{
	put64(tracer, USER_ADDRESS + UINT64_C(16) * below(tracer, 1 << 20));
}

static void put_task(Tracer *tracer, const Task *task)
{
	test_bits_put_text(tracer->payload, task->comm, COMM_SIZE);
	put32(tracer, task->tid);
	put32(tracer, PRIORITY);
}

void record_dump_start(Tracer *tracer, unsigned cpu)
{
	emit(tracer, cpu, "lttng_statedump_start");
}

void record_dump_task(Tracer *tracer, unsigned cpu, const Task *task)
{
	put32(tracer, task->tid);
	put32(tracer, task->pid);
	put32(tracer, 1); /* ppid */
	test_bits_put_text(tracer->payload, task->comm, COMM_SIZE);
	put32(tracer, 0); /* type */
	put32(tracer, DUMP_MODE_UNKNOWN);
	put32(tracer, 0); /* submode */
	put32(tracer, DUMP_STATUS_WAITING);
	put32(tracer, task->tid % KERNEL_CPUS);
	put64(tracer, KERNEL_ADDRESS + task->pid);
	emit(tracer, cpu, "lttng_statedump_process_state");
}

void record_dump_end(Tracer *tracer, unsigned cpu)
{
	emit(tracer, cpu, "lttng_statedump_end");
}

void record_switch(Tracer *tracer, unsigned cpu, const Task *previous, bool blocked, const Task *next)
{
	put_task(tracer, previous);
	put64(tracer, blocked);
	put_task(tracer, next);
	emit(tracer, cpu, "sched_switch");
}

void record_wakeup(Tracer *tracer, unsigned cpu, const Task *task, unsigned target_cpu)
{
	static const char *const events[] = { "sched_waking", "sched_wakeup" };
	for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
		put_task(tracer, task);
		put32(tracer, target_cpu);
		emit(tracer, cpu, events[i]);
	}
}

static void put_openat_arguments(Tracer *tracer)
{
	static const char *const paths[] = {
		"/etc/hosts",
		"/proc/self/stat",
		"/var/lib/shop/orders/2026-03-01.db",
		"/usr/lib/x86_64-linux-gnu/libstdc++.so.6",
	};
	put32(tracer, (uint32_t)-100); /* AT_FDCWD */
	test_bits_put_string(tracer->payload, paths[below(tracer, G_N_ELEMENTS(paths))]);
	put32(tracer, 0x80000); /* O_CLOEXEC */
	test_bits_put(tracer->payload, 0, 16);
}

static void put_futex_arguments(Tracer *tracer)
{
	put_user_address(tracer);
	put32(tracer, 128 + below(tracer, 2)); /* A private wait or wake. */
	put32(tracer, 1);
	put64(tracer, 0);
	put64(tracer, 0);
	put32(tracer, 0);
}

void record_syscall_entry(Tracer *tracer, unsigned cpu, Syscall syscall)
{
	if (syscall == SYSCALL_OPENAT)
		put_openat_arguments(tracer);
	else if (syscall == SYSCALL_FUTEX)
		put_futex_arguments(tracer);
	else
		put32(tracer, 3 + below(tracer, 60)); /* fd */
	if (syscall == SYSCALL_WRITE)
		put_user_address(tracer);
	if (syscall == SYSCALL_READ || syscall == SYSCALL_WRITE)
		put64(tracer, PAGE_BYTES);
	emit(tracer, cpu, syscall_events[syscall].entry);
}

void record_syscall_exit(Tracer *tracer, unsigned cpu, Syscall syscall)
{
	const bool failed = below(tracer, 50) == 0;
	const bool returns_number = syscall != SYSCALL_CLOSE && syscall != SYSCALL_FUTEX;
	const uint64_t result = returns_number ? below(tracer, syscall == SYSCALL_OPENAT ? 64 : PAGE_BYTES) : 0;
	put64(tracer, failed ? (uint64_t)-4 : result); /* EINTR */
	if (syscall == SYSCALL_READ || syscall == SYSCALL_FUTEX)
		put_user_address(tracer);
	if (syscall == SYSCALL_FUTEX)
		put64(tracer, 0);
	emit(tracer, cpu, syscall_events[syscall].exit);
}

static void emit_softirq(Tracer *tracer, unsigned cpu, const char *name)
{
	put32(tracer, NETWORK_SOFTIRQ);
	emit(tracer, cpu, name);
}

void record_interrupt_entry(Tracer *tracer, unsigned cpu)
{
	put32(tracer, NETWORK_IRQ + cpu);
	test_bits_put_string(tracer->payload, "virtio0-input");
	emit(tracer, cpu, "irq_handler_entry");
	emit_softirq(tracer, cpu, "irq_softirq_raise");
	put32(tracer, NETWORK_IRQ + cpu);
	put32(tracer, 1); /* Handled. */
	emit(tracer, cpu, "irq_handler_exit");
	emit_softirq(tracer, cpu, "irq_softirq_entry");
}

void record_interrupt_exit(Tracer *tracer, unsigned cpu)
{
	emit_softirq(tracer, cpu, "irq_softirq_exit");
}

void record_timer_entry(Tracer *tracer, unsigned cpu)
{
	put64(tracer, KERNEL_ADDRESS + cpu);
	put64(tracer, tracer_now(tracer, cpu));
	put64(tracer, KERNEL_ADDRESS);
	emit(tracer, cpu, "timer_hrtimer_expire_entry");
}

void record_timer_exit(Tracer *tracer, unsigned cpu)
{
	put64(tracer, KERNEL_ADDRESS + cpu);
	emit(tracer, cpu, "timer_hrtimer_expire_exit");

	const uint64_t expiry = tracer_now(tracer, cpu) + 100000;
	put64(tracer, KERNEL_ADDRESS + cpu);
	put64(tracer, KERNEL_ADDRESS);
	put64(tracer, expiry);
	put64(tracer, expiry);
	put32(tracer, 0); /* mode */
	emit(tracer, cpu, "timer_hrtimer_start");
}
