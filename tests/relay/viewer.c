#include "tests/relay/viewer.h"

#include <inttypes.h>

#include "base/folder.h"
#include "tests/support/daemons.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/cursor.h"

Viewer *viewer_new(const char *url, const TwOpenOptions *options)
{
	Viewer *viewer = g_new0(Viewer, 1);
	viewer->folder = test_path(test_folder(), "spool");
	cr_assert_eq(g_mkdir_with_parents(viewer->folder, 0700), 0);
	viewer->messages = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GError) error = NULL;
	viewer->feed = ctf_relay_feed_new(url, viewer->folder, options, &error);
	cr_assert_not_null(viewer->feed, "%s", error ? error->message : "");
	return viewer;
}

void viewer_free(Viewer *viewer)
{
	viewer->feed->ops->free(viewer->feed);
	tw_feed_report_clear(&viewer->report);
	g_ptr_array_unref(viewer->messages);
	g_free(viewer);
}

const TwFeedReport *viewer_look(Viewer *viewer)
{
	tw_feed_report_clear(&viewer->report);
	viewer->feed->ops->report(viewer->feed, &viewer->report);
	for (char *message = NULL; (message = viewer->feed->ops->take_message(viewer->feed));)
		g_ptr_array_add(viewer->messages, message);
	return &viewer->report;
}

bool viewer_is_troubled_by(Viewer *viewer, const char *part)
{
	const char *trouble = viewer_look(viewer)->trouble;
	return trouble && strstr(trouble, part);
}

unsigned viewer_count_told(Viewer *viewer, const char *part)
{
	viewer_look(viewer);
	unsigned count = 0;
	for (guint i = 0; i < viewer->messages->len; i++)
		count += strstr(g_ptr_array_index(viewer->messages, i), part) != NULL;
	return count;
}

char *viewer_refusal(const char *url)
{
	g_autoptr(GError) error = NULL;
	cr_assert_null(ctf_relay_feed_new(url, test_folder(), NULL, &error), "%s was opened", url);
	cr_assert(g_str_has_prefix(error->message, url), "%s", error->message);
	return g_strdup(error->message);
}

void describe_event(const TwEvent *event, GPtrArray *lines)
{
	const TwNotice *notice = tw_event_notice(event);
	if (notice) {
		cr_assert_neq(tw_notice_kind(notice), TW_NOTICE_DAMAGE, "%s", tw_notice_cause(notice));
		return;
	}
	g_autoptr(TwFields) fields = tw_fields_new();
	tw_fields_decode(fields, event, TW_SCOPE_PAYLOAD);
	const TwField *seq = tw_field_find(tw_fields_scope(fields, TW_SCOPE_PAYLOAD), "seq");
	const TwTime time = tw_event_sort_time(event);
	g_ptr_array_add(lines, g_strdup_printf("%" PRId64 ".%09" PRId64 " %s %" PRIu64, time / TW_SECOND,
	                                       time % TW_SECOND, tw_event_type_name(tw_event_type(event)),
	                                       tw_field_value(seq)->unsigned_int));
}

/* With `is_settled` false, a packet may be on its way into a file. */
static GPtrArray *read_folder(const char *folder, bool is_settled)
{
	GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	g_autoptr(TwCursor) cursor = traceset ? tw_cursor_new(traceset) : NULL;
	while (cursor && tw_cursor_next(cursor) == TW_STEP_OK)
		if (is_settled || tw_event_type(tw_cursor_event(cursor)))
			describe_event(tw_cursor_event(cursor), lines);
	return lines;
}

GPtrArray *read_events(const char *folder)
{
	return read_folder(folder, true);
}

unsigned count_events(const char *folder)
{
	g_autoptr(GPtrArray) lines = read_folder(folder, false);
	return lines->len;
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

void assert_babeltrace_reads(const char *folder, const GPtrArray *lines)
{
	g_autoptr(TestRun) run = TEST_RUN("babeltrace2", "--clock-seconds", "--no-delta", folder);
	cr_assert_eq(run->status, 0, "%s", run->err);
	g_autoptr(GRegex) pattern =
		g_regex_new("^\\[(\\S+)\\] \\S+ (\\S+): .* seq = (\\d+).*", G_REGEX_RAW, 0, NULL);
	g_autoptr(GPtrArray) theirs = g_ptr_array_new_with_free_func(g_free);
	for (const char *line = run->out, *end = NULL; (end = memchr(line, '\n', strnlen(line, 4096)));
	     line = end + 1) {
		g_autofree char *text = g_strndup(line, (size_t)(end - line));
		g_ptr_array_add(theirs, g_regex_replace(pattern, text, -1, 0, "\\1 \\2 \\3", 0, NULL));
	}
	cr_assert_eq(lines->len, theirs->len, "%u events, but babeltrace2 reads %u", lines->len, theirs->len);
	g_autoptr(GPtrArray) ours = g_ptr_array_new();
	g_ptr_array_extend(ours, (GPtrArray *)lines, NULL, NULL);
	g_ptr_array_sort(ours, compare_lines);
	g_ptr_array_sort(theirs, compare_lines);
	for (guint i = 0; i < ours->len; i++)
		if (compare_lines(&ours->pdata[i], &theirs->pdata[i]) != 0)
			cr_assert_fail("%s, but babeltrace2 reads %s", (char *)ours->pdata[i], (char *)theirs->pdata[i]);
}

GPtrArray *list_files(const char *folder)
{
	GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) names = tw_folder_list(folder, NULL);
	for (guint i = 0; names && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, g_ptr_array_index(names, i), NULL);
		if (g_file_test(path, G_FILE_TEST_IS_DIR))
			g_ptr_array_extend_and_steal(files, list_files(path));
		else
			g_ptr_array_add(files, g_steal_pointer(&path));
	}
	return files;
}

uint64_t folder_size(const char *folder)
{
	g_autoptr(GPtrArray) files = list_files(folder);
	uint64_t size = 0;
	for (guint i = 0; i < files->len; i++)
		size += test_file_size(g_ptr_array_index(files, i));
	return size;
}

void tick(unsigned count)
{
	g_autofree char *text = g_strdup_printf("%u", count);
	g_autoptr(TestRun) run = TEST_RUN(test_ticker(), "--count", text);
	cr_assert_eq(run->status, 0, "%s", run->err);
}
