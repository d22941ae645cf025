#include "base/file.h"
#include "formats/ftrace/dat.h"
#include "symbols/symbols.h"
#include "tests/cli/expect.h"
#include "tests/ftrace/dat_writer.h"
#include "tests/ftrace/walk.h"
#include "trace/recorded.h"
#include "tracewalk/cursor.h"

#define SECOND UINT64_C(1000000000)
#define LINE(time, name, cpu, payload)                                                                       \
	"[" time "] board " name ": { cpu_id = " #cpu                                                            \
	" }, { tid = 7, procname = \"my task\", common_flags = 0x0, "                                            \
	"common_preempt_count = 0 }, { " payload " }\n"

static const DatStyle plain = { .version = 6, .long_size = 8 };
static const DatStyle compressed = { .version = 7, .long_size = 8 };

static TestRun *print(const char *path)
{
	return TEST_TRACEWALK("print", "--clock-seconds", "--no-delta", path);
}

static const char *write_ticks_in(DatStyle style, int32_t count)
{
	DatWriter *writer = dat_writer_new(style);
	for (int32_t n = 0; n < count; n++) {
		const unsigned cpu = n % 10 == 0;
		if (n % 5000 == 4999)
			dat_write_loss(writer, cpu, 3);
		dat_write_tick(writer, cpu, SECOND + (uint64_t)n * 1000, n);
	}
	return dat_writer_finish(writer);
}

Test(dat, every_kind_of_field_reads_alike_in_every_kind_of_file)
{
	for (unsigned kind = 0; kind < 8; kind++) {
		DatWriter *writer = dat_writer_new(
			(DatStyle){ .version = 6 + kind % 2, .is_big_endian = kind & 2, .long_size = kind & 4 ? 4 : 8 });
		dat_write_sample(writer, 0, SECOND);
		dat_write_marker(writer, 1, 2 * SECOND, "hello\n");
		dat_write_tick(writer, 2, 3 * SECOND, -5);
		dat_write_printk(writer, 0, 4 * SECOND + 1, 42);
		expect_output(print(dat_writer_finish(writer)),
		              LINE("1.000000000", "sample", 0,
		                   "small = -2, pair = [ [0] = 1, [1] = 255 ], word = \"full\", far = \"abc\", "
		                   "near = \"def\", many = [ [0] = 258, [1] = 3 ]")
		                  LINE("2.000000000", "print", 1, "ip = 0x1004, buf = \"hello\"")
		                      LINE("3.000000000", "tick", 0, "n = -5")
		                          LINE("4.000000001", "bprint", 0, "ip = 0x1008, buf = \"got 42\""));
	}
}

Test(dat, a_date_moves_times_to_the_epoch_and_a_long_event_is_whole)
{
	DatWriter *writer = dat_writer_new((DatStyle){ .version = 6, .long_size = 8, .date = "0x60a24181e4000" });
	g_autofree char *text = g_strnfill(300, 'a');
	dat_write_marker(writer, 0, SECOND, text);
	dat_write_tick(writer, 0, SECOND + 5, 1);
	const char *path = dat_writer_finish(writer);
	expect_output_with(print(path), text);
	expect_output_with(print(path), LINE("1700000001.000000005", "tick", 0, "n = 1"));
}

Test(dat, the_files_own_symbols_name_addresses)
{
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open((const char *[]){ write_ticks_in(plain, 1), NULL }, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	g_autoptr(TwSymbolReader) symbols = tw_symbol_reader_new(traceset, TW_SYMBOLS_EXACT);
	TwSymbol symbol;
	cr_assert(tw_symbol_reader_find(symbols, tw_cursor_event(cursor), 0x1008, &symbol));
	cr_expect_str_eq(symbol.name, "do_work");
	cr_expect_eq(symbol.offset, 8);
	cr_expect_not(tw_symbol_reader_find(symbols, tw_cursor_event(cursor), 0x10, &symbol));
}

Test(dat, a_type_that_is_only_declared_does_not_count_as_recorded)
{
	g_autoptr(TwTraceset) traceset =
		tw_traceset_open((const char *[]){ write_ticks_in(plain, 1), NULL }, NULL);
	cr_assert_eq(tw_traceset_event_type_count(traceset), 4);
	for (size_t i = 0; i < 4; i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		cr_expect_eq(tw_event_type_seems_recorded(type), g_str_equal(type->name, "tick"));
	}
}

/* libtraceevent 1.7 crashes on flags of a field that is not there. Later ones may read on. */
Test(dat, a_garbled_format_is_no_crash)
{
	const char *path = write_ticks_in(plain, 1);
	g_autofree char *bytes = test_read_file(path);
	const char *field = memmem(bytes, test_file_size(path), "n;\toffset:8", 11);
	test_patch(path, (uint64_t)(field - bytes), (const uint8_t *)"m", 1);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
	cr_expect(run->status == 0 || (run->status == 1 && strstr(run->err, "damaged")), "%d: %s", run->status,
	          run->err);
}

Test(dat, a_recording_with_no_events_opens)
{
	expect_output(TEST_TRACEWALK("count", write_ticks_in(plain, 0)), "0\n");
	expect_output(TEST_TRACEWALK("count", write_ticks_in(compressed, 0)), "0\n");
}

Test(dat, losses_are_counted_and_both_directions_agree)
{
	/* Enough for a compressed stream to need several steps to prepare. */
	const char *const paths[] = { write_ticks_in(plain, 20000), write_ticks_in(compressed, 80000) };
	expect_same_both_ways(paths[0], 20000);
	expect_same_both_ways(paths[1], 80000);
	expect_output_with(TEST_TRACEWALK("check", "--format", "json", paths[0]), "\"lost_events\": 12");
}

Test(dat, marks_prepare_a_compressed_stream_without_reading)
{
	const char *const paths[] = { write_ticks_in(compressed, 80000), NULL };
	g_autoptr(TwTraceset) first = tw_traceset_open(paths, NULL);
	g_autoptr(TwTraceset) second = tw_traceset_open(paths, NULL);
	TwStream *teacher = tw_trace_stream(tw_traceset_trace(first, 0), 0);
	TwStream *pupil = tw_trace_stream(tw_traceset_trace(second, 0), 0);
	TwTime reached = 0;
	cr_assert_lt(pupil->ops->prepare(pupil, false, &reached), 1);
	while (teacher->ops->prepare(teacher, true, &reached) < 1)
		continue;
	g_autoptr(GByteArray) marks = g_byte_array_new();
	teacher->ops->save_marks(teacher, marks);
	const uint64_t reads = tw_file_reads();
	cr_expect_not(
		pupil->ops->load_marks(pupil, &(TwByteReader){ marks->data, marks->data + marks->len / 2 }));
	cr_assert(pupil->ops->load_marks(pupil, &(TwByteReader){ marks->data, marks->data + marks->len }));
	g_autoptr(TwChunk) last = pupil->ops->before(pupil, TW_POSITION_END);
	cr_expect_eq(last->records[last->count - 1].key, (TwTime)SECOND + 79999 * INT64_C(1000));
	cr_expect_leq(tw_file_reads() - reads, 2);
}

static void expect_damage(const char *path, const char *count, const char *cause)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
	cr_expect_eq(run->status, 3);
	cr_expect_str_eq(run->out, count);
	g_autoptr(TestRun) check = TEST_TRACEWALK("check", path);
	cr_expect(strstr(check->out, cause), "printed <%s>", check->out);
}

Test(dat, damage_costs_only_what_it_touches)
{
	/* A page holds 253 ticks. The first is CPU 0's, and follows the headers. */
	const char *path = write_ticks_in(plain, 1000);
	test_patch(path, 4096 + 8, (const uint8_t *)"\xff\xff", 2);
	expect_damage(path, "747\n", "a page has an impossible length");

	path = write_ticks_in(plain, 1000);
	test_patch(path, 4096 + 20, (const uint8_t *)"\x63", 1);
	expect_damage(path, "999\n", "unknown event id 99");

	path = write_ticks_in(compressed, 1000);
	g_autofree char *bytes = test_read_file(path);
	const char *frame = memmem(bytes, test_file_size(path), "\x28\xb5\x2f\xfd", 4);
	test_patch(path, (uint64_t)(frame - bytes), (const uint8_t *)"x", 1);
	expect_damage(path, "747\n", "cannot be unpacked");

	path = write_ticks_in(plain, 1000);
	test_truncate(path, 2 * 4096 + 16 + 10 * 16 + 3);
	expect_damage(path, "263\n", "the file is cut short");
}

Test(dat, zlib_blocks_unpack_only_to_their_own_length)
{
	const TwBytes stored = { "\x78\x9c\x4b\x4c\x4a\x06\x00\x02\x4d\x01\x27", 11 };
	uint8_t out[4] = { 0 };
	cr_expect(dat_decompress(DAT_ZLIB, stored, out, 3));
	cr_expect_str_eq((const char *)out, "abc");
	cr_expect_not(dat_decompress(DAT_ZLIB, stored, out, 2));
	cr_expect_not(dat_decompress(DAT_ZLIB, stored, out, 4));
}

Test(dat, a_file_without_its_headers_is_refused_with_the_cause)
{
	const char *path = write_ticks_in(compressed, 1000);
	test_truncate(path, test_file_size(path) - 30);
	expect_failure(TEST_TRACEWALK("count", path), 1, "cut short");
	test_patch(path, 10, (const uint8_t *)"8", 1);
	expect_failure(TEST_TRACEWALK("count", path), 1, "version 8");
}

Test(dat, recordings_of_one_machine_are_told_apart_and_a_converted_one_is_not)
{
	DatWriter *writer = dat_writer_new(plain);
	dat_write_tick(writer, 0, 2 * SECOND, 1);
	const char *const paths[] = { write_ticks_in(plain, 5), write_ticks_in(compressed, 5),
		                          dat_writer_finish(writer) };
	g_autofree char *identity = NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *[]){ paths[i], NULL }, NULL);
		const TwTrace *trace = tw_traceset_trace(traceset, 0);
		identity = identity ? identity : tw_trace_identity(trace);
		cr_expect_eq(tw_trace_has_identity(trace, identity), i < 2);
	}
}
