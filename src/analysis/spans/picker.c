/*
 * Each simple condition is tested on both events, and only then are !, && and || applied. So a filter can
 * join an argument to a result, and a negation is not satisfied by the event that lacks the field.
 */
#include "analysis/spans/picker.h"

#include <inttypes.h>

#include "analysis/query/matcher.h"
#include "filter/syntax.h"

/* A condition with no !, && or || in it. */
typedef struct {
	ExprNode node;           /* A shallow copy. */
	TwExpression expression; /* Likewise, with `node` for its root. */
	TwEvaluator *evaluator;
	bool is_about_time;
} Condition;

/* One of the query's expressions, whose surroundings can put a subject in place of the owner. */
typedef struct {
	TwSurroundings surroundings;
	const TwExpression *expression;
	TwBinding *binding;
	const TwSubject *subject;
} Clause;

struct TwPicker {
	TwQuery *query;
	GPtrArray *conditions; /* In the order of the text. */
	Clause *clauses;
	guint clause_count;
};

struct TwFindings {
	bool is_left_out; /* By tw_query_without(). */
	bool is_met[];    /* By condition. */
};

static TwValue read_subject_pid(const Clause *clause, const TwEvent *event)
{
	const TwBinding *binding = clause->binding;
	if (!binding->setting->states)
		return (TwValue){ 0 };
	g_autofree char *path = g_strdup_printf("threads/%" PRId64 "/pid", clause->subject->tid);
	return tw_lookup_read(&(TwLookup){ 0 }, binding->setting->states,
	                      binding->hosts[event->chunk->stream->trace->index], path, tw_event_sort_time(event),
	                      TW_LOOKUP_BACKDATED);
}

static TwValue read_owner(TwSurroundings *surroundings, const TwEvent *event, TwBuiltin builtin)
{
	const Clause *clause = (Clause *)surroundings;
	TwSurroundings *usual = &clause->binding->surroundings;
	if (!clause->subject)
		return usual->owner(usual, event, builtin);
	if (builtin == TW_BUILTIN_TID)
		return tw_value_signed(clause->subject->tid);
	if (builtin == TW_BUILTIN_PID)
		return read_subject_pid(clause, event);
	return *clause->subject->comm ? tw_value_string(clause->subject->comm) : (TwValue){ 0 };
}

static TwValue read_state(TwSurroundings *surroundings, const TwEvent *event, size_t key)
{
	TwSurroundings *usual = &((Clause *)surroundings)->binding->surroundings;
	return usual->state(usual, event, key);
}

static bool is_connective(const ExprNode *node)
{
	return node->kind == EXPR_ALL || node->kind == EXPR_ANY || node->kind == EXPR_NOT;
}

/* It is followed by its opposite, which neither event may meet. */
static bool is_denial(const ExprNode *node)
{
	return node->kind == EXPR_COMPARE &&
	       (node->relation == EXPR_UNEQUAL || node->relation == EXPR_MISMATCHES);
}

static guint child_count(const ExprNode *node)
{
	return node->children ? node->children->len : 0;
}

static bool mentions_time(const ExprNode *node)
{
	bool does = expr_is_builtin(node, TW_BUILTIN_TIME);
	for (guint i = 0; i < child_count(node); i++)
		does |= mentions_time(expr_child(node, i));
	return does;
}

static void add_condition(TwPicker *picker, Clause *clause, const ExprNode *node, ExprRelation relation)
{
	Condition *condition = g_new(Condition, 1);
	*condition = (Condition){ *node, *clause->expression, NULL, mentions_time(node) };
	condition->node.relation = relation;
	condition->expression.root = &condition->node;
	condition->evaluator = tw_evaluator_new(&condition->expression, &clause->surroundings);
	g_ptr_array_add(picker->conditions, condition);
}

static void add_conditions(TwPicker *picker, Clause *clause, const ExprNode *node)
{
	if (is_connective(node)) {
		for (guint i = 0; i < child_count(node); i++)
			add_conditions(picker, clause, expr_child(node, i));
		return;
	}
	add_condition(picker, clause, node, node->relation);
	if (is_denial(node))
		add_condition(picker, clause, node, node->relation == EXPR_UNEQUAL ? EXPR_EQUAL : EXPR_MATCHES);
}

static void free_condition(gpointer condition)
{
	tw_evaluator_free(((Condition *)condition)->evaluator);
	g_free(condition);
}

TwPicker *tw_picker_new(const TwQuery *query)
{
	TwPicker *picker = g_new(TwPicker, 1);
	*picker = (TwPicker){
		.query = tw_query_ref(query),
		.conditions = g_ptr_array_new_with_free_func(free_condition),
		.clauses = g_new(Clause, query->expressions->len),
		.clause_count = query->expressions->len,
	};
	for (guint i = 0; i < picker->clause_count; i++) {
		const TwExpression *expression = query->expressions->pdata[i];
		picker->clauses[i] = (Clause){
			.surroundings = { read_owner, read_state },
			.expression = expression,
			.binding = tw_binding_new(&query->setting, expression, TW_OWNERS_EXACT),
		};
		add_conditions(picker, &picker->clauses[i], expression->root);
	}
	return picker;
}

void tw_picker_free(TwPicker *picker)
{
	if (!picker)
		return;
	g_ptr_array_unref(picker->conditions);
	for (guint i = 0; i < picker->clause_count; i++)
		tw_binding_free(picker->clauses[i].binding);
	g_free(picker->clauses);
	tw_query_unref(picker->query);
	g_free(picker);
}

/* Whether the query rules the type out, though none of its expressions does. */
static bool leaves_out(const TwPicker *picker, const TwEventType *type)
{
	bool does = picker->query->verdicts[type->index] == TW_VERDICT_NEVER;
	for (guint i = 0; does && i < picker->clause_count; i++)
		does = tw_evaluator_verdict(picker->clauses[i].binding->evaluator, type) != TW_VERDICT_NEVER;
	return does;
}

static void examine(TwPicker *picker, TwFindings *findings, const TwEvent *event, const TwSubject *subject,
                    bool is_first)
{
	findings->is_left_out |= leaves_out(picker, event->record->type);
	for (guint i = 0; i < picker->clause_count; i++)
		picker->clauses[i].subject = subject;
	for (guint i = 0; i < picker->conditions->len; i++) {
		const Condition *condition = picker->conditions->pdata[i];
		if (!findings->is_met[i] && (is_first || !condition->is_about_time))
			findings->is_met[i] = tw_evaluator_matches(condition->evaluator, event);
	}
}

TwFindings *tw_picker_begin(TwPicker *picker, const TwEvent *event, const TwSubject *subject)
{
	TwFindings *findings = g_malloc0(sizeof *findings + picker->conditions->len * sizeof(bool));
	examine(picker, findings, event, subject, true);
	return findings;
}

void tw_picker_end(TwPicker *picker, TwFindings *findings, const TwEvent *event, const TwSubject *subject)
{
	examine(picker, findings, event, subject, false);
}

/* Moves `next` past all the node's conditions. */
static bool holds(const ExprNode *node, const TwFindings *findings, size_t *next)
{
	if (!is_connective(node)) {
		const bool is_met = findings->is_met[(*next)++];
		const bool is_contradicted = is_denial(node) && findings->is_met[(*next)++];
		return is_met && !is_contradicted;
	}
	guint held = 0;
	for (guint i = 0; i < child_count(node); i++)
		held += holds(expr_child(node, i), findings, next);
	if (node->kind == EXPR_ALL)
		return held == child_count(node);
	return node->kind == EXPR_ANY ? held > 0 : held == 0;
}

bool tw_picker_picks(const TwPicker *picker, const TwFindings *findings)
{
	size_t next = 0;
	bool picks = !findings->is_left_out;
	for (guint i = 0; picks && i < picker->clause_count; i++)
		picks = holds(picker->clauses[i].expression->root, findings, &next);
	return picks;
}

const TwQuery *tw_picker_query(const TwPicker *picker)
{
	return picker->query;
}
