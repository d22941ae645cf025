/* Other tests trust the trace writer, so babeltrace2 reads back what it writes. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

static void need_babeltrace(void)
{
	test_require_program("babeltrace2");
}

TestSuite(writer, .init = need_babeltrace);

static TestRun *read_back(const char *folder)
{
	TestRun *run = TEST_RUN("babeltrace2", "--clock-seconds", "--no-delta", folder);
	cr_expect_eq(run->status, 0, "%s", run->err);
	return run;
}

static void check_layout(TestByteOrder order, TestHeader header)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){
												  .order = order,
												  .header = header,
												  .hostname = "box",
												  .clock_offset = 5000000000,
												  .context = "s32 vtid",
												  .index = true,
												  .packetized_metadata = true,
											  });
	test_trace_declare_kernel(trace);
	test_trace_declare(trace, "all", "s8 a, x64 b, text4 c, string d, double e, u16 f[]");
	TestStream *stream = test_trace_add_stream(trace, 3);
	test_stream_event(stream, 0xFFFFFFFF, "irq_softirq_entry", "vec=%d", 1);
	test_stream_event(stream, 0x100000001, "irq_softirq_exit", "vec=1 context.vtid=7");
	test_stream_event(stream, 20000000000, "irq_softirq_raise", "vec=2");
	test_stream_event(stream, 20000000001, "all", "a=-2 b=0xff c=abcdef d='x y' e=1.5 f=4,5");
	test_trace_finish(trace);

	g_autoptr(TestRun) run = read_back(folder);
	cr_expect_str_eq(
		run->out, "[9.294967295] box irq_softirq_entry: { cpu_id = 3 }, { vtid = 0 }, { vec = 1 }\n"
				  "[9.294967297] box irq_softirq_exit: { cpu_id = 3 }, { vtid = 7 }, { vec = 1 }\n"
				  "[25.000000000] box irq_softirq_raise: { cpu_id = 3 }, { vtid = 0 }, { vec = 2 }\n"
				  "[25.000000001] box all: { cpu_id = 3 }, { vtid = 0 }, { a = -2, b = 0xFF, c = \"abcd\", "
				  "d = \"x y\", e = 1.5, _f_length = 2, f = [ [0] = 4, [1] = 5 ] }\n");
	cr_expect_str_empty(run->err);
}

Test(writer, every_header_in_both_byte_orders)
{
	check_layout(TEST_LITTLE_ENDIAN, TEST_HEADER_COMPACT);
	check_layout(TEST_LITTLE_ENDIAN, TEST_HEADER_LARGE);
	check_layout(TEST_BIG_ENDIAN, TEST_HEADER_COMPACT);
	check_layout(TEST_BIG_ENDIAN, TEST_HEADER_LARGE);
}

Test(writer, packets_fill_and_files_rotate)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .packet_size = 124, .index = true });
	test_trace_declare(trace, "tick", "u32 n");
	TestStream *stream = test_trace_add_stream(trace, 0);
	g_autoptr(GString) expected = g_string_new("");
	for (unsigned n = 0; n < 20; n++) {
		if (n == 15)
			test_stream_next_file(stream, "later");
		test_stream_event(stream, n, "tick", "n=%u", n);
		g_string_append_printf(expected, "[0.%09u] test tick: { cpu_id = 0 }, { n = %u }\n", n, n);
	}
	test_trace_finish(trace);

	cr_expect_eq(test_file_size(test_path(folder, "channel0_0")), 372, "three packets of five events");
	cr_expect_eq(test_file_size(test_path(folder, "index/later.idx")), 16 + 72);
	g_autoptr(TestRun) run = read_back(folder);
	cr_expect_str_eq(run->out, expected->str);
	cr_expect_str_empty(run->err);
}

Test(writer, losses)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	const uint32_t tick = test_trace_declare(trace, "tick", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_raw_event(stream, 10, tick, NULL);
	test_stream_end_packet(stream, 20);
	test_stream_set_discarded(stream, 12);
	test_stream_set_sequence_number(stream, 4);
	test_stream_begin_packet(stream, 30);
	test_stream_raw_event(stream, 40, tick, NULL);
	test_trace_finish(trace);

	g_autoptr(TestRun) run = read_back(folder);
	cr_expect(strstr(run->err, "12 events between [0.000000020] and [0.000000040]"), "%s", run->err);
	cr_expect(strstr(run->err, "3 packets between [0.000000020] and [0.000000030]"), "%s", run->err);
}

static void check_raw(TestByteOrder order, const char *order_name)
{
	g_autofree char *metadata = g_strdup_printf(
		"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = %s; };"
		"event { name = e; fields := struct { integer { size = 3; } a; integer { size = 11; signed = 1; } b;"
		"floating_point { exp_dig = 8; mant_dig = 24; align = 32; } c; }; };",
		order_name);
	g_autoptr(TestBits) bits = test_bits_new(order);
	test_bits_put(bits, 6, 3);
	test_bits_put(bits, (uint64_t)-300, 11);
	test_bits_align(bits, 32);
	test_bits_put_float(bits, 0.25F);
	const char *folder = test_folder();
	test_write_raw_trace(folder, metadata, bits);

	g_autoptr(TestRun) run = read_back(folder);
	cr_expect_str_eq(run->out, "e: { a = 6, b = -300, c = 0.25 }\n");
}

Test(writer, raw_bit_fields)
{
	check_raw(TEST_LITTLE_ENDIAN, "le");
	check_raw(TEST_BIG_ENDIAN, "be");
}
