/* A path passes through optionals, and through a variant unless it names one of the options. */
#include "filter/path.h"

#include "base/text.h"
#include "filter/builtin.h"
#include "filter/lexer.h"
#include "filter/pattern.h"

#define BIT(scope) (1U << TW_SCOPE_##scope)

const ExprScope expr_scopes[] = {
	{ "payload", BIT(PAYLOAD) },
	{ "context", BIT(SPECIFIC_CONTEXT) | BIT(COMMON_CONTEXT) },
	{ "packet", BIT(PACKET_CONTEXT) | BIT(PACKET_HEADER) },
	{ "header", BIT(EVENT_HEADER) },
	{ "common_context", BIT(COMMON_CONTEXT) },
	{ "packet_header", BIT(PACKET_HEADER) },
	{ NULL, ~BIT(EVENT_HEADER) },
};

static void clear_step(gpointer step)
{
	g_free(((ExprStep *)step)->name);
}

GArray *expr_steps_new(void)
{
	GArray *steps = g_array_new(FALSE, FALSE, sizeof(ExprStep));
	g_array_set_clear_func(steps, clear_step);
	return steps;
}

const ExprScope *expr_scope_named(const char *name)
{
	for (const ExprScope *scope = expr_scopes; scope->name; scope++)
		if (g_str_equal(scope->name, name))
			return scope;
	return NULL;
}

ExprPath expr_path_unscoped(const ExprStep *steps, size_t count)
{
	return (ExprPath){ expr_scopes[G_N_ELEMENTS(expr_scopes) - 1].scopes, steps, count };
}

ExprPath expr_path_of(const GArray *steps, const TwVocabulary *vocabulary)
{
	const ExprPath bare = expr_path_unscoped(&g_array_index(steps, ExprStep, 0), steps->len);
	const ExprScope *scope = expr_scope_named(bare.steps[0].name);
	if (!scope)
		return bare;
	const ExprPath scoped = { scope->scopes, bare.steps + 1, bare.count - 1 };
	if (scoped.count > 0 && expr_path_exists(scoped, vocabulary))
		return scoped;
	return expr_path_exists(bare, vocabulary) ? bare : scoped;
}

const TwFieldType *expr_path_root(ExprPath path, const TwEventType *type, TwScope *scope)
{
	for (size_t i = TW_SCOPE_COUNT; path.steps[0].name && i-- > 0;) {
		const bool is_searched = (path.scopes & 1U << i) && type->scopes[i];
		const TwFieldType *member =
			is_searched ? tw_field_type_find(type->scopes[i], path.steps[0].name) : NULL;
		*scope = (TwScope)i;
		if (member)
			return member;
	}
	return NULL;
}

static ExprPath rest_of(ExprPath path)
{
	return (ExprPath){ path.scopes, path.steps + 1, path.count - 1 };
}

/* The child of `type` that the path's first step picks, or NULL. */
static const TwFieldType *step_into(const TwFieldType *type, ExprPath path)
{
	if (path.count == 0)
		return NULL;
	if (path.steps->name)
		return type->kind == TW_FIELD_STRUCT || type->kind == TW_FIELD_VARIANT
		           ? tw_field_type_find(type, path.steps->name)
		           : NULL;
	const bool has_element =
		type->kind == TW_FIELD_ARRAY && (!type->has_length || path.steps->index < type->length);
	return has_element ? type->children[0] : NULL;
}

static bool is_passed_through(const TwFieldType *type)
{
	return type->kind == TW_FIELD_VARIANT || type->kind == TW_FIELD_OPTIONAL;
}

static void add_types(const TwFieldType *type, ExprPath path, GPtrArray *types)
{
	const TwFieldType *child = step_into(type, path);
	if (child) {
		add_types(child, rest_of(path), types);
		return;
	}
	if (path.count == 0 && type->kind != TW_FIELD_OPTIONAL)
		g_ptr_array_add(types, (gpointer)type);
	for (size_t i = 0; is_passed_through(type) && i < type->child_count; i++)
		add_types(type->children[i], path, types);
}

static void add_types_of_event(const TwEventType *type, ExprPath path, GPtrArray *types)
{
	TwScope scope = 0;
	const TwFieldType *root = path.count > 0 ? expr_path_root(path, type, &scope) : NULL;
	if (root)
		add_types(root, rest_of(path), types);
	for (size_t i = 0; path.count == 0 && i < TW_SCOPE_COUNT; i++)
		if ((path.scopes & 1U << i) && type->scopes[i])
			g_ptr_array_add(types, (gpointer)type->scopes[i]);
}

GPtrArray *expr_path_types(ExprPath path, const TwVocabulary *vocabulary)
{
	GPtrArray *types = g_ptr_array_new();
	for (size_t i = 0; i < vocabulary->type_count; i++)
		add_types_of_event(vocabulary->types[i], path, types);
	return types;
}

bool expr_path_exists(ExprPath path, const TwVocabulary *vocabulary)
{
	g_autoptr(GPtrArray) types = expr_path_types(path, vocabulary);
	return types->len > 0;
}

void expr_path_add_names(ExprPath path, const TwVocabulary *vocabulary, GPtrArray *names)
{
	g_autoptr(GPtrArray) types = expr_path_types(path, vocabulary);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	for (guint i = 0; i < types->len; i++) {
		const TwFieldType *type = g_ptr_array_index(types, i);
		for (size_t child = 0; child < type->child_count; child++) {
			const char *name = type->children[child]->name;
			if (name[0] != '\0' && g_hash_table_add(seen, (gpointer)name))
				g_ptr_array_add(names, (gpointer)name);
		}
	}
}

static const TwField *element_of(const TwField *array, uint64_t index)
{
	const TwField *element = tw_field_next_child(array, NULL);
	for (; element && index > 0; index--)
		element = tw_field_next_child(array, element);
	return element;
}

const TwField *expr_path_find(ExprPath path, const TwField *scope)
{
	const TwField *field = scope;
	while (field) {
		if (step_into(tw_field_type(field), path)) {
			field = path.steps->name ? tw_field_find(field, path.steps->name)
			                         : element_of(field, path.steps->index);
			path = rest_of(path);
		} else if (is_passed_through(tw_field_type(field))) {
			field = tw_field_next_child(field, NULL);
		} else {
			break;
		}
	}
	return path.count == 0 ? field : NULL;
}

/* Whether it can follow a dot as it stands, rather than in brackets and quotes. */
static bool is_plain_name(const char *name)
{
	const ExprToken token = expr_token_at(name, 0);
	g_autofree char *safe = tw_text_safe(name);
	return expr_token_is_name(name, token) && token.part.length == strlen(name) && g_str_equal(safe, name);
}

bool expr_name_stands_alone(const char *name)
{
	TwBuiltin builtin = 0;
	TwValue constant;
	return is_plain_name(name) && expr_token_at(name, 0).kind == EXPR_TOKEN_WORD && !expr_scope_named(name) &&
	       !(expr_builtin_named(name, &builtin) && builtin != TW_BUILTIN_STATE) &&
	       !expr_constant_named(name, &constant);
}

void expr_append_member(GString *path, const char *name)
{
	if (is_plain_name(name)) {
		g_string_append_printf(path, ".%s", name);
		return;
	}
	expr_quote(g_string_append_c(path, '['), tw_bytes_of(name), false);
	g_string_append_c(path, ']');
}
