/* The user's own formats. */
#include "base/paths.h"
#include "tests/logs/reading.h"

static void define(const char *text)
{
	g_autofree char *path = tw_user_path(TW_HOME_CONFIG, "logs/access.yaml");
	test_write_text(path, text);
}

Test(definitions, groups_become_typed_fields)
{
	define("version: 1\n"
	       "time: '%d/%b/%Y:%T %z'\n"
	       "pattern: '(?<client>\\S+) \\[(?<time>[^]]+)\\] (?<level>\\w+) (?<status>\\d+) (?<took>\\S+)'\n"
	       "types: {status: integer, took: float}\n");
	const char *path = write_log(
		"::1 [01/Mar/2026:15:02:07 +0100] E 503 0.25 slow\n::1 [01/Mar/2026:15:02:08 +0100] odd 200 -\n");
	EXPECT_PRINTED("[2026-03-01 14:02:07.000000000] log:error: { client = \"::1\", status = 503, took = "
	               "0.25, message = \"slow\" }\n",
	               path, "--filter", "took < 1");
	EXPECT_PRINTED("[2026-03-01 14:02:08.000000000] log:entry: { client = \"::1\", level = \"odd\", status = "
	               "200, message = \"\" }\n",
	               path, "--input-format", "access", "--filter", "status < 500");
}

Test(definitions, mistakes_have_a_file_a_line_and_a_cause)
{
	static const char *const cases[][2] = {
		{ "version: 1\ntime: '%d %q'\n", "access.yaml:2: bad time '%d %q': '%q' is no directive" },
		{ "version: 1\ntime: '%T'\n", "access.yaml:2: bad time '%T': a time needs a month" },
		{ "version: 1\npattern: '(?<time>'\n", "access.yaml:2: Error while compiling" },
		{ "version: 1\npattern: '(?<when>.*)'\n", "nothing says where the time is" },
		{ "version: 1\npattern: '(?<time>.*) (?<size>.*)'\ntypes:\n  sise: integer\n",
		  "access.yaml:4: unknown group 'sise'" },
		{ "version: 1\npatern: x\n", "access.yaml:2: unknown key 'patern'" },
	};
	const char *path = write_log("2026-03-01T14:02:07Z a\n");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		define(cases[i][0]);
		g_autoptr(TestRun) run = TEST_TRACEWALK("count", path);
		cr_expect_eq(run->status, 1);
		expect_within(run->err, cases[i][1]);
	}
}

Test(definitions, a_provider_makes_states_of_a_log)
{
	const char *provider = test_path(test_folder(), "said.yaml");
	test_write_text(provider, "version: 1\nneeds: log:info\nrules:\n  - on: log:info\n    set:\n      "
	                          "said/{source}: '{message}'\n");
	g_autoptr(TestRun) run = TEST_TRACEWALK("state", test_path(test_demo(), "shop.log"), "--provider",
	                                        provider, "--key", "said/logrotate", "--at", "08:35:25.6");
	expect_within(run->out, "rotating audit.log");
}
