/* What is remembered of alignments, and what moves with them. */
#include "tests/support/lttng.h"
#include "tests/workspace/fixture.h"
#include "traceset/stamp.h"
#include "tracewalk/member.h"

static const TwAlignment measured = { -700, 2000, TW_DRIFT_MAX / 2, 40, TW_ALIGNED_BY_TRAFFIC };

static TwAlignment alignment_of(const TwWorkspace *workspace, size_t index)
{
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	return tw_traceset_alignment(traceset, tw_traceset_trace(traceset, index));
}

static void align_second(TwWorkspace *workspace, TwAlignment alignment)
{
	cr_assert(tw_workspace_align(workspace, (TwAlignment[]){ alignment_of(workspace, 0), alignment }, NULL));
}

static void save(const TwWorkspace *workspace)
{
	g_autoptr(TwPosition) position = tw_position_new();
	cr_assert(tw_position_save(position, tw_workspace_traceset(workspace), NULL));
}

Test(alignments, are_remembered_whole_unless_given_anew)
{
	const char *pair = write_pair();
	g_autoptr(TwWorkspace) first = open_workspace(pair, NULL);
	align_second(first, measured);
	save(first);

	g_autoptr(TwWorkspace) again = open_workspace(pair, NULL);
	cr_expect_eq(alignment_of(again, 1).by, TW_ALIGNED_NOT);
	tw_position_free(tw_workspace_restore(again));
	cr_expect(tw_alignment_equal(alignment_of(again, 1), measured));
	cr_expect(tw_alignment_equal(alignment_of(again, 0), (TwAlignment){ 0 }));

	g_autoptr(TwWorkspace) given = open_workspace(pair, NULL);
	cr_assert(tw_workspace_add_drift(given, "ust=2", NULL));
	tw_position_free(tw_workspace_restore(given));
	cr_expect(
		tw_alignment_equal(alignment_of(given, 1), (TwAlignment){ 0, 1000, 2000000, 0, TW_ALIGNED_BY_HAND }));
}

Test(alignments, a_folders_offset_is_remembered_as_its_own)
{
	const char *host = test_path(test_folder(), "host");
	write_trace(host, "kernel", 2);
	write_trace(host, "ust", 2);
	g_autoptr(TwWorkspace) first = open_workspace(host, "host=1s");
	cr_assert(tw_workspace_set_offset(first, "ust", 5, NULL));
	save(first);

	g_autoptr(TwWorkspace) again = open_workspace(host, NULL);
	tw_position_free(tw_workspace_restore(again));
	cr_expect_eq(alignment_of(again, 1).offset, TW_SECOND + 5);
	cr_assert(tw_workspace_set_offset(again, "host", 0, NULL));
	cr_expect(alignment_of(again, 0).offset == 0 && alignment_of(again, 1).offset == 5);
}

Test(alignments, change_for_all_traces_or_none)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	g_autoptr(GError) error = NULL;
	cr_expect_not(
		tw_workspace_align(workspace, (TwAlignment[]){ measured, { .drift = -TW_DRIFT_SCALE } }, &error));
	cr_expect(strstr(error->message, "at most 100000 ppm"));
	cr_expect_eq(alignment_of(workspace, 0).offset, 0);
}

Test(alignments, drift_and_pivot_are_in_the_stamp_of_cached_states)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	static const TwAlignment variants[] = {
		{ .drift = 0 }, { .drift = 1 }, { .drift = 2 }, { .drift = 2, .pivot = 1 }
	};
	g_autoptr(GHashTable) stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
		align_second(workspace, variants[i]);
		cr_expect(g_hash_table_add(stamps, tw_traceset_stamp(tw_workspace_traceset(workspace))));
	}
}

static TwRange range_of(TwWorkspace *workspace, const char *name)
{
	return tw_bookmark_range(tw_bookmarks_find(tw_workspace_bookmarks(workspace), name, NULL));
}

Test(alignments, bookmarks_and_set_states_stay_on_their_events)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	align_second(workspace, measured);
	/* The second trace's events of 3000 and 4000, within the range of the first trace. */
	const TwRange shown = { 2350, 3400 };
	TwCursor *cursor = cursor_on_second_event(workspace, shown.begin);
	g_autoptr(TwBookmark) event = tw_bookmark_new_event("event", tw_cursor_event(cursor));
	const TwPlace before = tw_event_place(tw_cursor_event(cursor));
	tw_cursor_free(cursor);
	g_autoptr(TwBookmark) range = tw_bookmark_new_range("range", shown);
	cr_assert(tw_bookmarks_add(tw_workspace_bookmarks(workspace), event, TW_BOOKMARK_REFUSE, NULL));
	cr_assert(tw_bookmarks_add(tw_workspace_bookmarks(workspace), range, TW_BOOKMARK_REFUSE, NULL));
	add_time(workspace, "time", shown.end);
	const TwAssignment phase = { NULL,
		                         "phase",
		                         { { .kind = TW_VALUE_SIGNED, .signed_int = 1 }, shown.begin, shown.end } };
	cr_assert(tw_workspace_set_state(workspace, &phase, NULL));

	/* Only the drift changes. */
	align_second(workspace, (TwAlignment){ -700, 2000, -TW_DRIFT_MAX / 10, 0, TW_ALIGNED_BY_HAND });
	expect_list(workspace, "event@2290 range@2290 time@3280");
	cr_expect_eq(range_of(workspace, "range").end, 3280);
	TwPlace after;
	cr_assert(tw_bookmark_place(tw_bookmarks_find(tw_workspace_bookmarks(workspace), "event", NULL),
	                            tw_workspace_traceset(workspace), &after));
	cr_expect(after.time == 2290 && after.stream == before.stream && after.position == before.position);
	const TwStates *states = tw_workspace_user_states(workspace);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "phase");
	const TwInterval interval = tw_states_at(states, keys->pdata[0], 3000);
	cr_expect(interval.begin == 2290 && interval.end == 3280);
}
