/* Builds the states of a trace, slices its densest rows as a timeline would, and prints the costs as JSON. */
#include <inttypes.h>
#include <stdio.h>

#include "state/commit.h"
#include "state/query.h"

enum {
	COLUMNS = 200,
	ROWS = 50,
	FRAMES_PER_ZOOM = 5,
	ZOOM_STEP = 4
};

typedef struct {
	const TwKey *key;
	uint64_t changes;
} Row;

static double seconds_since(gint64 start)
{
	return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static int densest_first(gconstpointer a, gconstpointer b)
{
	const Row *left = a;
	const Row *right = b;
	return (left->changes < right->changes) - (left->changes > right->changes);
}

/* Lists the densest rows, and counts the changes of all keys. */
static GArray *list_rows(const TwStates *states, uint64_t *changes)
{
	GArray *rows = g_array_new(false, false, sizeof(Row));
	for (size_t i = 0, count = tw_states_key_count(states); i < count; i++) {
		const TwKey *key = tw_states_key(states, i);
		const Row row = { key, tw_states_change_count(states, key) };
		*changes += row.changes;
		if (g_str_equal(tw_key_name(key), "status"))
			g_array_append_val(rows, row);
	}
	g_array_sort(rows, densest_first);
	g_array_set_size(rows, MIN(rows->len, ROWS));
	return rows;
}

static double frame_seconds(const TwStates *states, const GArray *rows, TwTime begin, TwDuration width)
{
	TwTime edges[COLUMNS + 1];
	TwSlice slices[COLUMNS];
	for (int i = 0; i <= COLUMNS; i++)
		edges[i] = begin + width / COLUMNS * i;
	const gint64 start = g_get_monotonic_time();
	for (guint i = 0; i < rows->len; i++)
		tw_states_sketch(states, g_array_index(rows, Row, i).key, edges, slices, COLUMNS);
	return seconds_since(start);
}

static void print_frames(const TwStates *states, const GArray *rows, TwRange range)
{
	const TwDuration whole = range.end - range.begin;
	for (TwDuration width = whole; width >= COLUMNS; width /= ZOOM_STEP) {
		printf("%s[", width == whole ? "" : ", ");
		for (int i = 0; i < FRAMES_PER_ZOOM; i++) {
			const TwTime begin = range.begin + (whole - width) / FRAMES_PER_ZOOM * i;
			printf("%s%f", i > 0 ? ", " : "", frame_seconds(states, rows, begin, width));
		}
		printf("]");
	}
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(TwTraceset) traceset =
		argc == 2 ? tw_traceset_open((const char *const[]){ argv[1], NULL }, &error) : NULL;
	TwRange range;
	if (!traceset || !tw_traceset_range(traceset, &range)) {
		fprintf(stderr, "measure-states: %s\n", error ? error->message : "name one trace that has events");
		return 2;
	}
	g_autoptr(TwStates) states = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(states, traceset, TW_TIME_MAX);
	const gint64 start = g_get_monotonic_time();
	tw_states_start_committer(states);
	tw_job_run(job);
	tw_states_stop_committer(states);
	const double seconds = seconds_since(start);
	uint64_t changes = 0;
	g_autoptr(GArray) rows = list_rows(states, &changes);
	printf("{\"seconds\": %f, \"changes\": %" PRIu64 ", \"frames\": [", seconds, changes);
	print_frames(states, rows, range);
	printf("]}\n");
	return 0;
}
