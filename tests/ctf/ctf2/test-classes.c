/* What the fragments put in the model. */
#include "tests/ctf/ctf2/snippets.h"

#define UUID "0a1b2c3d-0405-0607-0809-0a0b0c0d0e0f"

static void expect_trace_uid(const char *properties, const char *expected)
{
	g_autofree char *snippet = g_strdup_printf(PREAMBLE FRAGMENT("trace-class", ",%s"), properties);
	g_autoptr(CtfMetadata) metadata = snippet_parse(snippet);
	cr_expect(g_strcmp0(metadata->trace_uid, expected) == 0, "%s", metadata->trace_uid);
}

Test(classes, each_part_of_an_identity_counts)
{
	expect_trace_uid("'namespace':'lttng.org,2009','name':'','uid':'" UUID "'", UUID);
	expect_trace_uid("'namespace':'a','name':'','uid':'" UUID "'", "a//" UUID);
	expect_trace_uid("'namespace':'a','name':'b','uid':'c'", "a/b/c");
	expect_trace_uid("'name':'a/b','uid':'c'", "a%2Fb/c");
	expect_trace_uid("'namespace':'','name':'b','uid':'c'", "/b/c");
	expect_trace_uid("'name':'b'", NULL);
	g_autoptr(CtfMetadata) metadata = snippet_parse(
		FRAGMENT("preamble", ",'version':2,'uuid':[10,27,44,61,4,5,6,7,8,9,10,11,12,13,14,15]"));
	cr_expect_str_eq(metadata->trace_uid, UUID);
}

static CtfMetadata *parse_clock(const char *properties)
{
	g_autofree char *snippet = g_strdup_printf(
		PREAMBLE FRAGMENT("clock-class", ",'id':'c','frequency':1000,%s") FRAGMENT(
			"data-stream-class", ",'default-clock-class-id':'c','event-record-header-field-class':" STRUCT(
									 FIRST("t", ROLE(8, "default-clock-timestamp")))),
		properties);
	return snippet_parse(snippet);
}

Test(classes, clocks)
{
	g_autoptr(CtfMetadata) lttng = parse_clock(
		"'name':'monotonic','uid':'" UUID "','origin':'unix-epoch',"
		"'precision':2,'accuracy':3,'offset-from-origin':{'seconds':-9223372036854775808,'cycles':999}");
	const CtfClock *clock = stream_class_at(lttng, 0)->clock;
	cr_expect_str_eq(clock->name, "monotonic");
	cr_expect_str_eq(clock->uuid, UUID);
	cr_expect(clock->counts_from_epoch);
	cr_expect_eq(clock->uncertainty_cycles, 5);
	cr_expect_eq(clock->offset_seconds, INT64_MIN);
	cr_expect_eq(clock->offset_cycles, 999);

	g_autoptr(CtfMetadata) custom =
		parse_clock("'origin':{'name':'boot','uid':'7'},'precision':2,'accuracy':18446744073709551615");
	clock = stream_class_at(custom, 0)->clock;
	cr_expect_str_eq(clock->name, "c");
	cr_expect_str_eq(clock->uuid, "boot/7");
	cr_expect_not(clock->counts_from_epoch);
	cr_expect_eq(clock->uncertainty_cycles, UINT64_MAX);
}

Test(classes, log_levels_and_model_uris)
{
	g_autoptr(CtfMetadata) metadata = snippet_parse(
		PREAMBLE FRAGMENT("data-stream-class", ",'event-record-header-field-class':" STRUCT(
												   FIRST("i", ROLE(64, "event-record-class-id"))))
			FRAGMENT(
				"event-record-class",
				",'id':18446744073709551615,'attributes':{'lttng.org,2009':{'log-level':'loud','emf-uri':3}}")
				FRAGMENT("event-record-class",
	                     ",'attributes':{'lttng.org,2009':{'log-level':'info','emf-uri':'urn:e'},"
	                     "'babeltrace.org,2020':{'log-level':'debug:line'}}"));
	cr_expect_eq(event_class_at(metadata, 0)->type.log_level, 13);
	cr_expect_str_eq(event_class_at(metadata, 0)->type.model_uri, "urn:e");
	const CtfEventClass *bare = event_class_at(metadata, 1);
	cr_expect_eq(bare->id, UINT64_MAX);
	cr_expect_str_eq(bare->type.name, "");
	cr_expect_eq(bare->type.log_level, TW_NO_LOG_LEVEL);
	cr_expect_null(bare->type.model_uri);
}

Test(classes, the_environment_keeps_integers_exact)
{
	g_autoptr(CtfMetadata) metadata = snippet_parse(
		PREAMBLE FRAGMENT("trace-class", ",'environment':{'a':-9223372036854775808,'b':18446744073709551615,'"
	                                     "c':'\\ud83d\\ude00\\u0000\\\\u0000'}"));
	cr_assert_eq(metadata->env->len, 3);
	const TwEnvEntry *env = (const TwEnvEntry *)metadata->env->data;
	cr_expect(env[0].value.kind == TW_VALUE_SIGNED && env[0].value.signed_int == INT64_MIN);
	cr_expect(env[1].value.kind == TW_VALUE_UNSIGNED && env[1].value.unsigned_int == UINT64_MAX);
	cr_expect_str_eq(env[2].value.bytes.data, "😀\uFFFD\\u0000");
}

Test(classes, names_mean_nothing_but_cpu_id)
{
	g_autoptr(CtfMetadata) metadata = snippet_parse(PREAMBLE FRAGMENT(
		"data-stream-class", ",'packet-context-field-class':" STRUCT(FIRST("packet_size", U8) NEXT(
								 "_x", ROLE(8, "packet-total-length")) NEXT("cpu_id", U8))));
	expect_members(stream_class_at(metadata, 0)->packet_context,
	               "packet_size:u8@1 _x:u8@1#total! cpu_id:u8@1#cpu");
}

Test(classes, the_fuzzing_seeds_are_valid)
{
	static const char *const folders[] = { TEST_SOURCE_ROOT "/tests/fuzz/seeds/tsdl",
		                                   TEST_SOURCE_ROOT "/tests/fuzz/seeds/json" };
	for (unsigned i = 0; i < G_N_ELEMENTS(folders); i++) {
		g_autoptr(GDir) entries = g_dir_open(folders[i], 0, NULL);
		cr_assert_not_null(entries);
		for (const char *name; (name = g_dir_read_name(entries));) {
			g_autofree char *path = g_build_filename(folders[i], name, NULL);
			g_autoptr(GError) error = NULL;
			g_autoptr(CtfMetadata) metadata = ctf_metadata_load(path, &error);
			cr_assert_not_null(metadata, "%s", error->message);
			cr_expect_eq(metadata->major_version, i + 1);
			cr_expect_eq(count_violations(metadata), 0, "%s: %s", path,
			             tw_notice_cause(g_ptr_array_index(metadata->notices, 0)));
		}
	}
}
