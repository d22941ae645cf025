/* A value is searched as it is shown: a number in its base and in decimal, with its labels. */
#include "filter/search.h"

#include "filter/number.h"

static bool has_capital(const GString *text, bool is_unicode)
{
	for (const char *at = text->str; at < text->str + text->len;
	     at = is_unicode ? g_utf8_next_char(at) : at + 1)
		if (is_unicode ? g_unichar_isupper(g_utf8_get_char(at)) : g_ascii_isupper(*at))
			return true;
	return false;
}

static bool could_be_in_number(const char *text)
{
	return text[strspn(text, "+-.x" G_CSET_DIGITS "abcdefABCDEF")] == '\0' ||
	       strstr("-inf nan true false", text);
}

void expr_search_prepare(ExprNode *node)
{
	const GString *text = node->storage;
	const bool is_unicode = g_utf8_validate_len(text->str, text->len, NULL) && !g_str_is_ascii(text->str);
	node->kind = EXPR_SEARCH;
	node->value = tw_value_text(tw_bytes_of_string(text));
	node->ignores_case = !has_capital(text, is_unicode);
	node->may_be_number = could_be_in_number(text->str);
	if (node->ignores_case && is_unicode) {
		g_autofree char *pattern = g_regex_escape_string(text->str, -1);
		node->regex = expr_regex_new(pattern, true, NULL);
	}
}

static bool is_in(const ExprNode *search, TwBytes text)
{
	const TwBytes wanted = search->value.bytes;
	if (search->regex)
		return expr_regex_matches(search->regex, text);
	if (text.length < wanted.length || wanted.length == 0)
		return wanted.length == 0;
	if (!search->ignores_case)
		return memmem(text.data, text.length, wanted.data, wanted.length);
	for (size_t start = 0; start + wanted.length <= text.length; start++) {
		size_t same = 0;
		for (; same < wanted.length; same++) {
			const char byte = text.data[start + same];
			if ((byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte) != wanted.data[same])
				break;
		}
		if (same == wanted.length)
			return true;
	}
	return false;
}

static bool is_in_name(const ExprNode *search, const char *name)
{
	return is_in(search, tw_bytes_of(name));
}

static bool may_be_in_type(const ExprNode *search, const TwFieldType *type)
{
	if (type->kind == TW_FIELD_STRING || is_in_name(search, type->name))
		return true;
	for (size_t i = 0; i < type->label_count; i++)
		if (is_in_name(search, type->labels[i].name))
			return true;
	for (size_t i = 0; i < type->child_count; i++)
		if (may_be_in_type(search, type->children[i]))
			return true;
	return search->may_be_number && type->kind < TW_FIELD_STRUCT;
}

TwVerdict expr_search_verdict(const ExprNode *search, const TwEventType *type)
{
	if (is_in_name(search, type->name))
		return TW_VERDICT_ALWAYS;
	TwVerdict verdict = TW_VERDICT_NEVER;
	for (TwScope scope = EXPR_FIRST_SEARCHED_SCOPE; scope < TW_SCOPE_COUNT; scope++) {
		const TwFieldType *root = type->scopes[scope];
		for (size_t i = 0; root && i < root->child_count; i++) {
			if (is_in_name(search, root->children[i]->name))
				return TW_VERDICT_ALWAYS;
			if (may_be_in_type(search, root->children[i]))
				verdict = TW_VERDICT_DEPENDS;
		}
	}
	return verdict;
}

static bool is_in_number(const ExprNode *search, const TwValue *value, unsigned base, GString *scratch)
{
	expr_number_append(g_string_truncate(scratch, 0), value, base);
	return is_in(search, tw_bytes_of_string(scratch));
}

static bool is_in_value(const ExprNode *search, const TwField *field, GString *scratch)
{
	const TwValue *value = tw_field_value(field);
	if (value->kind == TW_VALUE_STRING)
		return is_in(search, value->bytes);
	size_t state = 0;
	for (const char *label; (label = tw_field_next_label(field, &state));)
		if (is_in_name(search, label))
			return true;
	if (!search->may_be_number || value->kind == TW_VALUE_NONE)
		return false;
	if (value->kind == TW_VALUE_BLOB)
		return is_in(search, expr_blob_text(value->bytes, scratch));
	return is_in_number(search, value, 10, scratch) ||
	       (tw_field_type(field)->base == 16 && is_in_number(search, value, 16, scratch));
}

/* The names of a scope's own members have been searched for the verdict. */
static bool is_in_children(const ExprNode *search, const TwField *parent, bool is_scope, GString *scratch)
{
	for (const TwField *field = NULL; (field = tw_field_next_child(parent, field));)
		if ((!is_scope && is_in_name(search, tw_field_type(field)->name)) ||
		    is_in_value(search, field, scratch) || is_in_children(search, field, false, scratch))
			return true;
	return false;
}

bool expr_search_fields(const ExprNode *search, const TwFields *fields, GString *scratch)
{
	for (TwScope scope = EXPR_FIRST_SEARCHED_SCOPE; scope < TW_SCOPE_COUNT; scope++) {
		const TwField *root = tw_fields_scope(fields, scope);
		if (root && is_in_children(search, root, true, scratch))
			return true;
	}
	return false;
}
