/* What the tests of metadata share. */
#include "tests/ctf/metadata/helpers.h"

#include <inttypes.h>
#include <string.h>

CtfMetadata *parse_leniently(const char *text)
{
	g_autoptr(GError) error = NULL;
	CtfMetadata *metadata = ctf_metadata_parse((TwBytes){ text, strlen(text) }, "m", &error);
	cr_assert_not_null(metadata, "%s", error->message);
	return metadata;
}

CtfMetadata *parse(const char *text)
{
	CtfMetadata *metadata = parse_leniently(text);
	cr_assert_eq(metadata->notices->len, 0, "%s", tw_notice_cause(g_ptr_array_index(metadata->notices, 0)));
	return metadata;
}

const CtfStreamClass *stream_class_at(const CtfMetadata *metadata, guint index)
{
	cr_assert_lt(index, metadata->stream_classes->len);
	return g_ptr_array_index(metadata->stream_classes, index);
}

const CtfEventClass *event_class_at(const CtfMetadata *metadata, guint index)
{
	const GPtrArray *event_classes = stream_class_at(metadata, 0)->event_classes;
	cr_assert_lt(index, event_classes->len);
	return g_ptr_array_index(event_classes, index);
}

const CtfField *first_payload(const CtfMetadata *metadata)
{
	return ctf_event_class_scope(event_class_at(metadata, 0), TW_SCOPE_PAYLOAD);
}

size_t count_violations(const CtfMetadata *metadata)
{
	size_t count = 0;
	for (guint i = 0; i < metadata->notices->len; i++)
		count += tw_notice_kind(g_ptr_array_index(metadata->notices, i)) == TW_NOTICE_VIOLATION;
	return count;
}

static void spell_field(GString *text, const CtfField *field);

static void spell_ranges(GString *text, const TwValueRange *ranges, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		g_string_append_printf(text, "(%" PRId64, (int64_t)ranges[i].low);
		if (ranges[i].high != ranges[i].low)
			g_string_append_printf(text, "-%" PRId64, (int64_t)ranges[i].high);
		g_string_append_c(text, ')');
	}
}

static void spell_children(GString *text, const CtfField *field)
{
	for (size_t i = 0; i < field->type.child_count; i++) {
		const CtfField *child = ctf_field_child(field, i);
		g_string_append_printf(text, "%s%s", i > 0 ? " " : "", child->type.name);
		spell_ranges(text, child->selector_ranges, child->selector_range_count);
		g_string_append_c(text, ':');
		spell_field(text, child);
	}
}

static void spell_number(GString *text, const CtfField *field)
{
	const TwFieldType *type = &field->type;
	if (type->kind == TW_FIELD_FLOAT)
		g_string_append_printf(text, "f%ue%u", type->bits, field->exponent_bits);
	else
		g_string_append_printf(text, "%c%u", type->is_signed ? 's' : 'u', type->bits);
	if (field->big_endian)
		g_string_append(text, "be");
	if (type->kind == TW_FIELD_INTEGER && type->base != 10)
		g_string_append_printf(text, "/%u", type->base);
	for (size_t i = 0; i < type->label_count; i++) {
		g_string_append_printf(text, "|%s", type->labels[i].name);
		spell_ranges(text, type->labels[i].ranges, type->labels[i].range_count);
	}
}

static void spell_type(GString *text, const CtfField *field)
{
	if (field->layout == CTF_FIXED)
		spell_number(text, field);
	if (field->type.kind == TW_FIELD_STRING)
		g_string_append(text, "string");
	if (field->type.has_length)
		g_string_append_printf(text, "[%" PRIu64 "]", field->type.length);
	if (field->source_slot != CTF_NO_SLOT)
		g_string_append_printf(text, field->layout == CTF_VARIANT ? "<$%u>" : "[$%u]", field->source_slot);
	if (field->type.kind == TW_FIELD_ARRAY) {
		spell_field(text, ctf_field_child(field, 0));
	} else if (field->layout == CTF_STRUCT || field->layout == CTF_VARIANT) {
		g_string_append_c(text, '{');
		spell_children(text, field);
		g_string_append_c(text, '}');
	}
}

static void spell_field(GString *text, const CtfField *field)
{
	static const char *const roles[CTF_ROLE_COUNT] = {
		"magic",    "uuid", "class",       "stream",     "total",    "content", "end", "discarded",
		"sequence", "cpu",  "compression", "encryption", "checksum", "time",    "id",
	};
	spell_type(text, field);
	if (field->alignment != 8)
		g_string_append_printf(text, "@%u", field->alignment);
	if (field->slot != CTF_NO_SLOT)
		g_string_append_printf(text, ">%u", field->slot);
	for (CtfRole role = 0; role < CTF_ROLE_COUNT; role++)
		if (field->roles & CTF_ROLE_BIT(role))
			g_string_append_printf(text, "#%s", roles[role]);
	if (field->type.is_internal)
		g_string_append_c(text, '!');
}

void expect_members(const CtfField *structure, const char *expected)
{
	g_autoptr(GString) text = g_string_new(NULL);
	cr_assert_not_null(structure);
	spell_children(text, structure);
	cr_expect_str_eq(text->str, expected);
}

void expect_payload(const char *text, const char *expected)
{
	g_autoptr(CtfMetadata) metadata = parse(text);
	expect_members(first_payload(metadata), expected);
}

void expect_outcome_of(TwBytes contents, const char *expected)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(CtfMetadata) metadata = ctf_metadata_parse(contents, "m", &error);
	g_autoptr(GString) outcome = g_string_new(NULL);
	if (!metadata)
		g_string_printf(outcome, "%s: %s", error->code == TW_ERROR_UNSUPPORTED ? "unsupported" : "error",
		                error->message);
	for (guint i = 0; metadata && i < metadata->notices->len; i++) {
		const TwNotice *notice = g_ptr_array_index(metadata->notices, i);
		g_autofree char *description = tw_notice_describe(notice);
		g_string_append_printf(outcome, "%s%s: %s", i > 0 ? "\n" : "",
		                       notice->kind == TW_NOTICE_VIOLATION ? "violation" : "remark", description);
	}
	cr_expect_str_eq(outcome->str, expected);
}

void expect_outcome(const char *text, const char *expected)
{
	expect_outcome_of((TwBytes){ text, strlen(text) }, expected);
}
