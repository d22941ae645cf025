/* Bookmarks against other programs, kills, a full disk and damaged files. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/workspace/fixture.h"

enum {
	WRITERS = 4,
	EACH = 8,
};

/* Makes no assertion, so that a child process can call it. */
static bool try_add(TwWorkspace *workspace, int series, int number)
{
	g_autofree char *name = g_strdup_printf("%d-%d", series, number);
	g_autoptr(TwBookmark) bookmark = tw_bookmark_new_time(name, number);
	return tw_bookmarks_add(tw_workspace_bookmarks(workspace), bookmark, TW_BOOKMARK_REFUSE, NULL);
}

static int wait_for(pid_t child)
{
	int status = 0;
	cr_assert_eq(waitpid(child, &status, 0), child);
	return status;
}

Test(durability, programs_at_once_lose_none_of_each_others)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	expect_list(workspace, "");
	pid_t children[WRITERS];
	for (int writer = 0; writer < WRITERS; writer++) {
		children[writer] = fork();
		if (children[writer] != 0)
			continue;
		int added = 0;
		while (added < EACH && try_add(workspace, writer, added))
			added++;
		_exit(EACH - added);
	}
	for (int writer = 0; writer < WRITERS; writer++)
		cr_expect_eq(wait_for(children[writer]), 0);
	cr_expect_eq(tw_bookmarks_count(tw_workspace_bookmarks(workspace)), (size_t)WRITERS * EACH);
}

/* Kills a process that adds bookmarks, and returns how many it had reported as saved. */
static int add_until_killed(TwWorkspace *workspace, int round)
{
	int ends[2];
	cr_assert_eq(pipe(ends), 0);
	const pid_t child = fork();
	if (child == 0) {
		for (int number = 0; try_add(workspace, round, number) && write(ends[1], "+", 1) == 1;)
			number++;
		_exit(1);
	}
	close(ends[1]);
	char mark = 0;
	cr_assert_eq(read(ends[0], &mark, 1), 1);
	g_usleep((gulong)round * 170);
	kill(child, SIGKILL);
	cr_expect(WIFSIGNALED(wait_for(child)));
	int saved = 1;
	while (read(ends[0], &mark, 1) == 1)
		saved++;
	close(ends[0]);
	return saved;
}

Test(durability, a_kill_loses_none_that_was_saved)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(write_pair(), NULL);
	int saved[25];
	for (int round = 0; round < (int)G_N_ELEMENTS(saved); round++)
		saved[round] = add_until_killed(workspace, round);
	const TwBookmarks *bookmarks = tw_workspace_bookmarks(workspace);
	for (int round = 0; round < (int)G_N_ELEMENTS(saved); round++) {
		for (int number = 0; number < saved[round]; number++) {
			g_autofree char *name = g_strdup_printf("%d-%d", round, number);
			cr_expect(tw_bookmarks_find(bookmarks, name, NULL), "%s", name);
		}
	}
	cr_expect_null(tw_workspace_take_warning(workspace));
}

Test(durability, a_rename_that_reached_only_one_file_shows_once)
{
	const char *pair = write_pair();
	g_autoptr(TwWorkspace) workspace = open_workspace(pair, NULL);
	add_time(workspace, "old", 1000);
	g_autofree char *before = test_read_file(bookmark_file(pair));
	cr_assert(tw_bookmarks_rename(tw_workspace_bookmarks(workspace), "old", "new", NULL));
	test_write_text(bookmark_file(pair), before);
	expect_stored(pair, "new@1000");
}

/* A limit on file sizes stands in for a full disk. */
static void expect_no_room(TwWorkspace *workspace)
{
	const pid_t child = fork();
	if (child == 0) {
		signal(SIGXFSZ, SIG_IGN);
		setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 40, 40 });
		_exit(try_add(workspace, 0, 0));
	}
	cr_expect_eq(wait_for(child), 0);
}

Test(durability, a_full_disk_loses_nothing_even_of_a_damaged_file)
{
	const char *trace = write_trace(test_folder(), "kernel", 5);
	g_autoptr(TwWorkspace) workspace = open_workspace(trace, NULL);
	add_time(workspace, "kept", 1000);
	expect_no_room(workspace);
	expect_stored(trace, "kept@1000");

	const uint64_t size = test_file_size(bookmark_file(trace)) - 8;
	test_truncate(bookmark_file(trace), size);
	expect_no_room(workspace);
	cr_expect_eq(test_file_size(bookmark_file(trace)), size);
	expect_list(workspace, "kept@1000");
}

static void expect_set_aside(const char *trace, const char *damaged, const char *salvaged)
{
	static unsigned count;
	test_write_text(bookmark_file(trace), damaged);
	g_autoptr(TwWorkspace) workspace = open_workspace(trace, NULL);
	expect_list(workspace, salvaged);
	g_autofree char *aside = g_strdup_printf("%s.damaged-%u", bookmark_file(trace), ++count);
	g_autofree char *warning = tw_workspace_take_warning(workspace);
	cr_assert(warning && strstr(warning, aside), "%s", damaged);
	g_autofree char *kept = test_read_file(aside);
	cr_expect_str_eq(kept, damaged);
	expect_stored(trace, salvaged);
}

Test(durability, a_damaged_file_is_set_aside_and_what_is_whole_is_kept)
{
	const char *trace = write_trace(test_folder(), "kernel", 5);
	g_autoptr(TwWorkspace) workspace = open_workspace(trace, NULL);
	add_time(workspace, "a", 1000);
	add_time(workspace, "b", 2000);
	g_autofree char *whole = test_read_file(bookmark_file(trace));
	const size_t end_of_a = (size_t)(strstr(whole, "\n- name: \"b\"") - whole);
	const size_t end_of_b = (size_t)(strstr(whole, "\ncomplete") - whole);
	for (size_t length = end_of_a % 7; length <= end_of_b + 7; length += 7) {
		g_autofree char *cut = g_strndup(whole, length);
		const char *before_b = length < end_of_a ? "" : "a@1000";
		expect_set_aside(trace, cut, length < end_of_b ? before_b : "a@1000 b@2000");
	}
	expect_set_aside(trace, "", "");
	*strstr(whole, "1000") = '\xff';
	expect_set_aside(trace, whole, "b@2000");
}

Test(durability, a_newer_version_is_left_alone)
{
	static const char newer[] = "version: 2\n[any]: thing\n";
	const char *trace = write_trace(test_folder(), "kernel", 5);
	test_write_text(bookmark_file(trace), newer);
	g_autoptr(TwWorkspace) workspace = open_workspace(trace, NULL);
	cr_expect_not(try_add(workspace, 0, 0));
	g_autofree char *warning = tw_workspace_take_warning(workspace);
	cr_expect(warning && strstr(warning, "version 2"));
	cr_expect_null(tw_workspace_take_warning(workspace));
	g_autofree char *kept = test_read_file(bookmark_file(trace));
	cr_expect_str_eq(kept, newer);
}
