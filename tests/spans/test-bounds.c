/* What keeps memory bounded: the quantile sketch, the longest spans, and the spans left open. */
#include <criterion/criterion.h>
#include <math.h>

#include "analysis/spans/pairer.h"
#include "tests/spans/measure.h"
#include "tests/support/sandbox.h"

static int ascending(const void *first, const void *second)
{
	const TwDuration a = *(const TwDuration *)first;
	const TwDuration b = *(const TwDuration *)second;
	return (a > b) - (a < b);
}

/* Against sorting, for durations spread evenly over the powers of two up to `bits`. */
static void check_quantiles(size_t count, double bits, guint32 seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autofree TwDuration *all = g_new(TwDuration, count);
	TwDurations durations = { 0 };
	TwSpanSummary summary = { 0 };
	for (size_t i = 0; i < count; i++) {
		all[i] = (TwDuration)exp2(g_rand_double_range(random, -1, bits));
		tw_durations_add(&durations, all[i], &summary);
	}
	tw_durations_summarise(&durations, &summary);
	tw_durations_clear(&durations);
	qsort(all, count, sizeof *all, ascending);
	const TwDuration median = (all[(count - 1) / 2] + all[count / 2]) / 2;
	const TwDuration p99 = all[(count * 99 + 99) / 100 - 1];
	const bool is_exact = count <= TW_SPANS_EXACT_COUNT;
	cr_expect_eq(summary.is_approximate, !is_exact);
	cr_expect_leq(llabs(summary.median - median), is_exact ? 0 : median / 100, "%zu of %g bits", count, bits);
	cr_expect_leq(llabs(summary.p99 - p99), is_exact ? 0 : p99 / 100, "%zu of %g bits", count, bits);
	cr_expect_eq(summary.minimum, all[0]);
	cr_expect_eq(summary.maximum, all[count - 1]);
}

Test(bounds, quantiles_are_exact_and_then_within_a_hundredth)
{
	for (guint32 count = 1; count < 250; count++)
		check_quantiles(count, 30, count);
	check_quantiles(TW_SPANS_EXACT_COUNT, 40, 1);
	for (guint32 bits = 2; bits <= 62; bits += 6)
		check_quantiles(TW_SPANS_EXACT_COUNT + 1 + (bits - 2) * 999, bits, bits);
}

Test(bounds, the_histogram_and_total_hold_the_extremes)
{
	const TwDuration values[] = { 0, 1, 2, 3, 4, INT64_MAX, INT64_MAX };
	TwDurations durations = { 0 };
	TwSpanSummary summary = { 0 };
	for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
		tw_durations_add(&durations, values[i], &summary);
	tw_durations_clear(&durations);
	const uint64_t expected[TW_SPAN_BUCKETS] = { 1, 1, 2, 1, [63] = 2 };
	cr_expect_arr_eq(summary.histogram, expected, sizeof expected);
	cr_expect_eq(summary.total, INT64_MAX);
}

Test(bounds, a_limit_keeps_the_first_of_all_the_spans)
{
	g_auto(Measured) all = open_spans(test_demo());
	g_auto(Measured) few = open_spans(test_demo());
	g_auto(Measured) none = open_spans(test_demo());
	tw_spans_set_limit(few.spans, 25);
	tw_spans_set_limit(none.spans, 0);
	const TwSpanKind *every = run_kind(&all, "syscall");
	const TwSpanKind *longest = run_kind(&few, "syscall");
	cr_assert_eq(tw_span_kind_span_count(every), tw_span_kind_summary(every)->count);
	cr_assert_eq(tw_span_kind_span_count(longest), 25);
	for (size_t i = 0; i < 25; i++)
		cr_expect_eq(tw_span_kind_span(longest, i)->begin, tw_span_kind_span(every, i)->begin);
	const TwSpanKind *counted = run_kind(&none, "syscall");
	cr_expect_eq(tw_span_kind_span_count(counted), 0);
	cr_expect_eq(tw_span_kind_summary(counted)->total, tw_span_kind_summary(every)->total);
}

Test(bounds, begins_that_never_end_do_not_crowd_out_another_kind)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .user_space = true });
	const uint32_t leak = test_trace_declare(trace, "leak_begin", "");
	test_trace_declare(trace, "leak_end", "");
	test_trace_declare(trace, "run_begin", "");
	test_trace_declare(trace, "run_end", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_event(stream, 1, "run_begin", "");
	for (int i = 0; i < TW_MOST_OPEN_SPANS + 9; i++)
		test_stream_raw_event(stream, 2, leak, NULL);
	for (int i = 0; i < TW_MOST_OPEN_SPANS + 9; i++)
		test_stream_raw_event(stream, 3, leak + 1, NULL);
	test_stream_event(stream, 4, "run_end", "");
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	tw_spans_set_limit(measured.spans, 1);
	run_all(&measured);
	expect_spans(find_kind(&measured, "run"), "run:1+3");
	expect_unmatched(find_kind(&measured, "leak"), 10, 10);
}

Test(bounds, a_cancelled_job_leaves_no_answer)
{
	g_auto(Measured) measured = open_spans(test_demo());
	g_autoptr(TwJob) job = tw_spans_job(measured.spans);
	while (tw_job_progress(job) < 0.5)
		cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	tw_job_cancel(job);
	cr_expect_eq(tw_job_run(job), TW_JOB_CANCELLED);
	cr_expect_eq(tw_span_kind_summary(find_kind(&measured, "syscall"))->count, 0);
	cr_expect_eq(tw_span_kind_span_count(find_kind(&measured, "syscall")), 0);
}
