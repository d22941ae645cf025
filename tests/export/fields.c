/* Every kind of field, as text and as JSON. */
#include <math.h>

#include "base/value.h"
#include "export/field_json.h"
#include "export/field_text.h"
#include "tests/export/expect.h"
#include "trace/fields.h"

static void expect_field(const TwField *field, const char *text, const char *json)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(TW_AUDIENCE_PROGRAM);
	g_autoptr(TwNames) text_names = tw_text_names_new(output->audience);
	g_autoptr(TwNames) json_names = tw_json_names_new(output->audience);
	tw_text_field(output, text_names, field);
	expect_written(output, text);
	tw_json_field(output, json_names, field);
	expect_written(output, json);
}

static void expect_scalar(TwFieldType type, TwValue value, const char *text, const char *json)
{
	expect_field(&(TwField){ .type = &type, .value = value, .span = 1 }, text, json);
}

static TwFieldType integer(uint32_t bits, uint8_t base)
{
	return (TwFieldType){ .kind = TW_FIELD_INTEGER, .name = "", .bits = bits, .base = base };
}

static TwFieldType of_kind(TwFieldKind kind)
{
	return (TwFieldType){ .kind = kind, .name = "" };
}

Test(fields, integers_in_every_base)
{
	expect_scalar(integer(64, 10), tw_value_signed(INT64_MIN), "-9223372036854775808",
	              "-9223372036854775808");
	expect_scalar(integer(64, 16), tw_value_unsigned(UINT64_MAX), "0xFFFFFFFFFFFFFFFF",
	              "18446744073709551615");
	expect_scalar(integer(13, 16), tw_value_signed(-2), "0xFFFE", "-2");
	expect_scalar(integer(0, 16), tw_value_unsigned(0), "0x0", "0");
	expect_scalar(integer(8, 8), tw_value_signed(-1), "0777", "-1");
	expect_scalar(integer(8, 8), tw_value_unsigned(0), "00", "0");
	expect_scalar(integer(5, 2), tw_value_unsigned(5), "0b00101", "5");
	expect_scalar(integer(3, 2), tw_value_signed(-2), "0b110", "-2");
}

Test(fields, wide_integers)
{
	const TwValue large = { .kind = TW_VALUE_WIDE, .bytes = BYTES("\0\1\0\0\0\0\0\0\0\2") };
	const TwValue negative = { .kind = TW_VALUE_WIDE,
		                       .bytes = BYTES("\xff\xff\xff\xff\xff\xff\xff\xff\xfe") };
	expect_scalar(integer(72, 10), large, "18446744073709551618", "18446744073709551618");
	expect_scalar(integer(72, 16), large, "0x10000000000000002", "18446744073709551618");
	expect_scalar(integer(68, 16), negative, "0xFFFFFFFFFFFFFFFFE", "-2");
}

Test(fields, labels)
{
	const TwValueRange low = { 0, 1 };
	const TwValueRange high = { 1, 2 };
	const TwLabel labels[] = { { "b?", &low, 1 }, { "a", &high, 1 } };
	TwFieldType type = integer(8, 10);
	type.labels = labels;
	type.label_count = G_N_ELEMENTS(labels);
	expect_scalar(type, tw_value_unsigned(2), "( \"a\" : container = 2 )",
	              "{\"value\": 2, \"labels\": [\"a\"]}");
	expect_scalar(type, tw_value_unsigned(3), "( <unknown> : container = 3 )",
	              "{\"value\": 3, \"labels\": []}");
	expect_scalar(type, tw_value_unsigned(1), "( { \"a\", \"b\\?\" } : container = 1 )",
	              "{\"value\": 1, \"labels\": [\"b?\", \"a\"]}");
	type.kind = TW_FIELD_BITS;
	expect_scalar(type, tw_value_unsigned(4), "0x4 { \"a\" }", "{\"value\": 4, \"labels\": [\"a\"]}");
	expect_scalar(type, tw_value_unsigned(16), "0x10", "{\"value\": 16, \"labels\": []}");
}

Test(fields, other_scalars)
{
	expect_scalar(of_kind(TW_FIELD_BOOL), (TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = 1 }, "true",
	              "true");
	expect_scalar(of_kind(TW_FIELD_BLOB), (TwValue){ .kind = TW_VALUE_BLOB, .bytes = BYTES("\n\xff") },
	              "{ 0a ff }", "\"0aff\"");
	expect_scalar(of_kind(TW_FIELD_BLOB), (TwValue){ .kind = TW_VALUE_BLOB }, "{ }", "\"\"");
	const TwFieldType real = of_kind(TW_FIELD_FLOAT);
	expect_scalar(real, (TwValue){ .kind = TW_VALUE_FLOAT, .real = 1234567.5 }, "1.23457e+06", "1234567.5");
	expect_scalar(real, (TwValue){ .kind = TW_VALUE_FLOAT, .real = NAN }, "nan", "\"NaN\"");
	expect_scalar(real, (TwValue){ .kind = TW_VALUE_FLOAT, .real = -INFINITY }, "-inf", "\"-Infinity\"");
}

Test(fields, empty_compounds)
{
	expect_scalar(of_kind(TW_FIELD_STRUCT), (TwValue){ 0 }, "{ }", "{}");
	expect_scalar(of_kind(TW_FIELD_ARRAY), (TwValue){ 0 }, "[ ]", "[]");
	expect_scalar(of_kind(TW_FIELD_OPTIONAL), (TwValue){ 0 }, "<none>", "null");
}

Test(fields, nested_compounds)
{
	TwFieldType hidden = { .kind = TW_FIELD_INTEGER, .name = "clock", .base = 10, .is_internal = true };
	TwFieldType number = { .kind = TW_FIELD_INTEGER, .name = "n", .base = 10 };
	TwFieldType array = { .kind = TW_FIELD_ARRAY, .name = "list" };
	TwFieldType variant = { .kind = TW_FIELD_VARIANT, .name = "choice" };
	TwFieldType optional = { .kind = TW_FIELD_OPTIONAL, .name = "may\nbe" };
	TwFieldType *members[] = { &hidden, &array, &variant, &optional };
	const TwFieldType structure = {
		.kind = TW_FIELD_STRUCT, .name = "", .children = members, .child_count = 4
	};
	const TwField fields[] = {
		{ .type = &structure, .span = 9 },
		{ .type = &hidden, .value = tw_value_unsigned(9), .span = 1 },
		{ .type = &array, .span = 3 },
		{ .type = &number, .value = tw_value_unsigned(1), .span = 1 },
		{ .type = &number, .value = tw_value_unsigned(2), .span = 1 },
		{ .type = &variant, .span = 2 },
		{ .type = &number, .value = tw_value_unsigned(3), .span = 1 },
		{ .type = &optional, .span = 2 },
		{ .type = &number, .value = tw_value_unsigned(4), .span = 1 },
	};
	expect_field(fields, "{ list = [ [0] = 1, [1] = 2 ], choice = { 3 }, may\\nbe = { 4 } }",
	             "{\"clock\": 9, \"list\": [1, 2], \"choice\": {\"n\": 3}, \"may\\nbe\": 4}");
}
