/* The filter language (tracewalk-filters(7)): text, parsed and checked against the event types there are. */
#pragma once

#include "base/time_parse.h"
#include "trace/type.h"

/* Never changes once parsed, so threads may share it. Each evaluates it through filter/evaluator.h. */
typedef struct TwExpression TwExpression;

typedef enum {
	TW_BUILTIN_NAME,
	TW_BUILTIN_TIME,
	TW_BUILTIN_TRACE,
	TW_BUILTIN_CPU,
	TW_BUILTIN_LOGLEVEL,
	/* The rest come from a TwSurroundings. */
	TW_BUILTIN_TID,
	TW_BUILTIN_PID,
	TW_BUILTIN_COMM,
	TW_BUILTIN_STATE,
} TwBuiltin;

/* What an expression may speak of. It is needed only during the call that takes it. */
typedef struct {
	const TwEventType *const *types;
	size_t type_count;
	/* Reads what `time` is compared with. If NULL, only numbers will do. */
	const TwTimeContext *times;
	bool is_growing; /* More types may come, so a field that none has is only a warning. */
} TwVocabulary;

/* Part of an expression's text, in bytes. The length is 0 where something is missing. */
typedef struct {
	size_t offset;
	size_t length;
} TwTextPart;

/*
 * A condition, or text to search for. Blank text holds for every event. Errors are TW_ERROR_USAGE and begin
 * "column N: "; `fault`, which may be NULL, is then set to what is wrong.
 */
TwExpression *tw_expression_parse(const char *text, const TwVocabulary *vocabulary, TwTextPart *fault,
                                  GError **error);
/* The same for something that has a value: a field's path, a built-in, a literal, `flags & 3`. */
TwExpression *tw_expression_parse_value(const char *text, const TwVocabulary *vocabulary, TwTextPart *fault,
                                        GError **error);
/* Fails as parsing a condition, or else a value, would whatever the event types. */
bool tw_expression_check_syntax(const char *text, bool is_condition, const TwTimeContext *times,
                                TwTextPart *part, GError **error);
/* What tw_expression_parse_value() would refuse in `text` whatever the vocabulary, or NULL. */
char *tw_expression_find_syntax_fault(const char *text);
void tw_expression_free(TwExpression *expression);

const char *tw_expression_text(const TwExpression *expression);
bool tw_expression_uses(const TwExpression *expression, TwBuiltin builtin);
/* The distinct keys of its state() calls, NULL-terminated. */
const char *const *tw_expression_state_keys(const TwExpression *expression);
/* A likely slip that is no error, such as a name that no event type has; or NULL. */
const char *tw_expression_warning(const TwExpression *expression);
/* Text that matching events show, to highlight; NULL if there is none. Case is ignored for ASCII only. */
const char *tw_expression_highlight(const TwExpression *expression, bool *ignores_case);

/* Two lines, each ending in a newline: `text`, made safe to show and cut if long, and carets under `fault`.
 */
char *tw_expression_point_at(const char *text, TwTextPart fault);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwExpression, tw_expression_free)
