/* The benchmark is only as good as its trace: it must be valid, repeatable, and a schedule that could be. */
#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

enum {
	CPUS = 8,
	FIRST_TID = 1000,
	THREADS = 40,
};

typedef enum {
	BLOCKED,
	RUNNABLE,
	RUNNING,
} Status;

typedef struct {
	int64_t current[CPUS];
	Status status[FIRST_TID + THREADS];
	const char *syscall[FIRST_TID + THREADS];
	unsigned switches;
	unsigned syscalls;
} Replay;

static const char *const generator = TEST_BUILD_ROOT "/tests/bench/generate-trace";

/* An assertion that passes costs a message to Criterion's runner, too much for every event. */
static void require(bool holds, const char *line)
{
	if (!holds)
		cr_assert_fail("impossible: %s", line);
}

static int64_t field(const char *line, const char *label)
{
	const char *found = strstr(line, label);
	require(found, line);
	return g_ascii_strtoll(found + strlen(label), NULL, 10);
}

static const char *generate(const char *seed, int64_t *events)
{
	const char *folder = test_path(test_folder(), "trace");
	g_autoptr(TestRun) run = TEST_RUN(generator, "--size=100000", "--threads=40", "--index", seed, folder);
	cr_assert_eq(run->status, 0, "%s", run->err);
	*events = field(run->out, "\"events\": ");
	return folder;
}

static void replay_switch(Replay *replay, int64_t *current, const char *line)
{
	const int64_t next = field(line, "next_tid = ");
	require(field(line, "prev_tid = ") == *current && (next == 0 || replay->status[next] == RUNNABLE), line);
	replay->status[*current] = field(line, "prev_state = ") ? BLOCKED : RUNNABLE;
	replay->status[next] = RUNNING;
	*current = next;
	replay->switches++;
}

static const char *syscall_in(const char *line, const char *prefix)
{
	const char *start = strstr(line, prefix) + strlen(prefix);
	g_autofree char *name = g_strndup(start, strcspn(start, ":"));
	return g_intern_string(name);
}

static void replay_event(Replay *replay, const char *line)
{
	int64_t *current = &replay->current[field(line, "cpu_id = ")];
	if (strstr(line, "sched_switch:")) {
		replay_switch(replay, current, line);
	} else if (strstr(line, "sched_wakeup:")) {
		Status *status = &replay->status[field(line, " tid = ")];
		require(*status == BLOCKED, line);
		*status = RUNNABLE;
	} else if (strstr(line, "syscall_entry_")) {
		require(*current != 0 && !replay->syscall[*current], line);
		replay->syscall[*current] = syscall_in(line, "syscall_entry_");
	} else if (strstr(line, "syscall_exit_")) {
		require(replay->syscall[*current] == syscall_in(line, "syscall_exit_"), line);
		replay->syscall[*current] = NULL;
		replay->syscalls++;
	}
}

Test(generator, babeltrace_reads_a_coherent_schedule)
{
	test_require_program("babeltrace2");
	int64_t events = 0;
	const char *folder = generate("--seed=1", &events);
	g_autoptr(TestRun) run = TEST_RUN("babeltrace2", folder);
	cr_assert_eq(run->status, 0, "%s", run->err);
	cr_expect_str_empty(run->err);

	Replay replay = { 0 };
	g_auto(GStrv) lines = g_strsplit_set(g_strchomp(run->out), "\n", -1);
	for (char **line = lines; *line; line++)
		replay_event(&replay, *line);
	cr_expect_eq(g_strv_length(lines), events);
	cr_expect_gt(replay.switches, events / 20);
	cr_expect_gt(replay.syscalls, events / 10);
}

Test(generator, the_seed_decides_the_bytes)
{
	int64_t events = 0;
	const char *first = generate("--seed=7", &events);
	const char *again = generate("--seed=7", &events);
	const char *other = generate("--seed=8", &events);
	g_autoptr(TestRun) same = TEST_RUN("diff", "-rq", first, again);
	g_autoptr(TestRun) different = TEST_RUN("diff", "-rq", first, other);
	cr_expect_eq(same->status, 0, "%s", same->out);
	cr_expect_eq(different->status, 1);
}

static void expect_babeltrace_reads(const char *shape, const char *rare_type, unsigned rare_events)
{
	test_require_program("babeltrace2");
	const char *folder = test_path(test_folder(), "trace");
	g_autoptr(TestRun) written =
		TEST_RUN(generator, "--shape", shape, "--size=4000000", "--threads=4", folder);
	cr_assert_eq(written->status, 0, "%s", written->err);
	g_autoptr(TestRun) run = TEST_RUN("babeltrace2", "--clock-seconds", "--no-delta", folder);
	cr_assert_eq(run->status, 0, "%s", run->err);

	g_auto(GStrv) lines = g_strsplit_set(g_strchomp(run->out), "\n", -1);
	unsigned count = 0;
	unsigned rare = 0;
	for (; lines[count]; count++)
		rare += strstr(lines[count], rare_type) != NULL;
	cr_assert_eq(count, field(written->out, "\"events\": "));
	cr_expect_eq(rare, rare_events);
	const char *last = lines[count - 1];
	cr_expect_eq(field(last, "[") * 1000000000 + field(last, "."), field(written->out, "\"end_ns\": "));
}

Test(generator, babeltrace_reads_the_user_space_shape)
{
	expect_babeltrace_reads("ust", "shop:started", 1);
}

/* At this size its clock wraps. */
Test(generator, babeltrace_reads_the_rtos_shape)
{
	expect_babeltrace_reads("rtos", "thread_create", 4);
}
