/* The wording of causes, activities and the sentence that sums them up. */
#include "analysis/why/words.h"

#include <inttypes.h>

#include "base/quantity.h"

#define MOST_ACTIVITIES 4

const char *tw_cause_name(TwCause cause)
{
	static const char *const names[] = {
		[TW_CAUSE_UNKNOWN] = "unknown", [TW_CAUSE_LOST] = "lost",   [TW_CAUSE_UNENDED] = "unended",
		[TW_CAUSE_RUNNING] = "running", [TW_CAUSE_CPU] = "cpu",     [TW_CAUSE_THREAD] = "thread",
		[TW_CAUSE_FORK] = "fork",       [TW_CAUSE_TIMER] = "timer", [TW_CAUSE_DISK] = "disk",
		[TW_CAUSE_NETWORK] = "network", [TW_CAUSE_IRQ] = "irq",     [TW_CAUSE_SOFTIRQ] = "softirq",
		[TW_CAUSE_IPI] = "ipi",
	};
	return (size_t)cause < G_N_ELEMENTS(names) ? names[cause] : NULL;
}

static void append_duration(GString *text, const char *before, TwDuration duration)
{
	g_string_append_printf(text, "%s%s", before, tw_format_duration(duration, tw_locale_charset()).text);
}

static void append_name(GString *text, const char *name, int64_t tid)
{
	if (*name)
		g_string_append(text, name);
	else
		g_string_append_printf(text, "thread %" PRId64, tid);
}

static void append_other(GString *text, const char *before, const Finding *finding)
{
	g_string_append(text, before);
	append_name(text, finding->other_name, finding->link.other_tid);
}

static void append_other_with_id(GString *text, const char *before, const Finding *finding)
{
	append_other(text, before, finding);
	if (*finding->other_name)
		g_string_append_printf(text, " (%" PRId64 ")", finding->link.other_tid);
}

static void append_cpu(GString *text, const char *before, int32_t cpu)
{
	if (cpu != NO_ID)
		g_string_append_printf(text, "%sCPU %" PRId32, before, cpu);
}

static void append_syscall(GString *text, const char *syscall)
{
	if (syscall)
		g_string_append_printf(text, " in %s%s", g_ascii_isdigit(*syscall) ? "system call " : "", syscall);
}

static void append_queue(GString *text, const Finding *finding)
{
	if (finding->link.other_tid == IDLE_TID) {
		append_cpu(text, "runnable while ", finding->link.cpu);
		g_string_append(text, " was idle");
		return;
	}
	append_other_with_id(text, "runnable behind ", finding);
	if (finding->others_ahead > 0)
		g_string_append_printf(text, " and %u other%s", finding->others_ahead,
		                       finding->others_ahead > 1 ? "s" : "");
	append_cpu(text, " on ", finding->link.cpu);
}

static const char *unknown_cause(const Finding *finding)
{
	if (finding->has_exited)
		return "it had exited";
	if (finding->stretch.status == STATUS_RUNNABLE)
		return "the trace does not show who had the CPU";
	if (finding->stretch.status == STATUS_BLOCKED || finding->waker.lacking)
		return "the trace does not show who woke it";
	return finding->link.began_earlier ? "the trace has no switch or wake-up of it yet"
	                                   : "the trace does not show what it was doing";
}

static void append_cause(GString *text, const Finding *finding)
{
	const TwWhyLink *link = &finding->link;
	switch (link->cause) {
	case TW_CAUSE_UNKNOWN:
		g_string_append(text, unknown_cause(finding));
		break;
	case TW_CAUSE_LOST:
		g_string_append(text, "the events that would tell were lost");
		break;
	case TW_CAUSE_UNENDED:
		g_string_append(text, link->across_loss ? "not seen to end" : "still waiting when the trace ends");
		break;
	case TW_CAUSE_RUNNING:
		g_string_append(text, "running");
		append_cpu(text, " on ", link->cpu);
		g_string_append(text, finding->stretch.status == STATUS_INTERRUPTED ? ", under an interrupt" : "");
		break;
	case TW_CAUSE_CPU:
		append_queue(text, finding);
		break;
	case TW_CAUSE_THREAD:
		append_other_with_id(text, link->is_uncertain ? "probably woken by " : "woken by ", finding);
		break;
	case TW_CAUSE_FORK:
		append_other_with_id(text, "did not exist until started by ", finding);
		break;
	default:
		g_string_append_printf(text, "woken by %s", finding->waker.agent);
	}
}

static void append_caveats(GString *text, const Finding *finding)
{
	const TwWhyLink *link = &finding->link;
	const bool is_explained = link->cause != TW_CAUSE_UNKNOWN && link->cause != TW_CAUSE_LOST;
	if (link->began_earlier && (is_explained || finding->stretch.status == STATUS_BLOCKED))
		g_string_append(text, "; the wait began before the trace shows it");
	if (link->across_loss && link->cause != TW_CAUSE_LOST)
		g_string_append(text, "; events were lost meanwhile");
}

char *words_for_cause(const Finding *finding)
{
	GString *text = g_string_new(NULL);
	append_cause(text, finding);
	append_caveats(text, finding);
	return g_string_free(text, false);
}

static void append_activity(GString *text, const Activity *activity)
{
	const Status status = activity->longest.status;
	append_duration(text, text->len > 0 ? ", " : "", activity->total);
	if (status == STATUS_BLOCKED) {
		g_string_append(text, " blocked");
		append_syscall(text, activity->syscall);
		if (activity->count > 1)
			g_string_append_printf(text, " (%s times)", tw_format_count(activity->count).text);
	} else if (status == STATUS_GONE) {
		g_string_append(text, " before it appears");
	} else {
		g_string_append_printf(text, " %s",
		                       stretch_is_on_cpu(activity->longest) ? "running"
		                                                            : stretch_status_name(activity->longest));
	}
}

char *words_for_activities(const Survey *survey)
{
	GString *text = g_string_new(NULL);
	TwDuration rest = 0;
	for (guint i = 0; i < survey->activities->len; i++) {
		const Activity *activity = &g_array_index(survey->activities, Activity, i);
		if (i < MOST_ACTIVITIES)
			append_activity(text, activity);
		else
			rest += activity->total;
	}
	if (rest > 0) {
		append_duration(text, ", ", rest);
		g_string_append(text, " otherwise");
	}
	return g_string_free(text->len > 0 ? text : g_string_append(text, "running"), false);
}

static void append_ending(GString *text, const Finding *finding)
{
	const TwWhyLink *link = &finding->link;
	if (link->cause == TW_CAUSE_CPU && link->other_tid == IDLE_TID) {
		append_cpu(text, " for ", link->cpu);
		g_string_append(text, " to wake from idle");
	} else if (link->cause == TW_CAUSE_CPU) {
		append_cpu(text, " for ", link->cpu);
		append_other(text, " behind ", finding);
	} else if (link->cause == TW_CAUSE_THREAD) {
		append_other(text, " until ", finding);
		g_string_append(text, link->is_uncertain ? " probably woke it" : " woke it");
	} else if (link->cause == TW_CAUSE_UNENDED) {
		g_string_append(text, ", and the trace does not show the wait ending");
	} else if (link->cause == TW_CAUSE_UNKNOWN || link->cause == TW_CAUSE_LOST) {
		g_string_append(text, "; ");
		append_cause(text, finding);
	} else {
		g_string_append_printf(text, " until %s woke it", finding->waker.agent);
	}
}

/* What follows the thread's name: " waited 3 ms on a futex until logrotate woke it". */
static void append_predicate(GString *text, const Finding *finding, TwDuration length)
{
	const TwWhyLink *link = &finding->link;
	const Status status = finding->stretch.status;
	if (finding->has_exited) {
		g_string_append(text, " had exited");
		return;
	}
	if (link->cause == TW_CAUSE_RUNNING) {
		g_string_append(text, " was ");
		append_cause(text, finding);
		return;
	}
	if (link->cause == TW_CAUSE_FORK) {
		append_other_with_id(text, " did not exist until ", finding);
		g_string_append(text, " started it");
		return;
	}
	const bool is_seen = status == STATUS_BLOCKED || status == STATUS_RUNNABLE;
	g_string_append(text, is_seen ? " waited" : " went unseen");
	if (length > 0) {
		const bool is_cut = is_seen && (link->began_earlier || link->cause == TW_CAUSE_UNENDED);
		append_duration(text, is_cut ? " at least " : " ", length);
	}
	if (status == STATUS_BLOCKED && g_strcmp0(link->syscall, "futex") == 0)
		g_string_append(text, " on a futex");
	else if (status == STATUS_BLOCKED)
		append_syscall(text, link->syscall);
	append_ending(text, finding);
	if (link->across_loss && link->cause != TW_CAUSE_LOST)
		g_string_append(text, " (events were lost meanwhile)");
}

/* One wait is given as the reason only if it is most of the time off a CPU, and that is most of the span. */
static void append_span(GString *text, const Finding *first, TwWhyTotals totals, TwDuration span,
                        bool is_length_said)
{
	const TwDuration off_cpu = totals.blocked + totals.runnable + totals.unknown;
	const TwDuration longest = range_length(first->window);
	if (totals.on_cpu >= off_cpu) {
		append_duration(text, " was running for ", totals.on_cpu);
		const TwDuration lived = totals.on_cpu + off_cpu;
		if (is_length_said && lived == span)
			g_string_append(text, " of it");
		else
			append_duration(text, " of ", lived);
		g_string_append(text, lived < span ? " alive" : "");
	} else if (longest >= off_cpu - longest || totals.waits == 0) {
		const bool is_nearly_all = longest >= span - span / 10;
		append_predicate(text, first, is_length_said && is_nearly_all ? 0 : longest);
	} else {
		g_string_append_printf(text, " waited %s time%s", tw_format_count(totals.waits).text,
		                       totals.waits == 1 ? "" : "s");
		append_duration(text, ", ", totals.blocked + totals.runnable);
		g_string_append(text, " in all; at the longest, it");
		append_predicate(text, first, longest);
	}
}

char *words_for_answer(const Finding *first, TwWhyTotals totals, TwDuration span, const char *subject)
{
	GString *text = g_string_new(subject);
	if (subject && span > 0)
		append_duration(text, " took ", span);
	if (subject)
		g_string_append(text, span > 0 ? " because " : ": ");
	append_name(text, first->link.comm, first->link.tid);
	if (span > 0)
		append_span(text, first, totals, span, subject != NULL);
	else
		append_predicate(text, first, tw_time_between(first->link.begin, first->link.end));
	return g_string_free(text, false);
}
