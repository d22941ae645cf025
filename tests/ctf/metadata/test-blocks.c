/* Traces, streams, events, clocks and environments, and the roles of their fields. */
#include "tests/ctf/metadata/helpers.h"

#define TIMED_STREAM "stream { event.header := struct { u32 timestamp; }; };"

Test(blocks, the_packet_header)
{
	g_autoptr(CtfMetadata) metadata =
		parse(TRACE_WITH("uuid = \"00112233-4455-6677-8899-AABBCCDDEEFF\"; packet.header := struct {"
	                     "u32 magic; u8 uuid[16]; s8 stream_id; u8 stream_instance_id; u8 id; };"));
	cr_expect_eq(metadata->major_version, 1);
	cr_expect(metadata->has_uuid);
	for (size_t i = 0; i < CTF_UUID_SIZE; i++)
		cr_expect_eq(metadata->uuid[i], i * 0x11);
	cr_expect_str_eq(metadata->trace_uid, "00112233-4455-6677-8899-aabbccddeeff");
	expect_members(
		metadata->packet_header,
		"magic:u32#magic! uuid:[16]u8#uuid! stream_id:u8#class! stream_instance_id:u8#stream! id:u8");
}

Test(blocks, roles_and_what_is_hidden)
{
	g_autoptr(CtfMetadata) metadata = parse(
		TRACE "clock { name = c; }; typealias integer { size = 8; map = clock.c.value; } := tick;"
			  "stream { packet.context := struct { tick timestamp_begin, timestamp_end; u8 packet_size, "
			  "content_size,"
			  "  events_discarded, packet_seq_num, cpu_id, checksum_scheme, other; };"
			  "event.header := struct { u8 id; struct { u8 id; tick when; u8 flags; } more; }; };" EVENT(
				  "u8 id, timestamp, packet_size; tick t; tick many[2];"));
	const CtfStreamClass *stream_class = stream_class_at(metadata, 0);
	expect_members(
		stream_class->packet_context,
		"timestamp_begin:u8#time! timestamp_end:u8#end! packet_size:u8#total! content_size:u8#content! "
		"events_discarded:u8#discarded! packet_seq_num:u8#sequence! cpu_id:u8#cpu "
		"checksum_scheme:u8#checksum other:u8");
	expect_members(stream_class->event_header, "id:u8#id! more:{id:u8#id! when:u8#time! flags:u8}");
	expect_members(first_payload(metadata), "id:u8 timestamp:u8 packet_size:u8 t:u8! many:[2]u8!!");
}

Test(blocks, a_special_name_of_the_wrong_type_is_an_ordinary_field)
{
	g_autoptr(CtfMetadata) metadata =
		parse_leniently(TRACE_WITH("packet.header := struct { u8 magic; string stream_id; };"));
	expect_members(metadata->packet_header, "magic:u8 stream_id:string");
	cr_expect_eq(count_violations(metadata), 0);
}

Test(blocks, come_in_any_order_and_are_sorted)
{
	g_autoptr(CtfMetadata) metadata = parse(
		TYPES "event { name = \"b c\"; id = 9; stream_id = 2; }; event { name = a; id = 3; stream_id = 2; };"
			  "stream { id = 7; }; stream { id = 2; event.header := struct { u8 id; }; };"
			  "trace { major = 1; minor = 8; byte_order = le; packet.header := struct { u8 stream_id; }; };");
	const CtfEventClass *last = event_class_at(metadata, 1);
	cr_expect_eq(stream_class_at(metadata, 1)->id, 7);
	cr_expect_eq(event_class_at(metadata, 0)->id, 3);
	cr_expect_str_eq(last->type.name, "b c");
	cr_expect_eq(last->stream_class->id, 2);
	cr_expect_eq(ctf_event_class_scope(last, TW_SCOPE_PACKET_HEADER), metadata->packet_header);
	cr_expect_eq(ctf_event_class_scope(last, TW_SCOPE_EVENT_HEADER), last->stream_class->event_header);
	cr_expect_null(ctf_event_class_scope(last, TW_SCOPE_PAYLOAD));
	cr_expect_eq(last->type.log_level, TW_NO_LOG_LEVEL);
}

Test(blocks, an_event_with_its_callsite_and_no_stream)
{
	g_autoptr(CtfMetadata) metadata =
		parse(TRACE "event { name = \"a:b\"; loglevel = 13; model.emf.uri = \"urn:x\"; };"
	                "callsite { name = \"a:b\"; func = \"main\"; file = \"a.c\"; line = 12; ip = 0x40; };");
	const TwEventType *type = &event_class_at(metadata, 0)->type;
	cr_expect_eq(type->log_level, 13);
	cr_expect_str_eq(type->model_uri, "urn:x");
	cr_expect_str_eq(type->source_function, "main");
	cr_expect_str_eq(type->source_file, "a.c");
	cr_expect_eq(type->source_line, 12);
	cr_expect_null(stream_class_at(metadata, 0)->clock);
}

Test(blocks, the_environment)
{
	g_autoptr(CtfMetadata) metadata = parse(
		TRACE "env { text = \"\\t\\\"\\x41\\101\\u00e9\\q\\0unseen\"; low = 1; high = 0xFFFFFFFFFFFFFFFF; };"
			  "env { low = -9223372036854775808; };");
	const TwEnvEntry *env = &g_array_index(metadata->env, TwEnvEntry, 0);
	cr_assert_eq(metadata->env->len, 3);
	cr_expect_str_eq(env[0].name, "text");
	cr_expect_str_eq(env[0].value.bytes.data, "\t\"AA\xC3\xA9\\q");
	cr_expect(env[1].value.kind == TW_VALUE_SIGNED && env[1].value.signed_int == INT64_MIN);
	cr_expect(env[2].value.kind == TW_VALUE_UNSIGNED && env[2].value.unsigned_int == UINT64_MAX);
}

Test(clocks, whole_seconds_move_out_of_the_offset)
{
	g_autoptr(CtfMetadata) metadata = parse(TRACE "clock { name = c; offset = -2500; freq = 1000; offset_s = "
	                                              "10; precision = 4; absolute = true; };" TIMED_STREAM);
	const CtfClock *clock = stream_class_at(metadata, 0)->clock;
	cr_expect_eq(clock->frequency, 1000);
	cr_expect_eq(clock->offset_seconds, 7);
	cr_expect_eq(clock->offset_cycles, 500);
	cr_expect_eq(clock->uncertainty_cycles, 4);
	cr_expect(clock->counts_from_epoch);
	expect_outcome(TRACE "clock { name = c; freq = 1; offset = 0xFFFFFFFFFFFFFFFF; };",
	               "error: m:1: the clock's offset does not fit in 64 bits of seconds");
}

Test(clocks, one_is_implied_by_a_timestamp)
{
	g_autoptr(CtfMetadata) metadata = parse(TRACE TIMED_STREAM);
	cr_expect_eq(stream_class_at(metadata, 0)->clock->frequency, 1000000000);
	cr_expect_not(stream_class_at(metadata, 0)->clock->counts_from_epoch);
}

Test(clocks, only_lttng_has_a_monotonic_clock_that_counts_from_the_epoch)
{
	g_autoptr(CtfMetadata) lttng =
		parse(TRACE "clock { name = monotonic; }; env { tracer_name = \"lttng-ust\"; };" TIMED_STREAM);
	g_autoptr(CtfMetadata) other =
		parse(TRACE "clock { name = monotonic; }; env { tracer_name = \"perf\"; };" TIMED_STREAM);
	cr_expect(stream_class_at(lttng, 0)->clock->counts_from_epoch);
	cr_expect_not(stream_class_at(other, 0)->clock->counts_from_epoch);
}

Test(clocks, a_stream_follows_the_one_that_it_maps)
{
	g_autoptr(CtfMetadata) metadata =
		parse(TRACE "stream { packet.context := struct { u32 timestamp_begin; };"
	                "event.header := struct { integer { size = 8; map = clock.b.value; } t; }; };"
	                "clock { name = a; }; clock { name = \"b\"; };");
	cr_expect_str_eq(stream_class_at(metadata, 0)->clock->name, "b");
	expect_outcome(TRACE "clock { name = a; }; clock { name = b; };" TIMED_STREAM,
	               "violation: m:1: the timestamp needs 'map = clock.NAME.value' to choose among the clocks; "
	               "'a' is used");
}

Test(clocks, the_constant_uuids_of_gstshark_identify_nothing)
{
	g_autoptr(CtfMetadata) metadata = parse(
		TRACE_WITH("uuid = \"d18e6374-35a1-cd42-8e70-a9cffa712793\";") "clock { name = c; uuid = "
																	   "\"84db105b-b3f4-4821-b662-"
																	   "efc51455106a\"; };" TIMED_STREAM);
	cr_expect(metadata->has_uuid);
	cr_expect_null(metadata->trace_uid);
	cr_expect_null(stream_class_at(metadata, 0)->clock->uuid);
}
