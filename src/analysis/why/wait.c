/* Finds the events at the two ends of a stretch. */
#include "analysis/why/wait.h"

static Finding begin_finding(const Host *host, Stretch stretch, TwRange shown, TwRange window)
{
	const TwTime last_moment = MAX(shown.begin, shown.end - 1);
	return (Finding){
		.stretch = stretch,
		.window = window,
		.link = {
			.host = host->name,
			.tid = stretch.tid,
			.comm = host_thread_name(host, stretch.tid, stretch.status == STATUS_GONE ? shown.end : last_moment),
			.status = stretch_status_name(stretch),
			.syscall = host_thread_syscall(host, stretch.tid, MAX(stretch.begin, window.begin)),
			.begin = shown.begin,
			.end = shown.end,
			.cause = TW_CAUSE_UNKNOWN,
			.other_tid = NO_ID,
			.cpu = NO_ID,
			.across_loss = host_lost_events(host, shown),
		},
		.other_name = "",
	};
}

Finding wait_examine_run(const Host *host, Reader *reader, Stretch stretch, TwRange shown)
{
	Finding finding = begin_finding(host, stretch, shown, shown);
	const TwTime time = stretch_within(stretch, shown).begin;
	finding.link.cause = TW_CAUSE_RUNNING;
	finding.link.cpu = id_of(host_thread_at(host, stretch.tid, "cpu", time).value);
	finding.link.place = reader_go_to_time(reader, time);
	return finding;
}

static bool find_beginning(Reader *reader, Stretch stretch)
{
	if (stretch.status != STATUS_BLOCKED && stretch.status != STATUS_RUNNABLE)
		return false;
	if (reader_find(reader, stretch.begin, ROLE_BIT(ROLE_SWITCH), FIELD_OTHER_TID, stretch.tid))
		return true;
	return stretch.status == STATUS_RUNNABLE &&
	       reader_find(reader, stretch.begin, WAKE_UP_ROLES | ROLE_BIT(ROLE_FORK), FIELD_TID, stretch.tid);
}

/* Another CPU can start to wake a thread that is about to sleep, and finish once it has left its CPU. */
static bool find_early_waking(Reader *reader, int32_t tid, TwPlace switch_out)
{
	reader_go_to(reader, switch_out);
	while (reader_previous(reader)) {
		const Role role = reader_sighting(reader).role;
		if (role == ROLE_LOSS)
			return false;
		if ((ROLE_BIT(role) & (WAKE_UP_ROLES | ROLE_BIT(ROLE_SWITCH))) && reader_id(reader, FIELD_TID) == tid)
			return role == ROLE_WAKING;
	}
	return false;
}

/* Leaves the reader on the event that best tells who ended the wait. */
static bool find_wake_up(Reader *reader, const Finding *finding)
{
	const Stretch stretch = finding->stretch;
	const RoleSet telling = ROLE_BIT(ROLE_WAKING) | ROLE_BIT(ROLE_FIRST_WAKEUP);
	if (reader_find(reader, stretch.end, telling, FIELD_TID, stretch.tid))
		return true;
	if (reader_recorded(reader) & ROLE_BIT(ROLE_WAKING)) {
		if (finding->link.across_loss)
			return false;
		if (!finding->link.began_earlier && find_early_waking(reader, stretch.tid, finding->link.place))
			return true;
	}
	return reader_find(reader, stretch.end, ROLE_BIT(ROLE_WAKEUP), FIELD_TID, stretch.tid);
}

static void explain_by_birth(const Reader *reader, Finding *finding)
{
	const Sighting fork = reader_sighting(reader);
	finding->link.cause = TW_CAUSE_FORK;
	finding->link.other_tid = reader_id(reader, FIELD_OTHER_TID);
	finding->link.cpu = fork.cpu;
	finding->link.place = fork.place;
}

static void explain_by_wake_up(const Host *host, Reader *reader, Finding *finding)
{
	TwWhyLink *link = &finding->link;
	const Sighting wake_up = reader_sighting(reader);
	finding->waker = waker_identify(host, reader);
	const bool is_birth = wake_up.role == ROLE_FIRST_WAKEUP && finding->waker.cause == TW_CAUSE_THREAD;
	link->cause = is_birth ? TW_CAUSE_FORK : finding->waker.cause;
	link->other_tid = finding->waker.tid;
	link->cpu = finding->waker.cpu;
	link->is_uncertain = finding->waker.is_uncertain;
	link->place = wake_up.place;
}

static bool runs_into_loss(const Host *host, Stretch stretch)
{
	return host_stretch_at(host, stretch.tid, stretch.begin).end != stretch.end;
}

static void explain_end(const Host *host, Reader *reader, Finding *finding)
{
	const Stretch stretch = finding->stretch;
	TwWhyLink *link = &finding->link;
	const bool is_waiting = stretch.status == STATUS_BLOCKED || stretch.status == STATUS_RUNNABLE;
	if (stretch.end == TW_TIME_MAX && is_waiting)
		link->cause = runs_into_loss(host, stretch) ? TW_CAUSE_LOST : TW_CAUSE_UNENDED;
	else if (stretch.status == STATUS_RUNNABLE)
		link->cause = TW_CAUSE_CPU;
	else if (!is_waiting && reader_find(reader, stretch.end, ROLE_BIT(ROLE_FORK), FIELD_TID, stretch.tid))
		explain_by_birth(reader, finding);
	else if (stretch.status == STATUS_GONE && stretch.begin != TW_TIME_MIN)
		finding->has_exited = true;
	else if (find_wake_up(reader, finding))
		explain_by_wake_up(host, reader, finding);
	else if (link->across_loss)
		link->cause = TW_CAUSE_LOST;
	else if (is_waiting)
		finding->waker.lacking = ROLE_BIT(ROLE_WAKING);
}

/* A loss makes a waiting thread unknown. What is next seen of it may still be the end of that wait. */
static Stretch extend_across_loss(const Host *host, Stretch stretch)
{
	if ((stretch.status != STATUS_BLOCKED && stretch.status != STATUS_RUNNABLE) || stretch.end == TW_TIME_MAX)
		return stretch;
	const Stretch next = host_stretch_at(host, stretch.tid, stretch.end);
	/* One that has a CPU is running, and only its mode is unknown. */
	const TwInterval cpu = host_thread_at(host, stretch.tid, "cpu", stretch.end);
	if (next.status == STATUS_UNKNOWN && cpu.value.kind == TW_VALUE_NONE)
		stretch.end = MIN(next.end, cpu.end);
	return stretch;
}

Finding wait_examine(const Host *host, Reader *reader, Stretch stretch, TwRange window)
{
	stretch = extend_across_loss(host, stretch);
	/* The time before a birth is no wait, so it has no beginning of its own. */
	const TwRange bounds = { stretch.status == STATUS_GONE ? window.begin : host->range.begin,
		                     host->range.end };
	const TwRange shown = stretch_within(stretch, bounds);
	Finding finding = begin_finding(host, stretch, shown, stretch_within(stretch, window));
	TwWhyLink *link = &finding.link;
	const bool has_beginning = find_beginning(reader, stretch);
	link->place = has_beginning ? reader_sighting(reader).place : reader_go_to_time(reader, shown.begin);
	link->began_earlier = !has_beginning;
	explain_end(host, reader, &finding);
	if (link->cause == TW_CAUSE_FORK || finding.has_exited)
		link->began_earlier = link->across_loss = false;
	if (stretch.status == STATUS_BLOCKED && !link->syscall)
		finding.waker.lacking |= ROLE_BIT(ROLE_SYSCALL);
	return finding;
}
