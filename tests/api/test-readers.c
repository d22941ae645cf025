#include <inttypes.h>
#include <string.h>

#include "tests/api/fixture.h"

static TwTraceset *traceset;
static TwCursor *cursor;
static TwFieldReader *latest;
static const TwEvent *event;
static GError *error;

static void finish(void)
{
	tw_field_reader_free(latest);
	tw_cursor_free(cursor);
	tw_traceset_free(traceset);
}

TestSuite(readers, .fini = finish);

static void step(void)
{
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	event = tw_cursor_event(cursor);
}

static void begin(const char *folder)
{
	traceset = open_path(folder);
	cursor = tw_cursor_new(traceset);
	step();
}

static TwFieldReader *field(const char *name)
{
	tw_field_reader_free(latest);
	latest = tw_field_reader_new(tw_event_type(event), name, NULL);
	cr_assert(latest, "%s", name);
	return latest;
}

static void begin_sample(void)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, &(TestTraceOptions){ .context = "s32 vtid, s32 small" });
	test_trace_declare(trace, "sample",
	                   "s8 small, s64 least, u64 most, u64 edge, double real, double huge, string path, "
	                   "text4 full, u8 bytes[], u32 words[]");
	test_trace_declare(trace, "other", "s8 small");
	TestStream *stream = test_trace_add_stream(trace, 3);
	test_stream_event(stream, 10, "sample",
	                  "context.vtid=7 context.small=9 small=-1 least=%" PRId64 " most=%" PRIu64
	                  " edge=4294967295 real=1.5 huge=1e300 path=/etc full=abcd bytes=1,0,255 words=1",
	                  INT64_MIN, UINT64_MAX);
	test_stream_event(stream, 20, "other", "small=1");
	test_trace_finish(trace);
	begin(folder);
}

Test(readers, an_integer_is_read_as_any_type_that_it_fits, .init = begin_sample)
{
	uint32_t u32 = 0;
	int32_t i32 = 0;
	uint64_t u64 = 0;
	int64_t i64 = 0;
	cr_expect(tw_field_reader_read_i32(field("small"), event, &i32, NULL) && i32 == -1);
	cr_expect(tw_field_reader_read_i64(field("least"), event, &i64, NULL) && i64 == INT64_MIN);
	cr_expect(tw_field_reader_read_u64(field("most"), event, &u64, NULL) && u64 == UINT64_MAX);
	cr_expect(tw_field_reader_read_u32(field("edge"), event, &u32, NULL) && u32 == UINT32_MAX);

	cr_expect_not(tw_field_reader_read_u64(field("small"), event, &u64, &error));
	expect_error(&error, TW_ERROR_RANGE, "the field 'small' (s8) of sample is -1, which is not from 0 to");
	cr_expect_not(tw_field_reader_read_i32(field("least"), event, &i32, &error));
	expect_error(&error, TW_ERROR_RANGE, "is -9223372036854775808,");
	cr_expect_not(tw_field_reader_read_i64(field("most"), event, &i64, NULL));
	cr_expect_not(tw_field_reader_read_u32(field("most"), event, &u32, NULL));
	cr_expect_not(tw_field_reader_read_i32(field("edge"), event, &i32, NULL));
	cr_expect(i32 == -1 && i64 == INT64_MIN && u64 == UINT64_MAX, "a failed read leaves the value alone");
}

Test(readers, floats_strings_and_blobs, .init = begin_sample)
{
	float f32 = 0;
	double f64 = 0;
	cr_expect(tw_field_reader_read_f32(field("real"), event, &f32, NULL) && f32 == 1.5F);
	cr_expect(tw_field_reader_read_f64(field("huge"), event, &f64, NULL) && f64 == 1e300);
	cr_expect(tw_field_reader_read_f64(field("small"), event, &f64, NULL) && f64 == -1);
	cr_expect_not(tw_field_reader_read_f32(field("huge"), event, &f32, &error));
	expect_error(&error, TW_ERROR_RANGE, "too great");

	const char *text = NULL;
	cr_expect(tw_field_reader_read_string(field("path"), event, &text, NULL) && g_str_equal(text, "/etc"));
	cr_expect(tw_field_reader_read_string(field("full"), event, &text, NULL) && g_str_equal(text, "abcd"));
	TwBytes blob = { NULL, 0 };
	cr_assert(tw_field_reader_read_blob(field("bytes"), event, &blob, NULL));
	cr_expect(blob.length == 3 && memcmp(blob.data, "\1\0\377", 3) == 0);
}

Test(readers, the_wrong_kind_name_or_event_is_an_error, .init = begin_sample)
{
	int64_t number = 0;
	cr_expect_not(tw_field_reader_read_i64(field("path"), event, &number, &error));
	expect_error(&error, TW_ERROR_USAGE, "'path' (string) of sample is not a number");
	cr_expect_not(tw_field_reader_read_i64(field("real"), event, &number, &error));
	expect_error(&error, TW_ERROR_USAGE, "not an integer");
	cr_expect_not(tw_field_reader_read_string(field("small"), event, &(const char *){ NULL }, &error));
	expect_error(&error, TW_ERROR_USAGE, "not a string");
	cr_expect_not(tw_field_reader_read_blob(field("words"), event, &(TwBytes){ NULL, 0 }, &error));
	expect_error(&error, TW_ERROR_USAGE, "made of other fields");
	cr_expect_null(tw_field_reader_new(tw_event_type(event), "nothing", &error));
	expect_error(&error, TW_ERROR_NOT_FOUND, "sample has no field 'nothing'");

	field("small");
	step();
	cr_expect_not(tw_field_reader_read_i64(latest, event, &number, &error));
	expect_error(&error, TW_ERROR_USAGE, "another type");
}

Test(readers, contexts_come_after_the_payload, .init = begin_sample)
{
	int32_t number = 0;
	cr_expect(tw_field_reader_read_i32(field("vtid"), event, &number, NULL) && number == 7);
	cr_expect(tw_field_reader_read_i32(field("cpu_id"), event, &number, NULL) && number == 3);
	g_autoptr(TwFieldReader) hidden =
		tw_field_reader_new_in_scope(tw_event_type(event), TW_SCOPE_COMMON_CONTEXT, "small", NULL);
	cr_expect(tw_field_reader_read_i32(hidden, event, &number, NULL) && number == 9);
	cr_expect_eq(tw_field_type_bits(tw_field_reader_type(hidden)), 32);
}

Test(readers, optionals_booleans_and_wide_integers)
{
	const char *folder = test_folder();
	g_autoptr(GString) metadata = g_string_new(
		"\036{'type': 'preamble', 'version': 2}\036{'type': 'data-stream-class'}"
		"\036{'type': 'event-record-class', 'name': 'e', 'payload-field-class': {'type': 'structure',"
		"'member-classes': [{'name': 'has', 'field-class':"
		"{'type': 'fixed-length-boolean', 'length': 8, 'byte-order': 'big-endian'}},"
		"{'name': 'wide', 'field-class': {'type': 'optional',"
		"'selector-field-location': {'origin': 'event-record-payload', 'path': ['has']}, 'field-class':"
		"{'type': 'fixed-length-signed-integer', 'length': 72, 'byte-order': 'big-endian'}}}]}}");
	test_write_text(test_path(folder, "metadata"), g_strdelimit(metadata->str, "'", '"'));
	const uint8_t stream[] = {
		1, 255, 255, 255, 255, 255, 255, 255, 255, 254, /* -2 */
		1, 0,   128, 0,   0,   0,   0,   0,   0,   0,   /* 2^63 */
		1, 255, 0,   0,   0,   0,   0,   0,   0,   0,   /* -2^64 */
		0,
	};
	test_write_bytes(test_path(folder, "stream"), stream, sizeof stream);
	begin(folder);
	int64_t i64 = 0;
	uint64_t u64 = 0;
	cr_expect(tw_field_reader_read_i64(field("has"), event, &i64, NULL) && i64 == 1);
	cr_expect(tw_field_reader_read_i64(field("wide"), event, &i64, NULL) && i64 == -2);
	step();
	cr_expect(tw_field_reader_read_u64(latest, event, &u64, NULL) && u64 == UINT64_C(1) << 63);
	step();
	cr_expect_not(tw_field_reader_read_i64(latest, event, &i64, &error));
	expect_error(&error, TW_ERROR_RANGE, "over 64 bits");
	step();
	cr_expect_not(tw_field_reader_read_i64(latest, event, &i64, &error));
	expect_error(&error, TW_ERROR_NOT_FOUND, "empty");
}

Test(readers, agree_with_decoding_in_a_trace_and_a_log)
{
	const char *const paths[] = { test_demo(), test_path(test_demo(), "shop.log"), NULL };
	traceset = tw_traceset_open(paths, NULL);
	cursor = tw_cursor_new(traceset);
	g_autoptr(TwFields) fields = tw_fields_new();
	size_t compared = 0;
	size_t differing = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		event = tw_cursor_event(cursor);
		tw_fields_decode(fields, event, TW_SCOPE_PAYLOAD);
		const TwField *payload = tw_fields_scope(fields, TW_SCOPE_PAYLOAD);
		for (const TwField *child = NULL; payload && (child = tw_field_next_child(payload, child));) {
			if (tw_field_value(child)->kind == TW_VALUE_NONE)
				continue;
			g_autoptr(TwFieldReader) reader =
				tw_field_reader_new(tw_event_type(event), tw_field_type_name(tw_field_type(child)), NULL);
			TwValue value = { 0 };
			differing += !tw_field_reader_read(reader, event, &value, NULL) ||
			             !tw_value_equal(&value, tw_field_value(child));
			compared++;
		}
	}
	cr_expect(compared > 50000 && differing == 0, "%zu of %zu differ", differing, compared);
}
