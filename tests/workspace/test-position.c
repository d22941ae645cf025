/* The last position and the prompt's history. */
#include "base/paths.h"
#include "base/storage.h"
#include "tests/workspace/fixture.h"
#include "workspace/history.h"

static bool save_position(const char *path, const char *offset)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, offset);
	g_autoptr(TwCursor) cursor = cursor_on_second_event(workspace, 3000);
	g_autoptr(TwPosition) position = tw_position_new();
	position->has_cursor = position->has_window = true;
	position->cursor = 3000;
	position->window = (TwRange){ 2000, 4000 };
	tw_position_set_event(position, tw_cursor_event(cursor));
	tw_position_set_setting(position, "timeline.row", "threads/214");
	return tw_position_save(position, tw_workspace_traceset(workspace), NULL);
}

static bool has_position(const char *path)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	g_autoptr(TwPosition) position = tw_workspace_restore(workspace);
	return position->has_cursor;
}

static TwDuration offset_of(const TwWorkspace *workspace, size_t index)
{
	const TwTraceset *traceset = tw_workspace_traceset(workspace);
	return tw_traceset_offset(traceset, tw_traceset_trace(traceset, index));
}

Test(position, comes_back_with_the_offsets_that_were_not_given)
{
	const char *pair = write_pair();
	cr_assert(save_position(pair, "ust=1s"));
	g_autoptr(TwWorkspace) workspace = open_workspace(pair, "kernel=10ns");
	g_autoptr(TwPosition) position = tw_workspace_restore(workspace);
	cr_expect_eq(offset_of(workspace, 0), 10);
	cr_expect_eq(offset_of(workspace, 1), TW_SECOND);
	cr_expect(position->has_cursor && position->cursor == 3010);
	cr_expect(position->has_window && position->window.begin == 2010 && position->window.end == 4010);
	cr_expect_not(position->has_selection);
	cr_expect_str_eq(tw_position_setting(position, "timeline.row"), "threads/214");

	g_autoptr(TwCursor) cursor = cursor_on_second_event(workspace, 3010);
	TwPlace place;
	cr_assert(tw_position_find_event(position, tw_workspace_traceset(workspace), &place));
	cr_expect_eq(tw_place_compare(place, tw_event_place(tw_cursor_event(cursor))), 0);
}

Test(position, belongs_to_a_set_of_traces_even_once_they_have_grown)
{
	const char *folder = test_folder();
	const char *kernel = write_trace(folder, "kernel", 5);
	write_capture(folder, "board", "abc");
	cr_assert(save_position(folder, NULL));
	cr_expect_not(has_position(kernel));
	write_capture(folder, "board", "abcdef");
	cr_expect(has_position(folder));
	write_capture(folder, "board", "another");
	cr_expect_not(has_position(folder));
}

Test(position, damage_starts_afresh_and_a_newer_version_is_kept)
{
	const char *pair = write_pair();
	cr_assert(save_position(pair, NULL));
	g_autofree char *folder = tw_user_path(TW_HOME_STATE, "positions");
	g_auto(GStrv) names = tw_storage_list(folder, "", NULL);
	const char *file = test_path(folder, names[0]);
	test_write_text(file, "version: 1\ntraces: [1, [");
	cr_expect_not(has_position(pair));
	cr_expect(save_position(pair, NULL));
	cr_expect(has_position(pair));

	test_write_text(file, "version: 3\n");
	cr_expect_not(save_position(pair, NULL));
	cr_expect_not(has_position(pair));
}

Test(history, keeps_each_line_once_and_drops_the_oldest)
{
	g_autofree char *path = tw_user_path(TW_HOME_STATE, "history/command.yaml");
	g_autoptr(GString) full = g_string_new("version: 1\nlines:\n");
	for (int i = 0; i < 500; i++)
		g_string_append_printf(full, "- goto %d\n", i);
	test_write_text(path, full->str);
	cr_expect(tw_history_add("command", "mark \x1b\xff", NULL));
	cr_expect(tw_history_add("command", "  ", NULL));
	cr_expect(tw_history_add("command", "goto 7", NULL));
	g_auto(GStrv) lines = tw_history_load("command");
	cr_assert_eq(g_strv_length(lines), 500);
	cr_expect_str_eq(lines[0], "goto 1");
	cr_expect_str_eq(lines[498], "mark \x1b\xff");
	cr_expect_str_eq(lines[499], "goto 7");
}
