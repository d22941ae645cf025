/* Which spans are flagged as across a loss. */
#include <criterion/criterion.h>

#include "tests/spans/measure.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

static void write_job(TestStream *stream, int id, uint64_t begin, uint64_t end)
{
	test_stream_event(stream, begin, "app:job_begin", "context.vtid=1 id=%d", id);
	test_stream_event(stream, end, "app:job_end", "context.vtid=1 id=%d", id);
}

/* Three packets, over 0-100, 100-200 and 200-300, each with a job. Its second is left to `spoil`. */
static const char *write_packets(void (*spoil)(TestStream *stream))
{
	const char *folder = test_folder();
	TestTrace *trace = new_job_trace(folder, "u32 id");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t i = 0; i < 3; i++) {
		test_stream_begin_packet(stream, 100 * i);
		if (i == 1 && spoil)
			spoil(stream);
		write_job(stream, (int)i, 100 * i + 10, 100 * i + 40 - i);
		test_stream_event(stream, 100 * i + 90, "app:job_end", "id=99");
		test_stream_end_packet(stream, 100 * i + 100);
	}
	TestStream *other = test_trace_add_stream(trace, 1);
	write_job(other, 3, 120, 125);
	write_job(other, 4, 250, 254);
	test_trace_finish(trace);
	return folder;
}

static void discard(TestStream *stream)
{
	test_stream_set_discarded(stream, 5);
}

Test(losses, a_notice_flags_spans_that_ended_before_it_came)
{
	g_auto(Measured) measured = open_spans(write_packets(discard));
	const TwSpanKind *kind = run_kind(&measured, "app:job");
	expect_spans(kind, "app:job#0@1:10+30 app:job#1@1:110+29! app:job#2@1:210+28 app:job#3@1:120+5! "
	                   "app:job#4@1:250+4");
	cr_expect_eq(tw_span_kind_summary(kind)->across_loss, 2);
}

Test(losses, a_notice_beyond_the_range_still_counts)
{
	g_auto(Measured) measured = open_spans(write_packets(discard));
	tw_spans_set_range(measured.spans, (TwRange){ 115, 130 });
	expect_spans(run_kind(&measured, "app:job"), "app:job#3@1:120+5!");
}

Test(losses, damage_flags_only_its_own_time)
{
	const char *folder = write_packets(NULL);
	test_patch(test_path(folder, "channel0_0"), 4096 + TEST_PACKET_MAGIC_AT, (const uint8_t *)"oops", 4);
	g_auto(Measured) measured = open_spans(folder);
	expect_spans(run_kind(&measured, "app:job"),
	             "app:job#0@1:10+30 app:job#2@1:210+28 app:job#3@1:120+5! app:job#4@1:250+4");
}

Test(losses, lost_packets_flag_the_span_over_the_gap)
{
	const char *folder = test_folder();
	TestTrace *trace = new_job_trace(folder, "u32 id");
	TestStream *stream = test_trace_add_stream(trace, 0);
	write_job(stream, 1, 10, 20);
	test_stream_event(stream, 30, "app:job_begin", "context.vtid=1 id=2");
	test_stream_end_packet(stream, 40);
	test_stream_set_sequence_number(stream, 5);
	test_stream_event(stream, 500, "app:job_end", "context.vtid=1 id=2");
	write_job(stream, 3, 500, 505);
	test_trace_finish(trace);
	g_auto(Measured) measured = open_spans(folder);
	expect_spans(run_kind(&measured, "app:job"), "app:job#2@1:30+470! app:job#1@1:10+10 app:job#3@1:500+5");
}

Test(losses, a_kernel_loss_hides_only_what_it_could_have_held)
{
	const char *folder = test_folder();
	TestTrace *kernel = test_trace_new(test_path(folder, "kernel"), NULL);
	test_trace_declare_kernel(kernel);
	for (uint32_t number = 0; number < 2; number++) {
		TestStream *cpu = test_trace_add_stream(kernel, number);
		write_switch(cpu, 1, 0, (int)number + 1);
		test_stream_end_packet(cpu, 50);
		test_stream_set_discarded(cpu, number);
		test_stream_event(cpu, 60, "irq_handler_entry", "name=disk");
		test_stream_event(cpu, 70 + number, "irq_handler_exit", "");
		test_stream_end_packet(cpu, 100);
	}
	test_trace_finish(kernel);
	TestTrace *user = new_job_trace(test_path(folder, "ust"), "u32 id");
	TestStream *stream = test_trace_add_stream(user, 0);
	write_job(stream, 1, 10, 20);
	write_job(stream, 2, 40, 80);
	test_trace_finish(user);
	g_auto(Measured) measured = open_spans(folder);
	run_all(&measured);
	expect_spans(find_kind(&measured, "irq"), "disk@2:60+11! disk@1:60+10");
	const TwSpanKind *jobs = find_kind(&measured, "app:job");
	expect_spans(jobs, "app:job#2@1:40+40 app:job#1@1:10+10");
	cr_expect_not(tw_span_kind_span(jobs, 0)->has_on_cpu);
	cr_expect_eq(tw_span_kind_span(jobs, 1)->on_cpu, 10);
}

Test(losses, the_time_between_two_recordings_of_a_host_counts_as_one)
{
	const char *folder = test_folder();
	for (int run = 0; run < 2; run++) {
		TestTrace *trace = new_job_trace(test_path(folder, run ? "second" : "first"), "u32 id");
		TestStream *stream = test_trace_add_stream(trace, 0);
		write_job(stream, run, 100 * run + 10, 100 * run + 20 + run);
		test_stream_event(stream, 100 * run + 30, run ? "app:job_end" : "app:job_begin",
		                  "context.vtid=1 id=7");
		test_trace_finish(trace);
	}
	g_auto(Measured) measured = open_spans(folder);
	expect_spans(run_kind(&measured, "app:job"), "app:job#7@1:30+100! app:job#1@1:110+11 app:job#0@1:10+10");
}
