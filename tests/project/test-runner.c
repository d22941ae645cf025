/* Whatever way a test goes wrong, `./dev test` must fail and show why. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/run.h"

#ifdef __has_feature
#define SANITIZED __has_feature(address_sanitizer)
#elif defined __SANITIZE_ADDRESS__
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

static void expect_run(const char *tests, int status, const char *text)
{
	/* By this variable a Criterion program knows that it is a test's process, and not a runner. */
	g_unsetenv("BXFI_MAP");
	g_setenv("CRITERION_TEST_PATTERN", tests, TRUE);
	const char *script = TEST_SOURCE_ROOT "/tests/support/run-suites.py";
	const char *suite = TEST_BUILD_ROOT "/tests/project/faulty-suite";
	g_autoptr(TestRun) run = TEST_RUN("python3", script, suite);
	cr_expect_eq(run->status, status, "%s: status %d\n%s%s", tests, run->status, run->out, run->err);
	cr_expect(strstr(run->out, text), "%s: no '%s' in\n%s", tests, text, run->out);
}

/* The tests that the pattern leaves out count as skipped. Each run has one that passes, or it would fail. */
Test(runner, counts_tests)
{
	expect_run("good/*", 0, "\n1 passed, 0 failed, 7 skipped\n");
	expect_run("*/@(passes|fails|crashes)", 1, "\n1 passed, 2 failed, 5 skipped\n");
}

Test(runner, fails_when_nothing_ran)
{
	expect_run("good/skips", 1, "for a reason");
}

Test(runner, shows_failures)
{
	expect_run("*/@(passes|fails)", 1, "the message of the failure");
	expect_run("*/@(passes|crashes_afterwards)", 1, "crashed during");
}

#if SANITIZED
Test(runner, fails_on_sanitizer_reports)
{
	expect_run("*/@(passes|leaks)", 1, "detected memory leaks");
	expect_run("*/@(passes|overruns)", 1, "heap-buffer-overflow");
	expect_run("*/@(passes|overflows)", 1, "signed integer overflow");
}
#endif
