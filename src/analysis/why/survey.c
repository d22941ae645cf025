/* Adds up a thread's stretches, in memory that does not grow with their number. */
#include "analysis/why/survey.h"

#define STRETCHES_PER_STEP 512

Survey *survey_new(const Host *host, int32_t tid, TwRange window)
{
	Survey *survey = g_new(Survey, 1);
	*survey = (Survey){ .host = host, .tid = tid, .window = window, .reached = window.begin };
	survey->activities = g_array_new(false, false, sizeof(Activity));
	return survey;
}

void survey_free(Survey *survey)
{
	if (!survey)
		return;
	g_array_unref(survey->activities);
	g_free(survey);
}

static TwDuration length_within(const Survey *survey, Stretch stretch)
{
	return range_length(stretch_within(stretch, survey->window));
}

static void add_to_totals(TwWhyTotals *totals, Stretch stretch, TwDuration length)
{
	if (stretch_is_on_cpu(stretch))
		totals->on_cpu += length;
	else if (stretch.status == STATUS_RUNNABLE)
		totals->runnable += length;
	else if (stretch.status == STATUS_BLOCKED)
		totals->blocked += length;
	else
		totals->unknown += length;
	totals->waits += stretch.status == STATUS_RUNNABLE || stretch.status == STATUS_BLOCKED;
}

static bool is_alike(const Activity *activity, Stretch stretch, const char *syscall)
{
	if (stretch_is_on_cpu(stretch))
		return stretch_is_on_cpu(activity->longest);
	return activity->longest.status == stretch.status && g_strcmp0(activity->syscall, syscall) == 0;
}

static void add_to_activities(Survey *survey, Stretch stretch, TwDuration length)
{
	const char *syscall = stretch.status == STATUS_BLOCKED
	                          ? host_thread_syscall(survey->host, stretch.tid, stretch.begin)
	                          : NULL;
	for (guint i = 0; i < survey->activities->len; i++) {
		Activity *activity = &g_array_index(survey->activities, Activity, i);
		if (!is_alike(activity, stretch, syscall))
			continue;
		activity->count++;
		activity->total += length;
		if (length > length_within(survey, activity->longest))
			activity->longest = stretch;
		return;
	}
	const Activity first = { stretch, syscall, 1, length };
	g_array_append_val(survey->activities, first);
}

static void add_to_longest(Survey *survey, Stretch stretch, TwDuration length)
{
	size_t rank = survey->longest_count;
	for (; rank > 0 && length_within(survey, survey->longest[rank - 1]) < length; rank--) {
		if (rank < TW_WHY_MOST_WAITS)
			survey->longest[rank] = survey->longest[rank - 1];
	}
	if (rank < TW_WHY_MOST_WAITS)
		survey->longest[rank] = stretch;
	survey->longest_count += survey->longest_count < TW_WHY_MOST_WAITS;
}

static int greatest_first(gconstpointer a, gconstpointer b)
{
	const Activity *left = a;
	const Activity *right = b;
	return (left->total < right->total) - (left->total > right->total);
}

static void add(Survey *survey, Stretch stretch)
{
	const TwDuration length = length_within(survey, stretch);
	add_to_totals(&survey->totals, stretch, length);
	if (!stretch_is_on_cpu(stretch))
		add_to_longest(survey, stretch, length);
	/* An id that comes back is another thread's. For that one, all the time before is before its birth. */
	if (stretch.status == STATUS_GONE && stretch.end <= survey->window.end) {
		g_array_set_size(survey->activities, 0);
		stretch.begin = TW_TIME_MIN;
	}
	add_to_activities(survey, stretch, length_within(survey, stretch));
}

bool survey_advance(Survey *survey)
{
	const TwKey *key = host_thread_key(survey->host, survey->tid, "status");
	if (!key || survey->reached >= survey->window.end)
		return false;
	TwInterval intervals[STRETCHES_PER_STEP];
	const TwRange rest = { survey->reached, survey->window.end - 1 };
	const size_t count = tw_states_read(survey->host->states, key, rest, intervals, STRETCHES_PER_STEP);
	for (size_t i = 0; i < count; i++) {
		add(survey, stretch_of(survey->tid, intervals[i]));
		survey->reached = intervals[i].end;
	}
	if (count > 0 && survey->reached < survey->window.end)
		return true;
	g_array_sort(survey->activities, greatest_first);
	return false;
}
