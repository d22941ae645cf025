#include "trace/type.h"

#include <string.h>

TwFieldKind tw_field_type_kind(const TwFieldType *type)
{
	return type->kind;
}

const char *tw_field_type_name(const TwFieldType *type)
{
	return type->name;
}

static void describe(GString *text, const TwFieldType *type)
{
	static const char *const words[] = {
		[TW_FIELD_BOOL] = "bool",       [TW_FIELD_BITS] = "bits",         [TW_FIELD_FLOAT] = "f",
		[TW_FIELD_STRING] = "string",   [TW_FIELD_BLOB] = "blob",         [TW_FIELD_STRUCT] = "struct",
		[TW_FIELD_VARIANT] = "variant", [TW_FIELD_OPTIONAL] = "optional",
	};
	if (type->kind == TW_FIELD_ARRAY)
		describe(text, type->children[0]);
	else if (type->kind == TW_FIELD_INTEGER)
		g_string_append_printf(text, "%s%c%s", type->label_count ? "enum " : "", type->is_signed ? 's' : 'u',
		                       type->bits ? "" : "leb128");
	else
		g_string_append(text, words[type->kind]);

	if (type->bits &&
	    (type->kind == TW_FIELD_INTEGER || type->kind == TW_FIELD_BITS || type->kind == TW_FIELD_FLOAT))
		g_string_append_printf(text, "%u", type->bits);
	if (type->has_length)
		g_string_append_printf(text, "[%" G_GUINT64_FORMAT "]", type->length);
	else if (type->kind == TW_FIELD_ARRAY)
		g_string_append(text, "[]");
}

char *tw_field_type_describe(const TwFieldType *type)
{
	GString *text = g_string_new(NULL);
	describe(text, type);
	return g_string_free(text, FALSE);
}

size_t tw_field_type_child_count(const TwFieldType *type)
{
	return type->child_count;
}

const TwFieldType *tw_field_type_child(const TwFieldType *type, size_t index)
{
	return index < type->child_count ? type->children[index] : NULL;
}

const TwFieldType *tw_field_type_find(const TwFieldType *type, const char *name)
{
	for (size_t i = 0; i < type->child_count; i++)
		if (strcmp(type->children[i]->name, name) == 0)
			return type->children[i];
	return NULL;
}

unsigned tw_field_type_bits(const TwFieldType *type)
{
	return type->bits;
}

bool tw_field_type_is_signed(const TwFieldType *type)
{
	return type->kind == TW_FIELD_INTEGER && type->is_signed;
}

unsigned tw_field_type_base(const TwFieldType *type)
{
	return type->kind == TW_FIELD_INTEGER ? type->base : 0;
}

bool tw_field_type_length(const TwFieldType *type, uint64_t *length)
{
	*length = type->has_length ? type->length : 0;
	return type->has_length;
}

size_t tw_field_type_label_count(const TwFieldType *type)
{
	return type->label_count;
}

const char *tw_field_type_label(const TwFieldType *type, size_t index)
{
	return index < type->label_count ? type->labels[index].name : NULL;
}
