/* From fields and values back to the language. */
#include "filter/spell.h"

#include "filter/number.h"
#include "filter/parser.h"
#include "trace/fields.h"

static bool holds(const TwField *ancestor, const TwField *field)
{
	return ancestor && field >= ancestor && field < ancestor + ancestor->span;
}

static bool leads_to(unsigned scopes, const TwEventType *type, const char *name, TwScope wanted)
{
	const ExprStep step = { .name = (char *)name };
	TwScope found = 0;
	return expr_path_root((ExprPath){ scopes, &step, 1 }, type, &found) && found == wanted;
}

/* With its scope only if the name alone would mean something else. */
static void append_root(GString *path, const TwEventType *type, TwScope scope, const char *name)
{
	if (expr_name_stands_alone(name) && leads_to(expr_path_unscoped(NULL, 0).scopes, type, name, scope)) {
		g_string_append(path, name);
		return;
	}
	const ExprScope *named = expr_scopes;
	while (named[1].name && !leads_to(named->scopes, type, name, scope))
		named++;
	expr_append_member(g_string_append(path, named->name), name);
}

char *tw_spell_path(const TwEventType *type, const TwFields *fields, const TwField *field)
{
	TwScope scope = TW_SCOPE_PAYLOAD;
	while (scope > 0 && !holds(tw_fields_scope(fields, scope), field))
		scope--;
	const TwField *parent = tw_fields_scope(fields, scope);
	if (!holds(parent, field) || parent == field)
		return NULL;
	GString *path = g_string_new(NULL);
	while (parent != field) {
		const TwField *child = parent + 1;
		size_t index = 0;
		for (; !holds(child, field); index++)
			child += child->span;
		if (path->len == 0)
			append_root(path, type, scope, child->type->name);
		else if (parent->type->kind == TW_FIELD_ARRAY)
			g_string_append_printf(path, "[%zu]", index);
		else if (parent->type->kind == TW_FIELD_STRUCT ||
		         (parent->type->kind == TW_FIELD_VARIANT && child->type->name[0] != '\0'))
			expr_append_member(path, child->type->name);
		parent = child;
	}
	return g_string_free(path, FALSE);
}

/* The label that stands for this value and no other, if there is one. */
static const char *own_label(const TwValue *value, const TwFieldType *type)
{
	if (!type || type->kind != TW_FIELD_INTEGER || !tw_value_is_integer(value))
		return NULL;
	for (size_t i = 0; i < type->label_count; i++) {
		const TwLabel *label = &type->labels[i];
		if (label->range_count != 1 || label->ranges->low != value->unsigned_int ||
		    label->ranges->high != value->unsigned_int)
			continue;
		size_t uses = 0;
		for (size_t other = 0; other < type->label_count; other++)
			uses += g_str_equal(type->labels[other].name, label->name);
		return uses == 1 ? label->name : NULL;
	}
	return NULL;
}

char *tw_spell_value(const TwValue *value, const TwFieldType *type)
{
	if (value->kind == TW_VALUE_NONE)
		return NULL;
	GString *text = g_string_new(NULL);
	g_autoptr(GString) digits = g_string_new(NULL);
	const char *label = own_label(value, type);
	if (label)
		expr_quote(text, tw_bytes_of(label), true);
	else if (expr_is_number(value))
		expr_number_append(text, value, type ? type->base : 10);
	else
		expr_quote(text, value->kind == TW_VALUE_BLOB ? expr_blob_text(value->bytes, digits) : value->bytes,
		           true);
	return g_string_free(text, FALSE);
}

char *tw_spell_term(const char *path, const TwValue *value, const TwFieldType *type, bool excludes)
{
	g_autofree char *literal = tw_spell_value(value, type);
	return literal ? g_strdup_printf(excludes ? "!(%s == %s)" : "%s == %s", path, literal) : NULL;
}

static bool needs_parentheses(const char *text)
{
	int depth = 0;
	for (ExprToken token = expr_token_at(text, 0); token.kind != EXPR_TOKEN_END;
	     token = expr_token_after(text, token)) {
		depth += (token.kind == EXPR_TOKEN_OPEN) - (token.kind == EXPR_TOKEN_CLOSE);
		/* An unquoted time may hold a lone quote, after which tokens cannot be trusted. */
		const bool may_mislead = expr_part_is(text, token.part, "time") && strpbrk(text, "\"'");
		if ((token.kind == EXPR_TOKEN_OR && depth <= 0) || may_mislead)
			return true;
	}
	return false;
}

static void append_conjunct(GString *both, const char *text)
{
	if (expr_is_plain_text(text))
		expr_quote(both, tw_bytes_of(text), false);
	else
		g_string_append_printf(both, needs_parentheses(text) ? "(%s)" : "%s", text);
}

char *tw_spell_both(const char *first, const char *second)
{
	g_autofree char *left = g_strstrip(g_strdup(first ? first : ""));
	g_autofree char *right = g_strstrip(g_strdup(second ? second : ""));
	if (left[0] == '\0' || right[0] == '\0')
		return g_strconcat(left, right, NULL);
	GString *both = g_string_new(NULL);
	append_conjunct(both, left);
	append_conjunct(g_string_append(both, " && "), right);
	return g_string_free(both, FALSE);
}
