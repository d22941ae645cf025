/* Where providers come from, and which are used. */
#include <criterion/criterion.h>

#include "base/paths.h"
#include "provider/provider.h"
#include "tests/rules/fixture.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"
#include "ui/driver.h"

static void configure(const char *name, const char *text)
{
	g_autofree char *folder = tw_user_path(TW_HOME_CONFIG, "providers");
	test_copy(write_provider(text), test_path(folder, name));
}

static char *fingerprint_of(const char *trace, const char *provider)
{
	g_autoptr(TwTraceset) traceset = open_traceset(trace);
	cr_assert(!provider || tw_traceset_add_provider(traceset, write_provider(provider), NULL));
	return tw_providers_fingerprint(traceset);
}

Test(choosing, the_shipped_providers_have_no_mistakes)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	g_autoptr(GError) error = NULL;
	const bool are_sound = tw_traceset_check_providers(traceset, &error);
	cr_expect(are_sound, "%s", error ? error->message : "");
}

Test(choosing, the_manuals_example_is_the_demos_provider_and_counts_every_request)
{
	g_autofree char *manual = test_read_file(TEST_SOURCE_ROOT "/man/tracewalk-providers.5.scd");
	g_autofree char *shipped = test_read_file(TEST_SOURCE_ROOT "/data/providers/demo.yaml");
	cr_expect_not_null(strstr(manual, strstr(shipped, "version:")));
	g_autoptr(TwStates) states = build_states(test_demo());
	g_autoptr(GPtrArray) keys = tw_states_find_keys(states, "workers/*/served");
	int64_t served = 0;
	for (guint i = 0; i < keys->len; i++)
		served += tw_states_at(states, keys->pdata[i], TW_TIME_MAX - 1).value.signed_int;
	cr_expect_eq(served, 300);
}

Test(choosing, configured_ones_are_used_where_they_fit_and_replace_shipped_ones)
{
	configure("demo.yaml", "rules: []");
	configure("fits.yml", "needs: [shop:st*, zzz | shop:error]\nrules: [{on: shop:error, add: {errors: 1}}]");
	configure("unfit.yaml", "needs: [shop:state, zzz]\nrules: [{on: shop:state, add: {unfit: 1}}]");
	g_autoptr(TwStates) states = build_states(test_demo());
	expect_no_key(states, "workers/*");
	expect_no_key(states, "unfit");
	cr_expect_eq(tw_states_at(states, only_key(states, "errors"), TW_TIME_MAX - 1).value.signed_int, 8);
}

Test(choosing, a_broken_configured_one_stops_only_what_might_need_it)
{
	configure("mine.yaml", "rulez: []");
	g_autoptr(TestRun) state = TEST_TRACEWALK("state", test_demo(), "--key", "*", "--at", "end");
	cr_expect_eq(state->status, 1);
	cr_expect_not_null(strstr(state->err, "providers/mine.yaml:2: unknown key 'rulez'"), "%s", state->err);
	g_autoptr(TestRun) count = TEST_TRACEWALK("count", test_demo());
	cr_expect_eq(count->status, 0);
	const char *mended = write_provider("rules: [{on: shop:error, add: {errors: 1}}]");
	g_autoptr(TestRun) filtered = TEST_TRACEWALK("count", test_demo(), "--provider", mended, "--filter",
	                                             "name == \"shop:error\" && state(\"errors\") > 5");
	cr_expect_str_eq(filtered->out, "3\n", "%s%s", filtered->out, filtered->err);
}

Test(choosing, the_fingerprint_follows_the_text_and_not_the_path)
{
	const char *trace = write_app_trace("1 a");
	g_autofree char *without = fingerprint_of(trace, NULL);
	g_autofree char *first = fingerprint_of(trace, "rules: [{on: app:a, set: {x: 1}}]");
	g_autofree char *again = fingerprint_of(trace, "rules: [{on: app:a, set: {x: 1}}]");
	g_autofree char *other = fingerprint_of(trace, "rules: [{on: app:a, set: {x: 2}}]");
	cr_expect_str_eq(first, again);
	cr_expect_str_neq(first, other);
	cr_expect_str_neq(first, without);
}

Test(choosing, rows_of_a_title_that_is_taken_get_the_providers_name)
{
	g_autoptr(TwTraceset) traceset = open_traceset(test_demo());
	cr_assert(tw_traceset_add_provider(
		traceset,
		write_provider("rules: [{on: shop:error, set: {'threads/{tid}/x': 1}}]\nrows: [states: threads/*/x]"),
		NULL));
	g_autoptr(GPtrArray) groups = tw_row_groups_for(traceset);
	cr_expect_str_eq(((const TwRowGroup *)groups->pdata[groups->len - 1])->title, "mine threads");
}

Test(choosing, the_browsers_command_line_names_added_providers)
{
	g_autoptr(Screen) screen =
		screen_open((ScreenOptions){ .paused = true, .provider = write_provider("rules: []") });
	screen_keys(screen, ":command-line<enter>");
	g_autofree char *line = browser_take_copied(screen_browser(screen));
	const char *flag = strstr(line, " --provider /");
	cr_expect(flag && strstr(flag, "/mine.yaml"), "%s", line);
}
