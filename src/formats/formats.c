#include "formats/formats.h"

#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "formats/live/feeds.h"
#include "formats/names.h"
#include "formats/table.h"
#include "trace/stamp.h"

/* Makes an error speak of what the user gave, and of the damage to it that may be the cause. */
static void reword(GError *error, const GPtrArray *archives)
{
	for (guint i = 0; i < archives->len; i++) {
		const TwArchive *archive = g_ptr_array_index(archives, i);
		const TwNotice *damage = tw_archive_notice(archive, TW_NOTICE_DAMAGE);
		if (!damage || !strstr(error->message, archive->root))
			continue;
		g_autofree char *message = error->message;
		error->message = g_strdup_printf("%s (%s)", message, damage->cause);
	}
	tw_aliases_apply(&error->message);
}

static void settle_trace(TwTrace *trace, const GPtrArray *archives)
{
	for (guint i = 0; i < archives->len; i++) {
		const TwArchive *archive = g_ptr_array_index(archives, i);
		if (archive->is_from_pipe && g_str_has_prefix(trace->path, archive->root))
			tw_trace_forget_dependencies(trace);
	}
	tw_aliases_apply(&trace->path);
}

static bool is_read_by_another(const TwDiscovery *discovery, const TwFormat *format, const char *path)
{
	struct stat file;
	if (!path || stat(path, &file) != 0)
		return false;
	for (const TwFormat *const *other = tw_all_formats; *other; other++) {
		const GPtrArray *sources = tw_discovery_sources(discovery, *other);
		for (guint i = 0; *other != format && i < sources->len; i++) {
			struct stat source;
			if (stat(((const TwSource *)sources->pdata[i])->path, &source) == 0 &&
			    source.st_dev == file.st_dev && source.st_ino == file.st_ino)
				return S_ISREG(file.st_mode);
		}
	}
	return false;
}

/* A log in a CTF trace's folder is a stray file to that trace, but is not ignored if it is open too. */
static void drop_remarks_on_others(const TwDiscovery *discovery, const TwFormat *format, GPtrArray *notices,
                                   guint first)
{
	for (guint i = notices->len; i-- > first;) {
		const TwNotice *notice = notices->pdata[i];
		if (notice->kind == TW_NOTICE_REMARK && is_read_by_another(discovery, format, notice->path))
			g_ptr_array_remove_index(notices, i);
	}
}

void tw_formats_open_sources(const TwDiscovery *discovery, TwOpened *opened)
{
	for (const TwFormat *const *format = tw_all_formats; *format; format++) {
		const GPtrArray *sources = tw_discovery_sources(discovery, *format);
		const guint first = opened->notices->len;
		if (sources->len > 0)
			(*format)->open(sources, tw_discovery_options(discovery, *format), opened);
		drop_remarks_on_others(discovery, *format, opened->notices, first);
	}
}

static bool open_all(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GPtrArray *archives, GError **error)
{
	if (!*paths)
		return tw_fail(error, TW_ERROR_USAGE, "no trace was named");
	if (!tw_feeds_check(paths, options, error))
		return false;
	const TwFormat *forced = options->input_format ? tw_format_named(options->input_format, error) : NULL;
	if (options->input_format && !forced)
		return false;
	g_autoptr(TwDiscovery) discovery = tw_discovery_new(options, forced, opened->notices, archives);
	for (const char *const *path = paths; *path; path++)
		if (!tw_discovery_add(discovery, *path, !paths[1], error))
			return false;
	if (forced && tw_discovery_sources(discovery, forced)->len == 0)
		return tw_fail(error, TW_ERROR_INVALID, "%s%s has nothing to read as %s; %s", paths[0],
		               paths[1] ? ", like the other paths," : "", options->input_format,
		               forced->only_when_named ? "name the file itself" : "leave out --input-format");
	tw_formats_open_sources(discovery, opened);
	if (opened->traces->len > 0)
		return true;
	if (!opened->first_error)
		return tw_fail(error, TW_ERROR_NOT_FOUND, "%s: it holds no trace", paths[0]);
	g_propagate_error(error, g_steal_pointer(&opened->first_error));
	return false;
}

bool tw_formats_open(const char *const *paths, const TwOpenOptions *options, TwOpened *opened,
                     GPtrArray *archives, GError **error)
{
	GError *cause = NULL;
	open_all(paths, options, opened, archives, &cause);
	return tw_formats_conclude(opened, archives, cause, error);
}

bool tw_formats_conclude(TwOpened *opened, const GPtrArray *archives, GError *cause, GError **error)
{
	g_clear_error(&opened->first_error);
	if (cause) {
		reword(cause, archives);
		g_propagate_error(error, cause);
		return false;
	}
	for (guint i = 0; i < opened->traces->len; i++)
		settle_trace(g_ptr_array_index(opened->traces, i), archives);
	tw_traces_make_names_distinct(opened->traces);
	return true;
}
