/* That ThreadSanitizer, with what glib_order.c tells it, reports what is wrong and nothing else. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/support/run.h"

/* `report` is NULL if there should be none. */
static void expect_report(const char *way, const char *report)
{
	/* Or the report would go where it fails the whole suite. TSan reads both. */
	g_unsetenv("TSAN_OPTIONS");
	g_unsetenv("UBSAN_OPTIONS");
	g_autoptr(TestRun) run = TEST_RUN(TEST_BUILD_ROOT "/tests/threads/racer", way);
	cr_expect_eq(run->status != 0, report != NULL, "%s ended with %d: %s", way, run->status, run->err);
	cr_expect(!report || strstr(run->err, report), "%s: %s", way, run->err);
}

Test(detection, races_are_reported)
{
	expect_report("no-lock", "data race");
	expect_report("a-lock-each", "data race");
	expect_report("after-unlocking", "data race");
}

Test(detection, a_possible_deadlock_is_reported)
{
	expect_report("either-order", "lock-order-inversion");
}

Test(detection, what_glib_orders_is_no_race)
{
	expect_report("one-lock", NULL);
	expect_report("condition", NULL);
	expect_report("queue", NULL);
	expect_report("once", NULL);
}
