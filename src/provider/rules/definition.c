/* Reading a provider's file, and finding the mistakes that need no trace to be seen. */
#include "provider/rules/definition.h"

#include <string.h>

#include "base/storage.h"
#include "provider/rules/fit.h"
#include "provider/rules/run.h"

#define NEWEST_VERSION 1
/* Raise it when the same rules would give other states: those in the cache are then built again. */
#define ENGINE_VERSION "1"

static const char *const action_names[] = {
	[ACTION_SET] = "set",   [ACTION_CLEAR] = "clear", [ACTION_ADD] = "add",
	[ACTION_PUSH] = "push", [ACTION_POP] = "pop",
};

static const char *const owner_meanings[] = {
	"{context.tid | perf_tid | context.vtid | state(cpus/{cpu | 0}/thread)}",
	"{context.pid | perf_pid | context.vpid | state(threads/{tid}/pid)}",
	"{context.procname | state(threads/{tid}/name)}",
};

size_t definition_item_count(const TwYaml *node)
{
	if (!node || tw_yaml_is_null(node))
		return 0;
	return tw_yaml_kind(node) == TW_YAML_LIST ? tw_yaml_count(node) : 1;
}

const TwYaml *definition_item(const TwYaml *node, size_t index)
{
	return tw_yaml_kind(node) == TW_YAML_LIST ? tw_yaml_child(node, index) : node;
}

bool definition_expect_texts(const TwYaml *node, GError **error)
{
	for (size_t i = 0; i < definition_item_count(node); i++) {
		const TwYaml *item = definition_item(node, i);
		if (!tw_yaml_expect(item, TW_YAML_SCALAR, error))
			return false;
		if (!*tw_yaml_text(item))
			return tw_yaml_fail(item, error, "'%s' has an empty entry", tw_yaml_key(node));
	}
	return true;
}

/* YAML reads an unquoted {id} as a map, but what was meant is plain. */
static char *text_of_value(const TwYaml *node, GError **error)
{
	const bool is_map = tw_yaml_kind(node) == TW_YAML_MAP;
	if (is_map && tw_yaml_count(node) == 1 && tw_yaml_is_null(tw_yaml_child(node, 0)))
		return g_strdup_printf("{%s}", tw_yaml_key(tw_yaml_child(node, 0)));
	return tw_yaml_expect(node, TW_YAML_SCALAR, error) ? g_strdup(tw_yaml_text(node)) : NULL;
}

static bool read_value(Terms *terms, const TwYaml *line, Action *action, GError **error)
{
	if (definition_item_count(line) == 0)
		return tw_yaml_fail(line, error, "'%s' has no value%s", tw_yaml_key(line),
		                    action->kind == ACTION_SET ? "; to take its value away, use 'clear'" : "");
	Term *choice = terms_add(terms, TERM_FIRST, line);
	for (size_t i = 0; i < definition_item_count(line); i++) {
		const TwYaml *item = definition_item(line, i);
		g_autofree char *text = text_of_value(item, error);
		if (!text)
			return false;
		const bool is_amount = action->kind == ACTION_ADD;
		const bool is_negated = is_amount && item == line && g_str_has_prefix(text, "-{");
		const bool has_sign = is_negated || (is_amount && *text == '+');
		const Term *value = terms_parse_value(terms, item, text + has_sign, error);
		if (!value)
			return false;
		if (is_amount && (value->kind == TERM_TEXT || value->value.kind == TW_VALUE_STRING))
			return tw_yaml_fail(item, error, "'%s' is no number to add; write 1, -1 or \"{FIELD}\"", text);
		if (is_negated)
			action->kind = ACTION_SUBTRACT;
		g_ptr_array_add(choice->parts, (gpointer)value);
	}
	action->value = choice->parts->len == 1 ? term_part(choice, 0) : choice;
	return true;
}

static bool read_actions(Terms *terms, const TwYaml *node, ActionKind kind, Clause *clause, GError **error)
{
	const bool has_values = kind == ACTION_POP ? tw_yaml_kind(node) == TW_YAML_MAP : kind != ACTION_CLEAR;
	if (has_values ? !tw_yaml_expect(node, TW_YAML_MAP, error) : !definition_expect_texts(node, error))
		return false;
	const size_t count = has_values ? tw_yaml_count(node) : definition_item_count(node);
	if (count == 0)
		return tw_yaml_fail(node, error, "'%s' names no key; indent its lines under it", tw_yaml_key(node));
	for (size_t i = 0; i < count; i++) {
		const TwYaml *line = has_values ? tw_yaml_child(node, i) : definition_item(node, i);
		const char *key = has_values ? tw_yaml_key(line) : tw_yaml_text(line);
		Action action = { .kind = kind, .key = terms_parse_key(terms, line, key, error) };
		if (!action.key || (has_values && !read_value(terms, line, &action, error)))
			return false;
		g_array_append_val(clause->actions, action);
	}
	return true;
}

static bool read_clause(Terms *terms, const TwYaml *rule, Clause *clause, GError **error)
{
	static const char *const keys[] = { "on", "if", "set", "clear", "add", "push", "pop", NULL };
	if (!tw_yaml_expect_keys(rule, keys, error))
		return false;
	clause->on = tw_yaml_find(rule, "on");
	const TwYaml *condition = tw_yaml_find(rule, "if");
	const char *text = NULL;
	if (!definition_expect_texts(clause->on, error) || !tw_yaml_read_string(condition, &text, error))
		return false;
	if ((clause->on || !text) && definition_item_count(clause->on) == 0)
		return tw_yaml_fail(rule, error, "this rule names no event; add 'on: NAME'");
	if (text && !(clause->condition = terms_parse_condition(terms, condition, text, error)))
		return false;
	for (size_t i = 0; i < tw_yaml_count(rule); i++) {
		const TwYaml *node = tw_yaml_child(rule, i);
		for (ActionKind kind = 0; kind < G_N_ELEMENTS(action_names); kind++) {
			if (g_strcmp0(action_names[kind], tw_yaml_key(node)) == 0 &&
			    !read_actions(terms, node, kind, clause, error))
				return false;
		}
	}
	return clause->actions->len > 0 ||
	       tw_yaml_fail(rule, error, "this rule does nothing; add set, clear, add, push or pop");
}

static bool read_rules(TwDefinition *definition, GError **error)
{
	const TwYaml *rules = tw_yaml_require(definition->file, "rules", error);
	if (!rules || !tw_yaml_expect(rules, TW_YAML_LIST, error))
		return false;
	g_array_set_size(definition->clauses, (guint)tw_yaml_count(rules));
	for (size_t i = 0; i < tw_yaml_count(rules); i++) {
		Clause *clause = &g_array_index(definition->clauses, Clause, i);
		clause->actions = g_array_new(false, false, sizeof(Action));
		if (!read_clause(&definition->terms, tw_yaml_child(rules, i), clause, error))
			return false;
	}
	return true;
}

static bool read_abbreviations(TwDefinition *definition, GError **error)
{
	const TwYaml *lines = tw_yaml_find(definition->file, "define");
	if (lines && !tw_yaml_expect(lines, TW_YAML_MAP, error))
		return false;
	for (size_t i = 0; lines && i < tw_yaml_count(lines); i++) {
		if (!terms_define(&definition->terms, tw_yaml_child(lines, i), error))
			return false;
	}
	return true;
}

static bool read_kept(TwDefinition *definition, GError **error)
{
	const TwYaml *globs = tw_yaml_find(definition->file, "keep");
	if (!definition_expect_texts(globs, error))
		return false;
	for (size_t i = 0; i < definition_item_count(globs); i++) {
		const TwYaml *item = definition_item(globs, i);
		g_autofree char *glob = terms_expand(&definition->terms, item, tw_yaml_text(item), error);
		if (!glob)
			return false;
		if (strchr(glob, '{'))
			return tw_yaml_fail(item, error, "in '%s': 'keep' takes * in place of a placeholder", glob);
		g_ptr_array_add(definition->kept, g_steal_pointer(&glob));
	}
	return true;
}

static bool read_rows(TwDefinition *definition, GError **error)
{
	const TwYaml *entries = tw_yaml_find(definition->file, "rows");
	for (size_t i = 0; i < definition_item_count(entries); i++) {
		DefinedRows *rows = defined_rows_read(definition_item(entries, i), error);
		if (!rows)
			return false;
		g_ptr_array_add(definition->row_groups, rows);
		for (size_t earlier = 0; earlier < i; earlier++) {
			const DefinedRows *other = definition->row_groups->pdata[earlier];
			if (g_str_equal(other->group.title, rows->group.title))
				return tw_yaml_fail(definition_item(entries, i), error,
				                    "other rows are called '%s' too; give these a 'title'",
				                    rows->group.title);
		}
	}
	return true;
}

static void clear_clause(gpointer clause)
{
	g_clear_pointer(&((Clause *)clause)->actions, g_array_unref);
}

static TwDefinition *definition_new(const char *path, const char *text, size_t length)
{
	TwDefinition *definition = g_new0(TwDefinition, 1);
	definition->path = g_strdup(path);
	definition->name = g_path_get_basename(path);
	if (g_str_has_suffix(definition->name, ".yaml") || g_str_has_suffix(definition->name, ".yml"))
		*strrchr(definition->name, '.') = '\0';
	g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length);
	definition->digest = g_strconcat(ENGINE_VERSION "-", digest, NULL);
	terms_init(&definition->terms);
	definition->clauses = g_array_new(false, true, sizeof(Clause));
	g_array_set_clear_func(definition->clauses, clear_clause);
	definition->kept = g_ptr_array_new_with_free_func(g_free);
	definition->row_groups = g_ptr_array_new_null_terminated(1, (GDestroyNotify)defined_rows_free, true);
	return definition;
}

static TwProvider *start(const TwProviderType *type, TwStates *states, const TwTraceset *traceset)
{
	return tw_definition_start((const TwDefinition *)type, states, traceset, false);
}

static TwProvider *start_midway(const TwProviderType *type, TwStates *states, const TwTraceset *traceset)
{
	return tw_definition_start((const TwDefinition *)type, states, traceset, true);
}

static bool shows(const TwProviderType *type, const TwTraceset *traceset, const TwTrace *trace)
{
	return type->row_groups[0] && tw_definition_reads((const TwDefinition *)type, traceset, trace);
}

static bool uses_symbols(const Terms *terms)
{
	for (guint i = 0; i < terms->all->len; i++) {
		if (((const Term *)terms->all->pdata[i])->kind == TERM_SYMBOL)
			return true;
	}
	return false;
}

TwDefinition *tw_definition_parse(const char *path, const char *text, size_t length, GError **error)
{
	static const char *const keys[] = { "version", "needs", "define", "rules", "keep", "rows", NULL };
	g_autoptr(TwDefinition) definition = definition_new(path, text, length);
	const TwYaml *file = definition->file = tw_yaml_parse(path, text, length, error);
	if (!file || !tw_yaml_expect_version(file, NEWEST_VERSION, error) ||
	    !tw_yaml_expect_keys(file, keys, error))
		return NULL;
	for (size_t i = 0; i < G_N_ELEMENTS(owner_meanings); i++)
		definition->owner[i] = terms_parse_value(&definition->terms, file, owner_meanings[i], NULL);
	definition->needs = tw_yaml_find(file, "needs");
	if (!definition_expect_texts(definition->needs, error) || !read_abbreviations(definition, error) ||
	    !read_rules(definition, error) || !read_kept(definition, error) || !read_rows(definition, error))
		return NULL;
	definition->type = (TwProviderType){
		.name = definition->name,
		.version = definition->digest,
		.uses_symbols = uses_symbols(&definition->terms),
		.start = start,
		.start_midway = start_midway,
		.shows = shows,
		.row_groups = (const TwRowGroup *const *)definition->row_groups->pdata,
	};
	return g_steal_pointer(&definition);
}

TwDefinition *tw_definition_load(const char *path, GError **error)
{
	g_autoptr(GString) text = tw_storage_read(path, error);
	return text ? tw_definition_parse(path, text->str, text->len, error) : NULL;
}

void tw_definition_free(TwDefinition *definition)
{
	if (!definition)
		return;
	g_ptr_array_unref(definition->row_groups);
	g_ptr_array_unref(definition->kept);
	g_array_unref(definition->clauses);
	terms_clear(&definition->terms);
	g_clear_pointer(&definition->file, tw_yaml_free);
	g_free(definition->digest);
	g_free(definition->name);
	g_free(definition->path);
	g_free(definition);
}
