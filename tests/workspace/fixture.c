/* Small traces and shorthands for the tests of the workspace. */
#include "tests/workspace/fixture.h"

#include <inttypes.h>

#include "base/paths.h"
#include "tests/support/lttng.h"

const char *write_trace(const char *folder, const char *name, unsigned count)
{
	const char *path = test_path(folder, name);
	g_autofree char *uuid = g_strdup_printf("%08x-0000-4000-8000-000000000000", g_str_hash(name));
	TestTrace *trace = test_trace_new(path, &(TestTraceOptions){ .uuid = uuid });
	test_trace_declare(trace, "tick", "u32 number");
	TestStream *stream = test_trace_add_stream(trace, 0);
	for (uint64_t time = 1000; time <= count * UINT64_C(1000); time += 1000) {
		test_stream_event(stream, time, "tick", "number=1");
		test_stream_event(stream, time, "tick", "number=2");
		test_stream_end_packet(stream, time);
	}
	test_trace_finish(trace);
	return path;
}

const char *write_capture(const char *folder, const char *name, const char *events)
{
	const char *path = test_path(folder, name);
	test_write_text(test_path(path, "metadata"),
	                "/* CTF 1.8 */ trace { major = 1; minor = 8; byte_order = le; };"
	                "event { name = byte; fields := struct { integer { size = 8; } value; }; };");
	test_write_text(test_path(path, "stream"), events);
	return path;
}

const char *write_pair(void)
{
	const char *folder = test_folder();
	write_trace(folder, "kernel", 5);
	write_trace(folder, "ust", 9);
	return folder;
}

TwWorkspace *open_workspace(const char *path, const char *offset)
{
	g_autoptr(GError) error = NULL;
	TwWorkspace *workspace = tw_workspace_open((const char *[]){ path, NULL }, NULL,
	                                           (const char *[]){ offset, NULL }, TW_ZONE_UTC, &error);
	cr_assert(workspace, "%s", error ? error->message : "");
	return workspace;
}

TwCursor *cursor_on_second_event(const TwWorkspace *workspace, TwTime time)
{
	TwCursor *cursor = tw_cursor_new(tw_workspace_traceset(workspace));
	tw_cursor_seek(cursor, time);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	cr_assert_eq(tw_cursor_next(cursor), TW_STEP_OK);
	return cursor;
}

void add_time(TwWorkspace *workspace, const char *name, TwTime time)
{
	g_autoptr(TwBookmark) bookmark = tw_bookmark_new_time(name, time);
	g_autoptr(GError) error = NULL;
	const bool is_added =
		tw_bookmarks_add(tw_workspace_bookmarks(workspace), bookmark, TW_BOOKMARK_REFUSE, &error);
	cr_assert(is_added, "%s", error ? error->message : "");
}

void expect_list(TwWorkspace *workspace, const char *expected)
{
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(workspace);
	g_autoptr(GString) list = g_string_new(NULL);
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks); i++) {
		const TwBookmark *bookmark = tw_bookmarks_get(bookmarks, i);
		g_string_append_printf(list, "%s%s@%" PRId64, i > 0 ? " " : "", tw_bookmark_name(bookmark),
		                       tw_bookmark_range(bookmark).begin);
	}
	cr_expect(g_str_equal(list->str, expected), "'%s' is not '%s'", list->str, expected);
}

void expect_stored(const char *path, const char *expected)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	expect_list(workspace, expected);
	g_autofree char *warning = tw_workspace_take_warning(workspace);
	cr_expect_null(warning, "%s", warning);
}

const char *bookmark_file(const char *path)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	g_autofree char *identity = tw_trace_identity(tw_traceset_trace(tw_workspace_traceset(workspace), 0));
	g_autofree char *name = g_strconcat(identity, ".yaml", NULL);
	g_autofree char *folder = tw_user_path(TW_HOME_DATA, "bookmarks");
	return test_path(folder, name);
}
