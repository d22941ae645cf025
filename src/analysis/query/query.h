/* Queries and value expressions for callers that have more than a traceset: an index, a parser of times. */
#pragma once

#include "filter/evaluator.h"
#include "traceset/index.h"
#include "tracewalk/owner.h"
#include "tracewalk/query.h"

/* What expressions are bound to. Only `traceset` is required, and only `times` need not outlive them. */
typedef struct {
	const TwTraceset *traceset;
	const TwStates *states;
	const TwIndex *index; /* What it has covered is read only where there may be a match. */
	const TwTimeContext *times;
	const TwStates *user_states; /* Where these have a value, state() gives it. */
} TwQuerySetting;

/* As tw_query_new(). `fault` may be NULL. */
TwQuery *tw_query_new_in(const TwQuerySetting *setting, const char *filter, TwTextPart *fault,
                         GError **error);
/* For its highlight and its keys. */
const TwExpression *tw_query_expression(const TwQuery *query);
/* As tw_states_expect_built(), if it needs them. */
void tw_query_expect_states(const TwQuery *query, TwTime time);
/* Without `times`. */
const TwQuerySetting *tw_query_setting(const TwQuery *query);
/* The last time that it can judge: the horizon, or where the states that keep up with that have got to. */
TwTime tw_query_horizon(const TwQuery *query);
/* For parsing and completing. */
TwVocabulary tw_query_vocabulary(const TwQuerySetting *setting);

/* Reads a value expression, such as a column or a key, from events. For one thread at a time. */
typedef struct TwValueReader TwValueReader;

/* Errors are those of tw_expression_parse_value(). */
TwValueReader *tw_value_reader_new(const TwQuerySetting *setting, const char *text, TwOwnersEffort effort,
                                   TwTextPart *fault, GError **error);
/* The same expression, for another thread. Free it before `reader`. */
TwValueReader *tw_value_reader_fork(const TwValueReader *reader);
void tw_value_reader_free(TwValueReader *reader);
bool tw_value_reader_needs_states(const TwValueReader *reader);
/* As tw_evaluator_applies() and tw_evaluator_read(). */
bool tw_value_reader_applies(TwValueReader *reader, const TwEventType *type);
TwReading tw_value_reader_read(TwValueReader *reader, const TwEvent *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TwValueReader, tw_value_reader_free)
