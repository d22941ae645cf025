/* Reading the command line: help, the order of words, and mistakes. */
#include <string.h>

#include "cli/subcommand.h"
#include "tests/cli/expect.h"

Test(usage, help_and_version)
{
	expect_output_with(TEST_TRACEWALK("--version"), "tracewalk " TW_VERSION "\nwith");
	expect_output_with(TEST_TRACEWALK("-h"), "--goto TIME");
	expect_output_with(TEST_TRACEWALK("bookmark", "--help"), "bookmark import");
	expect_output_with(TEST_TRACEWALK("help", "print"), "--reverse");
}

Test(usage, help_fits_a_screen_and_the_manual_has_all_of_it)
{
	for (const Subcommand *const *subcommand = all_subcommands; *subcommand; subcommand++) {
		const char *page = (*subcommand)->manual ? (*subcommand)->manual : "tracewalk";
		g_autofree char *path = g_strdup_printf(TEST_SOURCE_ROOT "/man/%s.1.scd", page);
		g_autofree char *manual = test_read_file(path);
		g_autoptr(TestRun) run = RUN_SHELL("\"$0\" $1 --help", (*subcommand)->name);
		cr_expect(strstr(run->out, (*subcommand)->summary));
		cr_expect_not(g_regex_match_simple(".{81}", run->out, 0, 0), "too wide: %s", run->out);
		cr_expect(strstr(manual, (*subcommand)->name));
		for (const char *flag = strstr(run->out, "  --"); flag; flag = strstr(flag + 1, "  --")) {
			g_autofree char *name = g_strndup(flag + 2, strcspn(flag + 2, " |"));
			cr_expect(strstr(manual, name), "the manual lacks %s", name);
		}
	}
}

Test(usage, the_demo_stands_for_a_trace)
{
	g_autoptr(TestRun) named = TEST_TRACEWALK("info", test_demo());
	expect_output(TEST_TRACEWALK("info", "--demo"), named->out);
	expect_output_with(TEST_TRACEWALK("info", "--demo", write_ticks()), "ticks");
	expect_output_with(TEST_TRACEWALK("--help"), "tracewalk --demo");
	expect_failure(TEST_RUN(TEST_PROGRAM), 2, "tracewalk --demo");
	expect_failure(TEST_TRACEWALK("formats", "--demo"), 2, "not an option of 'tracewalk formats'");
}

Test(usage, options_go_anywhere)
{
	const char *ticks = write_ticks();
	expect_output(TEST_TRACEWALK("--end", "-1s", "count", ticks), "3\n");
	expect_output(TEST_TRACEWALK("count", "--end=-1s", "--", ticks), "3\n");
	expect_output(TEST_TRACEWALK("count", ticks, "--end", "-1s"), "3\n");
}

Test(usage, any_bytes_in_any_locale)
{
	const char *odd = test_path(test_folder(), "caf\xe9");
	test_copy(write_ticks(), odd);
	const char *const locales[] = { "C", "C.UTF-8", "xx_XX.nowhere" };
	for (size_t i = 0; i < G_N_ELEMENTS(locales); i++) {
		g_setenv("LC_ALL", locales[i], true);
		expect_output(TEST_TRACEWALK("count", odd, "--begin", "+250 µs", "--offset", "caf\xe9=1s"), "3\n");
		expect_failure(TEST_TRACEWALK("count", "/no/caf\xe9\033\n"), 1, "/no/caf\\xe9\\");
	}
}

Test(usage, mistyped_commands)
{
	expect_failure(TEST_RUN(TEST_PROGRAM), 2, "no trace given");
	expect_failure(TEST_TRACEWALK("print"), 2, "tracewalk print DIR");
	expect_failure(TEST_TRACEWALK("prnit", test_demo()), 2, "did you mean 'print'?");
	expect_failure(TEST_TRACEWALK("frobnicate", test_demo()), 2, "neither a command nor a path");
	expect_failure(TEST_TRACEWALK("bookmark"), 2, "add, list, remove, export, import");
	expect_failure(TEST_TRACEWALK("bookmark", "delete", test_demo()), 2,
	               "'bookmark delete' is not a command");
}

Test(usage, mistyped_options)
{
	const char *ticks = write_ticks();
	expect_failure(TEST_TRACEWALK("print", ticks, "--limt=3"), 2, "did you mean --limit?");
	expect_failure(TEST_TRACEWALK("print", ticks, "-x"), 2, "unknown option -x");
	expect_failure(TEST_TRACEWALK("count", ticks, "--reverse"), 2, "though print has it");
	expect_failure(TEST_TRACEWALK("print", ticks, "--reverse=no"), 2, "takes no value");
	expect_failure(TEST_TRACEWALK("print", ticks, "--begin"), 2, "--begin needs a value");
	expect_failure(TEST_TRACEWALK("print", ticks, "--limit", "-1"), 2, "'-1' is not a count");
	expect_failure(TEST_TRACEWALK("info", ticks, "--format", "none"), 2, "use text, json or csv");
	expect_failure(TEST_TRACEWALK("print", ticks, "--begin", "noon"), 2, "--begin: ");
	expect_failure(TEST_TRACEWALK("print", ticks, "--begin", "end", "--end", "start"), 2, "is after --end");
	expect_failure(TEST_TRACEWALK("print", ticks, "--offset", "tocks=1s"), 2, "ticks");
	expect_failure(TEST_TRACEWALK("print", ticks, "--offset", "ticks"), 2, "NAME=DURATION");
}

Test(usage, paths_with_no_trace)
{
	const char *empty = test_folder();
	expect_failure(TEST_TRACEWALK("print", test_path(empty, "missing")), 1, "missing");
	expect_failure(TEST_TRACEWALK("nothing-by-this-name"), 1, "nothing-by-this-name");
	expect_failure(TEST_TRACEWALK("count", empty), 1, empty);
	expect_failure(TEST_TRACEWALK("count", ""), 2, "path is empty");
}

static void expect_refusal_on_a_terminal(const char *flags, int status, const char *part)
{
	g_autofree char *line =
		g_strdup_printf("TERM=xterm P=$0 T=$1 script -qec '\"$P\" \"$T\" %s' /dev/null", flags);
	g_autoptr(TestRun) run = RUN_SHELL(line, test_demo());
	cr_expect_eq(run->status, status, "status %d: %s", run->status, run->out);
	cr_expect(count_lines(run->out) == 1 && strstr(run->out, part), "said <%s>", run->out);
}

Test(usage, the_browser_refuses_before_it_draws)
{
	test_require_program("script");
	expect_refusal_on_a_terminal("--goto noon", 2, "noon");
	expect_refusal_on_a_terminal("--limit 3", 2, "though print has it");
	test_write_text(test_path(g_getenv("HOME"), "bad.yaml"), "version: 1\nkeys: [}\n");
	expect_refusal_on_a_terminal("--keymap \"$HOME/bad.yaml\"", 1, "bad.yaml:2: ");
	expect_refusal_on_a_terminal("--theme \"$HOME/bad.yaml\"", 1, "bad.yaml:2: ");
}
