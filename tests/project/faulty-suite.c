/* Tests that go wrong on purpose, one at a time, for test-runner.c. */
#include <criterion/criterion.h>
#include <limits.h>
#include <stdlib.h>

static char *volatile block;
static volatile int largest = INT_MAX;

Test(good, passes)
{
	cr_assert_eq(largest, INT_MAX);
}

Test(good, skips)
{
	cr_skip_test("for a reason");
}

Test(bad, fails)
{
	cr_assert_fail("the message of the failure");
}

Test(bad, crashes)
{
	abort();
}

Test(bad, crashes_afterwards, .fini = abort)
{
	cr_assert_eq(largest, INT_MAX);
}

Test(bad, leaks)
{
	/* Several, as a stale copy of the last address may be left on the stack. */
	for (int i = 0; i < 8; i++)
		block = malloc(1);
}

Test(bad, overruns)
{
	block = malloc(1);
	block[1] = 0;
}

Test(bad, overflows)
{
	largest = largest + 1;
}
