/* Reads back from a wake-up to the start of the interrupt that holds it, if one does. */
#include "analysis/why/waker.h"

#include <inttypes.h>

#include "base/value.h"
#include "provider/linux/numbers.h"

#define DEVICE_MINOR_BITS 20
#define LONGEST_IRQ_NAME 48

typedef enum {
	FOUND_THREAD, /* No interrupt is open. */
	FOUND_ENTRY,  /* The reader is on the entry of the open one. */
	FOUND_LOSS,
	FOUND_NOTHING, /* One is open, but its entry is too far back. */
} Found;

/* What a CPU had been doing just before a wake-up. */
typedef struct {
	int32_t switched_in; /* At the very time of the wake-up; or NO_ID. */
	bool received_packet;
	bool completed_request;
	TwValue device;
	TwValue sector;
} Context;

G_GNUC_PRINTF(3, 4) static void blame(Waker *waker, TwCause cause, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	waker->cause = cause;
	g_vsnprintf(waker->agent, sizeof waker->agent, format, arguments);
	va_end(arguments);
}

static void note_work(Context *context, const Reader *reader, Role role)
{
	context->received_packet |= role == ROLE_PACKET;
	if (role == ROLE_DISK && !context->completed_request) {
		context->completed_request = true;
		context->device = reader_detail(reader, DETAIL_NUMBER);
		context->sector = reader_detail(reader, DETAIL_SECTOR);
	}
}

static bool is_entry(Role role)
{
	return role == ROLE_IRQ || role == ROLE_VECTOR || role == ROLE_SOFTIRQ || role == ROLE_TIMER;
}

/* The states tell whether there is any need to read on; the events settle what shares a timestamp. */
static Found read_back(const Host *host, Reader *reader, Sighting wake_up, Context *context)
{
	unsigned closed = 0;
	TwTime reached = wake_up.place.time;
	bool is_open = host_is_in_interrupt(host, wake_up.cpu, reached - 1);
	while (reader_previous(reader)) {
		const Sighting sighting = reader_sighting(reader);
		if (closed == 0 && !is_open && sighting.place.time < reached)
			return FOUND_THREAD;
		if (sighting.cpu != wake_up.cpu && sighting.cpu != NO_ID)
			continue;
		if (sighting.role == ROLE_LOSS)
			return FOUND_LOSS;
		if (sighting.role == ROLE_SWITCH) {
			context->switched_in = reader_id(reader, FIELD_TID);
			return FOUND_THREAD;
		}
		if (sighting.role == ROLE_RETURN) {
			closed++;
		} else if (is_entry(sighting.role)) {
			if (closed-- == 0)
				return FOUND_ENTRY;
			reached = sighting.place.time;
			is_open = host_is_in_interrupt(host, wake_up.cpu, reached - 1);
		} else if (closed == 0) {
			note_work(context, reader, sighting.role);
		}
	}
	return is_open ? FOUND_NOTHING : FOUND_THREAD;
}

static void blame_request(Waker *waker, const Context *context)
{
	if (!tw_value_is_integer(&context->device)) {
		blame(waker, TW_CAUSE_DISK, "a disk");
		return;
	}
	const uint64_t major = context->device.unsigned_int >> DEVICE_MINOR_BITS;
	const uint64_t minor = context->device.unsigned_int & ((1U << DEVICE_MINOR_BITS) - 1);
	/* A flush has no sector. */
	if (tw_value_is_integer(&context->sector) && context->sector.unsigned_int != UINT64_MAX)
		blame(waker, TW_CAUSE_DISK, "disk %" PRIu64 ":%" PRIu64 " (sector %" PRIu64 ")", major, minor,
		      context->sector.unsigned_int);
	else
		blame(waker, TW_CAUSE_DISK, "disk %" PRIu64 ":%" PRIu64, major, minor);
}

static void blame_softirq(Waker *waker, int32_t vector)
{
	const char *name = vector == NO_ID ? NULL : tw_linux_softirq_name((uint64_t)vector);
	if (!name) {
		blame(waker, TW_CAUSE_SOFTIRQ, "a softirq");
	} else if (g_str_has_suffix(name, "TIMER")) {
		blame(waker, TW_CAUSE_TIMER, "a timer");
	} else if (g_str_has_prefix(name, "NET_")) {
		blame(waker, TW_CAUSE_NETWORK, "the network");
	} else if (g_str_equal(name, "BLOCK") || g_str_equal(name, "IRQ_POLL")) {
		blame(waker, TW_CAUSE_DISK, "a disk");
		waker->lacking |= ROLE_BIT(ROLE_DISK);
	} else {
		blame(waker, TW_CAUSE_SOFTIRQ, "the %s softirq", name);
	}
}

static void blame_irq(Waker *waker, const Reader *reader)
{
	const int32_t number = id_of(reader_detail(reader, DETAIL_NUMBER));
	const TwValue value = reader_detail(reader, DETAIL_NAME);
	g_autofree char *name = value.kind == TW_VALUE_STRING && value.bytes.length > 0
	                            ? g_strndup(value.bytes.data, MIN(value.bytes.length, LONGEST_IRQ_NAME))
	                            : NULL;
	if (!name)
		blame(waker, TW_CAUSE_IRQ, "irq %" PRId32, number);
	else if (strcmp(name, "IPI") == 0)
		blame(waker, TW_CAUSE_IPI, "an IPI from another CPU");
	else if (g_str_has_suffix(name, "timer"))
		blame(waker, TW_CAUSE_TIMER, "a timer");
	else
		blame(waker, TW_CAUSE_IRQ, "irq %" PRId32 " (%s)", number, name);
}

/* The vector's name is in the event's: x86_irq_vectors_irq_work_entry. */
static void blame_vector(Waker *waker, const char *event)
{
	const char *prefix = strstr(event, "vectors");
	if (strstr(event, "timer")) {
		blame(waker, TW_CAUSE_TIMER, "a timer");
	} else if (strstr(event, "reschedule") || strstr(event, "call_function") || strstr(event, "ipi")) {
		blame(waker, TW_CAUSE_IPI, "an IPI from another CPU");
	} else {
		const char *name = prefix ? prefix + strlen("vectors_") : event;
		blame(waker, TW_CAUSE_IRQ, "the %.*s interrupt", (int)(strlen(name) - strlen("_entry")), name);
	}
}

static void blame_entry(Waker *waker, const Reader *reader, const Context *context)
{
	const Sighting entry = reader_sighting(reader);
	if (context->completed_request)
		blame_request(waker, context);
	else if (context->received_packet)
		blame(waker, TW_CAUSE_NETWORK, "the network");
	else if (entry.role == ROLE_TIMER)
		blame(waker, TW_CAUSE_TIMER, "a timer");
	else if (entry.role == ROLE_SOFTIRQ)
		blame_softirq(waker, id_of(reader_detail(reader, DETAIL_NUMBER)));
	else if (entry.role == ROLE_IRQ)
		blame_irq(waker, reader);
	else
		blame_vector(waker, entry.name);
}

/* The kinds of interrupt that commonly wake threads, and that this trace would not show. */
static RoleSet hidden_interrupts(const Reader *reader)
{
	RoleSet recorded = reader_recorded(reader);
	if (recorded & ROLE_BIT(ROLE_VECTOR))
		recorded |= ROLE_BIT(ROLE_TIMER);
	return (ROLE_BIT(ROLE_IRQ) | ROLE_BIT(ROLE_SOFTIRQ) | ROLE_BIT(ROLE_TIMER)) & ~recorded;
}

static void blame_hidden_interrupt(Waker *waker, const Reader *reader, TwCause cause)
{
	const RoleSet hidden = hidden_interrupts(reader);
	blame(waker, cause, "an unrecorded %s", cause == TW_CAUSE_SOFTIRQ ? "softirq" : "interrupt");
	waker->lacking |= hidden ? hidden : ROLE_BIT(ROLE_VECTOR);
}

/* NO_ID after a loss. Before a CPU's first switch, that switch names its thread in retrospect. */
static int32_t running_thread(const Host *host, Reader *reader, Sighting wake_up)
{
	const TwInterval thread = host_cpu_at(host, wake_up.cpu, "thread", wake_up.place.time - 1);
	if (thread.begin != TW_TIME_MIN || thread.end == TW_TIME_MAX)
		return id_of(thread.value);
	if (reader_find_on_cpu(reader, thread.end, ROLE_SWITCH, wake_up.cpu))
		return reader_id(reader, FIELD_OTHER_TID);
	return id_of(host_cpu_at(host, wake_up.cpu, "thread", thread.end).value);
}

/* What the wake-up itself says, read before the reader leaves it. */
typedef struct {
	Sighting sighting;
	int32_t target;
	int32_t owner;
	bool has_flags;
	uint64_t flags;
	/* A sched_wakeup on the woken thread's own CPU may only finish what another CPU began. */
	bool may_be_relayed;
} WakeUp;

static WakeUp read_wake_up(const Reader *reader)
{
	const Sighting sighting = reader_sighting(reader);
	const TwValue flags = reader_detail(reader, DETAIL_FLAGS);
	const int32_t target_cpu = reader_id(reader, FIELD_CPU);
	return (WakeUp){
		.sighting = sighting,
		.target = reader_id(reader, FIELD_TID),
		.owner = reader_id(reader, FIELD_OWNER_TID),
		.has_flags = tw_value_is_integer(&flags),
		.flags = tw_value_is_integer(&flags) ? flags.unsigned_int : 0,
		.may_be_relayed = sighting.role == ROLE_WAKEUP && (target_cpu == sighting.cpu || target_cpu == NO_ID),
	};
}

static void blame_thread(Waker *waker, const Host *host, Reader *reader, const WakeUp *wake_up, int32_t tid)
{
	const Sighting sighting = wake_up->sighting;
	const bool may_be_relayed = wake_up->may_be_relayed && host->cpus->len > 1;
	if (tid == NO_ID)
		tid = running_thread(host, reader, sighting);
	if (may_be_relayed)
		waker->lacking |= ROLE_BIT(ROLE_WAKING);
	if (tid == NO_ID) {
		const TwRange moment = { sighting.place.time - 1, sighting.place.time };
		waker->cause = host_lost_events(host, moment) ? TW_CAUSE_LOST : TW_CAUSE_UNKNOWN;
	} else if (tid == IDLE_TID || tid == wake_up->target) {
		/* Neither of these wakes anything. */
		blame_hidden_interrupt(waker, reader, may_be_relayed ? TW_CAUSE_UNKNOWN : TW_CAUSE_IRQ);
	} else {
		if (!wake_up->has_flags && sighting.role != ROLE_FIRST_WAKEUP)
			waker->lacking |= hidden_interrupts(reader);
		waker->cause = TW_CAUSE_THREAD;
		waker->tid = tid;
		waker->is_uncertain = waker->lacking != 0;
	}
}

/* These are woken as an interrupt ends, after its last event but before the thread under it resumes. */
static bool is_softirq_thread(const Host *host, const WakeUp *wake_up)
{
	return g_str_has_prefix(host_thread_name(host, wake_up->target, wake_up->sighting.place.time),
	                        "ksoftirqd/");
}

Waker waker_identify(const Host *host, Reader *reader)
{
	const WakeUp wake_up = read_wake_up(reader);
	Waker waker = { .cause = TW_CAUSE_UNKNOWN, .tid = NO_ID, .cpu = wake_up.sighting.cpu };
	Context context = { .switched_in = NO_ID };
	const Found found = read_back(host, reader, wake_up.sighting, &context);
	const bool in_hard_irq = wake_up.flags & FLAG_IN_IRQ;
	if (found == FOUND_LOSS)
		waker.cause = TW_CAUSE_LOST;
	else if (found == FOUND_NOTHING)
		blame(&waker, TW_CAUSE_IRQ, "an interrupt");
	else if (found == FOUND_ENTRY && !(in_hard_irq && reader_sighting(reader).role == ROLE_SOFTIRQ))
		blame_entry(&waker, reader, &context);
	else if (is_softirq_thread(host, &wake_up))
		blame(&waker, TW_CAUSE_SOFTIRQ, "a pending softirq");
	else if (wake_up.flags & (FLAG_IN_IRQ | FLAG_IN_SOFTIRQ))
		blame_hidden_interrupt(&waker, reader, in_hard_irq ? TW_CAUSE_IRQ : TW_CAUSE_SOFTIRQ);
	else
		blame_thread(&waker, host, reader, &wake_up,
		             wake_up.owner != NO_ID ? wake_up.owner : context.switched_in);
	if (waker.cause == TW_CAUSE_IPI && wake_up.may_be_relayed)
		waker.lacking |= ROLE_BIT(ROLE_WAKING);
	return waker;
}
