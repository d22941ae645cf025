/* Years, zones and boots that a log leaves out, and times that step back. */
#include <string.h>
#include <utime.h>

#include "tests/logs/reading.h"

#define ENTRY(time, message) "[" time ".000000000] log:entry: { message = \"" message "\" }\n"
/* Of a syslog line that names no host or program. */
#define SYSLOG(time, message) "[" time ".000000000] log:entry: { }, { message = \"" message "\" }\n"
#define BERLIN "CET-1CEST,M3.5.0,M10.5.0/3"

static const char *dated(const char *path, time_t date)
{
	cr_assert_eq(utime(path, &(struct utimbuf){ date, date }), 0);
	return path;
}

Test(clocks, rotation_falls_among_the_calls_of_logrotate)
{
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("print", test_demo(), test_path(test_demo(), "shop.log"), "--filter",
	                   "source == \"logrotate\" || (comm == \"logrotate\" && name == \"syscall_entry_*\")");
	const char *begun = strstr(run->out, "rotating audit.log");
	const char *renamed = strstr(run->out, "syscall_entry_renameat");
	const char *finished = strstr(run->out, "rotation of audit.log finished");
	cr_assert(begun && renamed && finished, "%s", run->err);
	cr_expect(begun < strstr(run->out, "syscall_entry_fsync") && begun < renamed && renamed < finished);
	expect_within(finished, "syscall_entry_");
}

Test(clocks, the_year_turns)
{
	const char *path =
		dated(write_log("Dec 31 23:59:58 a\nJan  1 00:00:01 b\nDec 31 23:59:59 c\nFeb  2 00:00:00 d\n"),
	          1772373727);
	EXPECT_PRINTED(SYSLOG("2025-12-31 23:59:58", "a") SYSLOG("2026-01-01 00:00:01", "b")
	                   SYSLOG("2025-12-31 23:59:59", "c") SYSLOG("2026-02-02 00:00:00", "d"),
	               path);
	EXPECT_PRINTED(SYSLOG("2019-12-31 21:59:58", "a"), path, "--log-year", "2019", "--log-zone", "+02:00",
	               "--limit", "1");
	EXPECT_PRINTED(SYSLOG("2024-02-29 10:00:00", "a"), dated(write_log("Feb 29 10:00:00 a\n"), 1772373727));
}

Test(clocks, another_trace_gives_year_zone_and_host)
{
	test_set_timezone("JST-9");
	const char *path = dated(write_log("Dec 25 08:35:25 a\n"), 1000000000);
	EXPECT_PRINTED("[2026-12-25 08:35:25.000000000] log:entry: { }, { message = \"a\" }\n", path, test_demo(),
	               "--filter", "name == \"log:*\"");
	g_autoptr(TestRun) run = TEST_TRACEWALK("info", path, test_demo(), "--format", "json");
	expect_within(run->out, "\"assumed_year\": 2026");
	expect_within(run->out, "\"assumed_zone\": \"+00:00\"");
	expect_within(run->out, "\"uncertainty_ns\": 1000000000");
	expect_within(run->out, "\"assumed_host\": \"demo\"");
	/* The nearest year may be the one before, or the one after. */
	EXPECT_PRINTED(SYSLOG("2027-01-02 00:00:00", "a"), write_log("Jan  2 00:00:00 a\n"),
	               write_log("2026-12-30T00:00:00+00:00 b\n"), "--filter", "message == \"a\"");
	EXPECT_PRINTED(SYSLOG("2025-12-30 00:00:00", "a"), write_log("Dec 30 00:00:00 a\n"),
	               write_log("2026-01-02T00:00:00+00:00 b\n"), "--filter", "message == \"a\"");
}

Test(clocks, summer_time_ends)
{
	const char *path = write_log("2026-10-25 02:50:00 a\n2026-10-25 02:10:00 b\n2026-10-25 03:00:00 c\n");
	g_autoptr(TestRun) in_utc = TEST_TRACEWALK("count", path);
	cr_expect_str_eq(in_utc->out, "3\n");
	expect_within(in_utc->err, "--log-zone");
	test_set_timezone(BERLIN);
	EXPECT_PRINTED(ENTRY("2026-10-25 00:50:00", "a") ENTRY("2026-10-25 01:10:00", "b")
	                   ENTRY("2026-10-25 02:00:00", "c"),
	               path);
}

Test(clocks, summer_time_ends_between_the_samples_of_a_large_log)
{
	test_set_timezone(BERLIN);
	g_autoptr(GString) text = g_string_new(NULL);
	/* Every five minutes for 100 days, from 1 September 2026. */
	for (time_t time = 1788220800; time < 1788220800 + 100 * 86400; time += 300) {
		char stamp[32];
		struct tm wall;
		strftime(stamp, sizeof stamp, "%b %e %T", localtime_r(&time, &wall));
		g_string_append_printf(text, "%s %ld%150s\n", stamp, (long)time, "");
	}
	EXPECT_PRINTED(SYSLOG("2026-10-25 00:55:00", "1792889700") SYSLOG("2026-10-25 01:00:00", "1792890000"),
	               write_log(text->str), "--log-year", "2026", "--begin", "2026-10-25T00:55:00Z", "--end",
	               "2026-10-25T01:00:00Z");
}

Test(clocks, files_joined_in_the_wrong_order_are_sorted)
{
	EXPECT_PRINTED(ENTRY("2026-03-01 10:00:00", "a") ENTRY("2026-03-02 10:00:00", "b"),
	               write_log("2026-03-02T10:00:00Z b\n2026-03-01T10:00:00Z a\n"));
}

Test(clocks, a_log_with_its_newest_first_is_whole_and_says_so)
{
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("count", write_log("1772379000 d\n1772378000 c\n1772377000 b\n1772376000 a\n"));
	cr_expect_str_eq(run->out, "4\n");
	expect_within(run->err, "newest entries come first");
}

Test(clocks, boots_follow_each_other)
{
	const char *path = write_log("[    1.000000] a\n[   50.000000] b\n[    0.000000] c\n[   13.000000] d\n");
	EXPECT_PRINTED(ENTRY("1970-01-01 00:00:01", "a") ENTRY("1970-01-01 00:00:50", "b")
	                   ENTRY("1970-01-01 00:00:00", "c") ENTRY("1970-01-01 00:00:13", "d"),
	               path);
	/* The demo's metadata has its clock start at 1798187711.995567374. */
	EXPECT_PRINTED("[2026-12-25 08:35:24.995567374] log:entry: { message = \"d\" }\n", path, test_demo(),
	               "--filter", "message == \"d\"");
}

Test(clocks, a_bookmark_outlasts_growth_and_other_assumptions)
{
	const char *path = write_log("Mar  1 14:02:07 a\nMar  1 14:02:08 b\n");
	g_autoptr(TestRun) added = TEST_TRACEWALK("bookmark", "add", path, "--name", "here", "--at", "14:02:08");
	cr_assert_eq(added->status, 0, "%s", added->err);
	EXPECT_PRINTED(SYSLOG("2019-03-01 12:02:08", "b") SYSLOG("2019-03-01 12:02:09", "c"),
	               write_log("Mar  1 14:02:07 a\nMar  1 14:02:08 b\nMar  1 14:02:09 c\n"), "--log-year",
	               "2019", "--log-zone", "+02:00", "--begin", "@here");
}
