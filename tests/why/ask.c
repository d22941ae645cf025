/* Helpers for the tests of why. */
#include "tests/why/ask.h"

#include <criterion/criterion.h>
#include <inttypes.h>

#include "tests/support/files.h"
#include "tests/support/sandbox.h"

TestTrace *trace;
TestStream *cpu0;
TestStream *cpu1;

static const char *folder;
static TwTraceset *traceset;
static TwStates *states;
static TwWhy *answer;
static GError *refusal;

void begin_host(const char *host)
{
	if (!folder)
		folder = test_folder();
	g_clear_pointer(&trace, test_trace_finish);
	trace = test_trace_new(test_path(folder, host), &(TestTraceOptions){ .hostname = host });
	cpu0 = test_trace_add_stream(trace, 0);
	cpu1 = test_trace_add_stream(trace, 1);
}

void begin_full_host(void)
{
	begin_host("one");
	test_trace_declare_kernel(trace);
	test_trace_declare(trace, "block_rq_complete", "u32 dev, u64 sector");
	test_trace_declare(trace, "net_if_receive_skb", "u32 len");
	test_trace_declare(trace, "x86_irq_vectors_reschedule_entry", "s32 vector");
	test_trace_declare(trace, "x86_irq_vectors_local_timer_entry", "s32 vector");
	test_trace_declare(trace, "x86_irq_vectors_irq_work_entry", "s32 vector");
}

void declare_scheduler(const char *wake_up)
{
	test_trace_declare(trace, "sched_switch",
	                   "text16 prev_comm, s32 prev_tid, s64 prev_state, text16 next_comm, s32 next_tid");
	test_trace_declare(trace, wake_up, "text16 comm, s32 tid, s32 target_cpu");
}

void switch_to(TestStream *cpu, uint64_t time, int previous, int state, int next)
{
	test_stream_event(cpu, time, "sched_switch",
	                  "prev_tid=%d prev_comm=t%d prev_state=%d next_tid=%d next_comm=t%d", previous, previous,
	                  state, next, next);
}

void wake(TestStream *cpu, uint64_t time, int tid)
{
	test_stream_event(cpu, time, "sched_waking", "tid=%d comm=t%d", tid, tid);
}

void happen(TestStream *cpu, uint64_t time, const char *name, const char *values)
{
	test_stream_event(cpu, time, name, "%s", values);
}

/* The count of the first packet is no loss, so this takes two. */
void lose_events(TestStream *cpu, uint64_t after, uint64_t until)
{
	test_stream_end_packet(cpu, after);
	happen(cpu, after, "irq_softirq_raise", "");
	test_stream_set_discarded(cpu, 12);
	test_stream_end_packet(cpu, until);
}

void open_trace(const char *path)
{
	g_autoptr(GError) error = NULL;
	traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error);
	cr_assert_not_null(traceset, "%s", error ? error->message : "");
	states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
}

const TwWhy *ask_on(const char *host, int32_t tid, TwTime begin, TwTime end)
{
	g_clear_pointer(&trace, test_trace_finish);
	if (!traceset)
		open_trace(folder);
	g_clear_error(&refusal);
	tw_why_free(answer);
	answer = tw_why_new(traceset, states, host, tid, (TwRange){ begin, end }, &refusal);
	if (answer) {
		g_autoptr(TwJob) job = tw_why_job(answer);
		cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	}
	return answer;
}

const TwWhy *ask_at(int32_t tid, TwTime time)
{
	return ask_on(NULL, tid, time, time);
}

const char *ask_error(void)
{
	return refusal ? refusal->message : "";
}

const char *event_at(const TwWhyLink *link)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek_place(cursor, link->place);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	return tw_event_type_name(tw_event_type(tw_cursor_event(cursor)));
}

void forget_trace(void)
{
	g_clear_error(&refusal);
	g_clear_pointer(&answer, tw_why_free);
	g_clear_pointer(&states, tw_states_free);
	g_clear_pointer(&traceset, tw_traceset_free);
	folder = NULL;
}

void expect_links(const TwWhy *why, const char *expected)
{
	cr_assert_not_null(why, "%s", ask_error());
	g_autoptr(GString) text = g_string_new(NULL);
	for (size_t i = 0; i < tw_why_link_count(why); i++) {
		const TwWhyLink *link = tw_why_link(why, i);
		g_string_append_printf(text, "%s%u %" PRId64 " %s%s%s %" PRId64 "-%" PRId64 " %s: %s",
		                       i > 0 ? "\n" : "", link->depth, link->tid, link->status,
		                       link->syscall ? ":" : "", link->syscall ? link->syscall : "", link->begin,
		                       link->end, tw_cause_name(link->cause), link->cause_text);
	}
	cr_expect_str_eq(text->str, expected, "got\n%s\nnot\n%s", text->str, expected);
}

void expect_sentence(const TwWhy *why, const char *subject, const char *expected)
{
	cr_assert_not_null(why, "%s", ask_error());
	g_autofree char *sentence = tw_why_sentence(why, subject);
	cr_expect_str_eq(sentence, expected, "got \"%s\", not \"%s\"", sentence, expected);
}
