/* What bookmarks hold, and how they follow their traces. */
#include "tests/workspace/fixture.h"
#include "tracewalk/error.h"

#define FOUR_KINDS "time@1000 range@2000 event@3000 state@4000"

static const TwBookmark *find(TwWorkspace *workspace, const char *name)
{
	const TwBookmark *bookmark = tw_bookmarks_find(tw_workspace_bookmarks(workspace), name, NULL);
	cr_assert(bookmark, "%s", name);
	return bookmark;
}

static void add(TwWorkspace *workspace, TwBookmark *bookmark, const char *note)
{
	tw_bookmark_set_note(bookmark, note);
	cr_assert(tw_bookmarks_add(tw_workspace_bookmarks(workspace), bookmark, TW_BOOKMARK_REPLACE, NULL));
	tw_bookmark_free(bookmark);
}

static void add_four_kinds(const char *path)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	g_autoptr(TwCursor) cursor = cursor_on_second_event(workspace, 3000);
	add(workspace,
	    tw_bookmark_new_state("state", "threads/214/status", "blocked", (TwRange){ 4000, TW_TIME_MAX }),
	    "caf\xe9");
	add(workspace, tw_bookmark_new_event("event", tw_cursor_event(cursor)), NULL);
	add(workspace, tw_bookmark_new_range("range", (TwRange){ 2000, 2500 }), NULL);
	add(workspace, tw_bookmark_new_time("time", 1000), "two\nlines");
}

static void expect_four_kinds(const char *path)
{
	expect_stored(path, FOUR_KINDS);
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	for (TwBookmarkKind kind = TW_BOOKMARK_TIME; kind <= TW_BOOKMARK_STATE; kind++)
		cr_expect_eq(tw_bookmark_kind(tw_bookmarks_get(tw_workspace_bookmarks(workspace), kind)), kind);
	cr_expect_str_eq(tw_bookmark_note(find(workspace, "time")), "two\nlines");
	cr_expect_eq(tw_bookmark_range(find(workspace, "range")).end, 2500);

	const TwBookmark *state = find(workspace, "state");
	cr_expect_str_eq(tw_bookmark_note(state), "caf\xe9");
	cr_expect_str_eq(tw_bookmark_state_key(state), "threads/214/status");
	cr_expect_str_eq(tw_bookmark_state_value(state), "blocked");
	cr_expect_eq(tw_bookmark_range(state).end, TW_TIME_MAX);

	g_autoptr(TwCursor) cursor = cursor_on_second_event(workspace, 3000);
	TwPlace place;
	cr_assert(tw_bookmark_place(find(workspace, "event"), tw_workspace_traceset(workspace), &place));
	cr_expect_eq(tw_place_compare(place, tw_event_place(tw_cursor_event(cursor))), 0);
}

Test(bookmarks, every_kind_follows_a_copied_trace)
{
	const char *original = write_pair();
	add_four_kinds(original);
	const char *copy = test_path(test_folder(), "elsewhere");
	test_copy(original, copy);
	test_remove(original);
	expect_four_kinds(copy);
	expect_stored(write_trace(test_folder(), "another", 5), "");
}

Test(bookmarks, version_1_always_loads)
{
	const char *trace = write_trace(test_folder(), "kernel", 5);
	g_autofree char *identity = g_path_get_basename(bookmark_file(trace));
	*strrchr(identity, '.') = '\0';
	g_autofree char *fixture = test_read_file(TEST_SOURCE_ROOT "/tests/workspace/bookmarks-version-1.yaml");
	g_autoptr(GString) text = g_string_new(fixture);
	g_string_replace(text, "TRACE", identity, 0);
	test_write_text(bookmark_file(trace), text->str);
	expect_four_kinds(trace);
}

Test(bookmarks, they_follow_a_trace_that_grows)
{
	const char *young = write_capture(test_folder(), "board", "abc");
	g_autoptr(TwWorkspace) before = open_workspace(young, NULL);
	add_time(before, "a", 1000);
	add_time(before, "b", 1000);
	const char *grown = write_capture(test_folder(), "board", "abcdef");
	cr_assert_str_neq(strrchr(bookmark_file(young), '/'), strrchr(bookmark_file(grown), '/'));
	g_autoptr(TwWorkspace) after = open_workspace(grown, NULL);
	add_time(after, "c", 9000);
	cr_expect(tw_bookmarks_remove(tw_workspace_bookmarks(after), "b", NULL));
	expect_stored(grown, "a@1000 c@9000");
	expect_stored(write_capture(test_folder(), "board", "xbcdef"), "");
}

Test(bookmarks, they_move_with_the_offset_of_their_trace)
{
	const char *pair = write_pair();
	g_autoptr(TwWorkspace) workspace = open_workspace(pair, "ust=1us");
	add_time(workspace, "in kernel", 3000);
	add_time(workspace, "in ust", 8000);
	cr_assert(tw_workspace_set_offset(workspace, "kernel", 500, NULL));
	expect_list(workspace, "in kernel@3500 in ust@8000");
	expect_stored(pair, "in kernel@3000 in ust@7000");
	expect_stored(test_path(pair, "ust"), "in kernel@2000 in ust@7000");
}

Test(bookmarks, a_change_made_with_one_trace_holds_for_the_other)
{
	const char *pair = write_pair();
	add_four_kinds(pair);
	g_autoptr(TwWorkspace) both = open_workspace(pair, NULL);
	g_autoptr(TwWorkspace) ust = open_workspace(test_path(pair, "ust"), NULL);
	expect_list(both, FOUR_KINDS);
	expect_list(ust, FOUR_KINDS);
	cr_expect_eq(tw_bookmark_kind(find(ust, "event")), TW_BOOKMARK_TIME);

	TwBookmarks *bookmarks = tw_workspace_bookmarks(ust);
	cr_expect(tw_bookmarks_remove(bookmarks, tw_bookmark_name(find(ust, "range")), NULL));
	cr_expect(tw_bookmarks_rename(bookmarks, "event", "renamed", NULL));
	cr_expect(tw_bookmarks_set_note(bookmarks, "renamed", "noted", NULL));
	add(ust, tw_bookmark_new_time("time", 1500), NULL);

	expect_list(both, "time@1500 renamed@3000 state@4000");
	cr_expect_eq(tw_bookmark_kind(find(both, "renamed")), TW_BOOKMARK_EVENT);
	cr_expect_str_eq(tw_bookmark_note(find(both, "renamed")), "noted");
	cr_expect_not(tw_bookmarks_refresh(tw_workspace_bookmarks(both)));
	expect_stored(test_path(pair, "kernel"), "renamed@3000 state@4000");
}

Test(bookmarks, one_name_from_two_traces_is_told_apart)
{
	const char *pair = write_pair();
	g_autoptr(TwWorkspace) kernel = open_workspace(test_path(pair, "kernel"), NULL);
	g_autoptr(TwWorkspace) ust = open_workspace(test_path(pair, "ust"), NULL);
	g_autoptr(TwWorkspace) both = open_workspace(pair, NULL);
	add_time(kernel, "x", 2000);
	add_time(ust, "x", 1000);
	expect_list(both, "x@1000 x (2)@2000");
	cr_expect(tw_bookmarks_remove(tw_workspace_bookmarks(both), "x (2)", NULL));
	expect_list(kernel, "");
	expect_list(ust, "x@1000");
}

static void expect_error(GError **error, TwErrorCode code, const char *pattern)
{
	cr_assert(g_error_matches(*error, TW_ERROR, (int)code), "%s", pattern);
	cr_expect(g_pattern_match_simple(pattern, (*error)->message), "%s", (*error)->message);
	g_clear_error(error);
}

Test(bookmarks, mistakes_change_nothing)
{
	const char *pair = write_pair();
	add_four_kinds(pair);
	g_autoptr(TwWorkspace) workspace = open_workspace(pair, NULL);
	TwBookmarks *bookmarks = tw_workspace_bookmarks(workspace);
	g_autoptr(TwBookmark) taken = tw_bookmark_new_time("time", 7);
	g_autoptr(TwBookmark) backwards = tw_bookmark_new_range("new", (TwRange){ 2, 1 });
	GError *error = NULL;
	tw_bookmarks_add(bookmarks, taken, TW_BOOKMARK_REFUSE, &error);
	expect_error(&error, TW_ERROR_USAGE, "*already named 'time'*");
	tw_bookmarks_add(bookmarks, backwards, TW_BOOKMARK_REFUSE, &error);
	expect_error(&error, TW_ERROR_USAGE, "*before it begins");
	tw_bookmarks_rename(bookmarks, "time", "range", &error);
	expect_error(&error, TW_ERROR_USAGE, "*already named 'range'*");
	tw_bookmarks_rename(bookmarks, "time", " ", &error);
	expect_error(&error, TW_ERROR_USAGE, "*needs a name");
	tw_bookmarks_remove(bookmarks, "rnage", &error);
	expect_error(&error, TW_ERROR_NOT_FOUND, "*did you mean 'range'?");
	expect_four_kinds(pair);
}

Test(bookmarks, an_export_is_imported_under_other_offsets_and_only_once)
{
	const char *pair = write_pair();
	add_four_kinds(pair);
	g_autoptr(TwWorkspace) sender = open_workspace(pair, "kernel=5s");
	g_autofree char *text = tw_bookmarks_export(tw_workspace_bookmarks(sender));
	const char *file = test_path(test_folder(), "export.yaml");
	test_write_text(file, text);

	g_setenv("XDG_DATA_HOME", test_folder(), TRUE);
	g_autoptr(TwWorkspace) receiver = open_workspace(pair, "kernel=-1s");
	size_t added = 0;
	cr_expect(tw_bookmarks_import(tw_workspace_bookmarks(receiver), file, TW_BOOKMARK_REFUSE, &added, NULL));
	cr_expect_eq(added, 4);
	cr_expect(tw_bookmarks_import(tw_workspace_bookmarks(receiver), file, TW_BOOKMARK_REFUSE, &added, NULL));
	cr_expect_eq(added, 0);
	expect_four_kinds(pair);
}

Test(bookmarks, an_import_is_all_or_nothing)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	add_time(workspace, "old", 1000);
	TwBookmarks *bookmarks = tw_workspace_bookmarks(workspace);
	const char *file = test_path(test_folder(), "in.yaml");
	GError *error = NULL;
	test_write_text(file,
	                "version: 1\nbookmarks:\n- {name: new, begin_ns: 5}\n- {name: b, begin_ns: soon}\n");
	tw_bookmarks_import(bookmarks, file, TW_BOOKMARK_REFUSE, NULL, &error);
	expect_error(&error, TW_ERROR_INVALID, "*in.yaml:4: 'begin_ns' must be*");
	test_write_text(file, "version: 1\nbookmarks:\n- {name: new, begin_ns: 5}\n- {name: old, begin_ns: 6}\n");
	tw_bookmarks_import(bookmarks, file, TW_BOOKMARK_REFUSE, NULL, &error);
	expect_error(&error, TW_ERROR_USAGE, "nothing was imported*'old'*");
	expect_list(workspace, "old@1000");
	cr_expect(tw_bookmarks_import(bookmarks, file, TW_BOOKMARK_REPLACE, NULL, NULL));
	expect_list(workspace, "new@5 old@6");
}
