/* Values and times that random traces do not reach, against figures worked out by hand. */
#include <criterion/criterion.h>

#include "tests/ctf/reading.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

#define BYTES(...) (const uint8_t[]){ __VA_ARGS__ }, sizeof((const uint8_t[]){ __VA_ARGS__ })

static const char *write_trace(const char *declarations, const uint8_t *bytes, size_t size)
{
	const char *folder = test_folder();
	g_autofree char *metadata = g_strconcat("typealias integer { size = 8; } := u8;\n"
	                                        "trace { major = 1; minor = 8; byte_order = be; };\n",
	                                        declarations, NULL);
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "stream"), bytes, size);
	return folder;
}

static void expect_trace(const char *declarations, const uint8_t *bytes, size_t size, const char *expected)
{
	g_autofree char *read = test_read_all(write_trace(declarations, bytes, size));
	cr_expect_str_eq(read, expected, "read\n%s\nnot\n%s", read, expected);
}

Test(values, integers_may_be_wider_than_64_bits)
{
	expect_trace("event { name = e; fields := struct { integer { size = 72; } a;"
	             " integer { size = 72; signed = true; byte_order = le; } b; }; };",
	             BYTES(0x80, 0, 0, 0, 0, 0, 0, 0, 1, 0xFE, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFE),
	             "e {2361183241434822606849 -18446744073709551618}\n");
}

Test(values, wide_integers_have_labels)
{
	g_autoptr(TwTraceset) traceset = test_open(
		write_trace("event { name = e; fields := struct { enum : integer { size = 72; } { A, B } x; }; };",
	                BYTES(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1)));
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(TwFields) fields = tw_fields_new();
	static const char *const labels[] = { "B", NULL };
	for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
		size_t state = 0;
		tw_cursor_next(cursor);
		tw_fields_decode(fields, tw_cursor_event(cursor), TW_SCOPE_PAYLOAD);
		const char *label =
			tw_field_next_label(tw_field_find(tw_fields_scope(fields, TW_SCOPE_PAYLOAD), "x"), &state);
		cr_expect_eq(g_strcmp0(label, labels[i]), 0);
	}
}

Test(times, beyond_the_year_2262_are_flagged)
{
	expect_trace(
		"stream { event.header := struct { integer { size = 64; } timestamp; }; }; event { name = e; };",
		BYTES(0x90, 0, 0, 0, 0, 0, 0, 1),
		"! the times from here lie beyond the year 2262, and cannot be shown\n9223372036854775806 e\n");
}

Test(values, floats_may_have_any_layout)
{
	expect_trace(
		"event { name = e; fields := struct { floating_point { exp_dig = 5; mant_dig = 11; } half[5];"
		" floating_point { exp_dig = 15; mant_dig = 113; } quad; }; };",
		BYTES(0x3C, 0, 0xC1, 0, 0x7B, 0xFF, 0, 1, 0xFC, 0, 0x40, 0x01, 0x60, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
	          0, 0),
		"e {[1 -2.5 65504 5.9604644775390625e-08 -inf] 5.5}\n");
}

Test(values, lengths_come_from_any_scope)
{
	expect_trace(
		"stream { packet.context := struct { u8 a; }; event.header := struct { u8 id; u8 b; };"
		" event.context := struct { u8 c; }; };"
		"event { name = e; fields := struct { u8 x[stream.packet.context.a]; u8 y[stream.event.header.b];"
		" u8 z[stream.event.context.c]; }; };",
		BYTES(1, 0, 2, 0, 7, 8, 9, 0, 0, 1, 5, 6), "e {[7] [8 9] []}\ne {[5] [] [6]}\n");
}

Test(times, short_timestamps_wrap)
{
	expect_trace("stream { packet.context := struct { integer { size = 16; } timestamp_begin; };"
	             " event.header := struct { u8 timestamp; }; }; event { name = e; };",
	             BYTES(0x01, 0xF0, 0xF8, 0xF8, 0x05), "504 e\n504 e\n517 e\n");
}

Test(times, short_packet_timestamps_wrap_across_packets)
{
	expect_trace("stream { packet.context := struct { u8 packet_size; u8 timestamp_begin; };"
	             " event.header := struct { u8 timestamp; }; }; event { name = e; };",
	             BYTES(24, 200, 210, 16, 10, 16, 5, 24, 6, 7), "210 e\n519 e\n");
}

Test(times, cycles_are_converted_exactly)
{
	const char *declarations =
		"clock { name = c; freq = 3000000007; offset_s = 1700000000; offset = 5; };"
		"stream { event.header := struct { integer { size = 64; map = clock.c.value; } t; }; };"
		"event { name = e; };";
	const char *folder = write_trace(declarations, BYTES(0x10, 0, 0, 0, 0, 0, 0, 1));
	g_autofree char *read = test_read_all(folder);
	cr_expect_str_eq(read, "2084307167305565603 e\n");

	g_autoptr(TwTraceset) traceset = test_open(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	uint64_t cycles = 0;
	tw_cursor_next(cursor);
	cr_expect(tw_event_cycles(tw_cursor_event(cursor), &cycles));
	cr_expect_eq(cycles, 0x1000000000000001);
}

Test(times, may_be_negative)
{
	expect_trace("clock { name = c; offset_s = -1; }; stream { event.header := struct { u8 timestamp; }; };"
	             "event { name = e; };",
	             BYTES(7), "-999999993 e\n");
}

Test(times, an_offset_beyond_the_year_2262_is_dropped)
{
	expect_trace(
		"clock { name = c; offset_s = 9300000000; }; stream { event.header := struct { u8 timestamp; }; };"
		"event { name = e; };",
		BYTES(7),
		"? the offset of clock `c`, 9300000000 s, lies outside the years 1677 to 2262; times are shown "
		"without it\n"
		"7 e\n");
}

Test(times, streams_with_no_clock_come_one_after_another)
{
	const char *folder = write_trace("event { name = e; fields := struct { u8 n; }; };", BYTES(1, 2, 3));
	test_write_bytes(test_path(folder, "stream2"), BYTES(4, 5));
	test_write_text(test_path(folder, "z/metadata"),
	                "trace { major = 1; minor = 8; byte_order = le; };"
	                "event { name = f; fields := struct { integer { size = 8; } n; }; };");
	test_write_bytes(test_path(folder, "z/stream"), BYTES(6, 7));
	g_autofree char *read = test_read_all(folder);
	cr_expect_str_eq(read, "e {1}\ne {2}\ne {3}\ne {4}\ne {5}\nf {6}\nf {7}\n");
}

Test(limits, a_few_bytes_cannot_ask_for_millions_of_fields)
{
	expect_trace(
		"event { name = e; fields := struct { integer { size = 24; } n; struct { } nothing[n]; }; };",
		BYTES(0, 0, 2, 0x10, 0, 0),
		"e {2 [{} {}]}\n! bad event `e`: its arrays hold more elements than the limit allows; 3 bytes "
		"skipped\n");
}

Test(limits, an_event_may_be_larger_than_a_chunk)
{
	const size_t length = 300000;
	g_autofree char *text = g_strnfill(length, 'x');
	g_autofree char *expected = g_strdup_printf("e {\"%s\"}\n", text);
	expect_trace("event { name = e; fields := struct { string s; }; };", (const uint8_t *)text, length + 1,
	             expected);
}
