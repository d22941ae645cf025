/* The index and a capture's marks in the cache: they are loaded when they are right, and only then. */
#include "base/cache.h"
#include "base/file.h"
#include "tests/workspace/fixture.h"

enum {
	EVENT_BYTES = 256,
	EVENTS = 70000,
	TRACE_BYTES = EVENTS * EVENT_BYTES,
	/* The events take these in turn, so each block has hundreds of types. */
	COMMON_TYPES = 700,
	RARE_EVENT = 41234,
	/* The 32-bit clock wraps every 4,295 events. */
	INTERVAL = 1000000,
	/* Stamps, the cache's entries and a few chunks. */
	FEW_BYTES = 600000,
};

/* A headerless capture. Event `n` is at `n` + 1 intervals, and event `rare` alone is of the type "rare". */
static const char *write_long_capture(const char *path, unsigned count, unsigned rare)
{
	g_autoptr(GString) metadata =
		g_string_new("/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };"
	                 "typealias integer { size = 8; } := byte;"
	                 "stream { event.header := struct { integer { size = 32; } timestamp;"
	                 " integer { size = 16; } id; }; event.context := struct { byte filling[250]; }; };"
	                 "event { name = rare; id = 0; };");
	for (unsigned id = 1; id <= COMMON_TYPES; id++)
		g_string_append_printf(metadata, "event { name = e%u; id = %u; };", id, id);
	test_write_text(test_path(path, "metadata"), metadata->str);
	g_autofree uint8_t *bytes = g_malloc((size_t)count * EVENT_BYTES);
	memset(bytes, 1, (size_t)count * EVENT_BYTES);
	for (size_t n = 0; n < count; n++) {
		const uint32_t time = GUINT32_TO_LE((uint32_t)((n + 1) * INTERVAL));
		const uint16_t id = GUINT16_TO_LE(n == rare ? 0 : 1 + n % COMMON_TYPES);
		memcpy(bytes + n * EVENT_BYTES, &time, sizeof time);
		memcpy(bytes + n * EVENT_BYTES + sizeof time, &id, sizeof id);
	}
	test_write_bytes(test_path(path, "stream"), bytes, (size_t)count * EVENT_BYTES);
	return path;
}

static const char *new_capture(void)
{
	return write_long_capture(test_path(test_folder(), "capture"), EVENTS, RARE_EVENT);
}

static void run_task(TwWorkspace *workspace, TwTask task)
{
	g_autoptr(TwJob) job = tw_workspace_job(workspace, task);
	cr_assert_eq(tw_job_run(job), TW_JOB_DONE);
}

/* These return the bytes read, opening included. */
static uint64_t expect_count(const char *path, const char *offset, uint64_t events)
{
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwWorkspace) workspace = open_workspace(path, offset);
	run_task(workspace, TW_TASK_INDEX);
	cr_expect(tw_index_is_complete(tw_workspace_index(workspace)));
	cr_expect_eq(tw_index_totals(tw_workspace_index(workspace)).events, events);
	return tw_file_bytes_read() - before;
}

static uint64_t expect_rare(const char *path, TwDirection direction, unsigned rare)
{
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	g_autoptr(TwQuery) query = tw_workspace_query(workspace, "name == \"rare\"", NULL, NULL, NULL);
	g_autoptr(TwSearch) search = tw_search_new(query, TW_SEARCH_WITH_NOTICES);
	TwSearchStatus (*const step)(TwSearch *, TwDeadline) =
		direction == TW_FORWARD ? tw_search_next : tw_search_previous;
	if (direction == TW_BACKWARD)
		tw_search_seek(search, TW_TIME_MAX);
	cr_assert_eq(step(search, TW_NO_DEADLINE), TW_SEARCH_FOUND);
	cr_expect_eq(tw_event_sort_time(tw_search_event(search)), (TwTime)(rare + 1) * INTERVAL);
	cr_expect_eq(step(search, TW_NO_DEADLINE), TW_SEARCH_END);
	return tw_file_bytes_read() - before;
}

static uint64_t expect_jump(const char *path, unsigned event)
{
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	TwRange range;
	cr_assert(tw_traceset_range(tw_workspace_traceset(workspace), &range));
	cr_expect_eq(range.end, (TwTime)EVENTS * INTERVAL);
	g_autoptr(TwCursor) cursor = tw_cursor_new(tw_workspace_traceset(workspace));
	tw_cursor_seek(cursor, (TwTime)event * INTERVAL + 1);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	cr_expect_eq(tw_event_sort_time(tw_cursor_event(cursor)), (TwTime)(event + 1) * INTERVAL);
	return tw_file_bytes_read() - before;
}

static guint count_entries(void)
{
	g_autoptr(GArray) items = tw_cache_list();
	return items->len;
}

Test(saved_index, answers_without_reading_the_trace)
{
	const char *path = new_capture();
	cr_expect_gt(expect_count(path, NULL, EVENTS), TRACE_BYTES);
	cr_expect_lt(expect_count(path, NULL, EVENTS), FEW_BYTES / 2);
	cr_expect_lt(expect_rare(path, TW_FORWARD, RARE_EVENT), FEW_BYTES);
	cr_expect_lt(expect_rare(path, TW_BACKWARD, RARE_EVENT), FEW_BYTES);
	cr_expect_lt(expect_jump(path, 51000), FEW_BYTES);

	g_autoptr(GArray) items = tw_cache_list();
	cr_assert_eq(items->len, 2);
	cr_expect_lt(g_array_index(items, TwCacheItem, 0).bytes + g_array_index(items, TwCacheItem, 1).bytes,
	             TRACE_BYTES / 200);
}

Test(saved_index, serves_other_offsets_and_tracesets)
{
	const char *folder = test_folder();
	const char *path = write_long_capture(test_path(folder, "z-capture"), EVENTS, RARE_EVENT);
	expect_count(path, NULL, EVENTS);
	/* It comes first, so the capture's streams and types are numbered anew. */
	write_trace(folder, "kernel", 5);
	cr_expect_lt(expect_count(folder, "z-capture=3s", EVENTS + 10), FEW_BYTES);
	cr_expect_lt(expect_rare(folder, TW_FORWARD, RARE_EVENT), FEW_BYTES);
}

Test(saved_index, small_traces_are_kept_together_or_not_at_all)
{
	const char *folder = test_folder();
	expect_count(write_long_capture(test_path(folder, "a"), EVENTS / 2, 1), NULL, EVENTS / 2);
	cr_expect_eq(count_entries(), 0);
	write_long_capture(test_path(folder, "b"), EVENTS / 2, 2);
	expect_count(folder, NULL, EVENTS);
	cr_expect_lt(expect_count(folder, NULL, EVENTS), FEW_BYTES);
	cr_expect_eq(count_entries(), 2);
}

Test(saved_index, is_not_used_for_a_changed_trace)
{
	const char *path = new_capture();
	expect_count(path, NULL, EVENTS);
	test_patch(test_path(path, "stream"), 60000 * EVENT_BYTES + 4, (const uint8_t[]){ 0, 0 }, 2);
	test_patch(test_path(path, "stream"), RARE_EVENT * EVENT_BYTES + 4, (const uint8_t[]){ 1, 0 }, 2);
	expect_rare(path, TW_FORWARD, 60000);

	/* Nor is one kept if the trace changed while it was open. */
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	write_long_capture(path, EVENTS + 7, RARE_EVENT);
	run_task(workspace, TW_TASK_INDEX);
	expect_count(path, NULL, EVENTS + 7);
	cr_expect_eq(count_entries(), 2);
}

Test(saved_index, is_built_again_when_damaged)
{
	const char *path = new_capture();
	expect_count(path, NULL, EVENTS);
	g_autoptr(GArray) items = tw_cache_list();
	for (guint i = 0; i < items->len; i++) {
		const char *file = test_path(g_array_index(items, TwCacheItem, i).folder, "contents");
		g_autofree char *contents = test_read_file(file);
		const uint64_t at = test_file_size(file) / 2;
		test_patch(file, at, &(uint8_t){ (uint8_t)contents[at] ^ 1 }, 1);
	}
	cr_expect_gt(expect_count(path, NULL, EVENTS), TRACE_BYTES);
	cr_expect_lt(expect_rare(path, TW_BACKWARD, RARE_EVENT), FEW_BYTES);
	cr_expect_eq(count_entries(), 2);
}

Test(saved_index, an_interrupted_build_or_an_unusable_cache_keeps_nothing)
{
	const char *path = new_capture();
	TwWorkspace *workspace = open_workspace(path, NULL);
	TwJob *job = tw_workspace_job(workspace, TW_TASK_INDEX);
	while (tw_job_progress(job) < 0.5)
		tw_job_step(job, 0);
	tw_job_free(job);
	tw_workspace_free(workspace);
	cr_expect_eq(count_entries(), 0);

	g_autofree char *home = tw_cache_home();
	test_remove(home);
	test_write_text(home, "in the way");
	expect_count(path, NULL, EVENTS);
	cr_expect_gt(expect_count(path, NULL, EVENTS), TRACE_BYTES);
}

Test(saved_index, marks_are_kept_whatever_read_the_capture)
{
	const char *path = new_capture();
	cr_expect_gt(expect_jump(path, 10), TRACE_BYTES);
	cr_expect_lt(expect_jump(path, 33333), FEW_BYTES);
}

static void ignore_progress(G_GNUC_UNUSED TwListener *listener)
{
}

static uint64_t work_in_background(const char *path)
{
	const uint64_t before = tw_file_bytes_read();
	TwListener listener = { ignore_progress };
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	tw_workspace_start(workspace, &listener);
	while (tw_workspace_is_busy(workspace))
		g_main_context_iteration(NULL, TRUE);
	cr_expect(tw_traceset_is_ready(tw_workspace_traceset(workspace)));
	cr_expect_eq(tw_workspace_progress(workspace, TW_TASK_PREPARE), 1);
	cr_expect_eq(tw_index_totals(tw_workspace_index(workspace)).events, EVENTS);
	return tw_file_bytes_read() - before;
}

Test(saved_index, a_capture_is_read_once_to_be_prepared_and_indexed)
{
	const char *path = new_capture();
	/* States take a pass of their own. */
	TwWorkspace *workspace = open_workspace(path, NULL);
	run_task(workspace, TW_TASK_STATES);
	tw_workspace_free(workspace);
	g_autoptr(GArray) items = tw_cache_list();
	for (guint i = 0; i < items->len; i++) {
		if (g_str_equal(g_array_index(items, TwCacheItem, i).kind, "marks"))
			tw_cache_item_evict(&g_array_index(items, TwCacheItem, i));
	}
	const uint64_t first = work_in_background(path);
	cr_expect(first > TRACE_BYTES && first < TRACE_BYTES + TRACE_BYTES / 10, "%" G_GUINT64_FORMAT, first);
	cr_expect_lt(work_in_background(path), FEW_BYTES);
}
