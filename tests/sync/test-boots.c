/* What the command line says of clocks, and does about them, without any traffic. */
#include <string.h>

#include "tests/sync/world.h"

#define BOOT_ID "12345678-0000-4000-8000-000000000000"

static const char *write_pair(TwDuration disagreement, TwDuration later)
{
	const char *folder = test_path(test_folder(), "both");
	write_ticks(test_path(folder, "first"), "box", BOOT_ID, BOOT, TW_SECOND);
	write_ticks(test_path(folder, "second"), "box", BOOT_ID, BOOT + disagreement, TW_SECOND + later);
	return folder;
}

/* Frees `run`. */
static void expect_run(TestRun *run, const char *part, const char *warnings)
{
	cr_expect_eq(run->status, 0);
	cr_expect(strstr(run->out, part), "%s", run->out);
	cr_expect_str_eq(run->err, warnings);
	test_run_free(run);
}

Test(boots, offsets_that_disagree_get_a_warning_and_sync_mends_them)
{
	const char *folder = write_pair(4 * TW_SECOND, 5);
	expect_run(
		TEST_TRACEWALK("count", folder), "2\n",
		"tracewalk: warning: both/second is 4 s out of step with both/first, of the same boot; to give "
		"them one offset, add --sync\n");
	expect_run(TEST_TRACEWALK("print", folder, "--sync"), "(+0.000000005)", "");
	expect_run(TEST_TRACEWALK("print", folder, "--sync", "--offset", "first=1h"), "(+0.000000005)", "");
	expect_run(TEST_TRACEWALK("info", folder, "--sync", "--format", "json"),
	           "\"offset_ns\": -4000000000, \"uncertainty_ns\": 0, \"drift_ppm\": 0.0, \"pivot_ns\": null, "
	           "\"aligned_by\": \"boot\", \"alignment\": \"follows both/first, a trace of the same boot\"",
	           "");

	g_autoptr(TwTraceset) traceset = tw_traceset_open((const char *const[]){ folder, NULL }, NULL);
	g_autoptr(GPtrArray) doubts = tw_traceset_list_clock_doubts(traceset);
	cr_assert_eq(doubts->len, 1);
	cr_expect_eq(((const TwClockDoubt *)doubts->pdata[0])->alignments[1].offset, -4 * TW_SECOND);
}

Test(boots, there_is_no_doubt_of_a_small_difference_a_later_recording_or_the_users_word)
{
	expect_run(TEST_TRACEWALK("count", write_pair(MICROSECOND, 0)), "2\n", "");
	expect_run(TEST_TRACEWALK("count", write_pair(4 * TW_SECOND, 3600 * TW_SECOND)), "2\n", "");
	expect_run(TEST_TRACEWALK("count", write_pair(4 * TW_SECOND, 0), "--offset", "second=-3s"), "2\n", "");
}

Test(boots, unrelated_clocks_get_the_offset_that_aligns_their_starts)
{
	const char *folder = test_path(test_folder(), "both");
	write_ticks(test_path(folder, "server"), "server", BOOT_ID, BOOT, TW_SECOND);
	write_ticks(test_path(folder, "my board"), "board", NULL, 0, 3 * TW_SECOND);
	expect_run(
		TEST_TRACEWALK("count", folder), "2\n",
		"tracewalk: warning: unrelated clocks: both/my board counts from a boot, both/server from 1970; "
		"to align their starts, add --offset 'both/my board=1699999998s'\n");
	expect_run(TEST_TRACEWALK("print", folder, "--offset", "both/my board=1699999998s"), "(+0.000000000)",
	           "");
	g_autoptr(TestRun) nested = TEST_TRACEWALK("count", folder, "--offset", "both=1h");
	cr_expect(strstr(nested->err, "'both/my board=1699999998s'"), "%s", nested->err);
}

Test(boots, the_offered_offset_can_be_pasted_whatever_the_name_holds)
{
	const char *folder = test_path(test_folder(), "both");
	write_ticks(test_path(folder, "server"), "server", BOOT_ID, BOOT, TW_SECOND);
	write_ticks(test_path(folder, "my\tboard"), "board", NULL, 0, 3 * TW_SECOND);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", folder);
	cr_expect(strstr(run->err, "--offset $'both/my\\tboard=1699999998s'\n"), "%s", run->err);
}

Test(boots, an_uptime_is_put_on_a_boot_only_if_the_recordings_then_overlap)
{
	const char *folder = test_path(test_folder(), "all");
	write_ticks(test_path(folder, "lttng"), "box", BOOT_ID, BOOT, 100 * TW_SECOND);
	write_ticks(test_path(folder, "during"), "box", NULL, 0, 100 * TW_SECOND);
	write_ticks(test_path(folder, "other-boot"), "box", NULL, 0, 130 * TW_SECOND);
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", folder, "--sync");
	cr_expect(strstr(run->err, "could not align all/other-boot with all/lttng: "), "%s", run->err);
}
