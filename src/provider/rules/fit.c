#include "provider/rules/fit.h"

#include <string.h>

#include "base/text.h"
#include "trace/notice.h"
#include "traceset/traceset.h"

/* `choices` is such as "a | b*". */
static void mark_named(const char *choices, const TwTraceset *traceset, bool *marks)
{
	g_auto(GStrv) globs = g_strsplit(choices, "|", -1);
	for (char **glob = globs; *glob; glob++) {
		g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(g_strstrip(*glob));
		for (guint i = 0; i < traceset->event_types->len; i++)
			marks[i] |= g_pattern_spec_match_string(pattern, tw_traceset_event_type(traceset, i)->name);
	}
}

GPtrArray *fit_types(const TwYaml *on, const TwTraceset *traceset)
{
	g_autofree bool *marks = g_new0(bool, traceset->event_types->len + 1);
	for (size_t i = 0; i < definition_item_count(on); i++)
		mark_named(tw_yaml_text(definition_item(on, i)), traceset, marks);
	GPtrArray *types = g_ptr_array_new();
	for (guint i = 0; i < traceset->event_types->len; i++) {
		if (marks[i] || !on)
			g_ptr_array_add(types, traceset->event_types->pdata[i]);
	}
	return types;
}

static bool names_any(const TwYaml *on, const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) types = fit_types(on, traceset);
	return types->len > 0;
}

TwExpression *fit_expression(const Term *term, const GPtrArray *types, GError **error)
{
	const TwVocabulary vocabulary = { (const TwEventType *const *)types->pdata, types->len, NULL, false };
	g_autoptr(GError) cause = NULL;
	TwExpression *expression = tw_expression_parse_value(term->text, &vocabulary, NULL, &cause);
	/* The column would be of the expression alone, and not of the line. */
	if (!expression)
		tw_yaml_fail(term->place, error, "for this rule, %s", strstr(cause->message, ": ") + 2);
	return expression;
}

static const char *nearest_event(const TwYaml *name, const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
	for (guint i = 0; i < traceset->event_types->len; i++)
		g_ptr_array_add(names, (gpointer)tw_traceset_event_type(traceset, i)->name);
	return tw_nearest_name(tw_yaml_text(name), (const char *const *)names->pdata);
}

static bool fail_on_event(const TwYaml *name, const TwTraceset *traceset, GError **error)
{
	const char *nearest = error ? nearest_event(name, traceset) : NULL;
	if (nearest)
		return tw_yaml_fail(name, error, "the traces have no event '%s'; did you mean '%s'?",
		                    tw_yaml_text(name), nearest);
	return tw_yaml_fail(name, error, "the traces have no event '%s'; 'tracewalk types' lists theirs",
	                    tw_yaml_text(name));
}

static const Clause *clause_at(const TwDefinition *definition, size_t index)
{
	return &g_array_index(definition->clauses, Clause, index);
}

static bool applies(const Clause *clause, const TwTraceset *traceset)
{
	g_autoptr(GPtrArray) types = fit_types(clause->on, traceset);
	if (clause->on || clause->condition->kind != TERM_EXPRESSION)
		return types->len > 0;
	g_autoptr(TwExpression) condition = fit_expression(clause->condition, types, NULL);
	return condition && !tw_expression_warning(condition);
}

bool tw_definition_fits(const TwDefinition *definition, const TwTraceset *traceset, GError **error)
{
	const size_t need_count = definition_item_count(definition->needs);
	for (size_t i = 0; i < need_count; i++) {
		if (!names_any(definition_item(definition->needs, i), traceset))
			return fail_on_event(definition_item(definition->needs, i), traceset, error);
	}
	/* One with no rules is there to switch another off. */
	if (definition->clauses->len == 0)
		return false;
	for (guint i = 0; i < definition->clauses->len; i++) {
		if (need_count > 0 || applies(clause_at(definition, i), traceset))
			return true;
	}
	const Clause *first = clause_at(definition, 0);
	if (first->on)
		return fail_on_event(definition_item(first->on, 0), traceset, error);
	return (!error || tw_definition_check_fields(definition, traceset, error)) &&
	       tw_yaml_fail(first->condition->place, error, "no event of the traces can match this");
}

bool tw_definition_reads(const TwDefinition *definition, const TwTraceset *traceset, const TwTrace *trace)
{
	for (guint i = 0; i < definition->clauses->len; i++) {
		g_autoptr(GPtrArray) types = fit_types(clause_at(definition, i)->on, traceset);
		for (guint j = 0; j < types->len; j++) {
			if (tw_event_type_trace(types->pdata[j]) == trace)
				return true;
		}
	}
	return false;
}

static bool check_term(const Term *term, const GPtrArray *types, GError **error)
{
	if (!term)
		return true;
	for (guint i = 0; term->kind == TERM_FIRST && i < term->parts->len; i++) {
		if (check_term(term_part(term, i), types, NULL))
			return true;
	}
	for (guint i = 0; i < term->parts->len; i++) {
		if (!check_term(term_part(term, i), types, error))
			return false;
	}
	if (term->kind != TERM_EXPRESSION)
		return true;
	g_autoptr(TwExpression) expression = fit_expression(term, types, error);
	return expression != NULL;
}

bool tw_definition_check_fields(const TwDefinition *definition, const TwTraceset *traceset, GError **error)
{
	for (guint i = 0; i < definition->clauses->len; i++) {
		const Clause *clause = clause_at(definition, i);
		g_autoptr(GPtrArray) types = fit_types(clause->on, traceset);
		if (types->len > 0 && !check_term(clause->condition, types, error))
			return false;
		for (guint j = 0; types->len > 0 && j < clause->actions->len; j++) {
			const Action *action = &g_array_index(clause->actions, Action, j);
			if (!check_term(action->key, types, error) || !check_term(action->value, types, error))
				return false;
		}
	}
	return true;
}

static bool is_named_by_a_rule(const TwDefinition *definition, const char *name)
{
	for (guint i = 0; i < definition->clauses->len; i++) {
		const TwYaml *on = clause_at(definition, i)->on;
		for (size_t j = 0; j < definition_item_count(on); j++) {
			if (g_str_equal(tw_yaml_text(definition_item(on, j)), name))
				return true;
		}
	}
	return false;
}

/* The last parts of the keys that the rules write, where those are constant. Ends with NULL. */
static GPtrArray *written_names(const TwDefinition *definition)
{
	GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, true);
	for (guint i = 0; i < definition->clauses->len; i++) {
		const GArray *actions = clause_at(definition, i)->actions;
		for (guint j = 0; j < actions->len; j++) {
			const Term *key = g_array_index(actions, Action, j).key;
			const Term *last = term_part(key, key->parts->len - 1);
			if (last->kind == TERM_CONSTANT)
				g_ptr_array_add(names, last->text);
		}
	}
	return names;
}

/* Rows may show the keys of other providers, so only a near miss is worth a word. */
static void check_row_keys(const TwDefinition *definition, GPtrArray *notices)
{
	g_autoptr(GPtrArray) written = written_names(definition);
	const char *const *names = (const char *const *)written->pdata;
	for (guint i = 0; i < definition->row_groups->len; i++) {
		const DefinedRows *rows = definition->row_groups->pdata[i];
		const char *const shown[] = { rows->group.state, rows->group.detail, rows->name_key };
		for (size_t j = 0; j < G_N_ELEMENTS(shown); j++) {
			const char *nearest =
				shown[j] && !g_strv_contains(names, shown[j]) ? tw_nearest_name(shown[j], names) : NULL;
			if (!nearest)
				continue;
			g_autoptr(GError) slip = NULL;
			tw_yaml_fail(rows->entry, &slip, "no rule sets '%s'; did you mean '%s'?", shown[j], nearest);
			g_ptr_array_add(notices, tw_notice_from_error(TW_NOTICE_REMARK, definition->path, slip));
		}
	}
}

/* An event that was not recorded is no mistake, but one that is nearly the name of an unused one may be. */
void tw_definition_check_names(const TwDefinition *definition, const TwTraceset *traceset, GPtrArray *notices)
{
	check_row_keys(definition, notices);
	for (guint i = 0; i < definition->clauses->len; i++) {
		const TwYaml *on = clause_at(definition, i)->on;
		for (size_t j = 0; j < definition_item_count(on); j++) {
			const TwYaml *name = definition_item(on, j);
			const char *nearest = names_any(name, traceset) ? NULL : nearest_event(name, traceset);
			if (!nearest || is_named_by_a_rule(definition, nearest))
				continue;
			g_autoptr(GError) slip = NULL;
			fail_on_event(name, traceset, &slip);
			g_ptr_array_add(notices, tw_notice_from_error(TW_NOTICE_REMARK, definition->path, slip));
		}
	}
}
