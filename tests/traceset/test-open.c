/* Finding traces under paths, and naming them. */
#include <criterion/criterion.h>
#include <string.h>
#include <unistd.h>

#include "tests/ctf/reading.h"
#include "tests/ctf/ticks.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"
#include "tracewalk/error.h"

static void expect_names(const char *const *paths, const char *expected)
{
	g_autoptr(TwTraceset) traceset = tw_traceset_open(paths, NULL);
	cr_assert_not_null(traceset, "%s", paths[0]);
	g_autoptr(GString) names = g_string_new(NULL);
	for (size_t i = 0; i < tw_traceset_trace_count(traceset); i++)
		g_string_append_printf(names, "%s%s", i ? " " : "", tw_trace_name(tw_traceset_trace(traceset, i)));
	cr_expect_str_eq(names->str, expected);
}

#define PATHS(...) ((const char *const[]){ __VA_ARGS__, NULL })

Test(paths, name_traces_from_their_last_component)
{
	expect_names(PATHS(test_demo()), "demo/kernel demo/ust/uid/0/64-bit");
	expect_names(PATHS(test_path(test_demo(), "ust/"), test_path(test_demo(), "kernel/.")),
	             "ust/uid/0/64-bit kernel");
}

Test(paths, may_be_any_file_of_a_trace)
{
	expect_names(PATHS(test_path(test_demo(), "kernel/metadata")), "kernel");
	expect_names(PATHS(test_path(test_demo(), "kernel/index/kchan_1.idx")), "kernel");
	expect_names(PATHS(test_path(test_demo(), "kernel/kchan_0"), test_path(test_demo(), "kernel/kchan_1")),
	             "kernel");
}

Test(paths, may_hold_links_and_loops)
{
	const char *folder = test_path(test_folder(), "top");
	test_ticks_write(test_path(folder, "real"), NULL, 1);
	cr_assert_eq(symlink("real", test_path(folder, "alias")), 0);
	cr_assert_eq(symlink("..", test_path(folder, "real/up")), 0);
	cr_assert_eq(symlink("self", test_path(folder, "real/self")), 0);
	cr_assert_eq(symlink(test_path(test_demo(), "kernel"), test_path(folder, "linked")), 0);
	expect_names(PATHS(folder), "top/real top/linked");
}

static void expect_failure(const char *const *paths, TwErrorCode code, const char *words)
{
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_traceset_open(paths, &error));
	cr_expect(g_error_matches(error, TW_ERROR, (int)code) && strstr(error->message, words), "%s",
	          error->message);
}

Test(paths, must_each_hold_a_trace)
{
	const char *folder = test_folder();
	expect_failure(PATHS(test_demo(), test_path(folder, "absent")), TW_ERROR_NOT_FOUND,
	               "absent: No such file");
	expect_failure(PATHS(folder, test_demo()), TW_ERROR_NOT_FOUND, "no trace found");
	test_write_text(test_path(folder, "metadata"), "/* CTF 1.8 */\ntrace { major = ; };");
	expect_failure(PATHS(folder), TW_ERROR_INVALID, "metadata:2: ");
}

Test(names, pick_the_closest_match)
{
	const char *folder = test_path(test_folder(), "run");
	test_ticks_write(test_path(folder, "host1/kernel"), NULL, 1);
	test_ticks_write(test_path(folder, "host10/kernel"), NULL, 1);
	g_autoptr(TwTraceset) traceset = test_open(folder);
	static const struct {
		const char *name;
		guint count;
	} cases[] = {
		{ "host1", 1 }, { "host", 2 }, { "kernel", 2 }, { "run/host10/kernel", 1 }, { "host1/", 1 }
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GPtrArray) found = tw_traceset_find_traces(traceset, cases[i].name, NULL);
		cr_expect_eq(found->len, cases[i].count, "%s", cases[i].name);
	}
	g_autoptr(GError) error = NULL;
	cr_assert_null(tw_traceset_find_traces(traceset, "ust", &error));
	cr_expect_str_eq(error->message,
	                 "no trace has 'ust' in its name; the traces are run/host1/kernel, run/host10/kernel");
}
