#include "tests/api/fixture.h"

Test(types, are_found_by_name_and_describe_their_fields)
{
	g_autoptr(TwTraceset) traceset = open_path(test_demo());
	cr_expect_null(tw_traceset_find_event_type(traceset, "shop:request"));
	const TwEventType *type = tw_traceset_find_event_type(traceset, "shop:request_begin");
	cr_assert(type);
	cr_expect_eq(tw_traceset_event_type(traceset, tw_event_type_index(type)), type);
	cr_expect_str_eq(tw_log_level_name(tw_event_type_log_level(type)), "info");
	cr_expect(!tw_event_type_source_file(type) && !tw_event_type_source_line(type));

	cr_assert_eq(tw_event_type_field_count(type), 3);
	cr_expect_null(tw_event_type_field(type, 3));
	cr_expect_str_eq(tw_field_type_name(tw_event_type_field(type, 1)), "path");
	TwScope scope = TW_SCOPE_PACKET_HEADER;
	const TwFieldType *method = tw_event_type_find_field(type, "method", &scope);
	cr_expect(method == tw_event_type_field(type, 2) && scope == TW_SCOPE_PAYLOAD);
	cr_expect(tw_field_type_bits(method) == 8 && !tw_field_type_is_signed(method));
	cr_expect_eq(tw_field_type_base(method), 10);
	cr_expect_str_eq(tw_field_type_label(method, 0), "GET");
	cr_expect_null(tw_field_type_label(method, tw_field_type_label_count(method)));
	cr_expect(tw_field_type_is_signed(tw_event_type_find_field(type, "vtid", &scope)));
	cr_expect_eq(scope, TW_SCOPE_COMMON_CONTEXT);
	uint64_t length = 0;
	cr_expect(tw_field_type_length(tw_event_type_find_field(type, "procname", NULL), &length) &&
	          length == 17);
	cr_expect_not(tw_field_type_length(tw_event_type_field(type, 1), &length));
	cr_expect_null(tw_event_type_find_field(type, "nothing", NULL));

	g_autoptr(GPtrArray) requests = tw_traceset_find_event_types(traceset, "shop:request_*");
	cr_expect(requests->len == 2 && requests->pdata[0] == type);
	const TwTrace *trace = tw_event_type_trace(type);
	cr_expect_eq(tw_trace_event_type_count(trace), 13);
	cr_expect(tw_event_type_trace(tw_trace_event_type(trace, 12)) == trace &&
	          !tw_trace_event_type(trace, 13));
}

Test(types, an_event_leads_to_its_host_tracer_and_source)
{
	const char *folder = test_folder();
	test_write_text(
		test_path(folder, "metadata"),
		"/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };\n"
		"env { hostname = \"board\"; tracer_name = \"barectf\"; };\n"
		"event { name = boot; model.emf.uri = \"urn:boot\";\n"
		"  fields := struct { integer { size = 8; } stage; }; };\n"
		"callsite { name = \"boot\"; func = \"main\"; file = \"init.c\"; line = 42; ip = 0x10; };\n");
	test_write_text(test_path(folder, "stream"), "1");
	g_autoptr(TwTraceset) traceset = open_path(folder);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	const TwEvent *event = tw_cursor_event(cursor);
	cr_expect_str_eq(tw_event_name(event), "boot");
	cr_expect_str_eq(tw_event_host(event), "board");
	cr_expect_str_eq(tw_event_tracer(event), "barectf");
	const TwEventType *type = tw_event_type(event);
	cr_expect_str_eq(tw_event_type_model_uri(type), "urn:boot");
	cr_expect_str_eq(tw_event_type_source_file(type), "init.c");
	cr_expect_str_eq(tw_event_type_source_function(type), "main");
	cr_expect_eq(tw_event_type_source_line(type), 42);
	cr_expect_eq(tw_event_type_log_level(type), TW_NO_LOG_LEVEL);
	cr_expect_not(tw_event_moment(event, traceset, &(TwMoment){ 0, 0 }));
}
