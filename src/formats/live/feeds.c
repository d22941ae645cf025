#include "formats/live/feeds.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/storage.h"
#include "base/text.h"
#include "ctf/live/relay.h"
#include "ctf/live/url.h"
#include "formats/live/pipe_feed.h"
#include "formats/pipe.h"
#include "formats/spool.h"

typedef struct {
	TwFeed *feed;
	unsigned users;
	TwArchive *spool;  /* NULL if it is saved. */
	char *save_folder; /* Absolute; or NULL. */
	TwAlias *alias;
} Shared;

static GMutex lock;
static GSList *running; /* Of Shared. */

static Shared *find(const char *name)
{
	for (const GSList *link = running; link; link = link->next)
		if (g_str_equal(((const Shared *)link->data)->feed->name, name))
			return link->data;
	return NULL;
}

bool tw_is_fed(const char *path, const TwOpenOptions *options)
{
	if (ctf_is_relay_url(path))
		return true;
	struct stat status;
	if (options->follows && (tw_is_pipe(path) || (stat(path, &status) == 0 && S_ISCHR(status.st_mode))))
		return true;
	/* A FIFO may have been removed since, or a device unplugged. */
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	return options->follows && find(path);
}

static bool names_session(const char *text, GError **error)
{
	g_autoptr(CtfRelayUrl) url = ctf_relay_url_parse(text, error);
	return url && (url->session ||
	               tw_fail(error, TW_ERROR_USAGE,
	                       "%s names no session; 'tracewalk %s' lists the URLs of those that the relay has",
	                       text, text));
}

bool tw_feeds_check(const char *const *paths, const TwOpenOptions *options, GError **error)
{
	bool has_feed = false;
	for (const char *const *path = paths; *path; path++) {
		if (!tw_is_fed(*path, options))
			continue;
		has_feed = true;
		if (ctf_is_relay_url(*path) && !names_session(*path, error))
			return false;
		if ((options->kept_span || options->kept_bytes) && !ctf_is_relay_url(*path))
			return tw_fail(error, TW_ERROR_USAGE,
			               "--keep cannot drop what comes from %s: a pipe is stored whole. Leave out --keep",
			               tw_pipe_shown_name(*path));
	}
	return has_feed || !options->save_folder ||
	       tw_fail(error, TW_ERROR_USAGE,
	               "--save keeps what comes from a net:// URL or a followed pipe, and none is named; files "
	               "stay where they are");
}

static bool is_saved_in(const char *folder)
{
	for (const GSList *link = running; link; link = link->next)
		if (g_strcmp0(((const Shared *)link->data)->save_folder, folder) == 0)
			return true;
	return false;
}

/* Named after the URL's session or the pipe. */
static char *new_subfolder(const char *folder, const char *name)
{
	g_autofree char *last = g_path_get_basename(g_str_equal(name, "-") ? "stdin" : name);
	g_strcanon(last, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_", '_');
	char *path = g_build_filename(folder, last, NULL);
	for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
		g_free(path);
		path = g_strdup_printf("%s/%s-%u", folder, last, number);
	}
	return path;
}

static char *make_save_folder(Shared *shared, const char *name, const char *given, bool is_alone,
                              GError **error)
{
	shared->save_folder = g_canonicalize_filename(given, NULL);
	const bool is_ours = is_saved_in(shared->save_folder);
	g_autoptr(GPtrArray) names = tw_folder_list(given, NULL);
	if (!is_ours && (names ? names->len > 0 : g_file_test(given, G_FILE_TEST_EXISTS))) {
		tw_fail(error, TW_ERROR_USAGE, "cannot save in %s: it is not an empty folder; name a new one", given);
		return NULL;
	}
	g_autofree char *folder =
		is_alone && !is_ours ? g_strdup(shared->save_folder) : new_subfolder(shared->save_folder, name);
	if (g_mkdir_with_parents(folder, 0777) == 0)
		return g_steal_pointer(&folder);
	tw_fail_on_path(error, "save in", given, errno);
	return NULL;
}

static char *make_spool_folder(Shared *shared, const char *name, GError **error)
{
	shared->spool = tw_spool_new(tw_pipe_shown_name(name), error);
	return shared->spool ? g_strdup(tw_cache_entry_folder(shared->spool->entry)) : NULL;
}

static bool start_relay(Shared *shared, const char *url, const char *folder, const TwOpenOptions *options,
                        GError **error)
{
	g_autofree char *real = g_strconcat(folder, "/", NULL);
	g_autofree char *shown = g_build_path("/", url, "/", NULL);
	shared->feed = ctf_relay_feed_new(url, folder, options, error);
	if (shared->feed)
		shared->alias = tw_alias_new(real, shown);
	return shared->feed;
}

static bool start_pipe(Shared *shared, const char *name, const char *folder, GError **error)
{
	g_autofree char *trace_name = tw_pipe_trace_name(name);
	g_autofree char *file_name = g_path_get_basename(trace_name);
	g_autofree char *path = g_build_filename(folder, file_name, NULL);
	shared->feed = tw_pipe_feed_new(name, path, error);
	if (shared->feed)
		shared->alias = tw_alias_new(path, tw_pipe_shown_name(name));
	return shared->feed;
}

static void free_shared(Shared *shared)
{
	if (shared->feed)
		shared->feed->ops->free(shared->feed);
	tw_alias_free(shared->alias);
	tw_archive_free(shared->spool);
	g_free(shared->save_folder);
	g_free(shared);
}

static Shared *start(const char *name, const TwOpenOptions *options, bool is_alone, GError **error)
{
	Shared *shared = g_new0(Shared, 1);
	g_autofree char *folder = options->save_folder
	                              ? make_save_folder(shared, name, options->save_folder, is_alone, error)
	                              : make_spool_folder(shared, name, error);
	if (folder && (ctf_is_relay_url(name) ? start_relay(shared, name, folder, options, error)
	                                      : start_pipe(shared, name, folder, error)))
		return shared;
	/* An empty subfolder would have the next attempt refused. */
	if (folder && shared->save_folder && !g_str_equal(folder, shared->save_folder))
		rmdir(folder);
	free_shared(shared);
	return NULL;
}

TwFeed *tw_feed_acquire(const char *name, const TwOpenOptions *options, bool is_alone, GError **error)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	Shared *shared = find(name);
	if (!shared) {
		shared = start(name, options, is_alone, error);
		if (!shared)
			return NULL;
		running = g_slist_prepend(running, shared);
	}
	shared->users++;
	return shared->feed;
}

void tw_feed_release(TwFeed *feed)
{
	G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	Shared *shared = find(feed->name);
	if (--shared->users > 0)
		return;
	running = g_slist_remove(running, shared);
	free_shared(shared);
}
