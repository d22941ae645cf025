/* The sandbox, and the helpers for files and programs. */
#include <criterion/criterion.h>

#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

Test(sandbox, programs_inherit_a_private_home)
{
	g_autofree char *root = g_path_get_dirname(test_folder());
	cr_expect(g_str_has_prefix(g_get_user_data_dir(), root));
	g_autoptr(TestRun) run = TEST_RUN("sh", "-c", "printf %s \"$XDG_DATA_HOME\"; printf %s $TZ >&2; exit 3");
	cr_expect_eq(run->status, 3);
	cr_expect_str_eq(run->out, g_get_user_data_dir());
	cr_expect_str_eq(run->err, "UTC");
}

Test(sandbox, damaging_a_copy_spares_the_original)
{
	const char *original = test_folder();
	const char *copy = test_path(test_folder(), "copy");
	test_write_text(test_path(original, "a/b"), "a longer text");
	test_write_text(test_path(original, "a/b"), "abcdef");
	test_copy(original, copy);
	test_truncate(test_path(copy, "a/b"), 4);
	test_patch(test_path(copy, "a/b"), 1, (const uint8_t *)"XY", 2);

	g_autofree char *damaged = test_read_file(test_path(copy, "a/b"));
	g_autofree char *spared = test_read_file(test_path(original, "a/b"));
	cr_expect_str_eq(damaged, "aXYd");
	cr_expect_str_eq(spared, "abcdef");
}

Test(sandbox, unpacks_a_recording)
{
	cr_expect_gt(test_file_size(test_path(test_recorded("lossy"), "kernel/metadata")), 0);
}
