#include "analysis/series.h"

#include <math.h>

#include "base/job.h"
#include "base/value.h"
#include "state/states.h"
#include "tracewalk/live.h"

#define EVENTS_PER_STEP 512
#define STEP_US 1000

typedef struct {
	TwJob job;
	TwStates *states;
	TwKey *key;
	TwValueReader *reader;
	TwQuery *query;
	TwSearch *search;
	TwTime reached;
	bool is_live;
} Series;

const TwKey *tw_series_add_key(TwStates *states, const char *folder, const char *name)
{
	const TwKey *key = tw_states_add_key(states, tw_states_add_host(states, "series"), folder, TW_KEY_PLAIN);
	key = tw_states_add_key(states, key, "0", TW_KEY_PLAIN);
	return tw_states_add_key(states, key, name, TW_KEY_SUMMARISED);
}

static void take(Series *series, const TwEvent *event)
{
	TwValue value = tw_value_reader_read(series->reader, event).value;
	/* A history cannot be changed in its middle. */
	if (tw_event_sort_time(event) < series->reached && series->is_live)
		return;
	series->reached = tw_event_sort_time(event);
	if (value.kind == TW_VALUE_BOOL)
		value = tw_value_unsigned(value.unsigned_int);
	if (tw_value_is_integer(&value) || (value.kind == TW_VALUE_FLOAT && isfinite(value.real)))
		tw_states_set(series->states, series->key, series->reached, tw_states_atom(series->states, &value));
}

static void report_progress(Series *series, TwSearchStatus status)
{
	TwRange range;
	if (!tw_traceset_ready_range(tw_query_setting(series->query)->traceset, &range))
		return;
	double done = (double)tw_time_between(range.begin, MAX(range.begin, series->reached)) /
	              MAX(1, (double)tw_time_between(range.begin, range.end));
	if (status == TW_SEARCH_NOT_YET)
		done += (1 - done) * tw_search_progress(series->search);
	series->job.progress = CLAMP(done, 0, 0.999);
}

static bool advance(TwJob *job)
{
	Series *series = (Series *)job;
	if (!series->search)
		series->search = tw_search_new(series->query, TW_SEARCH_EVENTS_ONLY);
	if (series->is_live && !tw_query_is_ready(series->query))
		g_usleep(STEP_US);
	const TwDeadline deadline = g_get_monotonic_time() + STEP_US;
	const TwTime horizon = tw_query_horizon(series->query);
	TwSearchStatus status = TW_SEARCH_FOUND;
	for (int count = 0; count < EVENTS_PER_STEP && status == TW_SEARCH_FOUND; count++) {
		status = tw_search_next(series->search, deadline);
		if (status == TW_SEARCH_FOUND)
			take(series, tw_search_event(series->search));
	}
	if (status == TW_SEARCH_END && horizon != TW_TIME_MAX) {
		series->reached = MAX(series->reached, horizon);
		tw_states_commit(series->states, series->reached + 1);
		series->states->pace = TW_STATES_FOLLOWING;
		/* If the traceset has just ended, no poll would wake it. */
		return !tw_traceset_is_live(tw_query_setting(series->query)->traceset) || tw_job_rest(job);
	}
	tw_states_commit(series->states, status == TW_SEARCH_END ? TW_TIME_MAX : series->reached);
	report_progress(series, status);
	return status != TW_SEARCH_END;
}

static void free_series(TwJob *job)
{
	Series *series = (Series *)job;
	g_clear_pointer(&series->search, tw_search_free);
	tw_query_unref(series->query);
	tw_value_reader_free(series->reader);
	g_free(series);
}

/* The index can then pass over the stretches that have no value to give. */
static TwQuery *without_other_types(const TwQuery *query, TwValueReader *reader)
{
	const TwTraceset *traceset = tw_query_setting(query)->traceset;
	g_autoptr(GPtrArray) others = g_ptr_array_new();
	for (size_t i = 0; i < tw_traceset_event_type_count(traceset); i++) {
		const TwEventType *type = tw_traceset_event_type(traceset, i);
		if (!tw_value_reader_applies(reader, type))
			g_ptr_array_add(others, (gpointer)type);
	}
	return tw_query_without(query, (const TwEventType *const *)others->pdata, others->len);
}

TwJob *tw_series_build(TwStates *states, const TwKey *key, const TwQuery *query, TwValueReader *reader)
{
	static const TwJobOps ops = { advance, free_series };
	Series *series = g_new0(Series, 1);
	series->job.ops = &ops;
	series->states = states;
	series->key = tw_states_add_key(states, key->parent, key->name, TW_KEY_SUMMARISED);
	series->reader = reader;
	series->query = without_other_types(query, reader);
	series->reached = TW_TIME_MIN;
	series->is_live = tw_traceset_is_live(tw_query_setting(query)->traceset);
	return &series->job;
}
