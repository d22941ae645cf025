/* Evaluating an expression on events. It is compiled for each event type when that is first met. */
#pragma once

#include "filter/expression.h"

/* For one thread, and the event types of one traceset. */
typedef struct TwEvaluator TwEvaluator;

/*
 * What an event does not say itself. Put it first in a struct of your own. A value is TW_VALUE_NONE if it is
 * unknown; its bytes must last until the evaluation ends.
 */
typedef struct TwSurroundings TwSurroundings;
struct TwSurroundings {
	/* TW_BUILTIN_TID, TW_BUILTIN_PID or TW_BUILTIN_COMM of the thread that owns the event. */
	TwValue (*owner)(TwSurroundings *surroundings, const TwEvent *event, TwBuiltin builtin);
	/* The state whose key is at index `key` of tw_expression_state_keys(). */
	TwValue (*state)(TwSurroundings *surroundings, const TwEvent *event, size_t key);
};

/* Whether events of a type match. */
typedef enum {
	TW_VERDICT_NEVER,
	TW_VERDICT_ALWAYS,
	TW_VERDICT_DEPENDS,
} TwVerdict;

/* What an expression comes to for one event. */
typedef struct {
	TwValue value;           /* TW_VALUE_NONE if the event lacks it, or it is a structure or an array. */
	const TwFieldType *type; /* For labels and base. NULL but for fields and `loglevel`. */
	const TwField *compound; /* The structure or array, if it is one. */
} TwReading;

/* Borrows both. With no `surroundings`, events lack tid, pid, comm and state(). */
TwEvaluator *tw_evaluator_new(const TwExpression *expression, TwSurroundings *surroundings);
void tw_evaluator_free(TwEvaluator *evaluator);

/* Decodes nothing. */
TwVerdict tw_evaluator_verdict(TwEvaluator *evaluator, const TwEventType *type);
/* False for a notice. */
bool tw_evaluator_matches(TwEvaluator *evaluator, const TwEvent *event);

/* False if no event of the type can have a value. Decodes nothing. */
bool tw_evaluator_applies(TwEvaluator *evaluator, const TwEventType *type);
/* Lasts until the evaluator is next used, and only while the event does. A condition gives a boolean. */
TwReading tw_evaluator_read(TwEvaluator *evaluator, const TwEvent *event);

/* As tw_field_next_label(). */
const char *tw_reading_next_label(const TwReading *reading, size_t *state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwEvaluator, tw_evaluator_free)
