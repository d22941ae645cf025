/* A field may be of different sorts in different event types. It is enough that one of them fits. */
#include "filter/binding.h"

#include "base/text.h"
#include "filter/builtin.h"
#include "filter/compare.h"
#include "tracewalk/trace.h"

typedef enum {
	SORT_INTEGER = 1 << 0,
	SORT_FLOAT = 1 << 1,
	SORT_TEXT = 1 << 2,
	SORT_LABELS = 1 << 3,
	SORT_ARRAY = 1 << 4,
	SORT_STRUCT = 1 << 5,
	SORT_NUMBER = SORT_INTEGER | SORT_FLOAT,
} Sorts;

enum {
	MOST_LISTED = 8
};

typedef struct {
	TwExpression *expression;
	const TwVocabulary *vocabulary;
	ExprFault *fault;
} Binder;

static char *text_of(const Binder *binder, const ExprNode *node)
{
	return expr_part_copy(binder->expression->text, node->part);
}

static GPtrArray *names_new(void)
{
	return g_ptr_array_new_null_terminated(1, NULL, TRUE);
}

static const char *const *strings_of(const GPtrArray *names)
{
	return (const char *const *)names->pdata;
}

/* "; did you mean 'x'?", or else the choices after `intro` if that is not NULL, or else "". */
static char *suggest(const char *wrong, const GPtrArray *names, const char *intro)
{
	const char *nearest = tw_nearest_name(wrong, strings_of(names));
	if (nearest)
		return g_strdup_printf("; did you mean '%s'?", nearest);
	GString *text = g_string_new(NULL);
	for (guint i = 0; intro && i < MIN(names->len, MOST_LISTED); i++)
		g_string_append_printf(text, "%s%s", i == 0 ? intro : ", ", strings_of(names)[i]);
	if (intro && names->len > MOST_LISTED)
		g_string_append(text, ", ...");
	return g_string_free(text, FALSE);
}

static bool fail_unknown_name(const Binder *binder, const ExprNode *node, const char *otherwise)
{
	const ExprStep *step = node->path.steps;
	g_autoptr(GPtrArray) names = names_new();
	expr_path_add_names(expr_path_unscoped(NULL, 0), binder->vocabulary, names);
	const bool is_alone = node->path.count == 1;
	for (TwBuiltin builtin = 0; is_alone && builtin < TW_BUILTIN_STATE; builtin++)
		g_ptr_array_insert(names, 0, (gpointer)expr_builtin_names[builtin]);
	for (const ExprScope *scope = expr_scopes; !is_alone && scope->name; scope++)
		g_ptr_array_insert(names, 0, (gpointer)scope->name);
	g_autofree char *hint = suggest(step->name, names, NULL);
	if (is_alone && g_str_equal(step->name, "state"))
		return expr_fail(binder->fault, step->part,
		                 "no event has a field 'state'; for a state write state(\"KEY\")");
	return expr_fail(binder->fault, step->part, "no event has a field %s'%s'%s", is_alone ? "" : "or scope ",
	                 step->name, hint[0] != '\0' ? hint : otherwise);
}

/* Blames the first step that leads nowhere. `otherwise` is the advice if no name is near. */
static bool fail_unknown_path(const Binder *binder, const ExprNode *node, const char *otherwise)
{
	ExprPath known = node->path;
	while (known.count > 0 && !expr_path_exists(known, binder->vocabulary))
		known.count--;
	const ExprStep *step = &known.steps[known.count];
	if (step == &g_array_index(node->steps, ExprStep, 0))
		return fail_unknown_name(binder, node, otherwise);

	const char *text = binder->expression->text;
	TwTextPart before = expr_parts_join(node->part, step[-1].part);
	before.length += text[expr_part_end(before)] == ']';
	g_autofree char *parent = expr_part_copy(text, before);
	if (!step->name)
		return expr_fail(binder->fault, step->part, "'%s' has no element %" G_GUINT64_FORMAT " in any event",
		                 parent, step->index);
	g_autoptr(GPtrArray) names = names_new();
	expr_path_add_names(known, binder->vocabulary, names);
	g_autofree char *hint = suggest(step->name, names, known.count > 0 ? "; it has " : NULL);
	return expr_fail(binder->fault, step->part, "no event has a field '%s' in '%s'%s", step->name, parent,
	                 hint);
}

static bool bind_field(const Binder *binder, ExprNode *node, const char *advice)
{
	node->path = expr_path_of(node->steps, binder->vocabulary);
	if (node->path.count == 0) {
		const char *scope = g_array_index(node->steps, ExprStep, 0).name;
		return expr_fail(binder->fault, node->part, "'%s' is a scope; name a field in it, as in %s.NAME",
		                 scope, scope);
	}
	if (expr_path_exists(node->path, binder->vocabulary))
		return true;
	if (!binder->vocabulary->is_growing)
		return fail_unknown_path(binder, node, advice);
	g_autofree char *name = text_of(binder, node);
	g_autofree char *warning = g_strdup_printf("no event type has a field '%s' yet", name);
	if (!binder->expression->warning)
		binder->expression->warning = tw_text_safe(warning);
	return true;
}

static void bind_builtin(TwExpression *expression, ExprNode *node)
{
	expression->builtins |= 1U << node->builtin;
	if (node->builtin != TW_BUILTIN_STATE)
		return;
	guint index = expression->state_keys->len;
	if (!g_ptr_array_find_with_equal_func(expression->state_keys, node->storage->str, g_str_equal, &index))
		g_ptr_array_add(expression->state_keys, node->storage->str);
	node->state_key = index;
}

static GPtrArray *types_of(const ExprNode *node, const TwVocabulary *vocabulary)
{
	if (node->kind == EXPR_FIELD)
		return expr_path_types(node->path, vocabulary);
	GPtrArray *types = g_ptr_array_new();
	if (expr_is_builtin(node, TW_BUILTIN_LOGLEVEL))
		g_ptr_array_add(types, (gpointer)&tw_log_level_type);
	return types;
}

GPtrArray *expr_node_labels(const ExprNode *node, const TwVocabulary *vocabulary)
{
	g_autoptr(GPtrArray) types = types_of(node, vocabulary);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *labels = names_new();
	for (guint i = 0; i < types->len; i++) {
		const TwFieldType *type = g_ptr_array_index(types, i);
		for (const TwLabel *label = type->labels; label && label < type->labels + type->label_count; label++)
			if (g_hash_table_add(seen, (gpointer)label->name))
				g_ptr_array_add(labels, (gpointer)label->name);
	}
	return labels;
}

static Sorts sorts_of(const Binder *binder, const ExprNode *node)
{
	static const Sorts of_builtin[] = {
		[TW_BUILTIN_NAME] = SORT_TEXT,
		[TW_BUILTIN_TIME] = SORT_INTEGER,
		[TW_BUILTIN_TRACE] = SORT_TEXT,
		[TW_BUILTIN_CPU] = SORT_INTEGER,
		[TW_BUILTIN_TID] = SORT_INTEGER,
		[TW_BUILTIN_LOGLEVEL] = SORT_INTEGER | SORT_LABELS,
		[TW_BUILTIN_PID] = SORT_INTEGER,
		[TW_BUILTIN_COMM] = SORT_TEXT,
		[TW_BUILTIN_STATE] = SORT_NUMBER | SORT_TEXT,
	};
	static const Sorts of_field[TW_FIELD_OPTIONAL + 1] = {
		[TW_FIELD_INTEGER] = SORT_INTEGER, [TW_FIELD_BOOL] = SORT_INTEGER, [TW_FIELD_BITS] = SORT_INTEGER,
		[TW_FIELD_FLOAT] = SORT_FLOAT,     [TW_FIELD_STRING] = SORT_TEXT,  [TW_FIELD_BLOB] = SORT_TEXT,
		[TW_FIELD_STRUCT] = SORT_STRUCT,   [TW_FIELD_ARRAY] = SORT_ARRAY,
	};
	if (node->kind == EXPR_BUILTIN)
		return of_builtin[node->builtin];
	if (expr_is_string(node))
		return SORT_TEXT;
	if (node->kind != EXPR_FIELD)
		return node->value.kind == TW_VALUE_FLOAT ? SORT_FLOAT : SORT_INTEGER;
	g_autoptr(GPtrArray) types = types_of(node, binder->vocabulary);
	Sorts sorts = types->len == 0 && binder->vocabulary->is_growing ? SORT_NUMBER | SORT_TEXT : 0;
	for (guint i = 0; i < types->len; i++) {
		const TwFieldType *type = g_ptr_array_index(types, i);
		sorts |= of_field[type->kind] | (type->label_count > 0 ? SORT_LABELS : 0);
	}
	return sorts;
}

static const char *describe(Sorts sorts)
{
	if (sorts & SORT_NUMBER)
		return "a number";
	return sorts & SORT_TEXT ? "text" : "no single value";
}

static bool check_single(const Binder *binder, const ExprNode *node, Sorts sorts)
{
	if (sorts & (SORT_NUMBER | SORT_TEXT))
		return true;
	g_autofree char *text = text_of(binder, node);
	if (sorts & SORT_ARRAY)
		return expr_fail(binder->fault, node->part, "'%s' is an array; pick an element, as in %s[0]", text,
		                 text);
	g_autoptr(GPtrArray) names = names_new();
	expr_path_add_names(node->path, binder->vocabulary, names);
	return expr_fail(binder->fault, node->part, "'%s' is a structure; pick a member, as in %s.%s", text, text,
	                 names->len > 0 ? strings_of(names)[0] : "NAME");
}

static bool fits_any(const ExprNode *string, const GPtrArray *names)
{
	for (guint i = 0; i < names->len; i++) {
		const TwBytes name = tw_bytes_of(strings_of(names)[i]);
		if (string->regex ? expr_regex_matches(string->regex, name)
		                  : expr_wildcard_matches(string->value.bytes, string->stars, name))
			return true;
	}
	return false;
}

static bool check_label(const Binder *binder, const ExprNode *subject, const ExprNode *string)
{
	g_autoptr(GPtrArray) labels = expr_node_labels(subject, binder->vocabulary);
	if (fits_any(string, labels))
		return true;
	g_autofree char *field = text_of(binder, subject);
	g_autofree char *label = text_of(binder, string);
	g_autofree char *hint = suggest(string->storage->str, labels, "; it has ");
	return expr_fail(binder->fault, string->part, "'%s' has no label %s%s", field, label, hint);
}

/* It is no error, because one script serves traces that have the event and traces that lack it. */
static void warn_of_unknown_event(const Binder *binder, const ExprNode *string)
{
	g_autoptr(GPtrArray) names = names_new();
	for (size_t i = 0; i < binder->vocabulary->type_count; i++)
		g_ptr_array_add(names, (gpointer)binder->vocabulary->types[i]->name);
	if (binder->expression->warning || fits_any(string, names))
		return;
	g_autofree char *name = text_of(binder, string);
	g_autofree char *hint = suggest(string->storage->str, names, NULL);
	g_autofree char *warning = g_strdup_printf("no event type is named %s%s", name, hint);
	binder->expression->warning = tw_text_safe(warning);
}

static void warn_of_unknown_trace(const Binder *binder, const ExprNode *string)
{
	g_autoptr(GPtrArray) names = names_new();
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	for (size_t i = 0; i < binder->vocabulary->type_count; i++) {
		const char *name = tw_trace_name(binder->vocabulary->types[i]->trace);
		if (!g_hash_table_add(seen, (gpointer)name))
			continue;
		if (expr_components_fit(tw_bytes_of(name), &(ExprSide){ .node = string }))
			return;
		g_ptr_array_add(names, (gpointer)name);
	}
	if (binder->expression->warning)
		return;
	g_autofree char *name = text_of(binder, string);
	g_autofree char *hint = suggest(string->storage->str, names, "; the traces are ");
	g_autofree char *warning = g_strdup_printf("no trace is named %s%s", name, hint);
	binder->expression->warning = tw_text_safe(warning);
}

/* A star that was escaped, in quotes, is surely meant as it is. */
static void warn_of_star(const Binder *binder, const ExprNode *search)
{
	const bool has_star = search->stars ? search->stars->len > 0 : strchr(search->storage->str, '*') != NULL;
	if (has_star && !binder->expression->warning)
		binder->expression->warning = g_strdup(
			"* is no wildcard in a search for text; leave it out, or compare, as in name == \"sched_*\"");
}

static bool check_pair(const Binder *binder, const ExprNode *comparison, Sorts left,
                       const ExprNode *candidate)
{
	const ExprNode *subject = expr_child(comparison, 0);
	const Sorts right = sorts_of(binder, candidate);
	if (!check_single(binder, candidate, right))
		return false;
	const bool is_equality = expr_relation_is_equality(comparison->relation);
	if (is_equality && expr_is_builtin(subject, TW_BUILTIN_NAME) && expr_is_string(candidate))
		warn_of_unknown_event(binder, candidate);
	if (is_equality && expr_is_builtin(subject, TW_BUILTIN_TRACE) && expr_is_string(candidate))
		warn_of_unknown_trace(binder, candidate);
	if (((left & SORT_NUMBER) && (right & SORT_NUMBER)) || (left & right & SORT_TEXT))
		return true;

	const bool meets_label =
		((left & SORT_LABELS) && (right & SORT_TEXT)) || ((left & SORT_TEXT) && (right & SORT_LABELS));
	if (meets_label && (is_equality || expr_relation_is_regex(comparison->relation)))
		return !expr_is_string(candidate) || check_label(binder, subject, candidate);
	if (meets_label && expr_is_builtin(subject, TW_BUILTIN_LOGLEVEL) && expr_is_string(candidate) &&
	    !check_label(binder, subject, candidate))
		return false;
	if (meets_label)
		return expr_fail(binder->fault, candidate->part,
		                 "labels have no order; use ==, or compare with a number");
	g_autofree char *first = text_of(binder, subject);
	g_autofree char *second = text_of(binder, candidate);
	const bool lacks_quotes = candidate->kind == EXPR_LITERAL && !expr_is_string(candidate);
	return expr_fail(binder->fault, candidate->part, "%s is %s, but %s is %s%s", first, describe(left),
	                 second, describe(right), lacks_quotes ? "; put it in quotes" : "");
}

/* A level's name, quoted or not, becomes its number, so that levels can be ordered. */
static void resolve_log_level(ExprNode *node)
{
	const char *name = expr_is_string(node) && !node->regex ? node->storage->str : "";
	if (node->kind == EXPR_FIELD && node->steps->len == 1)
		name = g_array_index(node->steps, ExprStep, 0).name;
	const TwLogLevel level = expr_log_level_named(name);
	if (level == TW_NO_LOG_LEVEL)
		return;
	node->kind = EXPR_LITERAL;
	node->value = tw_value_signed(level);
}

static bool bind_node(const Binder *binder, ExprNode *node, const char *advice);

static bool bind_comparison(const Binder *binder, const ExprNode *comparison)
{
	ExprNode *subject = expr_child(comparison, 0);
	if (!bind_node(binder, subject, ""))
		return false;
	const Sorts sorts = sorts_of(binder, subject);
	if (!check_single(binder, subject, sorts))
		return false;
	for (guint i = 1; i < comparison->children->len; i++) {
		ExprNode *candidate = expr_child(comparison, i);
		if (expr_is_builtin(subject, TW_BUILTIN_LOGLEVEL))
			resolve_log_level(candidate);
		/* `name == sched_switch` lacks quotes, however near some field's name is. */
		const bool is_word = candidate->kind == EXPR_FIELD && candidate->steps->len == 1;
		if (is_word && (sorts & (SORT_TEXT | SORT_LABELS)) &&
		    !expr_path_exists(expr_path_of(candidate->steps, binder->vocabulary), binder->vocabulary)) {
			g_autofree char *word = text_of(binder, candidate);
			return expr_fail(binder->fault, candidate->part,
			                 "no event has a field '%s'; for the text write \"%s\"", word, word);
		}
		if (!bind_node(binder, candidate, "") || !check_pair(binder, comparison, sorts, candidate))
			return false;
	}
	return true;
}

static bool check_masked(const Binder *binder, const ExprNode *node)
{
	const Sorts sorts = sorts_of(binder, node);
	g_autofree char *text = text_of(binder, node);
	return check_single(binder, node, sorts) &&
	       ((sorts & SORT_INTEGER) ||
	        expr_fail(binder->fault, node->part, "& needs integers, and %s is not one", text));
}

static bool bind_node(const Binder *binder, ExprNode *node, const char *advice)
{
	if (node->kind == EXPR_FIELD)
		return bind_field(binder, node, advice);
	if (node->kind == EXPR_COMPARE)
		return bind_comparison(binder, node);
	if (node->kind == EXPR_BUILTIN)
		bind_builtin(binder->expression, node);
	if (node->kind == EXPR_SEARCH)
		warn_of_star(binder, node);
	const bool is_mask = node->kind == EXPR_MASK;
	for (guint i = 0; i < node->children->len; i++)
		if (!bind_node(binder, expr_child(node, i),
		               is_mask ? "" : "; to search for text, put it in quotes") ||
		    (is_mask && !check_masked(binder, expr_child(node, i))))
			return false;
	return true;
}

bool expr_bind(TwExpression *expression, const TwVocabulary *vocabulary, ExprFault *fault)
{
	return bind_node(&(Binder){ expression, vocabulary, fault }, expression->root, "");
}
