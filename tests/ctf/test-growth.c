/* Traces that are read while they are written. */
#include <criterion/criterion.h>
#include <stdio.h>

#include "base/file.h"
#include "tests/ctf/following.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "trace/stamp.h"

#define PACKET UINT64_C(4096)

static const char capture_metadata[] = "/* CTF 1.8 */\n"
									   "typealias integer { size = 8; align = 8; } := u8;\n"
									   "trace { major = 1; minor = 8; byte_order = le; };\n"
									   "clock { name = c; freq = 32768; };\n"
									   "stream { event.header := struct { integer { size = 16; align = 8; "
									   "map = clock.c.value; } timestamp; u8 id; }; };\n"
									   "event { name = \"a;}\"; id = 1; fields := struct { u8 n; }; }; // ;\n"
									   "event { name = b; id = 2; fields := struct { string s; }; };\n";

static const char *write_capture(unsigned count)
{
	const char *folder = test_folder();
	g_autoptr(TestBits) bits = test_bits_new(TEST_LITTLE_ENDIAN);
	for (unsigned n = 0; n < count; n++) {
		test_bits_put(bits, (1 + n * 1002) & 0xFFFF, 16);
		test_bits_put(bits, 1 + n % 2, 8);
		for (unsigned i = 0; n % 2 && i < (n == 1001 ? 100000 : n % 7); i++)
			test_bits_put(bits, 'x', 8);
		test_bits_put(bits, 0, 8);
	}
	test_write_raw_trace(folder, capture_metadata, bits);
	return folder;
}

/* An empty folder but for the metadata of the trace in `finished`. */
static const char *begin_copy(const char *finished)
{
	const char *folder = test_folder();
	test_copy(test_path(finished, "metadata"), test_path(folder, "metadata"));
	return folder;
}

static void extend(const char *finished, const TestFollower *follower, const char *name, uint64_t end)
{
	const char *from = test_path(finished, name);
	test_extend(from, test_path(follower->source.path, name), MIN(end, test_file_size(from)));
}

/* Returns how often it was outgrown. */
static unsigned replay(const char *finished, unsigned steps, uint32_t seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);
	g_autoptr(TestFollower) follower = test_follower_new(begin_copy(finished), true);
	test_follower_replay(follower, finished, steps, random);
	test_follower_expect(follower, finished);
	test_follower_poll(follower, true);
	test_follower_expect(follower, finished);
	return follower->renewals;
}

static void add_lossy_packets(TestStream *stream, unsigned cpu, GRand *random)
{
	uint64_t discarded = 0;
	uint64_t number = 0;
	unsigned tick = 0;
	for (unsigned packet = 0; packet < 60; packet++) {
		const unsigned count = packet < 5 * cpu || g_rand_boolean(random) ? 0 : g_rand_int(random) % 300;
		number += 1 + (g_rand_int(random) % 8 == 0);
		discarded += g_rand_int(random) % 4 == 0;
		test_stream_set_sequence_number(stream, number);
		test_stream_set_discarded(stream, discarded);
		test_stream_begin_packet(stream, TICK_TIME(tick));
		test_ticks_add(stream, tick, tick + count);
		tick += count + 1;
		test_stream_end_packet(stream, TICK_TIME(tick));
		g_autofree char *name = g_strdup_printf("channel0_%u_%u", cpu, packet);
		if (cpu > 0 && packet % 4 == 2)
			test_stream_next_file(stream, test_intern(name));
	}
}

Test(growing, gives_the_losses_and_rotated_files_of_the_finished_trace)
{
	for (uint32_t seed = 0; seed < 8; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		const char *finished = test_folder();
		TestTrace *trace = test_ticks_new(finished, &(TestTraceOptions){ .padding = seed % 2 });
		for (unsigned cpu = 0; cpu < 3; cpu++)
			add_lossy_packets(test_trace_add_stream(trace, cpu), cpu, random);
		test_trace_finish(trace);
		cr_expect_leq(replay(finished, 300, seed), 3);
	}
}

Test(growing, does_not_take_padding_for_unwritten_space)
{
	const char *finished = test_folder();
	TestTrace *trace = test_ticks_new(finished, &(TestTraceOptions){ .packet_size = 11 * PACKET });
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (unsigned n = 0; n < 20; n++) {
		test_ticks_add(stream, n, n + 1);
		test_stream_end_packet(stream, TICK_TIME(n));
	}
	test_trace_finish(trace);
	for (uint32_t seed = 1; seed < 20; seed++)
		cr_expect_leq(replay(finished, seed, seed), 1);
}

Test(growing, gives_the_demo)
{
	cr_expect_leq(replay(test_path(test_demo(), "kernel"), 300, 1), 4);
	cr_expect_leq(replay(test_path(test_demo(), "ust/uid/0/64-bit"), 300, 2), 4);
}

static unsigned replay_all_below(const char *folder)
{
	if (g_file_test(test_path(folder, "metadata"), G_FILE_TEST_IS_REGULAR)) {
		replay(folder, 100, 3);
		return 1;
	}
	unsigned count = 0;
	g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
	for (const char *name = NULL; names && (name = g_dir_read_name(names));)
		count += replay_all_below(test_path(folder, name));
	return count;
}

Test(growing, gives_recorded_traces)
{
	const char *const folders[] = {
		test_recorded("lossy"),
		test_recorded("rotated-files"),
		test_recorded("perf-ctf"),
		test_shared("traces/public/zephyr-tcparser-2"),
		test_shared("traces/public/barectf-schedsim-4"),
		test_shared("traces/public/ctf2-lttng-tracefile-rotation"),
	};
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
		cr_expect_gt(replay_all_below(folders[i]), 0, "%s", folders[i]);
}

Test(growing, gives_a_capture_without_packets)
{
	cr_expect_eq(replay(write_capture(40), 400, 1), 1);
	for (uint32_t seed = 0; seed < 3; seed++)
		cr_expect_leq(replay(write_capture(50000), 100, seed), 1);
}

Test(growing, keeps_a_capture_prepared_and_its_identity)
{
	const char *finished = write_capture(200000);
	g_autoptr(TestFollower) follower = test_follower_new(begin_copy(finished), true);
	extend(finished, follower, "stream", 1000);
	test_follower_poll(follower, false);
	const TwTrace *trace = follower->trace;
	g_autofree char *identity = trace->ops->identity(trace);
	cr_expect_eq(trace->patience, TW_SECOND / 4);
	cr_expect_null(tw_trace_stamp(trace));

	extend(finished, follower, "stream", UINT64_MAX);
	cr_assert_eq(tw_trace_grow(follower->trace, false), TW_GROWTH_LONGER);
	TwTime reached = 0;
	while (tw_stream_prepare(tw_trace_stream(trace, 0), true, &reached) < 1)
		continue;
	cr_expect_eq(reached / TW_SECOND, (1 + 199999 * 1002) / 32768);
	g_autofree char *later = trace->ops->identity(trace);
	cr_expect_str_eq(later, identity);
	cr_expect(trace->ops->has_identity(trace, identity));
}

static const char *write_ticks(unsigned packets)
{
	const char *folder = test_folder();
	test_ticks_write(folder, &(TestTraceOptions){ .index = true }, packets * TICKS_PER_PACKET);
	return folder;
}

static TestFollower *follow_first_bytes(const char *finished, const char *name, uint64_t bytes)
{
	const char *folder = begin_copy(finished);
	test_extend(test_path(finished, name), test_path(folder, name), bytes);
	return test_follower_new(folder, true);
}

Test(growing, reports_and_passes_damage)
{
	static const uint8_t zeros[2 * PACKET] = { 0 };
	static const uint8_t garbage[] = { 0xFF, 0xFF, 0xFF, 0x7F };
	const struct {
		uint64_t offset;
		const uint8_t *bytes;
		size_t size;
	} faults[] = {
		{ 0, garbage, 4 },
		{ 3 * PACKET, garbage, 4 },
		{ 3 * PACKET, zeros, sizeof zeros },
		{ 3 * PACKET + 1000, zeros, 500 },
		{ 3 * PACKET + TEST_PACKET_EVENTS_AT + 80, garbage, 4 },
		{ 3 * PACKET + TEST_PACKET_SIZE_AT + 1, garbage, 4 },
	};
	for (uint32_t i = 0; i < G_N_ELEMENTS(faults); i++) {
		const char *finished = write_ticks(10);
		test_patch(test_path(finished, "channel0_0"), faults[i].offset, faults[i].bytes, faults[i].size);
		cr_expect_eq(replay(finished, 100, i), 1);
	}
}

Test(growing, calls_what_is_half_written_damage_only_at_the_end)
{
	const char *const traces[][2] = { { write_ticks(3), "channel0_0" }, { write_capture(3000), "stream" } };
	for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
		for (uint64_t cut = 2; cut < 3 * PACKET; cut += 2 * PACKET) {
			g_autoptr(TestFollower) follower = follow_first_bytes(traces[i][0], traces[i][1], cut);
			cr_expect_eq(test_follower_poll(follower, false), TW_GROWTH_NONE);
			cr_expect_eq(follower->notices->len, 0);
			const size_t count = test_follower_count(follower);
			cr_expect_eq(test_follower_poll(follower, true), TW_GROWTH_OUTGROWN);
			cr_expect_gt(test_follower_count(follower) + follower->notices->len, count);
			test_follower_expect(follower, follower->source.path);
		}
	}
}

Test(growing, ignores_an_index_that_is_ahead_or_half_written)
{
	const char *finished = write_ticks(40);
	for (uint64_t bytes = 5; bytes < 2000; bytes *= 7) {
		const char *folder = test_folder();
		test_copy(finished, test_path(folder, "t"));
		test_truncate(test_path(folder, "t/index/channel0_0.idx"), bytes);
		test_truncate(test_path(folder, "t/channel0_0"), 20 * PACKET + 9);
		g_autoptr(TestFollower) follower = test_follower_new(test_path(folder, "t"), true);
		extend(finished, follower, "channel0_0", UINT64_MAX);
		cr_expect_eq(test_follower_poll(follower, false), TW_GROWTH_LONGER);
		cr_expect_eq(test_follower_poll(follower, true), TW_GROWTH_NONE);
		test_follower_expect(follower, finished);
	}
}

Test(growing, fills_a_file_of_zeros)
{
	const char *const traces[][2] = { { write_ticks(6), "channel0_0" }, { write_capture(1000), "stream" } };
	for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
		const uint64_t size = test_file_size(test_path(traces[i][0], traces[i][1]));
		g_autofree char *bytes = test_read_file(test_path(traces[i][0], traces[i][1]));
		g_autoptr(TestFollower) follower = follow_first_bytes(traces[i][0], traces[i][1], 0);
		const char *path = test_path(follower->source.path, traces[i][1]);
		test_truncate(path, 1 << 20);
		for (uint64_t at = 0; at < size; at += 37) {
			test_patch(path, at, (const uint8_t *)bytes + at, MIN(37, size - at));
			test_follower_poll(follower, false);
		}
		cr_expect_eq(follower->renewals, 1);
		cr_expect_geq(test_follower_count(follower), 999);
		test_truncate(path, size);
		test_follower_poll(follower, true);
		test_follower_expect(follower, traces[i][0]);
	}
}

/* Packets 0 and 1 are in channel0_0, and so on. From packet 3, events are of a type that is declared last. */
static const char *write_late_type(bool is_packetized)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, &(TestTraceOptions){ .packetized_metadata = is_packetized });
	for (unsigned i = 0; i < 30; i++) {
		g_autofree char *name = g_strdup_printf("unused%u", i);
		test_trace_declare(trace, name, "u32 n");
	}
	test_trace_declare(trace, "late", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (unsigned packet = 0; packet < 8; packet++) {
		test_stream_event(stream, TICK_TIME(2 * packet), "tick", "n=1");
		test_stream_event(stream, TICK_TIME(2 * packet + 1), packet == 3 ? "late" : "tick", "n=1");
		test_stream_end_packet(stream, TICK_TIME(2 * packet + 1));
		g_autofree char *name = g_strdup_printf("channel0_0_%u", packet / 2 + 1);
		if (packet % 2 && packet < 7)
			test_stream_next_file(stream, test_intern(name));
	}
	test_trace_finish(trace);
	return folder;
}

Test(growing, waits_for_the_metadata_of_its_packets)
{
	for (unsigned variant = 0; variant < 4; variant++) {
		const char *finished = write_late_type(variant % 2);
		const uint64_t size = test_file_size(test_path(finished, "metadata"));
		const char *folder = test_folder();
		test_write_text(test_path(folder, "metadata"), "");
		g_autoptr(GRand) random = g_rand_new_with_seed(variant);
		g_autoptr(TestFollower) follower = test_follower_new(folder, true);
		uint64_t written = variant < 2 ? 0 : MAX(size / 4 * 3, PACKET);
		extend(finished, follower, "metadata", written);
		test_follower_replay(follower, finished, 30, random);
		cr_expect_eq(test_follower_count(follower), variant < 2 ? 0 : 6);
		for (; written < size; written += 23) {
			extend(finished, follower, "metadata", written + 23);
			test_follower_poll(follower, false);
		}
		test_follower_expect(follower, finished);
	}
}

Test(growing, takes_metadata_of_either_version_as_it_comes)
{
	const char *const folders[] = { test_shared("traces/public/ctf2-smalltrace"), write_capture(10) };
	for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
		const char *folder = test_folder();
		test_write_text(test_path(folder, "metadata"), "");
		g_autoptr(TestFollower) follower = test_follower_new(folder, true);
		for (uint64_t end = 1; end <= test_file_size(test_path(folders[i], "metadata")); end++) {
			extend(folders[i], follower, "metadata", end);
			test_follower_poll(follower, false);
		}
		cr_expect_lt(follower->renewals, 8);
		g_autoptr(GRand) random = g_rand_new_with_seed(1);
		test_follower_replay(follower, folders[i], 10, random);
		test_follower_expect(follower, folders[i]);
	}
}

static void change(unsigned how, const char *folder, const char *path)
{
	static const uint8_t other_time[] = { 1, 2, 3 };
	switch (how) {
	case 0:
		test_remove(path);
		break;
	case 1:
		test_truncate(path, 0);
		break;
	case 2:
		test_copy(path, test_path(folder, ".new"));
		cr_assert_eq(rename(test_path(folder, ".new"), path), 0);
		break;
	case 3:
		test_patch(path, PACKET + TEST_PACKET_BEGIN_AT, other_time, sizeof other_time);
		break;
	default:
		cr_assert_eq(rename(folder, test_path(folder, "../moved")), 0);
	}
}

Test(growing, is_outgrown_for_good_when_a_file_is_not_what_it_was)
{
	const char *finished = write_late_type(false);
	const char *const names[] = { "channel0_0", "channel0_0_2", "channel0_0_3" };
	for (unsigned i = 0; i < 5 * G_N_ELEMENTS(names); i++) {
		const char *folder = test_path(test_folder(), "trace");
		test_copy(finished, folder);
		g_autoptr(TestFollower) follower = test_follower_new(folder, true);
		cr_expect_eq(tw_trace_grow(follower->trace, false), TW_GROWTH_NONE);
		change(i % 5, folder, test_path(folder, names[i / 5]));
		tw_trace_grow(follower->trace, false);
		for (unsigned again = 0; again < 2; again++)
			cr_expect_eq(tw_trace_grow(follower->trace, false), TW_GROWTH_OUTGROWN, "case %u", i);
	}
}

Test(growing, keeps_a_streams_name_when_its_first_file_is_dropped)
{
	const char *folder = write_late_type(false);
	g_autoptr(TestFollower) follower = test_follower_new(folder, true);
	g_autofree char *name = g_strdup(tw_trace_stream(follower->trace, 0)->name);
	test_remove(test_path(folder, "channel0_0"));
	cr_expect_eq(test_follower_poll(follower, false), TW_GROWTH_OUTGROWN);
	cr_expect_str_eq(tw_trace_stream(follower->trace, 0)->name, name);
}

Test(growing, is_not_outgrown_by_files_that_are_no_streams)
{
	const char *finished = write_ticks(2);
	g_autoptr(TestFollower) follower = test_follower_new(finished, true);
	test_write_text(test_path(finished, "channel0_1"), "");
	test_extend(test_path(finished, "channel0_0"), test_path(finished, "channel0_2"), 100);
	for (uint64_t end = 10; end < 1000; end += 100) {
		test_extend(test_path(finished, "metadata"), test_path(finished, "notes"), end);
		cr_expect_eq(test_follower_poll(follower, false), TW_GROWTH_NONE);
	}
	test_remove(test_path(finished, "notes"));
	cr_expect_eq(test_follower_poll(follower, false), TW_GROWTH_NONE);
}

Test(growing, reads_nothing_when_idle_and_little_more_than_what_is_new)
{
	const char *finished = write_ticks(1000);
	g_autoptr(TestFollower) follower = follow_first_bytes(finished, "channel0_0", 990 * PACKET + 100);
	uint64_t before = 0;
	unsigned tries = 0;
	/* For a moment, modification times prove nothing. */
	do {
		g_usleep(10000);
		before = tw_file_reads();
		tw_trace_grow(follower->trace, false);
	} while (tw_file_reads() > before && ++tries < 1000);
	cr_expect_lt(tries, 1000);

	extend(finished, follower, "channel0_0", UINT64_MAX);
	before = tw_file_bytes_read();
	cr_expect_eq(tw_trace_grow(follower->trace, false), TW_GROWTH_LONGER);
	cr_expect_lt(tw_file_bytes_read() - before, 15 * PACKET);
}
