/* Keeping, evicting and limiting unpacked archives. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/archive.h"
#include "tests/formats/packer.h"

enum {
	NAMES_PER_ENTRY = 3 /* A folder, a lock and a manifest. */
};

static void watch(G_GNUC_UNUSED const char *activity, double fraction, void *last)
{
	*(double *)last = fraction;
}

static bool opening_unpacks(const char *path, const TwArchiveLimits *limits)
{
	double last = 0;
	g_autoptr(TwArchive) archive = tw_archive_open(path, limits, &(TwProgress){ watch, &last }, NULL);
	cr_assert(archive);
	return last == 1;
}

static void expect_limit(const char *path, const TwArchiveLimits *limits, const char *text)
{
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_archive_open(path, limits, NULL, &error));
	cr_assert(strstr(error->message, text) && strstr(error->message, "unpack it by hand"), "%s",
	          error->message);
	cr_assert_eq(count_names(cache_folder()), 0);
}

Test(archive_cache, unpacks_once_and_again_after_a_change)
{
	const char *path = packed_trace("a.tar", "one/");
	cr_assert(opening_unpacks(path, &tw_archive_limits));
	cr_assert_not(opening_unpacks(path, &tw_archive_limits));

	struct archive *packer = pack_begin(path, NULL);
	pack_trace(packer, "two/");
	pack_end(packer);
	expect_whole(path, "two");
	cr_assert_eq(count_names(cache_folder()), NAMES_PER_ENTRY);
}

Test(archive_cache, notices_a_file_that_was_cleaned_away)
{
	const char *path = packed_trace("a.tar", "top/");
	TwArchive *archive = tw_archive_open(path, &tw_archive_limits, NULL, NULL);
	test_remove(test_path(archive->folder, "stream"));
	tw_archive_free(archive);
	expect_whole(path, "top");
	cr_assert_eq(count_names(cache_folder()), NAMES_PER_ENTRY);
}

Test(archive_cache, is_left_out_of_a_search)
{
	expect_whole(packed_trace("a.tar", "top/"), "top");
	expect_refusal(g_getenv("HOME"), "no trace found");
}

static void die(G_GNUC_UNUSED const char *activity, G_GNUC_UNUSED double fraction, G_GNUC_UNUSED void *data)
{
	raise(SIGKILL);
}

Test(archive_cache, remains_of_a_kill_are_removed)
{
	const char *path = packed_trace("a.tar", "top/");
	const pid_t child = fork();
	if (child == 0)
		_exit(tw_archive_open(path, &tw_archive_limits, &(TwProgress){ die, NULL }, NULL) != NULL);
	int status = 0;
	cr_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
	cr_assert_eq(count_names(cache_folder()), NAMES_PER_ENTRY - 1);

	expect_whole(packed_trace("other.tar", "other/"), "other");
	cr_assert_eq(count_names(cache_folder()), NAMES_PER_ENTRY);
	expect_whole(path, "top");
}

static void run_rival(G_GNUC_UNUSED const char *activity, G_GNUC_UNUSED double fraction, void *path)
{
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
	cr_assert_eq(g_ascii_strtoull(run->out, NULL, 10), PACKED_EVENTS, "%s", run->err);
}

Test(archive_cache, another_program_may_open_it_meanwhile)
{
	const char *path = packed_trace("a.tar", "top/");
	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_progress(options, run_rival, (void *)path);
	g_autoptr(TwTraceset) traceset = tw_traceset_open_with((const char *[]){ path, NULL }, options, NULL);
	cr_assert_eq(count_events(traceset), PACKED_EVENTS);
	cr_assert_eq(count_names(cache_folder()), NAMES_PER_ENTRY);
}

Test(archive_cache, evicts_the_least_recently_used_that_is_not_open)
{
	const TwArchiveLimits limits = tw_archive_limits;
	g_autofree char *cap = g_strdup_printf("%d", (int)PACKED_STREAM_BYTES * 7 / 2);
	g_setenv(TW_CACHE_SIZE_VARIABLE, cap, TRUE);
	const char *held = packed_trace("held.tar", "");
	const char *reused = packed_trace("reused.tar", "");
	const char *idle = packed_trace("idle.tar", "");
	g_autoptr(TwTraceset) traceset = open_packed(held);
	cr_assert(opening_unpacks(reused, &limits));
	cr_assert(opening_unpacks(idle, &limits));
	cr_assert_not(opening_unpacks(reused, &limits));
	cr_assert(opening_unpacks(packed_trace("new.tar", ""), &limits));

	cr_assert_eq(count_events(traceset), PACKED_EVENTS);
	cr_assert_not(opening_unpacks(held, &limits));
	cr_assert_not(opening_unpacks(reused, &limits));
	cr_assert(opening_unpacks(idle, &limits));
}

Test(archive_cache, works_without_a_cache)
{
	const char *temporary = test_folder();
	const char *path = packed_trace("a.tar", "top/");
	g_setenv("TMPDIR", temporary, TRUE);
	g_setenv("XDG_CACHE_HOME", test_path(path, "cache"), TRUE);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
	cr_assert_eq(g_ascii_strtoull(run->out, NULL, 10), PACKED_EVENTS, "%s", run->err);
	cr_assert_eq(count_names(temporary), 0);

	g_setenv("TMPDIR", path, TRUE);
	g_autoptr(TestRun) nowhere = TEST_TRACEWALK("count", path);
	cr_assert(nowhere->status == 1 && strstr(nowhere->err, "set XDG_CACHE_HOME"), "%s", nowhere->err);
}

Test(archive_cache, refuses_what_is_beyond_a_limit)
{
	const char *path = packed_trace("a.tar.gz", "a/b/c/");
	TwArchiveLimits limits = tw_archive_limits;
	limits.most_bytes = PACKED_STREAM_BYTES;
	expect_limit(path, &limits, "unpacks to more than");
	limits = tw_archive_limits;
	limits.most_entries = 4;
	expect_limit(path, &limits, "4 entries");
	limits = tw_archive_limits;
	limits.spare_bytes = UINT64_MAX;
	limits.spare_percent = 100;
	cr_assert(opening_unpacks(packed_trace("evicted.tar", ""), &tw_archive_limits));
	expect_limit(path, &limits, "would fill the disk");
}

Test(archive_cache, holes_count_and_are_kept)
{
	const char *path = test_path(test_folder(), "sparse.tar");
	struct archive *packer = pack_begin(path, NULL);
	pack_sparse(packer, "hole", 8 << 20);
	pack_end(packer);
	TwArchiveLimits limits = tw_archive_limits;
	limits.most_bytes = 1 << 20;
	expect_limit(path, &limits, "unpacks to more than");
	g_autoptr(TwArchive) archive = tw_archive_open(path, &tw_archive_limits, NULL, NULL);
	cr_assert_eq(test_file_size(test_path(archive->root, "hole")), 8 << 20);
}

Test(archive_cache, a_failed_write_leaves_nothing)
{
	const char *path = packed_trace("a.tar", "top/");
	struct rlimit usual;
	cr_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &usual) == 0);
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ PACKED_STREAM_BYTES / 2, usual.rlim_max }), 0);
	expect_limit(path, &tw_archive_limits, "cannot unpack it in");
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
	expect_whole(path, "top");
}
