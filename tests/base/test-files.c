/* Finding, reading and replacing tracewalk's own files. */
#include <criterion/criterion.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/storage.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/error.h"

Test(paths, a_relative_xdg_folder_is_ignored)
{
	g_setenv("XDG_STATE_HOME", "/somewhere", TRUE);
	g_autofree char *absolute = tw_user_path(TW_HOME_STATE, "a");
	cr_expect_str_eq(absolute, "/somewhere/tracewalk/a");
	g_setenv("XDG_STATE_HOME", "somewhere", TRUE);
	g_autofree char *fallback = tw_user_path(TW_HOME_STATE, "a");
	cr_expect_str_eq(fallback, test_path(g_get_home_dir(), ".local/state/tracewalk/a"));
}

Test(paths, a_users_file_lies_over_the_shipped_one)
{
	cr_assert_eq(chdir("/"), 0);
	g_autofree char *user = tw_user_path(TW_HOME_CONFIG, "data/demo/shop.log");
	test_write_text(user, "");
	g_auto(GStrv) layers = tw_data_layers("data/demo/shop.log");
	cr_assert_eq(g_strv_length(layers), 2);
	cr_expect_str_eq(layers[0], TEST_SOURCE_ROOT "/data/demo/shop.log");
	cr_expect_str_eq(layers[1], user);
}

Test(paths, names_are_those_of_yaml_files)
{
	g_autofree char *folder = tw_user_path(TW_HOME_CONFIG, "things");
	static const char *const files[] = { "b.yaml", "a.yaml", "a.yaml~", ".#a.yaml" };
	for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
		test_write_text(test_path(folder, files[i]), "");
	g_auto(GStrv) names = tw_data_names("things");
	g_autofree char *joined = g_strjoinv(" ", names);
	cr_expect_str_eq(joined, "a b");
}

Test(storage, replacing_keeps_a_symbolic_link)
{
	const char *target = test_path(test_folder(), "target");
	const char *link = test_path(test_folder(), "link");
	test_write_text(target, "old");
	cr_assert_eq(symlink(target, link), 0);
	cr_assert(tw_storage_replace(link, "new", NULL));
	g_autoptr(GString) text = tw_storage_read(target, NULL);
	cr_expect_str_eq(text->str, "new");
}

Test(storage, errors_name_the_path_and_the_cause)
{
	const char *path = test_path(test_folder(), "no/file");
	g_autoptr(GError) reading = NULL;
	cr_expect_null(tw_storage_read(path, &reading));
	cr_expect(g_error_matches(reading, TW_ERROR, TW_ERROR_NOT_FOUND));
	g_autoptr(GError) writing = NULL;
	cr_expect_not(tw_storage_replace(path, "", &writing));
	cr_expect(g_str_has_suffix(writing->message, "/no/file: No such file or directory"), "%s",
	          writing->message);
	g_autoptr(GError) endless = NULL;
	cr_expect_null(tw_storage_read("/dev/zero", &endless));
	cr_expect_str_eq(endless->message, "cannot read /dev/zero: File too large");
}
