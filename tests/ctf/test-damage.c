/* Damaged streams: what is kept, what is said, and that it is the same from any direction. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define PACKET UINT64_C(4096)
enum {
	PACKETS = 24,
	TICKS = PACKETS * TICKS_PER_PACKET,
};

typedef struct {
	const char *folder;
	const char *file;
} Victim;

static Victim write_victim(void)
{
	const char *folder = test_folder();
	return (Victim){ folder, test_ticks_write(folder, NULL, TICKS) };
}

static uint64_t tick_offset(unsigned n)
{
	return n / TICKS_PER_PACKET * PACKET + TEST_PACKET_EVENTS_AT +
	       (uint64_t)(n % TICKS_PER_PACKET) * TICK_BYTES;
}

static void fill(const char *file, uint64_t offset, uint8_t byte, size_t count)
{
	g_autofree uint8_t *bytes = memset(g_malloc(count), byte, count);
	test_patch(file, offset, bytes, count);
}

static void patch_number(const char *file, uint64_t offset, uint64_t number)
{
	const uint64_t stored = GUINT64_TO_LE(number);
	test_patch(file, offset, (const uint8_t *)&stored, sizeof stored);
}

/* The ticks below `gap`, then `notices`, then those from `resumption` on. */
static void expect_gap(const char *folder, unsigned gap, const char *notices, unsigned resumption)
{
	g_autoptr(GString) expected = g_string_new(NULL);
	test_ticks_expect(expected, 0, gap);
	g_string_append(expected, notices);
	test_ticks_expect(expected, resumption, TICKS);
	test_expect_lines(folder, expected->str);
}

Test(cuts, keep_every_whole_event_wherever_they_fall)
{
	const char *folder = test_folder();
	const size_t packet = TEST_PACKET_EVENTS_AT + 4 * TICK_BYTES + 4;
	const char *file = test_ticks_write(folder, &(TestTraceOptions){ .packet_size = packet }, 12);
	for (size_t size = 3 * packet - 1; size > 0; size--) {
		test_truncate(file, size);
		const size_t in_last = size % packet;
		const size_t whole = size / packet * 4 + (in_last - MIN(in_last, TEST_PACKET_EVENTS_AT)) / TICK_BYTES;
		g_autoptr(GString) expected = g_string_new(NULL);
		test_ticks_expect(expected, 0, (unsigned)whole);
		g_autofree char *read = test_read_all(folder);
		g_autofree char *events = test_event_lines(read);
		cr_assert_str_eq(events, expected->str, "cut to %zu bytes:\n%s", size, read);
		cr_assert_eq(test_count_lines(read, "") - whole, in_last != 0, "cut to %zu bytes:\n%s", size, read);
	}
}

Test(cuts, say_how_much_is_missing)
{
	const Victim victim = write_victim();
	test_truncate(victim.file, tick_offset(TICKS - 10) + 3);
	expect_gap(victim.folder, TICKS - 10,
	           "! the file is cut short within an event, 77 bytes before the end of this packet's content; 3 "
	           "bytes skipped\n",
	           TICKS);
}

Test(zeros, at_the_tail_are_not_events)
{
	const Victim victim = write_victim();
	const unsigned first = 20 * TICKS_PER_PACKET + 1;
	fill(victim.file, tick_offset(first), 0, PACKETS * PACKET - tick_offset(first));
	expect_gap(victim.folder, first,
	           "! zeros where an event should start; 4000 bytes skipped\n"
	           "! zeros where a packet should start; 12288 bytes skipped, to the end of the file\n",
	           TICKS);
}

static const char *write_capture(const char *header, const uint8_t *bytes, size_t size)
{
	const char *folder = test_folder();
	g_autofree char *metadata = g_strdup_printf(
		"typealias integer { size = 8; } := u8; trace { major = 1; minor = 8; byte_order = le; };"
		"stream { event.header := struct { u8 id; %s }; };"
		"event { name = a; id = 0; }; event { name = b; id = 1; };",
		header);
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "channel0_0"), bytes, size);
	return folder;
}

Test(zeros, that_begin_within_a_timestamp_invent_nothing)
{
	const char *folder =
		write_capture("integer { size = 64; } timestamp;", (const uint8_t[909]){ 1, 7, 1, [9] = 1, 8 }, 909);
	test_expect_lines(folder, "263 b\n! zeros from within an event's header; 900 bytes skipped\n");
}

Test(zeros, that_nothing_tells_from_events_get_a_remark)
{
	g_autofree char *read = test_read_all(write_capture("", (const uint8_t[300]){ 1 }, 300));
	cr_expect(g_str_has_prefix(
		read, "? the file ends in zeros, which read as `a` events and may be only filler\nb\na\n"));
}

Test(files, binary_strays_beside_a_capture_are_only_remarked_on)
{
	const char *folder = write_capture("", (const uint8_t[]){ 1, 1 }, 2);
	test_write_bytes(test_path(folder, "firmware.bin"), (const uint8_t[]){ 1, 2, 3, 4 }, 4);
	test_write_bytes(test_path(folder, "blank.img"), (const uint8_t[600]){ 0 }, 600);
	test_write_text(test_path(folder, "channel"), "notes");
	g_autofree char *read = test_read_all(folder);
	cr_expect_eq(test_count_lines(read, "? not a stream"), 3);
	cr_expect_eq(test_count_lines(read, ""), 5);
}

Test(files, an_index_tells_of_streams_that_are_short_or_gone)
{
	const char *folder = test_folder();
	const char *file = test_ticks_write(folder, &(TestTraceOptions){ .index = true }, TICKS_PER_PACKET + 1);
	test_truncate(file, PACKET);
	g_autofree char *read = test_read_all(folder);
	cr_expect(g_str_has_prefix(
		read, "? events may be missing: the stream has 4096 bytes, but its index lists 8192\n"));
	test_remove(file);
	test_expect_lines(folder, "? events may be missing: the stream has 0 bytes, but its index lists 8192\n");
}

Test(files, streams_that_have_lost_their_metadata_are_reported)
{
	const char *folder = test_folder();
	test_ticks_write(test_path(folder, "a"), NULL, 1);
	test_ticks_write(test_path(folder, "b"), NULL, 1);
	test_remove(test_path(folder, "b/metadata"));
	test_expect_lines(folder, "? has CTF streams but no file named `metadata`; copy that here, or name it "
	                          "with --metadata\n1000 tick {0}\n");
}

Test(headers, an_impossible_size_loses_no_event)
{
	for (uint64_t bits = 0; bits <= PACKET * 8 + 1; bits += PACKET * 8 + 1) {
		const Victim victim = write_victim();
		patch_number(victim.file, 5 * PACKET + TEST_PACKET_SIZE_AT, bits);
		g_autofree char *notice = g_strdup_printf("! the packet's size, %" G_GUINT64_FORMAT
		                                          " bits, is impossible; the next starts after 4096 bytes\n",
		                                          bits);
		expect_gap(victim.folder, 6 * TICKS_PER_PACKET, notice, 6 * TICKS_PER_PACKET);
	}
}

Test(headers, garbled_counters_are_not_taken_for_losses)
{
	const Victim discards = write_victim();
	patch_number(discards.file, 5 * PACKET + TEST_PACKET_SIZE_AT + 16, UINT64_C(1) << 44);
	expect_gap(discards.folder, 6 * TICKS_PER_PACKET,
	           "! the packet's count of discarded events is garbled: the next one's is lower\n",
	           6 * TICKS_PER_PACKET);
	const Victim sequence = write_victim();
	patch_number(sequence.file, 5 * PACKET + TEST_PACKET_SIZE_AT + 8, (UINT64_C(1) << 44) + 4);
	expect_gap(sequence.folder, 5 * TICKS_PER_PACKET,
	           "! the packet's sequence number is garbled: it rises by 17592186044416\n",
	           5 * TICKS_PER_PACKET);
}

Test(metadata, a_bad_packet_in_the_middle_keeps_what_is_before_it)
{
	const char *folder = test_path(test_folder(), "kernel");
	test_copy(test_path(test_demo(), "kernel"), folder);
	fill(test_path(folder, "metadata"), 80 * PACKET, 0, 4);
	g_autofree char *read = test_read_all(folder);
	cr_expect(strstr(read, "only the packets before it are used"));
	cr_expect_gt(test_count_lines(read, "1798187"), 0);
}

Test(zeros, in_the_middle_cost_only_their_packets)
{
	const Victim victim = write_victim();
	fill(victim.file, 3 * PACKET, 0, 2 * PACKET);
	expect_gap(victim.folder, 3 * TICKS_PER_PACKET,
	           "! zeros where a packet should start; 8192 bytes skipped, to the next packet\n",
	           5 * TICKS_PER_PACKET);
}

Test(headers, a_garbled_first_one_does_not_lose_the_stream)
{
	const Victim victim = write_victim();
	fill(victim.file, 0, 0xAB, 8);
	expect_gap(
		victim.folder, 0,
		"! the packet's magic number is 0xABABABAB, not 0xC1FC1FC1; 4096 bytes skipped, to the next packet\n",
		TICKS_PER_PACKET);
}

Test(headers, in_the_wrong_byte_order_say_so)
{
	const char *folder = test_folder();
	const char *big = test_folder();
	const char *file = test_ticks_write(folder, NULL, 1);
	test_patch(file, 0, (const uint8_t[]){ 0xC1, 0xFC, 0x1F, 0xC1 }, 4);
	test_expect_lines(folder, "? the magic number's bytes are swapped; if values look wrong, so is the "
	                          "metadata's byte order\n1000 tick {0}\n");
	test_remove(file);
	test_copy(test_ticks_write(big, &(TestTraceOptions){ .order = TEST_BIG_ENDIAN }, 1), file);
	test_expect_lines(folder, "? the packet is in the other byte order than the metadata declares; 4096 "
	                          "bytes skipped, to the end of the file\n");
}

Test(headers, a_good_one_between_two_bad_is_found)
{
	const Victim victim = write_victim();
	fill(victim.file, 7 * PACKET, 0xAB, 8);
	fill(victim.file, 9 * PACKET, 0xAB, 8);
	g_autofree char *read = test_read_all(victim.folder);
	cr_expect_eq(test_count_lines(read, "!"), 2);
	cr_expect_eq(test_count_lines(read, ""), TICKS - 2 * TICKS_PER_PACKET + 2);
}

Test(headers, a_garbled_size_loses_no_packet)
{
	static const uint64_t sizes[] = { 3 * PACKET, PACKET + 100, UINT64_C(1) << 50, (PACKETS - 5) * PACKET };
	for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
		const Victim victim = write_victim();
		patch_number(victim.file, 5 * PACKET + TEST_PACKET_SIZE_AT, sizes[i] * 8);
		g_autofree char *notice = g_strdup_printf(
			"! the packet's size is %" G_GUINT64_FORMAT " bytes, but the next starts after 4096\n", sizes[i]);
		expect_gap(victim.folder, 6 * TICKS_PER_PACKET, notice, 6 * TICKS_PER_PACKET);
	}
}

Test(events, an_unknown_id_costs_the_rest_of_its_packet)
{
	const Victim victim = write_victim();
	const unsigned bad = 9 * TICKS_PER_PACKET - 2;
	fill(victim.file, tick_offset(bad), 17, 1);
	expect_gap(victim.folder, bad, "! the metadata declares no event with id 17; 16 bytes skipped\n",
	           bad + 2);
}

Test(events, a_garbled_timestamp_is_not_passed_off_as_a_wrap)
{
	const Victim victim = write_victim();
	const unsigned bad = 9 * TICKS_PER_PACKET - 2;
	fill(victim.file, tick_offset(bad) + 3, 0xF0, 1);
	expect_gap(
		victim.folder, bad,
		"! an event's time lies beyond the end of its packet, so the data is garbled; 16 bytes skipped\n",
		bad + 2);
}

Test(events, late_ones_that_no_later_packet_contradicts_are_kept_but_doubted)
{
	const Victim victim = write_victim();
	fill(victim.file, tick_offset(TICKS - 1) + 3, 0xF0, 1);
	expect_gap(victim.folder, TICKS - 1,
	           "! the times from here lie well beyond the end of their packet, and may be garbled\n125950350 "
	           "tick {12023}\n",
	           TICKS);
}

Test(events, bytes_dropped_in_transfer_cost_no_later_packet)
{
	const Victim victim = write_victim();
	g_autofree char *bytes = test_read_file(victim.file);
	const uint64_t hole = tick_offset(4 * TICKS_PER_PACKET - 100);
	const uint64_t dropped = 4 * PACKET - hole;
	test_patch(victim.file, hole, (const uint8_t *)bytes + hole + dropped, (PACKETS - 4) * PACKET);
	test_truncate(victim.file, PACKETS * PACKET - dropped);
	expect_gap(victim.folder, 4 * TICKS_PER_PACKET - 100,
	           "! the next packet starts, 800 bytes before the end of this packet's content\n",
	           4 * TICKS_PER_PACKET);
}

Test(time, a_step_back_within_a_packet_keeps_the_file_order)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *first = test_trace_add_stream(trace, 0);
	TestStream *second = test_trace_add_stream(trace, 1);
	test_ticks_add(first, 1, 2);
	test_ticks_add(first, 5, 6);
	test_ticks_add(first, 2, 4);
	test_ticks_add(first, 7, 8);
	test_ticks_add(second, 4, 5);
	test_ticks_add(second, 6, 7);
	test_trace_finish(trace);
	test_expect_lines(
		folder, "1010 tick {1}\n1040 tick {4}\n1050 tick {5}\n! time steps back by 30 ns\n1020 tick {2}\n"
				"1030 tick {3}\n1060 tick {6}\n1070 tick {7}\n");
}

Test(time, starting_over_begins_a_new_stream)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_ticks_add(stream, 5, 7);
	test_stream_end_packet(stream, TICK_TIME(6));
	test_ticks_add(stream, 1, 3);
	test_stream_end_packet(stream, TICK_TIME(2));
	test_ticks_add(stream, 9, 10);
	test_trace_finish(trace);
	test_expect_lines(folder, "! time steps back by 50 ns\n1010 tick {1}\n1020 tick {2}\n1050 tick {5}\n1060 "
	                          "tick {6}\n1090 tick {9}\n");
}

/* With more packets than opening looks at. From `step_at` on, time is `step` ticks earlier. */
static Victim write_large_victim(unsigned count, unsigned step_at, unsigned step)
{
	const char *folder = test_folder();
	TestTrace *trace =
		test_ticks_new(folder, &(TestTraceOptions){ .packet_size = TEST_PACKET_EVENTS_AT + TICK_BYTES });
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (unsigned n = 0; n < count; n++) {
		const unsigned tick = n < step_at ? n : n - step;
		test_ticks_add(stream, tick, tick + 1);
		test_stream_end_packet(stream, TICK_TIME(tick));
	}
	test_trace_finish(trace);
	return (Victim){ folder, test_path(folder, "channel0_0") };
}

Test(time, one_garbled_packet_time_hides_nothing_in_a_large_file)
{
	static const uint64_t begins[] = { UINT64_C(1) << 40, 0 };
	for (size_t i = 0; i < G_N_ELEMENTS(begins); i++) {
		const Victim victim = write_large_victim(17000, 17000, 0);
		patch_number(victim.file, 8500 * (TEST_PACKET_EVENTS_AT + TICK_BYTES) + TEST_PACKET_BEGIN_AT,
		             begins[i]);
		g_autofree char *read = test_read_all(victim.folder);
		cr_expect_eq(test_count_lines(read, "") - test_count_lines(read, "!"), 17000);
	}
}

Test(time, a_long_step_back_is_found_in_a_large_file)
{
	g_autofree char *read = test_read_all(write_large_victim(17000, 9000, 3000).folder);
	cr_expect_eq(test_count_lines(read, ""), 17001);
}

Test(files, one_that_shrinks_while_open_says_so)
{
	const Victim victim = write_victim();
	g_autoptr(TwTraceset) traceset = test_open(victim.folder);
	test_truncate(victim.file, tick_offset(1000));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	unsigned events = 0;
	unsigned notices = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwNotice *notice = tw_event_notice(tw_cursor_event(cursor));
		events += !notice;
		notices += notice && strstr(tw_notice_cause(notice), "has shrunk");
	}
	cr_expect_eq(events, 1000);
	cr_expect_gt(notices, 0);
	while (tw_cursor_previous(cursor) == TW_STEP_OK)
		events -= !tw_event_notice(tw_cursor_event(cursor));
	cr_expect_eq(events, 0);
}

Test(files, stray_ones_are_only_remarked_on)
{
	const char *folder = test_folder();
	const char *file = test_ticks_write(folder, NULL, 1);
	test_write_text(test_path(folder, "README"), "Recorded on Tuesday.\n");
	test_write_bytes(test_path(folder, "core"), (const uint8_t *)"\1\2\3\4\5", 5);
	test_write_text(test_path(folder, ".hidden"), "x");
	test_copy(file, test_path(folder, "channel0_0.bak"));
	test_expect_lines(folder,
	                  "? not a stream of this trace; ignored\n? not a stream of this trace; ignored\n"
	                  "? repeats another file of the same recording; events are read once\n1000 tick {0}\n");
}

Test(files, a_wholly_bad_one_with_a_streams_name_is_damage)
{
	const char *folder = test_folder();
	test_ticks_write(folder, NULL, 1);
	test_write_bytes(test_path(folder, "channel0_1"), (const uint8_t[100]){ 0 }, 100);
	test_expect_lines(
		folder,
		"? zeros where a packet should start; 100 bytes skipped, to the end of the file\n1000 tick {0}\n");
}

Test(files, one_from_another_trace_is_not_read)
{
	const char *folder = test_folder();
	test_ticks_write(folder, NULL, 1);
	test_copy(test_ticks_write(test_folder(), NULL, 5), test_path(folder, "channel0_1"));
	test_expect_lines(
		folder,
		"? the stream's UUID is not the metadata's; it is another trace's, and is not read\n1000 tick {0}\n");
}

Test(files, a_bad_trace_does_not_hide_a_good_one)
{
	const char *folder = test_folder();
	test_ticks_write(test_path(folder, "good"), NULL, 1);
	test_write_text(test_path(folder, "bad/metadata"), "/* CTF 1.8 */\ntrace {");
	g_autoptr(TwTraceset) traceset = test_open(folder);
	cr_expect_eq(tw_traceset_trace_count(traceset), 1);
	cr_assert_eq(tw_traceset_notice_count(traceset), 1);
	cr_expect_eq(tw_notice_kind(tw_traceset_notice(traceset, 0)), TW_NOTICE_DAMAGE);
	cr_expect_eq(tw_notice_line(tw_traceset_notice(traceset, 0)), 2);
}

Test(any_damage, reads_the_same_both_ways_and_spares_other_packets)
{
	for (uint32_t seed = 0; seed < 60; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		const Victim victim = write_victim();
		/* Most of it goes to headers, where it does the most harm. */
		const unsigned packet = (unsigned)g_rand_int_range(random, 0, PACKETS);
		const uint64_t offset =
			packet * PACKET + (uint64_t)g_rand_int_range(random, 0, seed % 4 ? 100 : 4000);
		for (int left = g_rand_int_range(random, 1, 12); left > 0; left--)
			fill(victim.file, offset + (uint64_t)left, (uint8_t)g_rand_int(random), 1);

		g_autofree char *read = test_read_all(victim.folder);
		g_autofree char *events = test_event_lines(read);
		for (unsigned other = 0; other < PACKETS; other++) {
			g_autoptr(GString) last = g_string_new(NULL);
			test_ticks_expect(last, (other + 1) * TICKS_PER_PACKET - 1, (other + 1) * TICKS_PER_PACKET);
			cr_expect(other == packet || strstr(events, last->str), "seed %u: packet %u is gone", seed,
			          other);
		}
	}
}
