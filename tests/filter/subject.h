/* A traceset made ready for expressions: its types, its events, and something for each caller's built-in. */
#pragma once

#include "base/text.h"
#include "base/value.h"
#include "tests/filter/sample.h"

typedef struct {
	TwTraceset *traceset;
	const TwEventType **types;
	TwVocabulary vocabulary;
	GPtrArray *events; /* Of TwEvent. */
} Subject;

static inline bool sample_range(const TwTimeContext *context G_GNUC_UNUSED, TwRange *range)
{
	*range = (TwRange){ SAMPLE_START, SAMPLE_START + 8 * TW_SECOND };
	return true;
}

static inline bool sample_bookmark(const TwTimeContext *context G_GNUC_UNUSED, const char *name, TwTime *time,
                                   GError **error)
{
	*time = SAMPLE_START + 2 * TW_SECOND;
	return g_str_has_prefix(name, "stall") || tw_fail(error, TW_ERROR_NOT_FOUND, "no bookmark '%s'", name);
}

static inline const TwTimeContext *sample_times(void)
{
	static const TwTimeContext times = { TW_ZONE_UTC, NULL, sample_range, sample_range, sample_bookmark };
	return &times;
}

/* Events at even seconds belong to thread 214 of process 200, "worker-2"; the others to nobody known. */
static inline TwValue sample_owner(TwSurroundings *surroundings G_GNUC_UNUSED, const TwEvent *event,
                                   TwBuiltin builtin)
{
	if (tw_event_sort_time(event) / TW_SECOND % 2 != 0)
		return (TwValue){ .kind = TW_VALUE_NONE };
	if (builtin == TW_BUILTIN_COMM)
		return tw_value_string("worker-2");
	return tw_value_signed(builtin == TW_BUILTIN_TID ? 214 : 200);
}

/* The first key is "blocked" from second 7. The others are their index. */
static inline TwValue sample_state(TwSurroundings *surroundings G_GNUC_UNUSED, const TwEvent *event,
                                   size_t key)
{
	if (key > 0)
		return tw_value_unsigned(key);
	return tw_value_string(tw_event_sort_time(event) >= SAMPLE_START + 7 * TW_SECOND ? "blocked" : "user");
}

static inline TwEvaluator *sample_evaluator(const TwExpression *expression)
{
	static TwSurroundings surroundings = { sample_owner, sample_state };
	return tw_evaluator_new(expression, &surroundings);
}

/* Keeps the first event of each type, and one in `stride` of the rest. */
static inline Subject subject_open(const char *path, unsigned stride)
{
	g_autoptr(GError) error = NULL;
	Subject subject = { .traceset = tw_traceset_open((const char *const[]){ path, NULL }, &error) };
	if (!subject.traceset)
		g_error("%s", error->message);
	const size_t count = tw_traceset_event_type_count(subject.traceset);
	subject.types = g_new(const TwEventType *, count);
	for (size_t i = 0; i < count; i++)
		subject.types[i] = tw_traceset_event_type(subject.traceset, i);
	subject.vocabulary = (TwVocabulary){ subject.types, count, sample_times(), false };
	subject.events = g_ptr_array_new_with_free_func((GDestroyNotify)tw_event_free);
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(subject.traceset);
	for (unsigned i = 0; tw_cursor_next(cursor) == TW_STEP_OK; i++) {
		const TwEventType *type = tw_event_type(tw_cursor_event(cursor));
		if (type && (g_hash_table_add(seen, (gpointer)type) || i % stride == 0))
			g_ptr_array_add(subject.events, tw_event_copy(tw_cursor_event(cursor)));
	}
	return subject;
}

static inline void subject_clear(Subject *subject)
{
	g_ptr_array_unref(subject->events);
	g_free(subject->types);
	tw_traceset_free(subject->traceset);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)
