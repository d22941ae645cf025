/*
 * Counts the events that a filter picks.
 *
 *     cc count.c $(pkg-config --cflags --libs tracewalk) -o count
 *     ./count 'name == "sched_switch" && cpu == 1' data/demo
 */
#include <inttypes.h>
#include <stdio.h>
#include <tracewalk/tracewalk.h>

static bool count(const char *filter, const char *const *paths, GError **error)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, error);
	if (!traceset)
		return false;
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwQuery) query = tw_query_new(traceset, states, filter, error);
	if (!query)
		return false;
	if (tw_query_needs_states(query)) {
		g_autoptr(TwJob) job = tw_states_load_or_build(states, traceset);
		tw_job_run(job);
	}

	g_autofree char *warning = tw_query_warning(query);
	if (warning)
		fprintf(stderr, "warning: %s\n", warning);

	uint64_t events = 0;
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_EVENTS_ONLY);
	while (tw_search_next(search, TW_NO_DEADLINE) == TW_SEARCH_FOUND)
		events++;
	printf("%" PRIu64 "\n", events);
	return true;
}

int main(int argc, char **argv)
{
	if (argc < 3) {
		fputs("usage: count FILTER TRACE...\n", stderr);
		return 2;
	}
	g_autoptr(GError) error = NULL;
	if (count(argv[1], (const char *const *)argv + 2, &error))
		return 0;
	fprintf(stderr, "count: %s\n", error->message);
	return 1;
}
