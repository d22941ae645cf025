/* Offsets, times in context, and background work. */
#include "base/paths.h"
#include "tests/workspace/fixture.h"
#include "tracewalk/error.h"

static TwTime parse(TwWorkspace *workspace, const char *text)
{
	TwTime time = 0;
	cr_assert(tw_workspace_parse_time(workspace, text, NULL, &time, NULL), "%s", text);
	return time;
}

Test(workspace, times_follow_offsets_and_bookmarks)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), "ust=-2 µs");
	cr_expect_eq(parse(workspace, "start"), -1000);
	cr_expect_eq(parse(workspace, "-1us"), 6000);
	add_time(workspace, " odd name ", 1234);
	cr_expect_eq(parse(workspace, "@ odd name "), 1234);
}

Test(workspace, reading_creates_no_file)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	tw_position_free(tw_workspace_restore(workspace));
	g_autoptr(GError) error = NULL;
	TwTime time = 0;
	cr_expect_not(tw_workspace_parse_time(workspace, "@none", NULL, &time, &error));
	cr_expect(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
	for (TwHome home = TW_HOME_CONFIG; home <= TW_HOME_CACHE; home++) {
		g_autofree char *folder = tw_user_path(home, "");
		cr_expect_not(g_file_test(folder, G_FILE_TEST_EXISTS), "%s", folder);
	}
}

Test(workspace, a_bad_offset_is_explained)
{
	static const char *const cases[][2] = {
		{ "5ms", "NAME=DURATION" },
		{ "ust=5", "add a unit" },
		{ "nosuch=5ms", "kernel" },
	};
	const char *const paths[] = { write_pair(), NULL };
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		cr_assert_null(
			tw_workspace_open(paths, NULL, (const char *[]){ cases[i][0], NULL }, TW_ZONE_UTC, &error));
		cr_expect(strstr(error->message, cases[i][1]), "%s", error->message);
	}
}

static void ignore_progress(G_GNUC_UNUSED TwListener *listener)
{
}

/* Waits for the background work, and returns when the first CPU's state first changes. */
static TwTime first_change(TwWorkspace *workspace)
{
	while (tw_workspace_is_busy(workspace))
		g_main_context_iteration(NULL, TRUE);
	for (TwTask task = 0; task < TW_TASK_COUNT; task++)
		cr_expect_eq(tw_workspace_progress(workspace, task), 1);
	cr_expect(tw_index_is_complete(tw_workspace_index(workspace)));
	const TwStates *states = tw_workspace_states(workspace);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "cpus/0/thread");
	cr_assert_eq(keys->len, 1);
	return tw_states_at(states, g_ptr_array_index(keys, 0), TW_TIME_MIN).end;
}

Test(workspace, a_new_offset_rebuilds_the_states_in_the_background)
{
	TwListener listener = { ignore_progress };
	g_autoptr(TwWorkspace) workspace = open_workspace(test_demo(), NULL);
	tw_workspace_start(workspace, &listener);
	cr_assert(tw_workspace_set_offset(workspace, "kernel", TW_SECOND, NULL));
	const TwTime shifted = first_change(workspace);
	const uint64_t events = tw_index_totals(tw_workspace_index(workspace)).events;

	cr_expect_not(tw_workspace_set_offset(workspace, "kernel", INT64_MAX - 1, NULL));
	cr_expect_eq(first_change(workspace), shifted);
	cr_assert(tw_workspace_set_offset(workspace, "kernel", 0, NULL));
	cr_expect_eq(first_change(workspace), shifted - TW_SECOND);
	cr_expect_eq(tw_index_totals(tw_workspace_index(workspace)).events, events);
}

Test(workspace, an_offset_with_a_bad_duration_is_named)
{
	g_autoptr(GError) error = NULL;
	const char *const paths[] = { test_demo(), NULL };
	const char *const offsets[] = { "kernel=1", NULL };
	cr_assert_null(tw_workspace_open(paths, NULL, offsets, TW_ZONE_UTC, &error));
	cr_expect(g_str_has_prefix(error->message, "bad offset 'kernel=1': add a unit"), "%s", error->message);
}
