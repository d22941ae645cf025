/* What a build without libarchive says to an archive. */
#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

Test(no_libarchive, says_what_is_missing)
{
	const char *path = test_path(test_folder(), "trace.zip");
	test_write_text(path, "PK\x03\x04");
	g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
	cr_assert_eq(run->status, 1);
	cr_assert(strstr(run->err, "built without libarchive"), "%s", run->err);
}
