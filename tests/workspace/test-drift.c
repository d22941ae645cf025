/* Everything that orders, finds or counts events, under drift, against a plain sort of what was written. */
#include "analysis/query/matches.h"
#include "tests/support/lttng.h"
#include "tests/workspace/fixture.h"
#include "traceset/batch.h"
#include "traceset/traceset.h"

enum {
	TRACES = 3,
	CPUS = 2,
	SEEDS = 8,
	PROBES = 40,
};

typedef struct {
	TwTime time;
	uint32_t stream;
	unsigned rank; /* In its stream. */
	bool is_odd;   /* Its name. */
} Written;

typedef struct {
	TwTraceset *traceset;
	GArray *sorted; /* Of Written. */
	GRand *random;
} Sample;

static void clear_sample(Sample *sample)
{
	tw_traceset_free(sample->traceset);
	g_array_unref(sample->sorted);
	g_rand_free(sample->random);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, clear_sample)

/* The formula once more, for small numbers. */
static TwTime aligned(TwAlignment alignment, TwTime own)
{
	const int64_t gain = (own - alignment.pivot) * alignment.drift;
	return own + alignment.offset + gain / TW_DRIFT_SCALE - (gain % TW_DRIFT_SCALE < 0);
}

static int compare_written(gconstpointer first, gconstpointer second)
{
	const Written *a = first;
	const Written *b = second;
	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	return a->stream != b->stream ? (int)a->stream - (int)b->stream : (int)a->rank - (int)b->rank;
}

/* Events are a nanosecond or so apart, so that drift often joins two times or skips one. */
static Sample new_sample(uint32_t seed)
{
	Sample sample = { NULL, g_array_new(FALSE, FALSE, sizeof(Written)), g_rand_new_with_seed(seed) };
	const char *folder = test_folder();
	TwAlignment alignments[TRACES];
	for (uint32_t t = 0; t < TRACES; t++) {
		const int64_t drift = g_rand_int_range(sample.random, 1, 1001) * (TW_DRIFT_MAX / 1000);
		alignments[t] = (TwAlignment){ .offset = g_rand_int_range(sample.random, -50, 50) };
		alignments[t].pivot = g_rand_int_range(sample.random, -100, 400);
		alignments[t].drift = drift * ((int)((seed + t) % 3) - 1);
		const char name[] = { (char)('a' + t), '\0' };
		TestTrace *trace = test_trace_new(test_path(folder, name), &(TestTraceOptions){ .packet_size = 256 });
		test_trace_declare(trace, "even", "u32 n");
		test_trace_declare(trace, "odd", "u32 n");
		for (uint32_t cpu = 0; cpu < CPUS; cpu++) {
			TestStream *stream = test_trace_add_stream(trace, cpu);
			TwTime own = 1;
			for (unsigned rank = 0; rank < 150; rank++) {
				own += g_rand_int_range(sample.random, 0, 4);
				const Written event = { aligned(alignments[t], own), t * CPUS + cpu, rank,
					                    g_rand_boolean(sample.random) };
				test_stream_event(stream, (uint64_t)own, event.is_odd ? "odd" : "even", "n=%u", rank);
				g_array_append_val(sample.sorted, event);
			}
		}
		test_trace_finish(trace);
	}
	g_array_sort(sample.sorted, compare_written);
	sample.traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	cr_assert(sample.traceset && tw_traceset_set_alignments(sample.traceset, alignments, NULL));
	return sample;
}

static const Written *written_at(const Sample *sample, guint index)
{
	return index < sample->sorted->len ? &g_array_index(sample->sorted, Written, index) : NULL;
}

static guint count_before(const Sample *sample, TwTime time)
{
	guint count = 0;
	while (written_at(sample, count) && written_at(sample, count)->time < time)
		count++;
	return count;
}

static bool is_event(const TwEvent *event, const Written *expected)
{
	if (!event || !expected)
		return !event && !expected;
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, TW_SCOPE_PAYLOAD);
	const TwField *number = tw_field_find(tw_fields_scope(fields, TW_SCOPE_PAYLOAD), "n");
	TwTime time = 0;
	return tw_event_time(event, &time) && time == expected->time && tw_event_place(event).time == time &&
	       tw_event_place(event).stream == expected->stream &&
	       tw_field_value(number)->unsigned_int == expected->rank;
}

static TwTime any_time(const Sample *sample)
{
	return g_rand_int_range(sample->random, -90, 330);
}

static void expect_walks(const Sample *sample)
{
	g_autoptr(TwCursor) cursor = tw_cursor_new(sample->traceset);
	guint index = 0;
	for (TwBatch batch; tw_cursor_next_batch(cursor, &batch);)
		for (size_t i = 0; i < batch.count; i++, index++)
			cr_assert(is_event(&batch.events[i], written_at(sample, index)) &&
			          batch.times[i] == written_at(sample, index)->time);
	cr_assert_eq(index, sample->sorted->len);
	g_autoptr(TwCursor) other = tw_cursor_new(sample->traceset);
	while (tw_cursor_previous(cursor) == TW_STEP_OK) {
		cr_assert(is_event(tw_cursor_event(cursor), written_at(sample, --index)));
		if (index % 7)
			continue;
		tw_cursor_seek_place(other, tw_event_place(tw_cursor_event(cursor)));
		tw_cursor_next(other);
		cr_assert(is_event(tw_cursor_event(other), written_at(sample, index)));
		tw_cursor_previous(other);
		cr_assert(is_event(tw_cursor_event(other), written_at(sample, index - 1)));
	}
	cr_assert_eq(index, 0);
	TwRange range;
	cr_assert(tw_traceset_range(sample->traceset, &range) && range.begin == written_at(sample, 0)->time &&
	          range.end == written_at(sample, sample->sorted->len - 1)->time);
}

static void expect_seek(const Sample *sample, const TwQuery *odd, TwTime time)
{
	const guint first = count_before(sample, time);
	g_autoptr(TwCursor) cursor = tw_cursor_new(sample->traceset);
	tw_cursor_seek(cursor, time);
	tw_cursor_next(cursor);
	cr_assert(is_event(tw_cursor_event(cursor), written_at(sample, first)));
	tw_cursor_seek(cursor, time);
	tw_cursor_previous(cursor);
	cr_assert(is_event(tw_cursor_event(cursor), written_at(sample, first - 1)));

	guint next = first;
	guint previous = first - 1;
	while (written_at(sample, next) && !written_at(sample, next)->is_odd)
		next++;
	while (written_at(sample, previous) && !written_at(sample, previous)->is_odd)
		previous--;
	g_autoptr(TwSearch) search = tw_search_new(odd, TW_SEARCH_EVENTS_ONLY);
	tw_search_seek(search, time);
	tw_search_next(search, TW_NO_DEADLINE);
	cr_assert(is_event(tw_search_event(search), written_at(sample, next)));
	tw_search_previous(search, TW_NO_DEADLINE);
	cr_assert(is_event(tw_search_event(search), written_at(sample, previous)));
}

static void expect_count(const Sample *sample, const TwQuery *odd, TwRange range)
{
	uint64_t expected = 0;
	const guint end = count_before(sample, range.end + 1);
	for (guint i = count_before(sample, range.begin); i < end; i++)
		expected += written_at(sample, i)->is_odd;
	g_autoptr(TwMatches) matches = tw_matches_new_totals_only(odd, range);
	g_autoptr(TwJob) job = tw_matches_job(matches);
	tw_job_run(job);
	cr_assert_eq(tw_matches_totals(matches).events, expected);
}

Test(drift, merges_seeks_and_counts_as_a_sort_does)
{
	for (uint32_t seed = 0; seed < SEEDS; seed++) {
		g_auto(Sample) sample = new_sample(seed);
		expect_walks(&sample);
		g_autoptr(TwQuery) odd = tw_query_new(sample.traceset, NULL, "name == \"odd\"", NULL);
		for (int probe = 0; probe < PROBES; probe++) {
			const TwTime time = any_time(&sample);
			expect_seek(&sample, odd, time);
			expect_count(&sample, odd, (TwRange){ time, time + (probe % 2 ? probe : 0) });
		}
	}
}

Test(drift, is_inverted_exactly_at_any_distance)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	for (int round = 0; round < 20000; round++) {
		int64_t numbers[3];
		for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
			numbers[i] = (int64_t)((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >>
			             g_rand_int_range(random, 3, 60);
		const TwClockMap map = { numbers[0], (int64_t)(g_rand_double_range(random, -1, 1) * 1e11),
			                     numbers[1] };
		const TwTime time = numbers[2];
		const TwRange own = tw_clock_range_to_own(&map, (TwRange){ time, time });
		if (tw_clock_from_own(&map, own.begin) < time || tw_clock_from_own(&map, own.begin - 1) >= time ||
		    tw_clock_from_own(&map, own.end) > time || tw_clock_from_own(&map, own.end + 1) <= time)
			cr_assert_fail("round %d", round);
	}
	const TwClockMap map = { 5, TW_DRIFT_MAX, TW_TIME_MIN + 1 };
	const TwRange all = tw_clock_range_to_own(&map, (TwRange){ TW_TIME_MIN, TW_TIME_MAX });
	cr_expect(all.begin == TW_TIME_MIN && all.end == TW_TIME_MAX);
	cr_expect_eq(tw_clock_from_own(&map, TW_TIME_MAX - 2), TW_TIME_MAX - 1);
}

Test(drift, stretches_the_density)
{
	const char *path = write_trace(test_folder(), "kernel", 1000);
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	cr_assert(tw_workspace_add_drift(workspace, "kernel=100000@0.0", NULL));
	g_autoptr(TwJob) job = tw_workspace_job(workspace, TW_TASK_INDEX);
	tw_job_run(job);
	TwDensity slices[12];
	tw_index_density(tw_workspace_index(workspace), NULL, (TwRange){ 1100, 1201099 }, slices,
	                 G_N_ELEMENTS(slices));
	for (size_t i = 0; i < G_N_ELEMENTS(slices); i++)
		cr_expect_float_eq(slices[i].events, i < 11 ? 2000.0 / 11 : 0, 3, "slice %zu", i);
}
