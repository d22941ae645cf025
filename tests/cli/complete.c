/* What the shells are told to offer. */
#include <string.h>

#include "cli/complete.h"
#include "cli/subcommand.h"
#include "tests/cli/expect.h"

#define COMPLETE(...) TEST_TRACEWALK(COMPLETE_REQUEST, __VA_ARGS__)

Test(complete, values_are_those_that_help_lists)
{
	expect_output(COMPLETE("print", "--format", ""), "nothing\ntext\t\njson\t\ncsv\t\nnone\t\n");
	expect_output(COMPLETE("info", "--format="), "nothing\ntext\t\njson\t\ncsv\t\n");
	expect_output(COMPLETE("export", "--format", ""), "nothing\nctf\t\nchrome\t\n");
	expect_output(COMPLETE("stats", "--by", ""), "nothing\nname\t\nthread\t\ncpu\t\n");
	expect_output(COMPLETE("state", "set", "--type", "b"), "nothing\nblob\t\nbool\t\n");
	expect_output(COMPLETE("slowest", "--to", ""), "nothing\n");
}

Test(complete, the_users_own_themes_are_offered_if_a_shell_can_take_their_names)
{
	const char *themes = test_path(g_getenv("XDG_CONFIG_HOME"), "tracewalk/themes");
	test_write_text(test_path(themes, "zebra.yaml"), "");
	test_write_text(test_path(themes, "z;date.yaml"), "");
	test_write_text(test_path(themes, "z\xe9\n.yaml"), "");
	expect_output(COMPLETE("--theme", "z"), "nothing\nzebra\t\n");
	expect_output(COMPLETE("--theme", "./"), "files\n");
}

Test(complete, operands)
{
	expect_output(COMPLETE("count", ""), "files\n");
	expect_output(COMPLETE("formats", ""), "nothing\n");
	expect_output(COMPLETE("control", "start", ""), "nothing\n");
	expect_output(COMPLETE("count", "--", "--"), "files\n");
	expect_output(COMPLETE("bookmark", "add", "--note", "--at", ""), "files\n");
	expect_output(COMPLETE("record", "--", ""), "programs\n");
	expect_output(COMPLETE("record", "--", "ls", "-"), "files\n");
	expect_output(COMPLETE("--nonsense="), "nothing\n");
	expect_output_with(TEST_TRACEWALK(COMPLETE_REQUEST), "files\nprint\t");
}

Test(complete, every_subcommand_and_flag_is_offered)
{
	const char *of_name = "\"$0\" " COMPLETE_REQUEST " $1";
	const char *of_flags = "\"$0\" " COMPLETE_REQUEST " $1 -";
	for (const Subcommand *const *subcommand = all_subcommands; *subcommand; subcommand++) {
		const char *name = (*subcommand)->name;
		expect_output_with(RUN_SHELL(of_name, name), (*subcommand)->summary);
		g_autoptr(TestRun) help = RUN_SHELL("\"$0\" $1 --help", name);
		g_autoptr(TestRun) offers = RUN_SHELL(of_flags, name);
		for (const char *flag = strstr(help->out, "  --"); flag; flag = strstr(flag + 1, "  --")) {
			g_autofree char *line = g_strdup_printf("\n%.*s\t", (int)strcspn(flag + 2, " |"), flag + 2);
			cr_expect(strstr(offers->out, line), "%s lacks %s", name, line);
		}
	}
}

static void expect_completions_in(const char *shell)
{
	test_require_program(shell);
	g_autofree char *script = g_strconcat(TEST_SOURCE_ROOT "/data/completions/tracewalk.", shell, NULL);
	const char *typist = TEST_SOURCE_ROOT "/tests/install/completions.py";
	expect_output(TEST_RUN("python3", typist, shell, script, TEST_PROGRAM), "");
}

Test(complete, in_bash)
{
	expect_completions_in("bash");
}

Test(complete, in_zsh)
{
	expect_completions_in("zsh");
}
