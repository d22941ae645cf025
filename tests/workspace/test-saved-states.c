/* States in the cache: they are loaded when they are right, and only then. */
#include <fcntl.h>
#include <inttypes.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/file.h"
#include "state/query.h"
#include "tests/support/lttng.h"
#include "tests/support/run.h"
#include "tests/workspace/fixture.h"

enum {
	SWITCHES = 6000,
	THREADS = 20,
	SLICES = 7,
	/* Stamps and the choice of providers read a little; a build reads all. */
	BUILD_BYTES = SWITCHES * 30,
};

static void write_switches(const char *path, unsigned count, unsigned first_tid, unsigned cpus)
{
	TestTrace *trace =
		test_trace_new(path, &(TestTraceOptions){ .uuid = "11111111-2222-3333-4444-555555555555" });
	test_trace_declare_kernel(trace);
	for (unsigned cpu = 0; cpu < cpus; cpu++) {
		TestStream *stream = test_trace_add_stream(trace, cpu);
		const unsigned first = first_tid + cpu * THREADS;
		for (unsigned i = 0; i < count; i++)
			test_stream_event(stream, 1000 + i * 1000 + i % 7, "sched_switch",
			                  "prev_tid=%u prev_state=%u next_tid=%u next_comm=task%u", first + i % THREADS,
			                  i % 3, first + (i + 1) % THREADS, i % 9);
	}
	test_trace_finish(trace);
}

static const char *new_trace(void)
{
	const char *path = test_path(test_folder(), "kernel");
	write_switches(path, SWITCHES, 100, 1);
	return path;
}

static void append_value(GString *text, TwValue value)
{
	if (value.kind == TW_VALUE_STRING)
		g_string_append_printf(text, " '%s'", value.bytes.data);
	else
		g_string_append_printf(text, " %d:%" PRIu64, value.kind, value.unsigned_int);
}

/* Every slice and interval of every key. */
static char *dump(const TwStates *states)
{
	GString *text = g_string_new(NULL);
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "*");
	cr_assert_gt(keys->len, THREADS);
	for (guint k = 0; k < keys->len; k++) {
		g_autofree char *path = tw_key_path(keys->pdata[k]);
		g_string_append_printf(text, "\n%s %" PRIu64, path, tw_states_change_count(states, keys->pdata[k]));
		TwTime edges[SLICES + 1];
		TwSlice slices[SLICES];
		for (int i = 0; i <= SLICES; i++)
			edges[i] = (TwTime)i * SWITCHES * 1000 / SLICES;
		tw_states_slice(states, keys->pdata[k], edges, slices, SLICES);
		for (int i = 0; i < SLICES; i++) {
			append_value(text, slices[i].shares[0].value);
			g_string_append_printf(text, "/%" PRIu64, slices[i].shares[0].duration);
		}
		for (TwTime time = TW_TIME_MIN; time != TW_TIME_MAX;) {
			TwInterval intervals[500];
			const size_t count = tw_states_read(states, keys->pdata[k], (TwRange){ time, TW_TIME_MAX },
			                                    intervals, G_N_ELEMENTS(intervals));
			cr_assert(count > 0 && intervals[count - 1].end > time);
			for (size_t i = 0; i < count; i++) {
				append_value(text, intervals[i].value);
				g_string_append_printf(text, "@%" PRId64, intervals[i].begin);
			}
			time = intervals[count - 1].end;
		}
	}
	return g_string_free(text, FALSE);
}

static void fill(TwWorkspace *workspace)
{
	g_autoptr(TwJob) job = tw_workspace_job(workspace, TW_TASK_STATES);
	tw_job_run(job);
	cr_assert_eq(tw_states_built_until(tw_workspace_states(workspace)), TW_TIME_MAX);
}

static void expect_right(TwWorkspace *workspace, const char *found)
{
	g_autoptr(TwStates) plain = tw_states_new();
	g_autoptr(TwJob) job = tw_states_build(plain, tw_workspace_traceset(workspace), TW_TIME_MAX);
	tw_job_run(job);
	g_autofree char *expected = dump(plain);
	cr_assert(g_str_equal(found, expected));
}

static void expect_right_now(TwWorkspace *workspace)
{
	g_autofree char *found = dump(tw_workspace_states(workspace));
	expect_right(workspace, found);
}

/* Either way, the states must be those of a build with no cache. */
static bool is_built(const char *path, const char *offset)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(path, offset);
	const uint64_t before = tw_file_bytes_read();
	fill(workspace);
	g_autofree char *found = dump(tw_workspace_states(workspace));
	const bool has_read_trace = tw_file_bytes_read() - before > BUILD_BYTES;
	expect_right(workspace, found);
	return has_read_trace;
}

static void expect_built_once(const char *path, const char *offset)
{
	cr_assert(is_built(path, offset));
	cr_assert_not(is_built(path, offset));
}

static guint count_entries(void)
{
	g_autoptr(GArray) items = tw_cache_list();
	return items->len;
}

static const char *newest_entry(void)
{
	g_autoptr(GArray) items = tw_cache_list();
	cr_assert_gt(items->len, 0);
	return test_intern(g_array_index(items, TwCacheItem, items->len - 1).folder);
}

static const char *saved_file(void)
{
	return test_path(newest_entry(), "histories");
}

static void flip_byte(const char *path, uint64_t offset)
{
	g_autofree char *bytes = test_read_file(path);
	test_patch(path, offset, &(uint8_t){ (uint8_t)(bytes[offset] ^ 1) }, 1);
}

Test(saved_states, are_loaded_even_after_the_trace_has_moved)
{
	const char *path = new_trace();
	expect_built_once(path, NULL);
	const char *moved = test_path(test_folder(), "kernel");
	cr_assert_eq(rename(path, moved), 0);
	cr_assert_not(is_built(moved, NULL));
	cr_assert_eq(count_entries(), 1);
}

Test(saved_states, a_trace_that_grows_or_gains_a_file_replaces_its_entry)
{
	const char *path = new_trace();
	const char *bigger = test_path(test_folder(), "kernel");
	write_switches(bigger, SWITCHES + 500, 100, 2);
	cr_assert(is_built(path, NULL));
	test_copy(test_path(bigger, "channel0_1"), test_path(path, "channel0_1"));
	expect_built_once(path, NULL);
	g_autofree char *grown = test_read_file(test_path(bigger, "channel0_0"));
	test_patch(test_path(path, "channel0_0"), 0, (uint8_t *)grown,
	           test_file_size(test_path(bigger, "channel0_0")));
	expect_built_once(path, NULL);
	cr_assert_eq(count_entries(), 1);
}

Test(saved_states, a_rewrite_in_the_middle_shows_though_the_time_is_set_back)
{
	const char *path = new_trace();
	const char *stream = test_path(path, "channel0_0");
	const char *other = test_path(test_folder(), "kernel");
	write_switches(other, SWITCHES, 500, 1);
	cr_assert(is_built(path, NULL));
	struct stat status;
	cr_assert_eq(stat(stream, &status), 0);
	g_autofree char *bytes = test_read_file(test_path(other, "channel0_0"));
	const size_t packet = 4096;
	test_patch(stream, 10 * packet, (uint8_t *)bytes + 10 * packet, packet);
	cr_assert_eq(utimensat(AT_FDCWD, stream, (struct timespec[]){ status.st_atim, status.st_mtim }, 0), 0);
	expect_built_once(path, NULL);
}

Test(saved_states, a_trace_that_changes_during_the_build_is_not_kept)
{
	const char *path = new_trace();
	TwWorkspace *workspace = open_workspace(path, NULL);
	TwJob *job = tw_workspace_job(workspace, TW_TASK_STATES);
	cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	test_truncate(test_path(path, "channel0_0"), 4096);
	tw_job_run(job);
	tw_job_free(job);
	tw_workspace_free(workspace);
	cr_assert_eq(count_entries(), 0);
}

Test(saved_states, are_not_kept_once_the_system_has_refused_a_read)
{
	TwWorkspace *workspace = open_workspace(new_trace(), NULL);
	g_autoptr(TwFile) folder = tw_file_open(test_folder(), NULL);
	cr_assert_eq(tw_file_read(folder, 0, &(uint8_t){ 0 }, 1), 0);
	fill(workspace);
	tw_workspace_free(workspace);
	cr_assert_eq(count_entries(), 0);
}

Test(saved_states, each_offset_has_its_own)
{
	const char *path = new_trace();
	cr_assert(is_built(path, NULL));
	expect_built_once(path, "kernel=1ns");
	cr_assert_not(is_built(path, NULL));
}

Test(saved_states, another_program_does_not_load_them)
{
	const char *path = new_trace();
	g_autoptr(TestRun) run = TEST_TRACEWALK("state", "--key", "*", "--at", "end", path);
	cr_assert_eq(count_entries(), 1, "%s", run->err);
	cr_assert(is_built(path, NULL));
}

Test(saved_states, a_flipped_byte_anywhere_has_them_built_again)
{
	const char *path = new_trace();
	cr_assert(is_built(path, NULL));
	const uint64_t size = test_file_size(saved_file());
	const uint64_t places[] = { 0, size / 3, size * 2 / 3, size - 600, size - 1 };
	for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
		flip_byte(saved_file(), places[i]);
		cr_assert(is_built(path, NULL));
		cr_assert_eq(count_entries(), 1);
	}
	cr_assert_not(is_built(path, NULL));
}

Test(saved_states, damage_while_they_are_open_is_repaired_each_time)
{
	const char *path = new_trace();
	cr_assert(is_built(path, NULL));
	g_autoptr(TwWorkspace) workspace = open_workspace(path, NULL);
	fill(workspace);
	expect_right_now(workspace);
	flip_byte(saved_file(), 5000);
	expect_right_now(workspace);
	test_truncate(saved_file(), 5000);
	expect_right_now(workspace);
}

Test(saved_states, a_short_missing_or_foreign_file_is_not_used)
{
	const char *path = new_trace();
	cr_assert(is_built(path, "kernel=1ns"));
	const char *foreign = saved_file();
	cr_assert(is_built(path, NULL));
	cr_assert_eq(test_file_size(foreign), test_file_size(saved_file()));
	cr_assert_eq(rename(foreign, saved_file()), 0);
	cr_assert(is_built(path, NULL));
	test_truncate(saved_file(), 4096);
	cr_assert(is_built(path, NULL));
	test_remove(saved_file());
	cr_assert(is_built(path, NULL));
	g_autofree char *manifest = g_strconcat(newest_entry(), ".yaml", NULL);
	g_autofree char *text = test_read_file(manifest);
	strstr(text, "version: 1")[strlen("version: ")] = '2';
	test_write_text(manifest, text);
	expect_built_once(path, NULL);
}

Test(saved_states, a_job_that_was_freed_half_way_is_carried_on_by_the_next)
{
	g_autoptr(TwWorkspace) workspace = open_workspace(new_trace(), NULL);
	for (int i = 0; i < 3; i++) {
		g_autoptr(TwJob) job = tw_workspace_job(workspace, TW_TASK_STATES);
		cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	}
	fill(workspace);
}

Test(saved_states, an_interrupted_or_killed_build_leaves_nothing_to_load)
{
	const char *path = new_trace();
	TwWorkspace *workspace = open_workspace(path, NULL);
	TwJob *job = tw_workspace_job(workspace, TW_TASK_STATES);
	cr_assert_eq(tw_job_step(job, 0), TW_JOB_RUNNING);
	cr_assert_eq(count_entries(), 1);
	tw_job_free(job);
	tw_workspace_free(workspace);
	cr_assert_eq(count_entries(), 0);

	const pid_t child = fork();
	if (child == 0) {
		tw_job_step(tw_workspace_job(open_workspace(path, NULL), TW_TASK_STATES), 0);
		raise(SIGKILL);
	}
	cr_assert_eq(waitpid(child, NULL, 0), child);
	g_autoptr(TestRun) run = TEST_TRACEWALK("cache");
	cr_assert(strstr(run->out, "abandoned"), "%s", run->out);
	expect_built_once(path, NULL);
	cr_assert_eq(count_entries(), 1);
}

Test(saved_states, two_builds_at_once_are_both_right_and_one_stays)
{
	const char *path = new_trace();
	TwWorkspace *workspaces[] = { open_workspace(path, NULL), open_workspace(path, NULL) };
	TwJob *jobs[] = { tw_workspace_job(workspaces[0], TW_TASK_STATES),
		              tw_workspace_job(workspaces[1], TW_TASK_STATES) };
	while (tw_job_step(jobs[0], 0) == TW_JOB_RUNNING)
		tw_job_step(jobs[1], 0);
	tw_job_run(jobs[1]);
	cr_assert_eq(count_entries(), 2);
	for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
		expect_right_now(workspaces[i]);
		tw_job_free(jobs[i]);
		tw_workspace_free(workspaces[i]);
	}
	cr_assert_not(is_built(path, NULL));
	cr_assert_eq(count_entries(), 1);
}

Test(saved_states, work_with_a_cache_that_is_full_or_cannot_be_made)
{
	const char *path = new_trace();
	struct rlimit usual;
	cr_assert_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 10000, usual.rlim_max }), 0);
	cr_assert(is_built(path, NULL));
	cr_assert_eq(setrlimit(RLIMIT_FSIZE, &usual), 0);
	cr_assert_eq(count_entries(), 0);
	g_setenv("XDG_CACHE_HOME", test_path(path, "metadata/cache"), TRUE);
	cr_assert(is_built(path, NULL));
	cr_assert(is_built(path, NULL));
}

/* Otherwise root could write whatever the permissions. */
static void drop_privileges(void)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3, 0 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };
	cr_assert_eq(syscall(SYS_capset, &header, none), 0);
}

Test(saved_states, a_read_only_cache_is_read_but_not_believed)
{
	const char *path = new_trace();
	cr_assert(is_built(path, NULL));
	const char *file = saved_file();
	g_autofree char *home = tw_cache_home();
	drop_privileges();
	cr_assert(chmod(home, 0500) == 0 && mkdir(test_path(home, "new"), 0700) != 0);
	cr_expect_not(is_built(path, NULL));
	flip_byte(file, 5000);
	cr_expect(is_built(path, NULL) && is_built(path, NULL));
	cr_assert_eq(chmod(home, 0700), 0);
}

Test(saved_states, the_cap_evicts_the_least_recently_used_that_is_not_open)
{
	const char *path = new_trace();
	g_autoptr(TwWorkspace) held = open_workspace(path, NULL);
	fill(held);
	g_autofree char *cap = g_strdup_printf("%" PRIu64, (test_file_size(saved_file()) + 8192) * 7 / 2);
	g_setenv(TW_CACHE_SIZE_VARIABLE, cap, TRUE);
	cr_assert(is_built(path, "kernel=1ns") && is_built(path, "kernel=2ns"));
	cr_assert_not(is_built(path, "kernel=1ns"));
	cr_assert(is_built(path, "kernel=3ns"));
	cr_assert_eq(count_entries(), 3);
	cr_assert_not(is_built(path, "kernel=1ns"));
	g_setenv(TW_CACHE_SIZE_VARIABLE, "0", TRUE);
	cr_assert(is_built(path, "kernel=2ns"));
	cr_assert_eq(count_entries(), 1);
	expect_right_now(held);
}

Test(saved_states, the_command_lists_and_clears_all_that_is_not_open)
{
	const char *path = new_trace();
	g_autoptr(TwWorkspace) held = open_workspace(path, NULL);
	fill(held);
	cr_assert(is_built(path, "kernel=1ns"));
	g_setenv(TW_CACHE_SIZE_VARIABLE, "1.5 GiB", TRUE);
	g_autoptr(TestRun) text = TEST_TRACEWALK("cache");
	cr_assert(strstr(text->out, path) && strstr(text->out, "used of 1.5 GiB"), "%s", text->out);
	g_autoptr(TestRun) json = TEST_TRACEWALK("cache", "--format", "json");
	cr_assert(g_regex_match_simple("states.*kept.*\n.*states.*open.*\n$", json->out, 0, 0), "%s", json->out);
	g_autoptr(TestRun) csv = TEST_TRACEWALK("cache", "list", "--format", "csv");
	cr_assert(g_str_has_prefix(csv->out, "kind,size_bytes,used_ns,status,source,folder"), "%s", csv->out);
	g_autoptr(TestRun) stray = TEST_TRACEWALK("cache", "clear", path);
	cr_assert(stray->status == 2 && count_entries() == 2, "%s", stray->err);
	g_autoptr(TestRun) clear = TEST_TRACEWALK("cache", "clear");
	cr_assert(clear->status == 0 && strstr(clear->out, "have open") && count_entries() == 1, "%s",
	          clear->out);
	g_setenv(TW_CACHE_SIZE_VARIABLE, "lots", TRUE);
	g_autoptr(TestRun) bad = TEST_TRACEWALK("count", path);
	cr_assert(bad->status == 2 && strstr(bad->err, "such as 500M"), "%s", bad->err);
}

Test(saved_states, a_build_long_enough_for_a_second_thread_gives_the_same)
{
	const char *path = test_path(test_folder(), "kernel");
	write_switches(path, 90000, 100, 1);
	expect_built_once(path, NULL);
}

static void expect_mark(const char *path, const char *provider, const char *mark)
{
	g_autofree char *rules = g_strdup_printf("version: 1\nneeds: sched_switch\nrules:\n"
	                                         "  - on: sched_switch\n    set:\n      mark: %s\n",
	                                         mark);
	test_write_text(provider, rules);
	for (int time = 0; time < 2; time++) {
		g_autoptr(TestRun) run =
			TEST_TRACEWALK("state", "--provider", provider, "--key", "mark", "--at", "end", path);
		cr_assert(strstr(run->out, mark), "%s%s", run->out, run->err);
	}
}

Test(saved_states, an_edited_provider_is_noticed)
{
	const char *path = new_trace();
	const char *provider = test_path(test_folder(), "marks.yaml");
	expect_mark(path, provider, "1111");
	expect_mark(path, provider, "2222");
	cr_assert_eq(count_entries(), 2);
}

Test(saved_states, of_builds_at_once_one_stays_when_all_have_closed)
{
	const TwCacheKey key = { "states", "contents", "subject", "source" };
	TwCacheEntry *entries[3];
	for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
		entries[i] = tw_cache_add(&key);
		tw_cache_entry_publish(entries[i], NULL);
	}
	cr_expect_eq(count_entries(), G_N_ELEMENTS(entries));
	for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
		tw_cache_entry_free(entries[i]);
	cr_expect_eq(count_entries(), 1);
}

Test(saved_states, an_entry_that_lost_its_lock_is_listed_and_then_removed)
{
	const char *path = new_trace();
	expect_built_once(path, NULL);
	const char *folder = newest_entry();
	g_autofree char *lock = g_strconcat(folder, ".lock", NULL);
	cr_assert_eq(unlink(lock), 0);
	cr_expect_eq(count_entries(), 1);
	expect_built_once(path, NULL);
	cr_expect_eq(count_entries(), 1);
	cr_expect_not(g_file_test(folder, G_FILE_TEST_EXISTS));
}
