/* The job that follows each wait back through its wakers, and the answer that it leaves. */
#include "analysis/why/advice.h"
#include "analysis/why/queue.h"
#include "analysis/why/words.h"
#include "base/job.h"
#include "base/text.h"
#include "base/time_format.h"
#include "provider/linux/linux.h"
#include "provider/row_group.h"

struct TwWhy {
	const TwTraceset *traceset;
	Host host;
	int32_t tid;
	TwRange range;
	TwDuration absent; /* How much of a span is before the thread's birth or after its death. */
	GArray *findings;  /* Of Finding. */
	GStringChunk *texts;
	TwWhyTotals totals; /* `unknown` includes `absent`. */
	char *advice;
};

typedef struct {
	TwJob job;
	TwWhy *why;
	Reader *reader; /* NULL until the first step. */
	Survey *span;   /* Of the thread asked about. NULL for a moment. */
	bool is_span_read;
	size_t waits_begun;
	/* At most one of these two is under way, for the last finding. */
	Survey *waker;
	Queue *queue;
	RoleSet lacking;
} Inquiry;

static bool has_other_threads(const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	for (guint i = 0; i < groups->len; i++) {
		const TwRowGroup *group = groups->pdata[i];
		if (g_str_equal(group->folder, "threads") && group->detail)
			return true;
	}
	return false;
}

static bool fail_without_kernel(const TwTraceset *traceset, GError **error)
{
	/* An RTOS, where advice about LTTng is of no use. */
	if (has_other_threads(traceset))
		return tw_fail(error, TW_ERROR_UNSUPPORTED,
		               "only a Linux kernel's trace tells who ended a wait; what these threads waited for is "
		               "on their rows of the timeline, and in the states under threads/");
	g_autofree char *advice =
		advice_for(ROLE_BIT(ROLE_SWITCH) | ROLE_BIT(ROLE_IRQ) | ROLE_BIT(ROLE_SOFTIRQ) |
	                   ROLE_BIT(ROLE_TIMER) | ROLE_BIT(ROLE_DISK) | ROLE_BIT(ROLE_SYSCALL),
	               false);
	return tw_fail(error, TW_ERROR_UNSUPPORTED,
	               "only a kernel trace with sched_switch tells why a thread waited; %s", advice);
}

static bool check_range(TwRange range, TwRange whole, GError **error)
{
	if (range.end < range.begin)
		return tw_fail(error, TW_ERROR_USAGE, "the span ends before it begins");
	if (range.end < whole.begin || range.begin > whole.end)
		return tw_fail(error, TW_ERROR_RANGE, "that time is outside the trace, which runs from %s to %s",
		               tw_format_time(whole.begin, TW_TIME_SECONDS, TW_ZONE_UTC).text,
		               tw_format_time(whole.end, TW_TIME_SECONDS, TW_ZONE_UTC).text);
	return true;
}

TwWhy *tw_why_new(const TwTraceset *traceset, const TwStates *states, const char *host, int64_t tid,
                  TwRange range, GError **error)
{
	if (!tw_linux_states_available(traceset)) {
		fail_without_kernel(traceset, error);
		return NULL;
	}
	if (tid != (int32_t)tid) {
		tw_fail(error, TW_ERROR_NOT_FOUND, "there is no thread %" G_GINT64_FORMAT, tid);
		return NULL;
	}
	g_autoptr(TwWhy) why = g_new0(TwWhy, 1);
	why->traceset = traceset;
	why->tid = (int32_t)tid;
	why->findings = g_array_new(false, false, sizeof(Finding));
	why->texts = g_string_chunk_new(1024);
	if (!host_open(&why->host, traceset, states, &(AskedThread){ host, why->tid }, error) ||
	    !check_range(range, why->host.range, error))
		return NULL;
	why->range.begin = MAX(range.begin, why->host.range.begin);
	why->range.end = MIN(range.end, why->host.range.end);
	return g_steal_pointer(&why);
}

void tw_why_free(TwWhy *why)
{
	if (!why)
		return;
	host_close(&why->host);
	g_array_unref(why->findings);
	g_string_chunk_free(why->texts);
	g_free(why->advice);
	g_free(why);
}

static Finding *finding_at(const TwWhy *why, size_t index)
{
	return &g_array_index(why->findings, Finding, index);
}

static Finding *last_finding(const TwWhy *why)
{
	return finding_at(why, why->findings->len - 1);
}

static const char *keep_text(TwWhy *why, char *text)
{
	const char *kept = g_string_chunk_insert(why->texts, text);
	g_free(text);
	return kept;
}

static bool is_in_last_chain(const TwWhy *why, int32_t tid)
{
	const size_t length = last_finding(why)->link.depth + 1;
	for (size_t i = why->findings->len - length; i < why->findings->len; i++) {
		if (finding_at(why, i)->link.tid == tid)
			return true;
	}
	return false;
}

/* The waker matters from the start of the part of the wait that is asked about, up to the wake-up. */
static void follow_waker(Inquiry *inquiry, Finding *finding)
{
	const TwWhy *why = inquiry->why;
	const TwWhyLink *link = &finding->link;
	const TwRange window = { MIN(finding->window.begin, link->place.time), link->place.time };
	const int32_t waker = (int32_t)link->other_tid;
	finding->other_name = host_thread_name(&why->host, waker, window.end);
	if (link->depth + 1 < TW_WHY_MOST_LINKS && !is_in_last_chain(why, waker))
		inquiry->waker = survey_new(&why->host, waker, window);
}

/* Also starts whatever more there is to find out about it. */
static void add_finding(Inquiry *inquiry, const Finding *finding)
{
	TwWhy *why = inquiry->why;
	g_array_append_vals(why->findings, finding, 1);
	inquiry->lacking |= finding->waker.lacking;
	if (finding->link.cause == TW_CAUSE_CPU)
		inquiry->queue = queue_new(&why->host, finding->stretch);
	else if (finding->link.other_tid != NO_ID)
		follow_waker(inquiry, last_finding(why));
}

static Finding examine(const Inquiry *inquiry, Stretch stretch, TwRange window)
{
	const Host *host = &inquiry->why->host;
	return stretch_is_on_cpu(stretch) ? wait_examine_run(host, inquiry->reader, stretch, window)
	                                  : wait_examine(host, inquiry->reader, stretch, window);
}

/* The longest stretch of the activity that took most of the time. */
static Finding examine_greatest(const Inquiry *inquiry, const Survey *survey)
{
	/* With no time to survey, all that is known of a waker is that it was running. */
	Stretch running = host_stretch_at(survey->host, survey->tid, survey->window.end);
	if (!stretch_is_on_cpu(running))
		running.status = STATUS_SYSCALL;
	const GArray *activities = survey->activities;
	return examine(inquiry, activities->len > 0 ? g_array_index(activities, Activity, 0).longest : running,
	               survey->window);
}

static void conclude_waker(Inquiry *inquiry)
{
	Survey *survey = g_steal_pointer(&inquiry->waker);
	Finding finding = examine_greatest(inquiry, survey);
	finding.link.depth = last_finding(inquiry->why)->link.depth + 1;
	finding.link.activity = keep_text(inquiry->why, words_for_activities(survey));
	survey_free(survey);
	add_finding(inquiry, &finding);
}

static void conclude_queue(Inquiry *inquiry)
{
	queue_conclude(inquiry->queue, last_finding(inquiry->why));
	g_clear_pointer(&inquiry->queue, queue_free);
}

/* The time before a thread's birth and after its death is no wait of its own. */
static TwRange part_lived(const Inquiry *inquiry)
{
	const TwWhy *why = inquiry->why;
	const Stretch first = host_stretch_at(&why->host, why->tid, why->range.begin);
	const Stretch last = host_stretch_at(&why->host, why->tid, why->range.end - 1);
	TwRange lived = why->range;
	if (first.status == STATUS_GONE && first.end < lived.end &&
	    reader_find(inquiry->reader, first.end, ROLE_BIT(ROLE_FORK), FIELD_TID, why->tid))
		lived.begin = first.end;
	if (last.status == STATUS_GONE && last.begin > lived.begin)
		lived.end = last.begin;
	return lived;
}

/* perf stops one CPU after another, which leaves their threads unknown though nothing was lost. */
static void find_ends_of_recording(Host *host, Reader *reader)
{
	for (guint i = 0; i < host->cpus->len; i++) {
		HostCpu *cpu = &g_array_index(host->cpus, HostCpu, i);
		const TwInterval last = host_cpu_at(host, cpu->number, "thread", TW_TIME_MAX);
		if (last.value.kind == TW_VALUE_NONE &&
		    !reader_find_on_cpu(reader, last.begin, ROLE_LOSS, cpu->number))
			cpu->recorded.end = last.begin;
	}
}

static void start(Inquiry *inquiry)
{
	TwWhy *why = inquiry->why;
	inquiry->reader = reader_new(why->traceset, why->host.name);
	find_ends_of_recording(&why->host, inquiry->reader);
	if (why->range.begin < why->range.end) {
		inquiry->span = survey_new(&why->host, why->tid, part_lived(inquiry));
		return;
	}
	const Stretch stretch = host_stretch_at(&why->host, why->tid, why->range.begin);
	const Finding finding = examine(inquiry, stretch, stretch_within(stretch, why->host.range));
	add_finding(inquiry, &finding);
}

static void read_span(Inquiry *inquiry)
{
	const Survey *span = inquiry->span;
	inquiry->is_span_read = !survey_advance(inquiry->span);
	const TwRange read = { span->window.begin, MIN(span->reached, span->window.end) };
	inquiry->job.progress = 0.5 * (double)range_length(read) / (double)range_length(span->window);
	inquiry->why->totals = span->totals;
	inquiry->why->absent = range_length(inquiry->why->range) - range_length(span->window);
	inquiry->why->totals.unknown += inquiry->why->absent;
	if (inquiry->is_span_read && span->longest_count == 0) {
		const Finding finding = examine_greatest(inquiry, span);
		add_finding(inquiry, &finding);
	}
}

static void begin_next_wait(Inquiry *inquiry)
{
	const Survey *span = inquiry->span;
	inquiry->job.progress = 0.5 + (0.5 * (double)inquiry->waits_begun / (double)span->longest_count);
	const Finding finding = examine(inquiry, span->longest[inquiry->waits_begun++], span->window);
	add_finding(inquiry, &finding);
}

/* A thread changes its name at an exec, but keeps the one by which a chain first calls it. */
static void keep_first_names(const TwWhy *why, size_t index)
{
	Finding *finding = finding_at(why, index);
	const Finding *first = finding - finding->link.depth;
	if (finding > first && *finding[-1].other_name)
		finding->link.comm = finding[-1].other_name;
	for (const Finding *earlier = first; earlier < finding; earlier++) {
		if (earlier->link.tid == finding->link.other_tid && *earlier->link.comm)
			finding->other_name = earlier->link.comm;
	}
}

static void finish(Inquiry *inquiry)
{
	TwWhy *why = inquiry->why;
	for (size_t i = 0; i < why->findings->len; i++) {
		keep_first_names(why, i);
		finding_at(why, i)->link.cause_text = keep_text(why, words_for_cause(finding_at(why, i)));
	}
	why->advice =
		advice_for(inquiry->lacking & ~reader_recorded(inquiry->reader), reader_uses_ftrace(inquiry->reader));
	g_clear_pointer(&inquiry->reader, reader_free);
}

static bool advance(TwJob *job)
{
	Inquiry *inquiry = (Inquiry *)job;
	if (!inquiry->reader) {
		start(inquiry);
	} else if (inquiry->waker) {
		if (!survey_advance(inquiry->waker))
			conclude_waker(inquiry);
	} else if (inquiry->queue) {
		if (!queue_advance(inquiry->queue))
			conclude_queue(inquiry);
	} else if (inquiry->span && !inquiry->is_span_read) {
		read_span(inquiry);
	} else if (inquiry->span && inquiry->waits_begun < inquiry->span->longest_count) {
		begin_next_wait(inquiry);
	} else {
		finish(inquiry);
		return false;
	}
	return true;
}

static void free_inquiry(TwJob *job)
{
	Inquiry *inquiry = (Inquiry *)job;
	reader_free(inquiry->reader);
	survey_free(inquiry->span);
	survey_free(inquiry->waker);
	queue_free(inquiry->queue);
	g_free(inquiry);
}

TwJob *tw_why_job(TwWhy *why)
{
	static const TwJobOps ops = { advance, free_inquiry };
	Inquiry *inquiry = g_new0(Inquiry, 1);
	inquiry->job.ops = &ops;
	inquiry->why = why;
	return &inquiry->job;
}

size_t tw_why_link_count(const TwWhy *why)
{
	return why->findings->len;
}

const TwWhyLink *tw_why_link(const TwWhy *why, size_t index)
{
	return index < why->findings->len ? &finding_at(why, index)->link : NULL;
}

const TwWhyTotals *tw_why_totals(const TwWhy *why)
{
	return &why->totals;
}

char *tw_why_sentence(const TwWhy *why, const char *subject)
{
	g_return_val_if_fail(why->findings->len > 0, NULL);
	TwWhyTotals lived = why->totals;
	lived.unknown -= why->absent;
	return words_for_answer(finding_at(why, 0), lived, range_length(why->range), subject);
}

const char *tw_why_advice(const TwWhy *why)
{
	return why->advice;
}
