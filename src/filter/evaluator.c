/* For each event type the tree is copied, with fields bound and whatever the type decides folded away. */
#include "filter/evaluator.h"

#include "base/value.h"
#include "filter/builtin.h"
#include "filter/compare.h"
#include "filter/search.h"
#include "trace/accessor.h"

/* A node of the expression, for one event type. */
typedef struct Bound Bound;
struct Bound {
	const ExprNode *node;
	bool is_constant;
	bool is_against_integer; /* A comparison with one constant integer: the usual filter. */
	TwReading constant;
	TwAccessor *accessor; /* Of a field that can be read alone. */
	TwScope scope;        /* Of one that cannot. */
	GString *scratch[2];  /* Of a mask, whose steps use them in turn. */
	Bound *children;
	size_t child_count;
};

typedef struct {
	Bound root;
	TwScope first_scope; /* From which an event is decoded, if it has to be. */
} Program;

struct TwEvaluator {
	const TwExpression *expression;
	TwSurroundings *surroundings;
	GPtrArray *programs; /* By the event type's index; NULL until needed. */
	TwFields *fields;
	GString *scratch[2];
	/* The evaluation in hand. */
	const TwEvent *event;
	TwScope first_scope;
	bool is_decoded;
};

static TwReading read_bound(TwEvaluator *evaluator, const Bound *bound);

static TwReading reading_of(TwValue value)
{
	return (TwReading){ .value = value };
}

static TwReading truth(bool holds)
{
	return reading_of((TwValue){ .kind = TW_VALUE_BOOL, .unsigned_int = holds });
}

static const TwFields *decoded(TwEvaluator *evaluator)
{
	if (!evaluator->is_decoded)
		tw_fields_decode(evaluator->fields, evaluator->event, evaluator->first_scope);
	evaluator->is_decoded = true;
	return evaluator->fields;
}

static TwReading read_field(TwEvaluator *evaluator, const Bound *bound)
{
	if (bound->accessor)
		return (TwReading){ tw_accessor_read(bound->accessor, evaluator->event), bound->accessor->type,
			                NULL };
	const TwField *field =
		expr_path_find(bound->node->path, tw_fields_scope(decoded(evaluator), bound->scope));
	if (!field)
		return (TwReading){ 0 };
	const TwFieldType *type = tw_field_type(field);
	return (TwReading){ *tw_field_value(field), type, type->kind >= TW_FIELD_STRUCT ? field : NULL };
}

/* Those that the event's type does not decide. */
static TwValue read_builtin(const TwEvaluator *evaluator, const ExprNode *node)
{
	TwSurroundings *surroundings = evaluator->surroundings;
	TwTime time = 0;
	uint32_t cpu = 0;
	switch (node->builtin) {
	case TW_BUILTIN_TIME:
		return tw_event_time(evaluator->event, &time) ? tw_value_signed(time) : (TwValue){ 0 };
	case TW_BUILTIN_CPU:
		return tw_event_cpu(evaluator->event, &cpu) ? tw_value_unsigned(cpu) : (TwValue){ 0 };
	case TW_BUILTIN_STATE:
		return surroundings->state(surroundings, evaluator->event, node->state_key);
	default:
		return surroundings->owner(surroundings, evaluator->event, node->builtin);
	}
}

static TwValue read_mask(TwEvaluator *evaluator, const Bound *bound)
{
	TwValue result = read_bound(evaluator, &bound->children[0]).value;
	for (size_t i = 1; i < bound->child_count; i++) {
		const TwValue mask = read_bound(evaluator, &bound->children[i]).value;
		result = expr_number_mask(&result, &mask, bound->scratch[i % 2]);
	}
	return result;
}

static ExprSide read_side(TwEvaluator *evaluator, const Bound *bound, GString *scratch)
{
	return (ExprSide){ bound->node, read_bound(evaluator, bound), scratch };
}

static bool test_comparison(TwEvaluator *evaluator, const Bound *bound)
{
	const ExprRelation relation = bound->node->relation;
	const ExprSide subject = read_side(evaluator, &bound->children[0], evaluator->scratch[0]);
	ExprOrder order = EXPR_INCOMPARABLE;
	for (size_t i = 1; i < bound->child_count && order != EXPR_SAME; i++) {
		const ExprSide candidate = read_side(evaluator, &bound->children[i], evaluator->scratch[1]);
		const ExprOrder next = expr_compare(relation, &subject, &candidate);
		if (next != EXPR_INCOMPARABLE)
			order = next;
	}
	return expr_relation_holds(relation, order);
}

static __int128 whole_number(const TwValue *value)
{
	return value->kind == TW_VALUE_SIGNED ? (__int128)value->signed_int : (__int128)value->unsigned_int;
}

static bool test_against_integer(TwEvaluator *evaluator, const Bound *bound)
{
	const Bound *subject = &bound->children[0];
	const TwValue value = subject->accessor ? tw_accessor_read(subject->accessor, evaluator->event)
	                                        : read_bound(evaluator, subject).value;
	if (!tw_value_is_integer(&value))
		return test_comparison(evaluator, bound);
	const __int128 left = whole_number(&value);
	const __int128 right = whole_number(&bound->children[1].constant.value);
	static const ExprOrder orders[] = { EXPR_BELOW, EXPR_SAME, EXPR_ABOVE };
	return expr_relation_holds(bound->node->relation, orders[(left >= right) + (left > right)]);
}

static bool test(TwEvaluator *evaluator, const Bound *bound)
{
	if (bound->is_against_integer)
		return test_against_integer(evaluator, bound);
	const TwReading reading = read_bound(evaluator, bound);
	return reading.value.kind == TW_VALUE_BOOL ? reading.value.unsigned_int != 0 : expr_is_true(&reading);
}

static bool has_child_that_is(TwEvaluator *evaluator, const Bound *bound, bool wanted)
{
	for (size_t i = 0; i < bound->child_count; i++)
		if (test(evaluator, &bound->children[i]) == wanted)
			return true;
	return false;
}

static TwReading read_bound(TwEvaluator *evaluator, const Bound *bound)
{
	if (bound->is_constant)
		return bound->constant;
	switch (bound->node->kind) {
	case EXPR_ALL:
		return truth(!has_child_that_is(evaluator, bound, false));
	case EXPR_ANY:
		return truth(has_child_that_is(evaluator, bound, true));
	case EXPR_NOT:
		return truth(!test(evaluator, bound->children));
	case EXPR_COMPARE:
		return truth(test_comparison(evaluator, bound));
	case EXPR_SEARCH:
		return truth(expr_search_fields(bound->node, decoded(evaluator), evaluator->scratch[0]));
	case EXPR_FIELD:
		return read_field(evaluator, bound);
	case EXPR_BUILTIN:
		return reading_of(read_builtin(evaluator, bound->node));
	case EXPR_MASK:
		return reading_of(read_mask(evaluator, bound));
	case EXPR_LITERAL:
		break;
	}
	return reading_of(bound->node->value);
}

static void fold(Bound *bound, TwReading reading)
{
	bound->is_constant = true;
	bound->constant = reading;
}

static bool is_missing(const Bound *bound)
{
	return bound->is_constant && bound->constant.value.kind == TW_VALUE_NONE;
}

static void compile_field(Bound *bound, const TwEventType *type, Program *program)
{
	const ExprPath path = bound->node->path;
	if (!expr_path_exists(path, &(TwVocabulary){ .types = &type, .type_count = 1 })) {
		fold(bound, (TwReading){ 0 });
		return;
	}
	const TwFieldType *root = expr_path_root(path, type, &bound->scope);
	if (root->kind < TW_FIELD_STRUCT && bound->scope >= TW_SCOPE_COMMON_CONTEXT)
		bound->accessor = tw_accessor_new(type, bound->scope, root->name);
	else
		program->first_scope = MIN(program->first_scope, bound->scope);
}

static void compile_builtin(const TwEvaluator *evaluator, Bound *bound, const TwEventType *type)
{
	const TwBuiltin builtin = bound->node->builtin;
	if (builtin == TW_BUILTIN_NAME)
		fold(bound, reading_of(tw_value_string(type->name)));
	else if (builtin == TW_BUILTIN_TRACE)
		fold(bound, reading_of(tw_value_string(tw_trace_name(type->trace))));
	else if (builtin == TW_BUILTIN_LOGLEVEL && type->log_level != TW_NO_LOG_LEVEL)
		fold(bound, (TwReading){ tw_value_signed(type->log_level), &tw_log_level_type, NULL });
	else if (builtin == TW_BUILTIN_LOGLEVEL || (builtin >= TW_BUILTIN_TID && !evaluator->surroundings))
		fold(bound, (TwReading){ 0 });
}

static void compile_search(Bound *bound, const TwEventType *type, Program *program)
{
	const TwVerdict verdict = expr_search_verdict(bound->node, type);
	if (verdict == TW_VERDICT_DEPENDS)
		program->first_scope = MIN(program->first_scope, EXPR_FIRST_SEARCHED_SCOPE);
	else
		fold(bound, truth(verdict == TW_VERDICT_ALWAYS));
}

/* Folds `bound` if its latest child settles it, whatever the others come to. */
static void fold_if_settled(TwEvaluator *evaluator, Bound *bound, const Bound *child)
{
	const ExprKind kind = bound->node->kind;
	if (kind == EXPR_ALL || kind == EXPR_ANY) {
		if (child->is_constant && test(evaluator, child) == (kind == EXPR_ANY))
			fold(bound, truth(kind == EXPR_ANY));
	} else if (kind == EXPR_MASK && is_missing(child)) {
		fold(bound, (TwReading){ 0 });
	} else if (kind == EXPR_COMPARE && is_missing(child) &&
	           (child == bound->children || bound->node->children->len == 2)) {
		fold(bound, truth(false));
	}
}

static void compile(TwEvaluator *evaluator, Bound *bound, const TwEventType *type, Program *program);

static void compile_operator(TwEvaluator *evaluator, Bound *bound, const TwEventType *type, Program *program)
{
	const ExprNode *node = bound->node;
	for (size_t i = 0; node->kind == EXPR_MASK && i < G_N_ELEMENTS(bound->scratch); i++)
		bound->scratch[i] = g_string_new(NULL);
	bound->children = g_new0(Bound, node->children->len);
	bool are_all_constant = true;
	while (bound->child_count < node->children->len && !bound->is_constant) {
		Bound *child = &bound->children[bound->child_count];
		child->node = expr_child(node, bound->child_count++);
		compile(evaluator, child, type, program);
		fold_if_settled(evaluator, bound, child);
		are_all_constant &= child->is_constant;
	}
	if (are_all_constant)
		fold(bound, read_bound(evaluator, bound));
	bound->is_against_integer = !bound->is_constant && node->kind == EXPR_COMPARE &&
	                            bound->child_count == 2 && bound->children[1].is_constant &&
	                            tw_value_is_integer(&bound->children[1].constant.value);
}

static void compile(TwEvaluator *evaluator, Bound *bound, const TwEventType *type, Program *program)
{
	switch (bound->node->kind) {
	case EXPR_LITERAL:
		fold(bound, reading_of(bound->node->value));
		break;
	case EXPR_FIELD:
		compile_field(bound, type, program);
		break;
	case EXPR_BUILTIN:
		compile_builtin(evaluator, bound, type);
		break;
	case EXPR_SEARCH:
		compile_search(bound, type, program);
		break;
	default:
		compile_operator(evaluator, bound, type, program);
	}
}

static void clear_bound(Bound *bound)
{
	for (size_t i = 0; i < bound->child_count; i++)
		clear_bound(&bound->children[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(bound->scratch) && bound->scratch[i]; i++)
		g_string_free(bound->scratch[i], TRUE);
	tw_accessor_free(bound->accessor);
	g_free(bound->children);
}

static void free_program(gpointer program)
{
	if (program)
		clear_bound(&((Program *)program)->root);
	g_free(program);
}

G_GNUC_NO_INLINE static const Program *add_program(TwEvaluator *evaluator, const TwEventType *type)
{
	if (type->index >= evaluator->programs->len)
		g_ptr_array_set_size(evaluator->programs, (gint)type->index + 1);
	Program *program = g_new(Program, 1);
	*program = (Program){ .root.node = evaluator->expression->root, .first_scope = TW_SCOPE_PAYLOAD };
	compile(evaluator, &program->root, type, program);
	g_ptr_array_index(evaluator->programs, type->index) = program;
	return program;
}

static const Program *program_for(TwEvaluator *evaluator, const TwEventType *type)
{
	const GPtrArray *programs = evaluator->programs;
	const Program *program = type->index < programs->len ? programs->pdata[type->index] : NULL;
	return program ? program : add_program(evaluator, type);
}

TwEvaluator *tw_evaluator_new(const TwExpression *expression, TwSurroundings *surroundings)
{
	TwEvaluator *evaluator = g_new(TwEvaluator, 1);
	*evaluator = (TwEvaluator){
		.expression = expression,
		.surroundings = surroundings,
		.programs = g_ptr_array_new_with_free_func(free_program),
		.fields = tw_fields_new(),
		.scratch = { g_string_new(NULL), g_string_new(NULL) },
	};
	return evaluator;
}

void tw_evaluator_free(TwEvaluator *evaluator)
{
	if (!evaluator)
		return;
	g_ptr_array_unref(evaluator->programs);
	tw_fields_free(evaluator->fields);
	for (size_t i = 0; i < G_N_ELEMENTS(evaluator->scratch); i++)
		g_string_free(evaluator->scratch[i], TRUE);
	g_free(evaluator);
}

TwVerdict tw_evaluator_verdict(TwEvaluator *evaluator, const TwEventType *type)
{
	const Bound *root = &program_for(evaluator, type)->root;
	if (!root->is_constant)
		return TW_VERDICT_DEPENDS;
	return test(evaluator, root) ? TW_VERDICT_ALWAYS : TW_VERDICT_NEVER;
}

bool tw_evaluator_applies(TwEvaluator *evaluator, const TwEventType *type)
{
	return !is_missing(&program_for(evaluator, type)->root);
}

/* What to evaluate for `event`; NULL for a notice. */
static const Bound *begin(TwEvaluator *evaluator, const TwEvent *event)
{
	if (!event->record->type)
		return NULL;
	const Program *program = program_for(evaluator, event->record->type);
	evaluator->event = event;
	evaluator->first_scope = program->first_scope;
	evaluator->is_decoded = false;
	return &program->root;
}

bool tw_evaluator_matches(TwEvaluator *evaluator, const TwEvent *event)
{
	const Bound *root = begin(evaluator, event);
	return root && test(evaluator, root);
}

TwReading tw_evaluator_read(TwEvaluator *evaluator, const TwEvent *event)
{
	const Bound *root = begin(evaluator, event);
	return root ? read_bound(evaluator, root) : (TwReading){ 0 };
}
