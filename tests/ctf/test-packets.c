/* Finding packets, joining files, and counting what the tracer lost. */
#include <criterion/criterion.h>

#include "base/file.h"
#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define UUID "2a6422d0-6cee-11e0-8c08-cb07d7b3a564"

static void write_uneven_packets(const char *folder, const TestTraceOptions *options, unsigned count,
                                 size_t padding)
{
	TestTrace *trace = test_ticks_new(folder, options);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_set_packet_size(stream, (size_t)256 * 1024, padding);
	g_autoptr(GRand) random = g_rand_new_with_seed(count);
	for (unsigned n = 0; n < count;) {
		const unsigned length = (unsigned)g_rand_int_range(random, 1, 20000);
		const unsigned end = MIN(n + length, count);
		test_ticks_add(stream, n, end);
		test_stream_end_packet(stream, TICK_TIME(end - 1));
		n = end;
	}
	test_trace_finish(trace);
}

static uint64_t bytes_to_open_and_jump(const char *folder, unsigned target)
{
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwTraceset) traceset = test_open(folder);
	TwRange range;
	cr_assert(tw_traceset_ready_range(traceset, &range));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, (TwTime)TICK_TIME(target));
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	cr_assert_eq(tw_event_sort_time(tw_cursor_event(cursor)), (TwTime)TICK_TIME(target));
	return tw_file_bytes_read() - before;
}

Test(packets, a_jump_reads_little_of_a_large_stream)
{
	const unsigned count = 4000000;
	for (int index = 0; index <= 1; index++) {
		const char *folder = test_folder();
		write_uneven_packets(folder, &(TestTraceOptions){ .index = index }, count, 4096);
		cr_expect_lt(bytes_to_open_and_jump(folder, count / 100 * 73), 600000);
	}
}

/* Packets of one to four pages, with few events. From `burst` on they come a thousand times faster. */
static uint64_t sparse_time(unsigned packet, unsigned burst)
{
	return 1000 + (uint64_t)MIN(packet, burst) * 100000 + (uint64_t)(packet - MIN(packet, burst)) * 100;
}

typedef struct {
	uint64_t reads;
	uint64_t bytes;
} Cost;

static Cost mean_cost_of_a_jump(unsigned packets, unsigned burst, bool index)
{
	static const unsigned jumps = 20;
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, &(TestTraceOptions){ .index = index });
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (unsigned n = 0; n < packets; n++) {
		const size_t size = (size_t)g_rand_int_range(random, 1, 5) * 4096;
		test_stream_set_packet_size(stream, size, size);
		test_stream_event(stream, sparse_time(n, burst), "tick", "n=%u", n);
		test_stream_end_packet(stream, sparse_time(n, burst));
	}
	test_trace_finish(trace);

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	const Cost before = { tw_file_reads(), tw_file_bytes_read() };
	for (unsigned i = 0; i < jumps; i++) {
		const TwTime time = (TwTime)sparse_time((unsigned)g_rand_int_range(random, 0, (int)packets), burst);
		tw_cursor_seek(cursor, time);
		cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
		cr_assert_eq(tw_event_sort_time(tw_cursor_event(cursor)), time);
	}
	return (Cost){ (tw_file_reads() - before.reads) / jumps, (tw_file_bytes_read() - before.bytes) / jumps };
}

Test(packets, a_jump_costs_about_the_same_in_a_stream_twenty_times_as_long)
{
	for (int index = 0; index <= 1; index++) {
		const Cost small = mean_cost_of_a_jump(500, 500, index);
		const Cost large = mean_cost_of_a_jump(10000, 10000, index);
		cr_expect_lt(large.reads, 40);
		cr_expect_lt(large.reads, 2 * small.reads);
		cr_expect_lt(large.bytes, 2 * small.bytes);
	}
}

Test(packets, a_burst_does_not_lead_a_jump_astray)
{
	cr_expect_lt(mean_cost_of_a_jump(5000, 20, false).reads, 40);
}

Test(packets, are_found_whatever_their_sizes)
{
	static const size_t paddings[] = { 1, 8, 4096 };
	g_autoptr(GString) expected = g_string_new(NULL);
	test_ticks_expect(expected, 0, 100000);
	for (size_t i = 0; i < G_N_ELEMENTS(paddings); i++) {
		const char *folder = test_folder();
		write_uneven_packets(folder, &(TestTraceOptions){ .index = i == 1 }, 100000, paddings[i]);
		test_expect_lines(folder, expected->str);
	}
}

Test(packets, a_wrong_index_changes_nothing)
{
	const char *folder = test_folder();
	const char *other = test_folder();
	write_uneven_packets(folder, NULL, 100000, 4096);
	test_ticks_write(other, &(TestTraceOptions){ .index = true }, 30000);
	test_copy(test_path(other, "index"), test_path(folder, "index"));
	g_autoptr(GString) expected =
		g_string_new("? the index does not end where its stream does; it is not needed\n");
	test_ticks_expect(expected, 0, 100000);
	test_expect_lines(folder, expected->str);
}

Test(packets, a_header_in_a_payload_is_no_packet)
{
	const TestTraceOptions options = { .uuid = UUID, .packet_size = 1000, .padding = 1 };
	g_autofree char *decoy = test_read_file(test_ticks_write(test_folder(), &options, 3));
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, &options);
	const uint32_t id = test_trace_declare_tsdl(trace, "copy", "integer { size = 8; } bytes[108];");
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	test_bits_put_bytes(body, (const uint8_t *)decoy, 108);
	for (unsigned n = 0; n < 2000; n++) {
		test_stream_raw_event(stream, TICK_TIME(n), id, body);
		test_ticks_add(stream, n, n + 1);
	}
	test_trace_finish(trace);
	g_autofree char *read = test_read_all(folder);
	cr_expect_eq(test_count_lines(read, ""), 4000);
}

Test(packets, bounds_are_only_hints)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, &(TestTraceOptions){ .header = TEST_HEADER_LARGE });
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_ticks_add(stream, 0, 10);
	test_stream_end_packet(stream, TICK_TIME(5));
	test_stream_begin_packet(stream, TICK_TIME(7));
	test_stream_end_packet(stream, TICK_TIME(7));
	test_stream_begin_packet(stream, TICK_TIME(8));
	test_ticks_add(stream, 10, 20);
	test_stream_end_packet(stream, 0);
	test_ticks_add(stream, 20, 30);
	test_stream_end_packet(stream, 0);
	test_trace_finish(trace);
	g_autoptr(GString) expected = g_string_new(NULL);
	test_ticks_expect(expected, 0, 30);
	test_expect_lines(folder, expected->str);
}

Test(packets, of_several_streams_may_share_a_capture)
{
	const char *folder = test_folder();
	test_write_text(
		test_path(folder, "metadata"),
		"typealias integer { size = 8; } := u8; struct context { u8 packet_size; };"
		"trace { major = 1; minor = 8; byte_order = le; packet.header := struct { u8 stream_id; }; };"
		"stream { id = 0; packet.context := struct context; }; stream { id = 1; packet.context := struct "
		"context; };"
		"event { name = a; stream_id = 0; fields := struct { u8 n; }; };"
		"event { name = b; stream_id = 1; fields := struct { string s; }; };");
	test_write_bytes(test_path(folder, "uart"), (const uint8_t[]){ 0, 24, 7, 1, 32, 'x', 0, 0, 24, 8 }, 10);
	test_expect_lines(folder, "a {7}\nb {\"x\"}\na {8}\n");
}

Test(files, rotated_ones_join_in_time_order)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	static const char *const names[] = { "c_0_2", "c_0_10", "c_0_1" };
	for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
		test_ticks_add(stream, i * 2000, (i + 1) * 2000);
		test_stream_next_file(stream, names[i]);
	}
	test_ticks_add(stream, 6000, 8000);
	test_trace_finish(trace);
	test_remove(test_path(folder, "c_0_10"));

	g_autoptr(GString) expected = g_string_new(NULL);
	test_ticks_expect(expected, 0, 4000);
	g_string_append(expected, "! 4 packets lost\n");
	test_ticks_expect(expected, 6000, 8000);
	test_expect_lines(folder, expected->str);
	g_autoptr(TwTraceset) traceset = test_open(folder);
	cr_expect_eq(tw_trace_stream_count(tw_traceset_trace(traceset, 0)), 1);
}

static void write_snapshot(const char *folder, unsigned first_packet, unsigned end)
{
	TestTrace *trace = test_ticks_new(folder, &(TestTraceOptions){ .uuid = UUID });
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_set_sequence_number(stream, first_packet);
	test_stream_set_discarded(stream, 9);
	test_ticks_add(stream, first_packet * TICKS_PER_PACKET, end);
	test_trace_finish(trace);
}

Test(files, overlapping_snapshots_give_each_event_once)
{
	const char *folder = test_folder();
	write_snapshot(test_path(folder, "b"), 2, 3000);
	write_snapshot(test_path(folder, "a"), 4, 5000);
	write_snapshot(test_path(folder, "c"), 5, 3500);
	write_snapshot(test_path(folder, "d"), 2, 3000);
	write_snapshot(test_path(folder, "e"), 9, 5005);
	g_autoptr(GString) expected =
		g_string_new("? repeats another file of the same recording; events are read once\n");
	test_ticks_expect(expected, 2 * TICKS_PER_PACKET, 5005);
	test_expect_lines(folder, expected->str);
}

Test(files, chunks_keep_their_own_clock_offsets)
{
	const char *folder = test_folder();
	test_ticks_write(test_path(folder, "a"), &(TestTraceOptions){ .uuid = UUID }, 1);
	test_ticks_write(test_path(folder, "b"), &(TestTraceOptions){ .uuid = UUID, .clock_offset = TW_SECOND },
	                 1);
	test_expect_lines(folder, "1000 tick {0}\n1000001000 tick {0}\n");
}

Test(files, with_the_same_times_but_other_events_are_no_copies)
{
	const char *folder = test_folder();
	for (unsigned n = 0; n < 2; n++) {
		TestTrace *trace =
			test_ticks_new(test_path(folder, n ? "b" : "a"), &(TestTraceOptions){ .uuid = UUID });
		test_stream_event(test_trace_add_stream(trace, 0), 5, "tick", "n=%u", n);
		test_trace_finish(trace);
	}
	test_expect_lines(folder, "5 tick {0}\n5 tick {1}\n");
}

Test(files, with_short_timestamps_join_by_sequence_number)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"),
	                "typealias integer { size = 8; } := u8;"
	                "trace { major = 1; minor = 8; byte_order = le; packet.header := struct { u8 "
	                "stream_instance_id; }; };"
	                "stream { packet.context := struct { u8 packet_size, packet_seq_num, timestamp_begin; };"
	                " event.header := struct { u8 timestamp; }; }; event { name = e; };");
	test_write_bytes(test_path(folder, "b"), (const uint8_t[]){ 0, 40, 0, 200, 201 }, 5);
	test_write_bytes(test_path(folder, "a"), (const uint8_t[]){ 0, 40, 1, 10, 11 }, 5);
	test_expect_lines(folder, "201 e\n267 e\n");
}

Test(packets, a_long_idle_run_is_read_once)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, &(TestTraceOptions){ .padding = 1 });
	TestStream *stream = test_trace_add_stream(trace, 0);
	const unsigned idle = 20000;
	test_ticks_add(stream, 0, 1);
	test_stream_end_packet(stream, TICK_TIME(0));
	for (unsigned n = 1; n < idle; n++) {
		test_stream_set_discarded(stream, n > idle / 2);
		test_stream_begin_packet(stream, TICK_TIME(n));
		test_stream_end_packet(stream, TICK_TIME(n));
	}
	test_ticks_add(stream, idle, idle + 1);
	test_trace_finish(trace);
	test_expect_lines(folder, "1000 tick {0}\n! 1 event lost\n201000 tick {20000}\n");

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, (TwTime)TICK_TIME(idle - 5));
	const uint64_t before = tw_file_bytes_read();
	tw_cursor_seek(cursor, (TwTime)TICK_TIME(idle / 3));
	cr_expect_lt(tw_file_bytes_read() - before, 200000);
}

Test(packets, tiny_ones_cost_little_more_backwards)
{
	const char *folder = test_folder();
	test_ticks_write(folder, &(TestTraceOptions){ .packet_size = 100, .padding = 1 }, 80000);
	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	const uint64_t start = tw_file_bytes_read();
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		continue;
	const uint64_t forwards = tw_file_bytes_read() - start;
	while (tw_cursor_previous(cursor) == TW_STEP_OK)
		continue;
	cr_expect_lt(tw_file_bytes_read() - start - forwards, 10 * forwards);
}

Test(losses, follow_the_events_of_the_packet_that_counts_them)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	static const uint64_t totals[] = { 0, 5, 5, 6 };
	for (unsigned n = 0; n < G_N_ELEMENTS(totals); n++) {
		test_stream_set_discarded(stream, totals[n]);
		test_ticks_add(stream, n, n + 1);
		test_stream_end_packet(stream, TICK_TIME(n) + 3);
	}
	test_stream_set_discarded(stream, 10);
	test_stream_begin_packet(stream, 2000);
	test_stream_end_packet(stream, 2001);
	test_trace_finish(trace);
	test_expect_lines(folder, "1000 tick {0}\n1010 tick {1}\n! 5 events lost\n1020 tick {2}\n1030 tick {3}\n"
	                          "! 1 event lost\n! 4 events lost\n");

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	while (tw_cursor_next(cursor) == TW_STEP_OK && !tw_event_notice(tw_cursor_event(cursor)))
		continue;
	TwRange range;
	cr_assert(tw_event_notice_range(tw_cursor_event(cursor), &range));
	cr_expect_eq(range.begin, 1003);
	cr_expect_eq(range.end, 1013);
}

static const char headerless[] = "trace { major = 1; minor = 8; byte_order = le; };"
								 "stream { event.header := struct { integer { size = 32; } timestamp;"
								 " integer { size = 8; } id; }; };"
								 "event { name = e; id = 1; };";

static void write_capture(const char *folder, uint64_t count, uint64_t interval)
{
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	for (uint64_t n = 1; n <= count; n++)
		test_bits_put(bits, UINT64_C(1) << 32 | (uint32_t)(n * interval), 40);
	test_write_raw_trace(folder, headerless, bits);
}

Test(captures, show_their_start_before_they_are_read_through)
{
	const char *folder = test_folder();
	write_capture(folder, 1000000, 100000);
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwTraceset) traceset = test_open(folder);
	TwRange range;
	cr_assert(tw_traceset_ready_range(traceset, &range));
	cr_expect_eq(range.begin, 100000);
	cr_expect_not(tw_traceset_is_ready(traceset));
	cr_expect_lt(tw_file_bytes_read() - before, 200000);

	g_autoptr(TwJob) job = tw_traceset_prepare(traceset);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
	cr_expect(tw_traceset_is_ready(traceset));
	const uint64_t prepared = tw_file_bytes_read();
	cr_assert(tw_traceset_ready_range(traceset, &range));
	cr_expect_eq(range.end, 100 * TW_SECOND);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, 73 * TW_SECOND - 1);
	tw_cursor_next(cursor);
	cr_expect_eq(tw_event_sort_time(tw_cursor_event(cursor)), 73 * TW_SECOND);
	cr_expect_lt(tw_file_bytes_read() - prepared, 400000);
}

Test(captures, read_the_same_both_ways)
{
	const char *folder = test_folder();
	write_capture(folder, 50000, 3000000001);
	g_autofree char *read = test_read_all(folder);
	cr_expect(g_str_has_suffix(read, "\n150000000050000 e\n"));
}

Test(captures, are_known_by_their_data_even_when_they_grow)
{
	const char *folders[] = { test_folder(), test_folder(), test_folder() };
	write_capture(folders[0], 100, 7);
	write_capture(folders[1], 200, 7);
	write_capture(folders[2], 100, 8);
	g_autoptr(TwTraceset) original = test_open(folders[0]);
	g_autoptr(TwTraceset) grown = test_open(folders[1]);
	g_autoptr(TwTraceset) other = test_open(folders[2]);
	g_autofree char *identity = tw_trace_identity(tw_traceset_trace(original, 0));
	cr_expect(tw_trace_has_identity(tw_traceset_trace(grown, 0), identity));
	cr_expect_not(tw_trace_has_identity(tw_traceset_trace(other, 0), identity));
}

Test(captures, are_still_known_when_one_file_is_gone)
{
	const char *folder = test_folder();
	const char *other = test_folder();
	write_capture(folder, 9000, 7);
	write_capture(other, 5000, 8);
	test_copy(test_path(other, "stream"), test_path(folder, "second"));
	g_autoptr(TwTraceset) whole = test_open(folder);
	g_autoptr(TwTraceset) part = test_open(other);
	g_autofree char *identity = tw_trace_identity(tw_traceset_trace(whole, 0));
	cr_expect(tw_trace_has_identity(tw_traceset_trace(part, 0), identity));
}
