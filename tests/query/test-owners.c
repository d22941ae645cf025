/* Owning threads, against a plain scan and on traces made for each rule. */
#include <string.h>

#include "tests/query/fixture.h"

#define CONTAINED "s32 vtid, s32 vpid"
#define NAMESPACE 77

static void expect_tid(TwOwners *owners, const TwCursor *cursor, const GArray *scanned, guint index)
{
	TwOwner owner = *tw_owners_find_tid(owners, tw_cursor_event(cursor));
	while (owner.is_cut_short)
		owner = *tw_owners_find_tid(owners, tw_cursor_event(cursor));
	const int64_t wanted = g_array_index(scanned, Scanned, index).tid;
	if (owner.tid != wanted)
		cr_assert_fail("event %u has tid %ld, not %ld", index, (long)owner.tid, (long)wanted);
}

static void compare_with_scan(const char *path, TwOwnersEffort effort)
{
	g_autoptr(TwTraceset) traceset = open_traceset(path);
	g_autoptr(GArray) scanned = scan_naively(traceset);
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, NULL, effort);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	guint index = 0;
	while (tw_cursor_next(cursor) == TW_STEP_OK)
		expect_tid(owners, cursor, scanned, index++);
	cr_assert_gt(index, 1000);
	while (tw_cursor_previous(cursor) == TW_STEP_OK)
		expect_tid(owners, cursor, scanned, --index);

	g_autoptr(GRand) random = g_rand_new_with_seed(scanned->len);
	for (int seek = 0; seek < 200; seek++) {
		index = (guint)g_rand_int_range(random, 0, (gint32)scanned->len);
		tw_cursor_seek_place(cursor, g_array_index(scanned, Scanned, index).place);
		for (int step = 0; step < 20 && tw_cursor_next(cursor) == TW_STEP_OK; step++) {
			/* Some answers are left unfinished. */
			if (seek % 5 == 0)
				tw_owners_find_tid(owners, tw_cursor_event(cursor));
			else
				expect_tid(owners, cursor, scanned, index++);
		}
	}
}

Test(owners, agree_with_a_scan_in_any_order)
{
	for (guint32 seed = 0; seed < 8; seed++)
		compare_with_scan(write_random_session(seed), seed < 4 ? TW_OWNERS_EXACT : TW_OWNERS_QUICK);
	compare_with_scan(test_demo(), TW_OWNERS_QUICK);
}

Test(owners, agree_with_a_scan_of_recordings)
{
	const char *paths[] = { test_recorded("lossy"), test_recorded("rotated-chunks"),
		                    test_recorded("snapshot") };
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
		compare_with_scan(paths[i], TW_OWNERS_EXACT);
}

/* "TID/PID/COMM" of each event whose name begins with `prefix`. */
static void expect_owners(const char *path, const char *prefix, const char *wanted)
{
	g_autoptr(TwTraceset) traceset = open_traceset(path);
	g_autoptr(TwStates) states = build_states(traceset);
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, states, TW_OWNERS_EXACT);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	g_autoptr(GString) found = g_string_new(NULL);
	while (tw_cursor_next(cursor) == TW_STEP_OK) {
		const TwEventType *type = tw_event_type(tw_cursor_event(cursor));
		if (!type || !g_str_has_prefix(tw_event_type_name(type), prefix))
			continue;
		const TwOwner owner = *tw_owners_find(owners, tw_cursor_event(cursor));
		cr_expect_not(owner.may_improve);
		g_string_append_printf(found, "%s%ld/%ld/%.*s", found->len ? " " : "", (long)owner.tid,
		                       (long)owner.pid, (int)owner.comm.length, owner.comm.data);
	}
	cr_expect_str_eq(found->str, wanted);
}

Test(owners, take_pids_and_new_names_from_the_states)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder, NULL);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	test_stream_event(cpu, 10, "syscall_entry_read", "");
	test_stream_event(cpu, 20, "lttng_statedump_process_state", "tid=5 pid=4 name=t5");
	write_switch(cpu, 30, 5, 6);
	test_stream_event(cpu, 40, "syscall_entry_read", "");
	test_stream_event(cpu, 50, "sched_process_exec", "filename=/bin/ls tid=6 old_tid=6");
	test_stream_event(cpu, 60, "syscall_entry_read", "");
	test_trace_finish(trace);
	expect_owners(folder, "syscall", "5/4/t5 6/6/t6 6/6/ls");
	expect_owners(folder, "sched_switch", "5/4/t5");
}

Test(owners, come_from_contexts_first)
{
	const char *folder = test_folder();
	TestTrace *trace =
		new_kernel_trace(folder, &(TestTraceOptions){ .context = "s32 tid, s32 pid, text16 procname" });
	TestStream *cpu = test_trace_add_stream(trace, 0);
	write_switch(cpu, 10, 1, 2);
	test_stream_event(cpu, 20, "syscall_entry_read", "context.tid=9 context.pid=8 context.procname=nine");
	test_trace_finish(trace);
	expect_owners(folder, "syscall", "9/8/nine");
}

Test(owners, are_not_taken_from_another_host_or_time)
{
	const char *folder = test_folder();
	TestTrace *other =
		new_kernel_trace(test_path(folder, "other"), &(TestTraceOptions){ .hostname = "other" });
	write_switch(test_trace_add_stream(other, 1), 10, 1, 3);
	test_trace_finish(other);
	TestTrace *kernel = new_kernel_trace(test_path(folder, "kernel"), NULL);
	write_switch(test_trace_add_stream(kernel, 0), 10, 1, 2);
	test_trace_finish(kernel);
	TestTrace *user = new_user_trace(test_path(folder, "ust"), NULL);
	TestStream *first = test_trace_add_stream(user, 0);
	test_stream_event(first, 20, "app:tick", "");
	test_stream_event(test_trace_add_stream(user, 1), 30, "app:tick", "");
	test_stream_event(first, 60 * TW_SECOND, "app:tick", "");
	test_trace_finish(user);
	expect_owners(folder, "app", "2/-1/t2 -1/-1/ -1/-1/");
}

Test(owners, come_from_the_channel_that_has_the_switches)
{
	static const char metadata[] =
		"/* CTF 1.8 */ typealias integer { size = 8; } := u8; clock { name = c; };"
		"typealias integer { size = 8; map = clock.c.value; } := time;"
		"trace { major = 1; minor = 8; byte_order = le; packet.header := struct { u8 stream_id; }; };"
		"struct where { u8 cpu_id; }; struct when { time timestamp; };"
		"stream { id = 0; packet.context := struct where; event.header := struct when; };"
		"stream { id = 1; packet.context := struct where; event.header := struct when; };"
		"event { name = sched_switch; stream_id = 0; fields := struct { u8 prev_tid; u8 next_tid; }; };"
		"event { name = other; stream_id = 1; fields := struct { u8 n; }; };";
	static const uint8_t switches[] = { 0, 0, 20, 7, 8, 40, 8, 9 };
	static const uint8_t others[] = { 1, 0, 10, 0, 30, 0, 50, 0 };
	const char *folder = test_folder();
	test_write_text(test_path(folder, "metadata"), metadata);
	test_write_bytes(test_path(folder, "switches"), switches, sizeof switches);
	test_write_bytes(test_path(folder, "others"), others, sizeof others);
	expect_owners(folder, "other", "7/-1/ 8/-1/ 9/-1/");
}

Test(owners, carry_over_a_rotation_without_a_switch)
{
	const char *folder = test_folder();
	TestTrace *before = new_kernel_trace(test_path(folder, "0"), NULL);
	write_switch(test_trace_add_stream(before, 0), 10, 1, 2);
	test_trace_finish(before);
	TestTrace *after = new_kernel_trace(test_path(folder, "1"), NULL);
	test_stream_event(test_trace_add_stream(after, 0), 20, "syscall_entry_read", "");
	test_trace_finish(after);
	expect_owners(folder, "syscall", "2/-1/t2");
}

/* Threads 500 and 600 are both 1, each in a container of its own; 501 is born as 2 in the first. */
static const char *write_containers(const char *context)
{
	const char *folder = test_folder();
	TestTrace *kernel = new_kernel_trace(test_path(folder, "kernel"), NULL);
	test_trace_declare(kernel, "lttng_statedump_process_pid_ns", "s32 tid, s32 vtid, u32 ns_inum");
	TestStream *cpu = test_trace_add_stream(kernel, 0);
	write_switch(cpu, 10, 0, 500);
	test_stream_event(cpu, 25, "sched_process_fork",
	                  "parent_tid=500 child_tid=501 child_pid=500 vtids=501,2 child_ns_inum=%d", NAMESPACE);
	write_switch(cpu, 30, 500, 501);
	write_switch(cpu, 50, 501, 600);
	write_switch(cpu, 70, 600, 1);
	test_stream_event(cpu, 90, "lttng_statedump_process_pid_ns", "tid=500 vtid=1 ns_inum=%d", NAMESPACE);
	test_stream_event(cpu, 91, "lttng_statedump_process_pid_ns", "tid=600 vtid=1 ns_inum=%d", NAMESPACE + 1);
	test_trace_finish(kernel);

	TestTrace *user = new_user_trace(test_path(folder, "ust"), context);
	TestStream *streams[] = { test_trace_add_stream(user, 0), test_trace_add_stream(user, 1) };
	static const struct {
		int cpu, time, vtid, pid_namespace;
	} ticks[] = { { 0, 20, 1, NAMESPACE },
		          { 0, 40, 2, NAMESPACE },
		          { 0, 60, 1, NAMESPACE + 1 },
		          { 0, 80, 1, 5 },
		          { 1, 85, 2, NAMESPACE } };
	for (size_t i = 0; i < G_N_ELEMENTS(ticks); i++) {
		g_autofree char *more = strstr(context, "pid_ns")
		                            ? g_strdup_printf("context.pid_ns=%d", ticks[i].pid_namespace)
		                            : g_strdup("");
		test_stream_event(streams[ticks[i].cpu], ticks[i].time, "app:tick",
		                  "context.vtid=%d context.vpid=1 %s", ticks[i].vtid, more);
	}
	test_trace_finish(user);
	return folder;
}

Test(owners, in_containers_have_the_kernels_ids)
{
	expect_owners(write_containers(CONTAINED), "app", "500/-1/t500 501/500/t501 600/-1/t600 1/1/t1 2/1/");
	/* With its namespace, a thread is known even on a CPU that the kernel trace lacks. */
	expect_owners(write_containers(CONTAINED ", u64 pid_ns"), "app",
	              "500/-1/t500 501/500/t501 600/-1/t600 1/1/t1 501/500/t501");
}

Test(owners, when_quick_look_back_a_little_at_a_time)
{
	const char *folder = test_folder();
	TestTrace *trace = new_kernel_trace(folder, NULL);
	TestStream *cpu = test_trace_add_stream(trace, 0);
	write_switch(cpu, 1, 1, 2);
	for (uint64_t time = 2; time < 10000; time++)
		test_stream_event(cpu, time, "syscall_entry_read", "");
	test_trace_finish(trace);

	g_autoptr(TwTraceset) traceset = open_traceset(folder);
	g_autoptr(TwStates) unbuilt = tw_states_new();
	g_autoptr(TwOwners) owners = tw_owners_new(traceset, unbuilt, TW_OWNERS_QUICK);
	g_autoptr(TwCursor) cursor = tw_cursor_new(traceset);
	tw_cursor_seek(cursor, TW_TIME_MAX);
	tw_cursor_previous(cursor);
	TwOwner owner;
	int calls = 1;
	for (; (owner = *tw_owners_find(owners, tw_cursor_event(cursor))).is_cut_short; calls++)
		cr_assert_lt(calls, 100);
	cr_expect_gt(calls, 2);
	cr_expect_eq(owner.tid, 2);
	cr_expect_eq(owner.comm.length, strlen("t2"));
	cr_expect(owner.may_improve, "the states may yet give a pid");
}
