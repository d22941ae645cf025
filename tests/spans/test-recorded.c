/* Real recordings, against figures that were read from them with Babeltrace. */
#include <criterion/criterion.h>
#include <inttypes.h>

#include "tests/spans/measure.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define EXPECT_NUMBER(actual, expected)                                                                      \
	cr_expect_eq(actual, expected, "%s is %" PRId64, #actual, (int64_t)(actual))

static void expect_span(const TwSpan *span, const char *name, int64_t tid, TwTime begin, TwDuration duration)
{
	cr_assert(span);
	cr_expect_str_eq(span->name, name);
	EXPECT_NUMBER(span->tid, tid);
	EXPECT_NUMBER(span->begin, begin);
	EXPECT_NUMBER(span->duration, duration);
}

static const TwSpan *expect_request(const TwSpanKind *kind, size_t rank, const char *id, TwDuration duration)
{
	const TwSpan *span = tw_span_kind_span(kind, rank);
	cr_assert(span);
	cr_expect_str_eq(span->id, id);
	EXPECT_NUMBER(span->duration, duration);
	return span;
}

typedef struct {
	const TwSpan *longest;
	int64_t count;
	TwDuration total;
} Named;

static Named spans_named(const TwSpanKind *kind, const char *name)
{
	Named named = { 0 };
	for (size_t i = 0; i < tw_span_kind_span_count(kind); i++) {
		const TwSpan *span = tw_span_kind_span(kind, i);
		if (strcmp(span->name, name) == 0)
			named = (Named){ named.longest ? named.longest : span, named.count + 1,
				             named.total + span->duration };
	}
	cr_assert(named.longest, "no span is named %s", name);
	return named;
}

static void expect_event_at(const Measured *measured, TwPlace place, const char *name)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(measured->traceset);
	tw_cursor_seek_place(cursor, place);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	cr_expect_str_eq(tw_event_type_name(tw_event_type(tw_cursor_event(cursor))), name);
}

Test(recorded, the_demo_leads_with_its_slow_request)
{
	g_auto(Measured) measured = open_spans(test_demo());
	run_all(&measured);
	const TwSpanKind *requests = tw_spans_kind(measured.spans, 0);
	const TwSpan *slow = expect_request(requests, 0, "184", 317907782);
	expect_span(slow, "shop:request", 203, 1798187725529407055, 317907782);
	cr_expect_str_eq(slow->comm, "worker-2");
	cr_expect(slow->has_on_cpu && slow->on_cpu > 0 && slow->on_cpu < 317907782 - 310157356);
	cr_expect_not(slow->across_loss);
	expect_event_at(&measured, slow->begin_place, "shop:request_begin");
	expect_event_at(&measured, slow->end_place, "shop:request_end");
	expect_request(requests, 1, "100", 10577225);
	const TwSpanSummary *summary = tw_span_kind_summary(requests);
	EXPECT_NUMBER(summary->count, 300);
	EXPECT_NUMBER(summary->minimum, 6274329);
	EXPECT_NUMBER(summary->median, 7420979);
	expect_unmatched(requests, 0, 0);
}

Test(recorded, the_demo_s_stall_in_a_range_and_a_thread)
{
	g_auto(Measured) measured = open_spans(test_demo());
	tw_spans_set_range(measured.spans, (TwRange){ 1798187725529407055, 1798187725847314837 });
	cr_assert(tw_spans_set_filter(measured.spans, "comm == \"worker-2\"", NULL));
	run_all(&measured);
	expect_spans(find_kind(&measured, "shop:request"), "shop:request#184@203:1798187725529407055+317907782");
	cr_expect(tw_span_kind_span(find_kind(&measured, "shop:request"), 0)->has_on_cpu);
	const TwSpan *wait = tw_span_kind_span(find_kind(&measured, "syscall"), 0);
	expect_span(wait, "futex", 203, 1798187725536644360, 310192902);
	EXPECT_NUMBER(wait->on_cpu, (536667042 - 536644360) + (846837262 - 846824398));
}

static TwSpanSummary summary_in_demo(const char *kind, const char *filter)
{
	g_auto(Measured) measured = open_spans(test_demo());
	cr_assert(tw_spans_set_filter(measured.spans, filter, NULL));
	return *tw_span_kind_summary(run_kind(&measured, kind));
}

Test(recorded, a_filter_sees_how_a_span_ended)
{
	EXPECT_NUMBER(summary_in_demo("shop:request", "status == 404").count, 8);
	EXPECT_NUMBER(summary_in_demo("shop:request", "!(status == 404)").count, 292);
	EXPECT_NUMBER(summary_in_demo("shop:request", "status != 404").count, 292);
}

Test(recorded, a_wakeup_is_the_woken_thread_s)
{
	const TwSpanSummary own = summary_in_demo("wakeup", "tid == 203");
	EXPECT_NUMBER(own.count, 126);
	EXPECT_NUMBER((own.maximum + 500) / 1000, 604);
	/* At its first wake-up it has not yet taken its name. */
	EXPECT_NUMBER(summary_in_demo("wakeup", "comm == \"worker-2\"").count, 125);
	EXPECT_NUMBER(summary_in_demo("wakeup", "tid == 203 && pid > 0").count, 126);
}

Test(recorded, many_threads)
{
	g_auto(Measured) measured = open_spans(test_shared("traces/public/many-threads"));
	tw_spans_set_limit(measured.spans, 1);
	const TwSpan *span = tw_span_kind_span(run_kind(&measured, "syscall"), 0);
	cr_expect_str_eq(span->name, "epoll_wait");
	EXPECT_NUMBER(span->tid, 4042);
	EXPECT_NUMBER(span->duration, 413158067);
}

Test(recorded, kernel_busy)
{
	g_auto(Measured) measured = open_spans(test_recorded("kernel-busy"));
	cr_assert(tw_spans_add_pair(measured.spans, "waking", "name == \"sched_waking\" && payload.tid == 186",
	                            "name == \"sched_switch\" && next_tid == 186", "186", NULL));
	run_all(&measured);
	const TwSpanKind *calls = find_kind(&measured, "syscall");
	EXPECT_NUMBER(tw_span_kind_summary(calls)->count, 165167);
	cr_expect(tw_span_kind_summary(calls)->is_approximate);
	const TwDuration median = tw_span_kind_span(calls, 165167 / 2)->duration;
	cr_expect_leq(llabs(tw_span_kind_summary(calls)->median - median), median / 100);
	expect_span(tw_span_kind_span(calls, 0), "epoll_wait", 135, 1798187867421495265, 40255520513);
	cr_expect_str_eq(tw_span_kind_span(calls, 0)->comm, "Client manageme");
	cr_expect_str_eq(tw_span_kind_span(calls, 1)->name, "wait4");
	EXPECT_NUMBER(tw_span_kind_span(calls, 1)->tid, 123);
	EXPECT_NUMBER(tw_span_kind_span(calls, 1)->duration, 40142694688);
	const Named syncs = spans_named(calls, "fsync");
	EXPECT_NUMBER(syncs.count, 201);
	expect_span(syncs.longest, "fsync", 193, 1798187880695821850, 83387434);
	const TwSpan *wakeup = tw_span_kind_span(find_kind(&measured, "wakeup"), 0);
	expect_span(wakeup, "wakeup", 193, 1798187896690727787, 71520306);
	cr_expect_str_eq(wakeup->comm, "disk-writer");
	EXPECT_NUMBER(wakeup->cpu, 3);
	const TwSpan *waking = tw_span_kind_span(find_kind(&measured, "waking"), 0);
	EXPECT_NUMBER(waking->begin, 1798187887992795214);
	EXPECT_NUMBER(waking->duration, 72136159);
}

Test(recorded, snapshot)
{
	g_auto(Measured) measured = open_spans(test_recorded("snapshot"));
	const TwSpanKind *kind = run_kind(&measured, "shop:request");
	EXPECT_NUMBER(tw_span_kind_summary(kind)->count, 136);
	expect_unmatched(kind, 140 - 136, 143 - 136);
	expect_request(kind, 0, "586", 12440939);
}

Test(recorded, rotated_files)
{
	g_auto(Measured) measured = open_spans(test_recorded("rotated-files"));
	const TwSpanKind *kind = run_kind(&measured, "shop:request");
	EXPECT_NUMBER(tw_span_kind_summary(kind)->count, 186);
	expect_span(expect_request(kind, 0, "831", 225781609), "shop:request", 230, 1798187975828225703,
	            225781609);
}

Test(recorded, rotated_chunks)
{
	g_auto(Measured) measured = open_spans(test_recorded("rotated-chunks"));
	const TwSpanKind *kind = run_kind(&measured, "shop:request");
	EXPECT_NUMBER(tw_span_kind_summary(kind)->count, 450);
	EXPECT_NUMBER(tw_span_kind_summary(kind)->across_loss, 0);
	expect_span(expect_request(kind, 0, "263", 384069336), "shop:request", 252, 1798187980469137059,
	            384069336);
}

Test(recorded, lossy)
{
	g_auto(Measured) measured = open_spans(test_recorded("lossy"));
	const TwSpanKind *kind = run_kind(&measured, "shop:request");
	EXPECT_NUMBER(tw_span_kind_summary(kind)->count, 317);
	expect_unmatched(kind, 351 - 317, 341 - 317);
	uint64_t flagged = 0;
	for (size_t i = 0; i < tw_span_kind_span_count(kind); i++)
		flagged += tw_span_kind_span(kind, i)->across_loss;
	cr_expect_gt(flagged, 0);
	EXPECT_NUMBER(tw_span_kind_summary(kind)->across_loss, flagged);
}

Test(recorded, callstack)
{
	const char *folder = test_recorded("callstack");
	g_auto(Measured) measured = open_spans(folder);
	run_all(&measured);
	EXPECT_NUMBER(expect_request(find_kind(&measured, "shop:request"), 0, "91", 212420617)->tid, 350);
	const TwSpanKind *calls = find_kind(&measured, "function");
	EXPECT_NUMBER(tw_span_kind_summary(calls)->count, 4667);
	expect_unmatched(calls, 0, 0);
	EXPECT_NUMBER(spans_named(calls, "render_node").count, 1400);
	EXPECT_NUMBER(spans_named(calls, "checksum").count, 1000);
	EXPECT_NUMBER(spans_named(calls, "sleep_us").count, 412);
	const Named requests = spans_named(calls, "handle_request");
	EXPECT_NUMBER(requests.count, 200);
	EXPECT_NUMBER(requests.total, 1783300678);
	const Named appends = spans_named(calls, "audit_append");
	EXPECT_NUMBER(appends.count, 31);
	EXPECT_NUMBER(appends.longest->begin, 1798187989794568193);
	EXPECT_NUMBER(appends.longest->duration, 203477852);
	const Named rotations = spans_named(calls, "rotate_audit");
	EXPECT_NUMBER(rotations.total, 218850623);
	EXPECT_NUMBER(rotations.longest->tid, 351);
}

Test(recorded, perf)
{
	g_auto(Measured) measured = open_spans(test_recorded("perf-ctf"));
	cr_assert(tw_spans_set_filter(measured.spans, "tid == 413", NULL));
	expect_span(tw_span_kind_span(run_kind(&measured, "syscall"), 0), "futex", 413, 1798188006543940075,
	            245765650);
}
