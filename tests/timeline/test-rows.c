/* Which rows the timeline lists, and which one commands act on while the states are being built. */
#include <criterion/criterion.h>

#include "tests/screens/hosts.h"
#include "tests/support/lttng.h"
#include "tests/support/sandbox.h"
#include "ui/driver.h"
#include "views/timeline/model.h"
#include "views/timeline/outline.h"
#include "views/timeline/timeline.h"

enum {
	BUSY_SWITCHES = 40000
};

static void switch_to(TestStream *cpu, uint64_t time, int previous, int next, const char *name)
{
	test_stream_event(cpu, time, "sched_switch", "prev_tid=%d prev_state=1 next_tid=%d next_comm=%s",
	                  previous, next, name);
}

/* "late-bird" runs first and once; "busy" then runs often, so it ends up on top; "late" comes last. */
static const char *write_trace(uint64_t switches)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	switch_to(cpu, 1000, 0, 10, "late-bird");
	switch_to(cpu, 2000, 10, 0, "swapper");
	for (uint64_t i = 1; i <= switches; i++)
		switch_to(cpu, 2000 + i * (40000000 / switches), i % 2 ? 0 : 20, i % 2 ? 20 : 0,
		          i % 2 ? "busy" : "swapper");
	switch_to(cpu, 100000000, 0, 30, "late");
	switch_to(cpu, 100001000, 30, 0, "swapper");
	test_trace_finish(trace);
	return folder;
}

/* Returns the job, with the first two threads found and the last not yet. */
static TwJob *build_a_little(Screen *screen)
{
	TwWorkspace *workspace = browser_workspace(screen_browser(screen));
	TwJob *job = tw_workspace_job(workspace, TW_TASK_STATES);
	while (tw_states_built_until(tw_workspace_states(workspace)) < 5000)
		tw_job_step(job, 0);
	cr_assert_lt(tw_states_built_until(tw_workspace_states(workspace)), 50000000);
	return job;
}

static void build_the_rest(Screen *screen, TwJob *job)
{
	tw_job_run(job);
	tw_job_free(job);
	browser_tick(screen_browser(screen));
}

Test(rows, a_command_that_waits_acts_on_the_row_that_was_shown)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_trace(BUSY_SWITCHES), .go_to = "50%", .paused = true });
	TwJob *job = build_a_little(screen);
	screen_expect(screen, " 10 ");
	cr_assert_eq(screen_line_with(screen, " 10 ")[0], '>');
	screen_keys(screen, ",");
	build_the_rest(screen, job);
	cr_assert_eq(browser_time(screen_browser(screen)), 2000);
}

Test(rows, part_of_a_name_is_not_enough_until_all_rows_are_known)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_trace(BUSY_SWITCHES), .paused = true });
	TwJob *job = build_a_little(screen);
	screen_keys(screen, "olate<enter>");
	screen_expect(screen, "Building states");
	build_the_rest(screen, job);
	screen_expect(screen, ">late  ");
}

Test(rows, those_absent_from_the_window_are_left_out_unless_current)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_trace(BUSY_SWITCHES) });
	screen_expect(screen, "\n late  ");
	screen_keys(screen, "ww");
	screen_expect_no(screen, "\n late  ");
	screen_keys(screen, "olate<enter>w");
	screen_expect(screen, ">late  ");
	screen_expect(screen, "i hide idle");
}

Test(rows, provisional_states_serve_until_the_history_comes)
{
	/* Too far for the history to be worth waiting for. */
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .path = write_trace(UINT64_C(4) * BUSY_SWITCHES), .paused = true });
	TwJob *job = build_a_little(screen);
	browser_set_window(screen_browser(screen), (TwRange){ 99990000, 100001000 });
	browser_move_to(screen_browser(screen), 100000500);
	for (int tries = 0; tries < 2000 && !strstr(screen_text(screen), "provisional"); tries++)
		g_usleep(10000);
	screen_expect(screen, "provisional");
	screen_keys(screen, "o30<enter>P");
	screen_expect(screen, "threads, provisional · late ");
	build_the_rest(screen, job);
	screen_expect_no(screen, "provisional");
	screen_expect(screen, "•late  ");
	screen_expect(screen, ">late  ");
}

/* So many that they are listed on a worker, and searched in slices. */
static const char *write_many_threads(void)
{
	const char *folder = test_folder();
	TestTrace *trace = test_trace_new(folder, NULL);
	test_trace_declare_kernel(trace);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	for (int tid = 1; tid <= 4000; tid++)
		switch_to(cpu, (uint64_t)tid * 1000, tid - 1, tid, tid == 3500 ? "aardvark" : "many");
	test_trace_finish(trace);
	return folder;
}

Test(rows, keys_typed_ahead_wait_for_a_long_list)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_many_threads() });
	screen_run(screen, "o3999<enter>");
	screen_expect(screen, " 3999 ");
	screen_run(screen, ":order-rows name<enter>x");
	screen_expect(screen, ">aardvark ");
	screen_run(screen, ".x");
	TwRange selection = { 0 };
	cr_assert(browser_selection(screen_browser(screen), &selection));
	cr_expect_eq(selection.begin, 3500000);
}

Test(rows, no_frame_lays_out_a_long_list_even_if_the_user_moves_meanwhile)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_many_threads() });
	screen_run(screen, ":view timeline<enter>");
	Timeline *timeline = (Timeline *)browser_focused_view(screen_browser(screen));
	cr_assert_eq(timeline->view.type, &timeline_view);
	const Roster *roster = &timeline->roster;
	timeline->choices.order = TW_ROWS_BY_NAME;
	timeline_update(timeline);
	cr_assert_not_null(roster->worker);

	timeline_choose(timeline, 7);
	const TwKey *chosen = timeline_entry(timeline, 7).key;
	int layouts_in_frames = 0;
	while (roster->worker) {
		const GArray *const known[] = { roster->outline->entries, roster->next_outline->entries };
		g_usleep(1000);
		timeline_update(timeline);
		layouts_in_frames += roster->outline->entries != known[0] && roster->outline->entries != known[1];
		cr_assert_eq(timeline_entry(timeline, timeline->current).key, chosen);
	}
	cr_expect_eq(layouts_in_frames, 0);
	cr_expect_eq(roster->rows->request.order, TW_ROWS_BY_NAME);
	cr_expect_eq(outline_count_under(roster->outline, LINE_GROUP, 0), 4000);
}

Test(rows, a_thread_is_not_called_gone_when_its_host_stops_recording)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ .path = write_two_hosts(), .go_to = "end" });
	screen_run(screen, "onginx<enter>");
	screen_expect(screen, "nginx no longer recorded");
}
