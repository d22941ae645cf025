/* Generated machines, whose true offsets and drifts are known. */
#include <string.h>

#include "base/file.h"
#include "tests/sync/world.h"
#include "workspace/workspace.h"

#define LATENCY (50 * MICROSECOND)

Test(traffic, finds_offset_and_drift_in_either_tracers_events)
{
	for (guint32 seed = 0; seed < 8; seed++) {
		Host hosts[] = {
			{ .folder = "a", .ppm = -20, .has_add_on = seed & 1 },
			{ .folder = "b",
			  .offset = ((int64_t)seed - 3) * 1000 * TW_SECOND,
			  .ppm = (int64_t)seed * 300,
			  .has_add_on = seed & 2 },
		};
		g_auto(World) world = world_new(hosts, 2, seed);
		world_talk(&world, &hosts[0], &hosts[1], 300, LATENCY);
		world_sync(&world);
		expect_aligned(&world, &hosts[1], 2 * LATENCY);
		cr_expect_eq(world_alignment(&world, "a/kernel").by, TW_ALIGNED_NOT);
		cr_expect_str_eq(tw_sync_summary(world.sync), "aligned 2 of 2 traces by 600 TCP segments");
		expect_warning(&world, NULL);
	}
}

Test(traffic, goes_through_an_intermediary_rather_than_a_slow_link)
{
	for (guint32 seed = 0; seed < 4; seed++) {
		Host hosts[] = { { .folder = "a" },
			             { .folder = "b", .offset = 7 * TW_SECOND, .ppm = 90 },
			             { .folder = "c", .offset = -BOOT, .ppm = -150, .has_bond = true } };
		g_auto(World) world = world_new(hosts, 3, seed);
		for (int i = 0; i < 100; i++) {
			world_talk(&world, &hosts[0], &hosts[1], 1, LATENCY);
			world_talk(&world, &hosts[1], &hosts[2], 1, LATENCY);
			world_talk(&world, &hosts[0], &hosts[2], seed % 2, 20 * MILLISECOND);
		}
		world_sync(&world);
		expect_aligned(&world, &hosts[1], 2 * LATENCY);
		expect_aligned(&world, &hosts[2], 4 * LATENCY);
		cr_expect(strstr(tw_sync_account(world.sync, world_trace(&world, "c/kernel")), "b/kernel;"));
		expect_warning(&world, NULL);
	}
}

Test(traffic, a_link_outside_the_tree_is_honoured_too)
{
	Host hosts[] = { { .folder = "a" },
		             { .folder = "b", .offset = TW_SECOND },
		             { .folder = "c", .offset = -TW_SECOND } };
	g_auto(World) world = world_new(hosts, 3, 1);
	/* Each link is lopsided the same way round the ring, so their errors add up. */
	for (int i = 0; i < 300; i++) {
		world_send(&world, &hosts[i % 3], &hosts[(i + 1) % 3], MILLISECOND);
		world_send(&world, &hosts[(i + 1) % 3], &hosts[i % 3], 10 * MICROSECOND);
	}
	world_sync(&world);
	expect_warning(&world, NULL);
	for (int i = 0; i < 3; i++) {
		const Host *from = &hosts[(i + 1) % 3];
		const TwTime middle = world.now / 2;
		const TwTime sent = tw_alignment_apply(world_alignment(&world, test_path(from->folder, "kernel")),
		                                       host_time(from, middle));
		const TwTime received =
			tw_alignment_apply(world_alignment(&world, test_path(hosts[i].folder, "kernel")),
		                       host_time(&hosts[i], middle + 30 * MICROSECOND));
		cr_expect_leq(sent, received, "to %s", hosts[i].folder);
	}
}

Test(traffic, losses_retransmissions_and_other_ports_mislead_nothing)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = -3 * TW_SECOND, .ppm = 40 } };
	g_auto(World) world = world_new(hosts, 2, 7);
	for (int i = 0; i < 50; i++) {
		world_talk(&world, &hosts[0], &hosts[1], 2, LATENCY);
		world_record(&world, &hosts[i % 2], true, world_segment(&world));
		/* The first copy arrives, and its retransmission does not. */
		Segment segment = world_segment(&world);
		world_record(&world, &hosts[0], true, segment);
		world.now += LATENCY;
		world_record(&world, &hosts[1], false, segment);
		world.now += 200 * MILLISECOND;
		world_record(&world, &hosts[0], true, segment);
		/* Another connection happens to have the same numbers. */
		segment = world_segment(&world);
		world_record(&world, &hosts[0], false, segment);
		world.now += MILLISECOND;
		segment.port++;
		world_record(&world, &hosts[1], true, segment);
	}
	world_sync(&world);
	expect_aligned(&world, &hosts[1], 2 * LATENCY);
	cr_expect_str_eq(tw_sync_summary(world.sync), "aligned 2 of 2 traces by 200 TCP segments");
}

Test(traffic, a_router_is_aligned_with_both_ends)
{
	Host hosts[] = { { .folder = "a" },
		             { .folder = "b", .offset = TW_SECOND },
		             { .folder = "c", .ppm = 60 } };
	g_auto(World) world = world_new(hosts, 3, 2);
	for (size_t i = 0; i < 200; i++) {
		const Segment segment = world_segment(&world);
		const size_t path[] = { i % 2 * 2, 1, 1, 2 - i % 2 * 2 };
		for (size_t hop = 0; hop < 4; hop++, world.now += LATENCY)
			world_record(&world, &hosts[path[hop]], hop % 2 == 0, segment);
		world.now += 10 * MILLISECOND;
	}
	world_sync(&world);
	expect_aligned(&world, &hosts[1], 2 * LATENCY);
	expect_aligned(&world, &hosts[2], 4 * LATENCY);
	expect_warning(&world, NULL);
}

Test(traffic, a_few_false_matches_are_set_aside)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = TW_SECOND, .ppm = 25 } };
	g_auto(World) world = world_new(hosts, 2, 3);
	for (int i = 0; i < 3; i++) {
		/* The sender's trace lost the first copy, and has only the retransmission. */
		world_talk(&world, &hosts[0], &hosts[1], 1500, LATENCY);
		const Segment segment = world_segment(&world);
		world_record(&world, &hosts[i % 2], false, segment);
		world.now += 200 * MILLISECOND;
		world_record(&world, &hosts[1 - i % 2], true, segment);
	}
	world_talk(&world, &hosts[0], &hosts[1], 100, LATENCY);
	world_sync(&world);
	expect_aligned(&world, &hosts[1], 2 * LATENCY);
	cr_expect(strstr(tw_sync_account(world.sync, world_trace(&world, "b/kernel")), "(3 set aside as false)"));
}

Test(traffic, a_clock_that_jumps_gets_the_least_bad_line_and_a_warning)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = 9 * TW_SECOND } };
	g_auto(World) world = world_new(hosts, 2, 4);
	world_talk(&world, &hosts[0], &hosts[1], 200, LATENCY);
	hosts[1].jump = 10 * MILLISECOND;
	world_talk(&world, &hosts[0], &hosts[1], 200, LATENCY);
	world_sync(&world);
	expect_warning(&world, "no steady drift fits");
	const TwAlignment alignment = world_alignment(&world, "b/kernel");
	const TwTime end = tw_alignment_apply(alignment, host_time(&hosts[1], world.now));
	cr_expect_leq(ABS(end - host_time(hosts, world.now)), alignment.uncertainty);
	cr_expect_leq(alignment.uncertainty, 11 * MILLISECOND);
}

Test(traffic, one_exchange_gives_the_offset_alone)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = 5 * TW_SECOND, .ppm = 80 } };
	g_auto(World) world = world_new(hosts, 2, 5);
	world_talk(&world, &hosts[0], &hosts[1], 1, LATENCY);
	world.now = 10 * TW_SECOND;
	world_sync(&world);
	expect_aligned(&world, &hosts[1], 6 * MILLISECOND);
	cr_expect_eq(world_alignment(&world, "b/kernel").drift, 0);
}

Test(traffic, one_direction_bounds_one_side_and_says_so)
{
	for (int seconds = -5; seconds <= 5; seconds += 5) {
		Host hosts[] = { { .folder = "a", .is_deaf = true },
			             { .folder = "b", .offset = seconds * TW_SECOND } };
		g_auto(World) world = world_new(hosts, 2, 6);
		world_talk(&world, &hosts[0], &hosts[1], 50, LATENCY);
		world_sync(&world);
		expect_aligned(&world, &hosts[1], 101 * MILLISECOND);
		expect_warning(&world, "in one direction only");
		const TwDuration early = -world_alignment(&world, "b/kernel").offset - hosts[1].offset;
		cr_expect(seconds == 0 ? early == 0 : early >= LATENCY && early < 2 * LATENCY, "%" PRId64, early);
	}
}

Test(traffic, machines_of_one_name_are_told_apart_and_take_their_own_traces_along)
{
	Host hosts[] = { { .folder = "a", .name = "localhost" },
		             { .folder = "b", .name = "localhost", .offset = 30 * TW_SECOND, .ppm = 100 } };
	g_auto(World) world = world_new(hosts, 2, 8);
	world_talk(&world, &hosts[0], &hosts[1], 200, LATENCY);
	const TwTime zero = BOOT + hosts[1].offset;
	write_ticks(test_path(world.folder, "b/ust"), "container", hosts[1].boot_id, zero + 4 * TW_SECOND,
	            101 * TW_SECOND);
	write_ticks(test_path(world.folder, "b/named"), "localhost.example.org", NULL, zero, 101 * TW_SECOND);
	write_ticks(test_path(world.folder, "b/late"), "localhost", NULL, zero + TW_SECOND, 101 * TW_SECOND);
	write_ticks(test_path(world.folder, "b/uptime"), "localhost", NULL, 0, 101 * TW_SECOND);
	write_ticks(test_path(world.folder, "whose"), "localhost", NULL, zero, 101 * TW_SECOND);
	world_open(&world);
	cr_assert(tw_traceset_set_offset(world.traceset, world_trace(&world, "b/late"), -TW_SECOND, NULL));
	/* A second time changes nothing. */
	for (int round = 0; round < 2; round++) {
		world_sync(&world);
		expect_aligned(&world, &hosts[1], 2 * LATENCY);
		const TwTime tick = zero + 101 * TW_SECOND;
		const TwTime shown = tw_alignment_apply(world_alignment(&world, "b/kernel"), tick);
		cr_expect_eq(tw_alignment_apply(world_alignment(&world, "b/ust"), tick + 4 * TW_SECOND), shown);
		cr_expect_eq(tw_alignment_apply(world_alignment(&world, "b/named"), tick), shown);
		cr_expect_leq(ABS(tw_alignment_apply(world_alignment(&world, "b/late"), tick + TW_SECOND) - shown),
		              1);
		cr_expect_leq(ABS(tw_alignment_apply(world_alignment(&world, "b/uptime"), tick - zero) - shown), 1);
		cr_expect_eq(tw_traceset_uncertainty_between(world.traceset, world_trace(&world, "b/ust"),
		                                             world_trace(&world, "b/kernel")),
		             0);
		cr_expect_eq(world_alignment(&world, "whose").by, TW_ALIGNED_NOT);
		expect_warning(&world, "several machines have that host name");
	}
}

Test(traffic, a_machine_that_talked_to_neither_is_named)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b" }, { .folder = "c", .offset = TW_SECOND } };
	g_auto(World) world = world_new(hosts, 3, 9);
	world_talk(&world, &hosts[1], &hosts[2], 20, LATENCY);
	world_record(&world, &hosts[0], true, world_segment(&world));
	world_sync(&world);
	expect_warning(&world, "/a/kernel with ");
	cr_expect_str_eq(tw_sync_summary(world.sync), "aligned 2 of 3 traces by 40 TCP segments");
}

Test(traffic, the_job_can_be_cancelled_and_skips_by_the_index)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = TW_SECOND } };
	g_auto(World) world = world_new(hosts, 2, 10);
	world_talk(&world, &hosts[0], &hosts[1], 20, LATENCY);
	g_autoptr(TestBits) body = test_bits_new(TEST_LITTLE_ENDIAN);
	test_bits_put(body, 0, 8);
	for (uint64_t i = 0; i < 1000000; i++)
		test_stream_raw_event(hosts[0].stream, 101 * TW_SECOND + i, 2, body);
	world.now = 2 * TW_SECOND;
	const uint64_t size = test_stream_size(hosts[0].stream);
	world_open(&world);

	g_autoptr(TwOpenOptions) options = tw_open_options_new();
	tw_open_options_set_jobs(options, 1);
	g_autoptr(TwWorkspace) workspace =
		tw_workspace_open((const char *const[]){ world.folder, NULL }, options, NULL, TW_ZONE_UTC, NULL);
	g_autoptr(TwSync) dropped = tw_workspace_sync(workspace);
	g_autoptr(TwJob) cancelled = tw_sync_job(dropped);
	while (tw_job_progress(cancelled) < 0.3)
		cr_assert_eq(tw_job_step(cancelled, 0), TW_JOB_RUNNING);
	tw_job_cancel(cancelled);
	cr_expect_eq(tw_job_run(cancelled), TW_JOB_CANCELLED);

	g_autoptr(TwJob) indexing = tw_workspace_job(workspace, TW_TASK_INDEX);
	tw_job_run(indexing);
	const uint64_t before = tw_file_bytes_read();
	g_autoptr(TwSync) sync = tw_workspace_sync(workspace);
	g_autoptr(TwJob) job = tw_sync_job(sync);
	tw_job_run(job);
	cr_expect_lt(tw_file_bytes_read() - before, size / 4);
	cr_expect_str_eq(tw_sync_summary(sync), "aligned 2 of 2 traces by 40 TCP segments");
}

Test(traffic, a_log_moves_with_the_machine_that_it_names_or_lies_beside)
{
	Host hosts[] = { { .folder = "a" }, { .folder = "b", .offset = 30 * TW_SECOND } };
	g_auto(World) world = world_new(hosts, 2, 11);
	world_talk(&world, &hosts[0], &hosts[1], 100, LATENCY);
	world_open(&world);
	const char *named = test_path(world.folder, "syslog");
	const char *beside = test_path(world.folder, "b/app.log");
	const char *stray = test_path(world.folder, "stray.log");
	test_write_text(named, "2023-11-14T22:15:30.500000+0000 b sshd[7]: hello\n");
	test_write_text(beside, "2023-11-14T22:15:30.500Z hello\n");
	test_write_text(stray, "2023-11-14T22:15:30.500Z hello\n");
	tw_traceset_free(world.traceset);
	world.traceset =
		tw_traceset_open((const char *const[]){ world.folder, named, beside, stray, NULL }, NULL);
	world_sync(&world);
	const TwAlignment of_host = world_alignment(&world, "b/kernel");
	cr_expect(tw_alignment_equal(world_alignment(&world, "syslog"), of_host));
	cr_expect(tw_alignment_equal(world_alignment(&world, "app.log"), of_host));
	expect_warning(&world, "could not align stray.log with ");

	g_autoptr(TestRun) run = TEST_TRACEWALK("info", test_path(world.folder, "b"), beside);
	cr_expect(strstr(run->out, "\nAssumed      host: b"), "%s", run->out);
}
