/* `check`, and bare captures. */
#include <string.h>

#include "tests/cli/expect.h"
#include "tests/ctf/ticks.h"

static void expect_faults(TestRun *run, const char *part)
{
	cr_expect_eq(run->status, 3);
	cr_expect(strstr(run->out, part), "%s", run->out);
	cr_expect_str_empty(run->err);
	test_run_free(run);
}

Test(check, passes_a_sound_trace)
{
	expect_output(
		TEST_TRACEWALK("check", "--format", "json", test_demo()),
		"{\"events\": 39154, \"lost_events\": 0, \"lost_packets\": 0, \"fault_count\": 0, \"faults\": [], "
		"\"losses\": [], \"remarks\": []}\n");
}

Test(check, counts_losses_and_strays_as_no_faults)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_stream_set_discarded(stream, 7);
	test_ticks_add(stream, 0, 1);
	test_stream_end_packet(stream, TICK_TIME(0));
	test_stream_set_sequence_number(stream, 3);
	test_ticks_add(stream, 1, 2);
	test_trace_finish(trace);
	test_write_text(test_path(folder, "README"), "notes");
	expect_output_with(
		TEST_TRACEWALK("check", "--format", "json", folder),
		"{\"events\": 2, \"lost_events\": 7, \"lost_packets\": 2, \"fault_count\": 0, \"faults\": [], ");
	expect_output_with(TEST_TRACEWALK("check", folder), "/README: not a stream of this trace; ignored\n");
}

Test(check, a_log_in_a_traces_folder_is_a_stray_file_only_until_it_is_opened)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	test_ticks_add(test_trace_add_stream(trace, 0), 0, 2);
	test_trace_finish(trace);
	const char *log = test_path(folder, "app.log");
	test_write_text(log, "2026-03-01T14:02:07Z started\n2026-03-01T14:02:08Z stopped\n");
	expect_output_with(TEST_TRACEWALK("check", folder), "/app.log: not a stream of this trace; ignored\n");
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", folder, log);
	cr_expect_str_eq(run->out, "4\n");
	cr_expect_null(strstr(run->err, "not a stream"), "%s", run->err);
}

Test(check, gives_the_file_offset_and_cause_of_damage)
{
	const char *folder = test_folder();
	const char *file = test_ticks_write(folder, NULL, 3);
	test_patch(file, TEST_PACKET_EVENTS_AT + TICK_BYTES, (const uint8_t[]){ 9 }, 1);
	g_autofree char *json =
		g_strdup_printf("\"faults\": [{\"kind\": \"damage\", \"file\": \"%s\", \"offset\": 92, \"line\": "
	                    "null, \"cause\": \"the metadata "
	                    "declares no event with id 9; 16 bytes skipped\", \"count\": 16}]",
	                    file);
	expect_faults(TEST_TRACEWALK("check", "--format", "json", folder), json);
	expect_faults(TEST_TRACEWALK("check", folder),
	              "channel0_0: byte 92: the metadata declares no event with id 9");
	expect_faults(TEST_TRACEWALK("check", "--format", "csv", folder), "channel0_0,92,,\"the metadata");
}

Test(check, objects_to_what_reading_lets_pass)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	TestStream *stream = test_trace_add_stream(trace, 0);
	test_ticks_add(stream, 0, 2);
	test_stream_end_packet(stream, TICK_TIME(1) - 4);
	test_stream_begin_packet(stream, TICK_TIME(2));
	test_stream_end_packet(stream, TICK_TIME(2) - 1);
	test_stream_set_sequence_number(stream, 1);
	test_ticks_add(stream, 3, 4);
	test_stream_end_packet(stream, 0);
	test_trace_finish(trace);
	test_patch(test_path(folder, "channel0_0"), 4096 + TEST_PACKET_UUID_AT, (const uint8_t *)"garbled", 7);

	expect_output(TEST_TRACEWALK("print", "--format", "none", folder), "");
	static const char *const objections[] = {
		"byte 92: the event is 4 ns later than its packet's end time",
		"byte 4096: the packet's UUID is not the metadata's",
		"byte 4096: the packet ends, at cycle 1019, before it begins, at 1020",
		"byte 8192: the packet's sequence number, 1, does not rise from 1",
		"byte 8192: the packet's end time is 0",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(objections); i++)
		expect_faults(TEST_TRACEWALK("check", folder), objections[i]);
}

Test(check, remarks_on_a_wrong_index_entry)
{
	const char *folder = test_folder();
	test_ticks_write(folder, &(TestTraceOptions){ .index = true }, 2000);
	test_patch(test_path(folder, "index/channel0_0.idx"), 16 + 72 + 7, (const uint8_t[]){ 1 }, 1);
	expect_output_with(TEST_TRACEWALK("check", folder), "entry 1 of its index disagrees with the packet");
}

static const char *write_with_schemes(uint8_t compression, uint8_t checksum)
{
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"),
	                "/* CTF 1.8 */ typealias integer { size = 8; } := u8; trace { major = 1; minor = 8; "
	                "byte_order = le; };"
	                "stream { packet.context := struct { u8 compression_scheme, checksum_scheme; }; };"
	                "event { name = e; fields := struct { u8 n; }; };");
	test_write_bytes(test_path(folder, "stream"), (const uint8_t[]){ compression, checksum, 1 }, 3);
	return folder;
}

Test(check, names_a_compression_scheme_and_notes_a_checksum)
{
	expect_faults(TEST_TRACEWALK("check", write_with_schemes(2, 0)), "compressed (scheme 2, gzip)");
	expect_output_with(TEST_TRACEWALK("check", write_with_schemes(0, 1)), "unverified");
}

Test(check, counts_what_hello_lost_lost)
{
	expect_output_with(
		TEST_TRACEWALK("check", "--format", "json", test_shared("traces/public/hello-lost")),
		"{\"events\": 32300, \"lost_events\": 967700, \"lost_packets\": 0, \"fault_count\": 0,");
}

Test(bare_captures, are_read_with_metadata_from_elsewhere)
{
	const char *source = test_folder();
	const char *folder = test_folder();
	const char *metadata = test_path(folder, "board.tsdl");
	test_copy(test_ticks_write(source, NULL, 3), test_path(folder, "capture.bin"));
	test_copy(test_path(source, "metadata"), metadata);
	expect_failure(TEST_TRACEWALK("count", test_path(folder, "capture.bin")), 1, "--metadata");
	expect_output(TEST_TRACEWALK("count", "--metadata", metadata, test_path(folder, "capture.bin")), "3\n");
	expect_output(TEST_TRACEWALK("count", "--metadata", metadata, folder), "3\n");
	expect_failure(TEST_TRACEWALK("count", "--metadata", test_path(folder, "absent"), folder), 1,
	               "absent: No such file");
}
