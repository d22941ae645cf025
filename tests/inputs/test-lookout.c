/* Seeing traces come, and only then. */
#include "formats/live/lookout.h"
#include "tests/inputs/following.h"
#include "tests/support/lttng.h"
#include "trace/stamp.h"

typedef struct {
	GPtrArray *traces;
	GPtrArray *notices;
	GPtrArray *archives;
	TwLookout *lookout;
	GError *error;
} Opening;

static Opening open_path(const char *path, const TwOpenOptions *options, const TwLookout *earlier)
{
	Opening opening = {
		.traces = g_ptr_array_new_with_free_func((GDestroyNotify)tw_trace_free),
		.notices = tw_notice_array_new(),
		.archives = g_ptr_array_new_with_free_func((GDestroyNotify)tw_archive_free),
	};
	TwOpened opened = { .traces = opening.traces, .notices = opening.notices };
	opening.lookout = tw_lookout_open((const char *const[]){ path, NULL }, options, earlier, &opened,
	                                  opening.archives, &opening.error);
	return opening;
}

static void clear_opening(Opening *opening)
{
	g_ptr_array_unref(opening->traces);
	g_ptr_array_unref(opening->notices);
	g_ptr_array_unref(opening->archives);
	tw_lookout_free(opening->lookout);
	g_clear_error(&opening->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Opening, clear_opening)

static const TwOpenOptions follows = { .follows = true };

static void write_trace(const char *folder)
{
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare(trace, "tick", "");
	test_stream_event(test_trace_add_stream(trace, 0), 1, "tick", "");
	test_trace_finish(trace);
}

static void await_change(const Opening *opening)
{
	UNTIL (tw_lookout_sees_change(opening->lookout))
		continue;
}

/* A lookout's first look is never put off. */
Test(lookout, what_is_empty_is_not_yet)
{
	const char *file = test_path(test_folder(), "app.log");
	const char *streams = test_folder();
	test_write_text(file, "");
	write_trace(streams);
	test_remove(test_path(streams, "metadata"));
	const char *const paths[] = { test_folder(), file, streams };
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_auto(Opening) opening = open_path(paths[i], &follows, NULL);
		cr_assert(opening.lookout);
		cr_assert_eq(opening.traces->len + opening.notices->len, 0);
		cr_assert_not(tw_lookout_sees_change(opening.lookout));
	}
}

Test(lookout, a_missing_path_is_an_error_only_at_first)
{
	const char *folder = test_folder();
	g_auto(Opening) first = open_path(folder, &follows, NULL);
	cr_assert_not(tw_lookout_is_deserted(first.lookout));
	test_remove(folder);
	cr_assert(tw_lookout_is_deserted(first.lookout));
	g_auto(Opening) afresh = open_path(folder, &follows, NULL);
	cr_assert(g_error_matches(afresh.error, TW_ERROR, TW_ERROR_NOT_FOUND));
	g_auto(Opening) again = open_path(folder, &follows, first.lookout);
	cr_assert(again.lookout);
	write_trace(folder);
	await_change(&again);
}

Test(lookout, sees_a_trace_at_any_depth_once)
{
	const char *folder = test_folder();
	g_auto(Opening) first = open_path(folder, &follows, NULL);
	write_trace(test_path(folder, "ust/uid/1000/64-bit"));
	await_change(&first);
	g_auto(Opening) second = open_path(folder, &follows, first.lookout);
	cr_assert_eq(second.traces->len, 1);
	cr_assert_null(tw_trace_stamp(second.traces->pdata[0]));
	cr_assert_null(tw_lookout_feed_of(second.lookout, second.traces->pdata[0], NULL));
	test_write_text(test_path(folder, "notes/today.txt"), "nothing\n");
	test_write_text(test_path(folder, "broken/metadata"), "nonsense\n");
	cr_assert_not(tw_lookout_sees_change(second.lookout));
}

Test(lookout, sees_metadata_become_readable)
{
	const char *folder = test_folder();
	const char *path = test_path(folder, "metadata");
	write_trace(folder);
	g_autofree char *metadata = test_read_file(path);
	test_truncate(path, 0);
	g_auto(Opening) opening = open_path(folder, &follows, NULL);
	cr_assert_eq(opening.traces->len + opening.notices->len, 0);
	append_bytes(path, metadata, 40);
	cr_assert_not(tw_lookout_sees_change(opening.lookout));
	append_text(path, metadata + 40);
	await_change(&opening);
}

Test(lookout, what_can_be_no_trace_is_refused)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, "");
	g_auto(Opening) first = open_path(path, &follows, NULL);
	g_autofree char *prose = g_strnfill(5000, 'a');
	append_text(path, prose);
	await_change(&first);
	g_auto(Opening) second = open_path(path, &follows, first.lookout);
	cr_assert_eq(second.notices->len, 1);
	append_text(path, prose);
	cr_assert_not(tw_lookout_sees_change(second.lookout));
	g_auto(Opening) afresh = open_path(path, &follows, NULL);
	cr_assert(strstr(afresh.error->message, "not a trace"));
}

Test(lookout, nothing_grows_in_the_final_opening)
{
	const char *path = test_path(test_folder(), "app.log");
	test_write_text(path, "2026-03-01T10:00:00Z INFO first\n");
	g_auto(Opening) live = open_path(path, &follows, NULL);
	g_auto(Opening) final =
		open_path(path, &(TwOpenOptions){ .follows = true, .is_final = true }, live.lookout);
	cr_assert(((const TwTrace *)live.traces->pdata[0])->growth_lock);
	cr_assert_null(((const TwTrace *) final.traces->pdata[0])->growth_lock);
}
