/* The values of --keep, and flags that do not go together. */
#include "cli/keep.h"

#include "tests/follow/fixture.h"

Test(keep, takes_a_duration_a_size_or_both)
{
	const struct {
		const char *texts[3];
		KeepLimits limits;
	} cases[] = {
		{ { "10min" }, { 600 * TW_SECOND, 0 } },
		{ { "1h30min" }, { 5400 * TW_SECOND, 0 } },
		{ { "2GB" }, { 0, 2000000000 } },
		{ { "1.5 MiB" }, { 0, 1572864 } },
		{ { "1g" }, { 0, 1073741824 } },
		{ { "2GB, 10s" }, { 10 * TW_SECOND, 2000000000 } },
		{ { "10s", "5mb" }, { 10 * TW_SECOND, 5000000 } },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		KeepLimits limits = { 0 };
		cr_assert(keep_parse(cases[i].texts, &limits, NULL), "%s", cases[i].texts[0]);
		cr_assert_eq(limits.span, cases[i].limits.span, "%s", cases[i].texts[0]);
		cr_assert_eq(limits.bytes, cases[i].limits.bytes, "%s", cases[i].texts[0]);
	}
}

Test(keep, refuses_what_is_unclear_or_absurd)
{
	const char *const cases[][2] = {
		{ "10m", "write 10min or 10MB" },
		{ "10M", "write 10min or 10MB" },
		{ "10", "neither" },
		{ "", "neither" },
		{ "1.2.3GB", "neither" },
		{ "10ms", "at least 1s" },
		{ "-5s", "at least 1s" },
		{ "0", "at least 1s" },
		{ "4kB", "at least 1MB" },
		{ "9999999TB", "too large" },
		{ "1s,2s", "second duration" },
		{ "1GB,2GB", "second size" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		KeepLimits limits = { 0 };
		cr_assert_not(keep_parse((const char *const[]){ cases[i][0], NULL }, &limits, &error), "%s",
		              cases[i][0]);
		cr_assert(strstr(error->message, cases[i][1]), "%s", error->message);
	}
}

Test(keep, flags_that_make_no_sense_are_wrong_usage)
{
	const char *const cases[][3] = {
		{ "--follow", "--reverse", "--reverse starts at the end" },
		{ "--follow", "--sync", "--sync needs whole traces" },
		{ "--keep", "10min", "add --follow" },
		{ "--follow", "--save=copy", "--save keeps what comes from" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(TestRun) run = TEST_TRACEWALK("print", cases[i][0], cases[i][1], test_demo());
		cr_assert_eq(run->status, 2);
		cr_assert(strstr(run->err, cases[i][2]), "%s", run->err);
	}
}
