/* The index is the same however it was built, and comes back whole from its stored form. */
#include <criterion/criterion.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/sandbox.h"
#include "traceset/index_private.h"

enum {
	TICKS = 60000,
	LOSS_EVERY = 7000,
};

static const char *write_lossy_trace(void)
{
	const char *folder = test_folder();
	TestTrace *trace = test_ticks_new(folder, NULL);
	test_trace_declare(trace, "tock", "");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (unsigned first = 0; first < TICKS; first += LOSS_EVERY) {
		test_ticks_add(stream, first, first + LOSS_EVERY - 1);
		test_stream_event(stream, TICK_TIME(first + LOSS_EVERY - 1), "tock", "");
		test_stream_set_discarded(stream, first / LOSS_EVERY + 1);
	}
	test_ticks_add(test_trace_add_stream(trace, 1), 0, 100);
	test_trace_finish(trace);
	return folder;
}

static TwIndex *build(TwTraceset *traceset, unsigned jobs, size_t chunk_bytes)
{
	traceset->jobs = jobs;
	for (guint i = 0; i < traceset->streams->len; i++)
		tw_traceset_stream(traceset, i)->chunk_bytes = chunk_bytes;
	TwIndex *index = tw_index_new(traceset);
	TwJob *interrupted = tw_index_build(index);
	for (unsigned step = 0; step < 50 * (jobs - 1); step++)
		tw_job_step(interrupted, 0);
	tw_job_free(interrupted);
	g_autoptr(TwJob) job = tw_index_build(index);
	tw_job_run(job);
	cr_assert(tw_index_is_complete(index));
	return index;
}

static GBytes *dump(const TwIndex *index)
{
	GByteArray *out = g_byte_array_new();
	for (guint i = 0; i < index->traceset->streams->len; i++)
		tw_stream_index_encode(index->streams[i], out);
	return g_byte_array_free_to_bytes(out);
}

Test(index, is_the_same_for_any_jobs_and_chunks)
{
	g_autoptr(TwTraceset) traceset = test_open(write_lossy_trace());
	g_autoptr(TwIndex) alone = build(traceset, 1, TW_USUAL_CHUNK_BYTES);
	g_autoptr(GBytes) expected = dump(alone);
	for (unsigned jobs = 2; jobs <= 5; jobs += 3) {
		g_autoptr(TwIndex) shared = build(traceset, jobs, 1024);
		g_autoptr(GBytes) found = dump(shared);
		cr_expect(g_bytes_equal(found, expected), "%u jobs", jobs);
		cr_expect_eq(tw_index_totals(shared).events, 63100);
	}
}

Test(index, keeps_counts_and_losses_when_stored_in_little_room)
{
	g_autoptr(TwTraceset) traceset = test_open(write_lossy_trace());
	g_autoptr(TwIndex) built = build(traceset, 1, TW_USUAL_CHUNK_BYTES);
	cr_expect_null(tw_index_encode(built, traceset->streams, 10));
	g_autoptr(GByteArray) stored = tw_index_encode(built, traceset->streams, 500);
	cr_assert_leq(stored->len, 500);
	g_autoptr(TwIndex) loaded = tw_index_new(traceset);
	cr_assert(tw_index_decode(loaded, traceset->streams,
	                          (TwByteReader){ stored->data, stored->data + stored->len }));
	cr_expect(tw_index_is_complete(loaded));
	cr_expect_eq(tw_index_totals(loaded).events, 63100);
	cr_expect_eq(tw_index_totals(loaded).lost_events, 9);
	cr_expect_eq(tw_index_type_count(loaded, tw_traceset_event_type(traceset, 1)), 9);

	TwDensity before[90];
	TwDensity after[G_N_ELEMENTS(before)];
	const TwRange range = { TICK_TIME(200), TICK_TIME(62000) };
	tw_index_density(built, NULL, range, before, G_N_ELEMENTS(before));
	tw_index_density(loaded, NULL, range, after, G_N_ELEMENTS(after));
	for (size_t i = 0; i < G_N_ELEMENTS(before); i++) {
		cr_expect_eq(after[i].has_loss, before[i].has_loss, "slice %zu", i);
		cr_expect_float_eq(after[i].events, before[i].events, 5, "slice %zu", i);
	}
}
