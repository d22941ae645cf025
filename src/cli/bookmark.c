/* tracewalk bookmark: add, list, remove, export and import. */
#include <unistd.h>

#include "base/storage.h"
#include "base/value.h"
#include "cli/subcommand.h"
#include "tracewalk/error.h"

static struct {
	char *name;
	char *at;
	char *until;
	char *note;
	char *file;
	gboolean replace;
} flags;

static const TwColumn columns[] = {
	{ "name", "Name", TW_COLUMN_PLAIN },      { "kind", "Kind", TW_COLUMN_PLAIN },
	{ "begin_ns", "Begin", TW_COLUMN_TIME },  { "end_ns", NULL, TW_COLUMN_TIME },
	{ NULL, "Duration", TW_COLUMN_DURATION }, { "note", "Note", TW_COLUMN_PLAIN },
	{ "state_key", NULL, TW_COLUMN_PLAIN },   { "state_value", NULL, TW_COLUMN_PLAIN },
};

static TwValue optional_string(const char *text)
{
	return text ? tw_value_string(text) : (TwValue){ 0 };
}

static void add_row(TwTable *table, const TwBookmark *bookmark)
{
	static const char *const kinds[] = {
		[TW_BOOKMARK_TIME] = "time",
		[TW_BOOKMARK_RANGE] = "range",
		[TW_BOOKMARK_EVENT] = "event",
		[TW_BOOKMARK_STATE] = "state",
	};
	const TwRange range = tw_bookmark_range(bookmark);
	const TwValue row[] = {
		tw_value_string(tw_bookmark_name(bookmark)),
		tw_value_string(kinds[tw_bookmark_kind(bookmark)]),
		tw_cell_time(range.begin),
		tw_cell_time(range.end),
		range.begin == range.end ? (TwValue){ 0 } : tw_cell_duration(range),
		tw_value_string(tw_bookmark_note(bookmark)),
		optional_string(tw_bookmark_state_key(bookmark)),
		optional_string(tw_bookmark_state_value(bookmark)),
	};
	tw_table_add(table, row);
}

static TwBookmarks *open_bookmarks(Invocation *invocation, GError **error)
{
	return invocation_open(invocation, error) ? tw_workspace_bookmarks(invocation->workspace) : NULL;
}

static TwBookmarkClash clash(void)
{
	return flags.replace ? TW_BOOKMARK_REPLACE : TW_BOOKMARK_REFUSE;
}

static TwBookmark *bookmark_from_flags(Invocation *invocation, GError **error)
{
	TwRange range = { 0 };
	if (!invocation_time(invocation, "--at", flags.at, &range.begin, error) ||
	    !invocation_time(invocation, "--until", flags.until, &range.end, error))
		return NULL;
	if (flags.until && range.end < range.begin) {
		const TwZone zone = invocation->options.times.zone;
		fail_usage(error, "--until (%s) is before --at (%s); on the command line, + counts from the start",
		           tw_format_time(range.end, TW_TIME_DATE, zone).text,
		           tw_format_time(range.begin, TW_TIME_DATE, zone).text);
		return NULL;
	}
	TwBookmark *bookmark = flags.until ? tw_bookmark_new_range(flags.name, range)
	                                   : tw_bookmark_new_time(flags.name, range.begin);
	if (flags.note)
		tw_bookmark_set_note(bookmark, flags.note);
	return bookmark;
}

/* Most likely a slip, such as a time of day in another zone. */
static void warn_if_outside(Invocation *invocation, TwRange marked)
{
	g_autofree char *outside = invocation_describe_outside(invocation, marked);
	if (outside)
		report_say(invocation->report, "warning: the bookmark lies %s", outside);
}

static bool run_add(Invocation *invocation, GError **error)
{
	if (!flags.name || !flags.at)
		return fail_usage(error, "bookmark add needs %s, as in --name stall --at 14:02:07.15",
		                  flags.name ? "--at" : "--name");
	invocation->changes_files = true;
	if (!invocation_open(invocation, error))
		return false;
	g_autoptr(TwBookmark) bookmark = bookmark_from_flags(invocation, error);
	if (!bookmark)
		return false;
	TwBookmarks *bookmarks = tw_workspace_bookmarks(invocation->workspace);
	if (!flags.replace && tw_bookmarks_find(bookmarks, flags.name, NULL))
		return fail_usage(error, "a bookmark is already named '%s'; choose another name, or give --replace",
		                  flags.name);
	if (!tw_bookmarks_add(bookmarks, bookmark, clash(), error))
		return false;
	warn_if_outside(invocation, tw_bookmark_range(bookmark));
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	add_row(table, bookmark);
	return true;
}

static bool run_list(Invocation *invocation, GError **error)
{
	const TwBookmarks *bookmarks = open_bookmarks(invocation, error);
	if (!bookmarks)
		return false;
	g_autoptr(TwTable) table = invocation_table(invocation, TW_COLUMNS(columns));
	uint64_t room = invocation->options.limit;
	for (size_t i = 0; i < tw_bookmarks_count(bookmarks) && room > 0; i++) {
		const TwBookmark *bookmark = tw_bookmarks_get(bookmarks, i);
		const TwRange range = tw_bookmark_range(bookmark);
		if (range.end < invocation->range.begin || range.begin > invocation->range.end)
			continue;
		add_row(table, bookmark);
		room--;
	}
	return true;
}

static bool run_remove(Invocation *invocation, GError **error)
{
	if (!flags.name)
		return fail_usage(error, "bookmark remove needs --name; 'tracewalk bookmark list' shows the names");
	TwBookmarks *bookmarks = open_bookmarks(invocation, error);
	return bookmarks && tw_bookmarks_remove(bookmarks, flags.name, error);
}

static bool is_standard_stream(const char *file)
{
	return !file || g_str_equal(file, "-");
}

static bool run_export(Invocation *invocation, GError **error)
{
	const TwBookmarks *bookmarks = open_bookmarks(invocation, error);
	if (!bookmarks)
		return false;
	g_autofree char *yaml = tw_bookmarks_export(bookmarks);
	if (is_standard_stream(flags.file)) {
		tw_output_string(invocation->output, yaml);
		return true;
	}
	const bool is_regular = g_file_test(flags.file, G_FILE_TEST_IS_REGULAR);
	if (g_file_test(flags.file, G_FILE_TEST_EXISTS) && !(is_regular && flags.replace)) {
		g_set_error(error, TW_ERROR, TW_ERROR_IO, "%s %s", flags.file,
		            is_regular ? "exists; give --replace to overwrite it"
		                       : "is not a regular file; leave out --output to write to standard output");
		return false;
	}
	return tw_storage_replace(flags.file, yaml, error);
}

/* A file of bookmarks that was given where a trace belongs; or NULL. */
static const char *misplaced_file(const Options *options)
{
	for (char **path = options->paths; !flags.file && *path; path++)
		if (g_str_has_suffix(*path, ".yaml") || g_str_has_suffix(*path, ".yml"))
			return *path;
	return NULL;
}

static bool run_import(Invocation *invocation, GError **error)
{
	const char *misplaced = misplaced_file(&invocation->options);
	if (misplaced)
		return fail_usage(error, "%s is not a trace; to import it, write --input before it", misplaced);
	if (is_standard_stream(flags.file) &&
	    g_strv_contains((const char *const *)invocation->options.paths, "-"))
		return fail_usage(error,
		                  "standard input cannot be both a trace and the bookmarks; give --input FILE");
	if (!flags.file && isatty(STDIN_FILENO))
		return fail_usage(error, "bookmark import needs --input FILE, or a file on standard input");
	TwBookmarks *bookmarks = open_bookmarks(invocation, error);
	size_t added = 0;
	if (!bookmarks || !tw_bookmarks_import(bookmarks, flags.file ? flags.file : "-", clash(), &added, error))
		return false;
	g_autofree char *summary = g_strdup_printf("%zu bookmark%s added\n", added, added == 1 ? "" : "s");
	tw_output_string(invocation->output, summary);
	return true;
}

static const GOptionEntry add_options[] = {
	TEXT_OPTION("name", &flags.name, "Its name, which @NAME then stands for", "NAME"),
	TEXT_OPTION("at", &flags.at, "Its time, or the start of its range", "TIME"),
	TEXT_OPTION("until", &flags.until, "The end of its range", "TIME"),
	TEXT_OPTION("note", &flags.note, "A note to keep with it", "TEXT"),
	FLAG_OPTION("replace", &flags.replace, "Replace a bookmark of the same name"),
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry remove_options[] = {
	TEXT_OPTION("name", &flags.name, "The bookmark to remove", "NAME"),
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry export_options[] = {
	TEXT_OPTION("output", &flags.file, "Write to this file, not to standard output", "FILE"),
	FLAG_OPTION("replace", &flags.replace, "Overwrite the file if it exists"),
	G_OPTION_ENTRY_NULL,
};

static const GOptionEntry import_options[] = {
	TEXT_OPTION("input", &flags.file, "Read this file, not standard input", "FILE"),
	FLAG_OPTION("replace", &flags.replace, "Replace bookmarks of the same names"),
	G_OPTION_ENTRY_NULL,
};

const Subcommand bookmark_add_subcommand = {
	.name = "bookmark add",
	.required = "--name NAME --at TIME",
	.summary = "Bookmark a time or a range",
	.shared_options = OPTIONS_FORMAT | OPTIONS_CLOCK,
	.own_options = add_options,
	.run = run_add,
};

const Subcommand bookmark_list_subcommand = {
	.name = "bookmark list",
	.summary = "List the bookmarks in time order",
	.shared_options = OPTIONS_FORMAT | OPTIONS_RANGE | OPTIONS_LIMIT | OPTIONS_CLOCK,
	.run = run_list,
};

const Subcommand bookmark_remove_subcommand = {
	.name = "bookmark remove",
	.required = "--name NAME",
	.summary = "Remove a bookmark",
	.own_options = remove_options,
	.run = run_remove,
};

const Subcommand bookmark_export_subcommand = {
	.name = "bookmark export",
	.summary = "Write the bookmarks as YAML, to share or keep",
	.shared_options = OPTIONS_OFFSET,
	.own_options = export_options,
	.run = run_export,
};

const Subcommand bookmark_import_subcommand = {
	.name = "bookmark import",
	.summary = "Add the bookmarks of an exported file",
	.shared_options = OPTIONS_OFFSET,
	.own_options = import_options,
	.run = run_import,
};
