#include "tests/manual/shell.h"

#include <criterion/criterion.h>

#include "cli/parse.h"
#include "tests/record/leftovers.h"
#include "tests/support/files.h"

/* What would reach a daemon, a relay or a machine that is not the test's own. */
#define OUTSIDE "net[46]?://(?!127\\.0\\.0\\.1:)|\\b(ssh|sudo|trace-cmd|lttng-relayd|lttng-sessiond) "
#define USES_DAEMONS "net[46]?://|\\b(lttng|tracewalk record|tracewalk control)( |$)"

typedef struct {
	GString *line;
	GString *output; /* NULL if the page shows none. */
} ShownCommand;

static void clear_command(gpointer data)
{
	const ShownCommand *command = data;
	g_string_free(command->line, TRUE);
	if (command->output)
		g_string_free(command->output, TRUE);
}

static GArray *commands_of(const Example *example)
{
	GArray *commands = g_array_new(FALSE, FALSE, sizeof(ShownCommand));
	g_array_set_clear_func(commands, clear_command);
	const bool has_prompts = g_str_has_prefix(example->text, "$ ");
	g_auto(GStrv) lines = all_matches("((?:.*[\\\\|]\\n)*.*)\\n", example->text);
	for (char **line = lines; *line; line++) {
		if (has_prompts && !g_str_has_prefix(*line, "$ ")) {
			GString *output = g_array_index(commands, ShownCommand, commands->len - 1).output;
			g_string_append_printf(output, "%s\n", *line);
		} else if (**line && **line != '#') {
			const ShownCommand command = { g_string_new(*line + (has_prompts ? 2 : 0)),
				                           has_prompts ? g_string_new(NULL) : NULL };
			g_array_append_val(commands, command);
		}
	}
	cr_assert_gt(commands->len, 0, "%s has no commands", example->place);
	return commands;
}

bool is_as_shown(const char *shown, const char *text)
{
	g_autoptr(GString) pattern = g_string_new(NULL);
	g_string_printf(pattern, "\\A\\Q%s\\E\\z", shown);
	g_string_replace(pattern, "\n...\n", "\n\\E(?:.*\\n)*\\Q", 0);
	g_string_replace(pattern, "\\A\\Q...\n", "\\A(?:.*\\n)*\\Q", 0);
	g_string_replace(pattern, "...", "\\E.*\\Q", 0);
	return g_regex_match_simple(pattern->str, text, 0, 0);
}

static bool has(const GString *line, const char *pattern)
{
	return g_regex_match_simple(pattern, line->str, 0, 0);
}

static void use_daemons(GString *line, const TestDaemons *daemons)
{
	if (has(line, "^lttng-(sessiond|relayd) --daemonize"))
		g_string_assign(line, "true");
	g_string_replace(line, "net://localhost", daemons->relay_url, 0);
	if (has(line, "^lttng create .*--live"))
		g_string_append_printf(line, " --set-url=%s", daemons->output_url);
	if (has(line, "(?s)^tracewalk control create .*--live"))
		g_string_append_printf(line, " --relay=127.0.0.1:%d:%d", daemons->control_port, daemons->data_port);
}

static bool shop_is_open(void)
{
	g_autofree char *log = test_read_file("shop.out");
	return strstr(log, "open") != NULL;
}

/* Running these would build or test everything again. */
static void expect_dev_verb(const Example *example, const char *line)
{
	g_autofree char *script = test_read_file(TEST_SOURCE_ROOT "/dev");
	g_auto(GStrv) verbs = all_matches("^ +(?:\\./dev )?([a-z]+)\\b", script);
	g_auto(GStrv) words = g_strsplit(line, " ", 3);
	cr_expect(g_strv_contains((const char *const *)verbs, words[1]), "%s: ./dev has no %s", example->place,
	          words[1]);
}

static void run_command(const Example *example, const ShownCommand *command, bool is_endless)
{
	const char *line = command->line->str;
	g_autofree char *script =
		g_strdup_printf(is_endless ? "{ %s\n} | head -n 1 | grep ." : "{ %s\n} 2>&1", line);
	g_autoptr(TestRun) run = TEST_RUN("bash", "-o", "pipefail", "-c", script);
	cr_expect_eq(run->status, 0, "%s: status %d from %s\n%.2000s%.2000s", example->place, run->status, line,
	             run->out, run->err);
	if (command->output)
		cr_expect(is_as_shown(command->output->str, run->out), "%s: %s gives:\n%.2000s", example->place, line,
		          run->out);
}

void shell_run(const Example *example, const TestDaemons *daemons)
{
	g_autoptr(GArray) commands = commands_of(example);
	for (guint i = 0; i < commands->len; i++) {
		const ShownCommand *command = &g_array_index(commands, ShownCommand, i);
		if (daemons)
			use_daemons(command->line, daemons);
		if (has(command->line, OUTSIDE) || (!daemons && has(command->line, USES_DAEMONS))) {
			cr_expect_fail("%s needs a label from pages.h for: %s", example->place, command->line->str);
			return;
		}
		if (has(command->line, "^\\./dev ")) {
			expect_dev_verb(example, command->line->str);
		} else if (daemons && has(command->line, "^\\./shop &")) {
			test_spawn_guarded((const char *const[]){ "./shop", "for ever", NULL }, "shop.out");
			AWAIT(shop_is_open(), "%s: the shop never started", example->place);
		} else {
			run_command(example, command, example->is_endless && i + 1 == commands->len);
		}
	}
}

static void expect_options(const Example *example, const char *line)
{
	g_auto(GStrv) words = NULL;
	cr_assert(g_shell_parse_argv(line, NULL, &words, NULL), "%s: bad quotes in %s", example->place, line);
	const Subcommand *subcommand = NULL;
	Options options = { 0 };
	g_autoptr(GError) error = NULL;
	parse_arguments((const char *const *)words + 1, false, &subcommand, &options, &error);
	options_clear(&options);
	cr_expect_null(error, "%s: %s", example->place, error ? error->message : "");
}

/* lttng reads its options before it looks for its daemon. */
static void expect_lttng_options(const Example *example, const char *line)
{
	g_autofree char *script =
		g_strdup_printf("lttng --no-sessiond %s --session=any", line + strlen("lttng "));
	g_autoptr(TestRun) run = TEST_RUN("bash", "-c", script);
	cr_expect(strstr(run->err, "No session daemon"), "%s: status %d from %s\n%s%s", example->place,
	          run->status, line, run->out, run->err);
}

void shell_parse(const Example *example)
{
	g_autoptr(GArray) commands = commands_of(example);
	for (guint i = 0; i < commands->len; i++) {
		const GString *line = g_array_index(commands, ShownCommand, i).line;
		g_autoptr(TestRun) syntax = TEST_RUN("bash", "-n", "-c", line->str);
		cr_expect_eq(syntax->status, 0, "%s: %s", example->place, syntax->err);
		if (has(line, "^lttng "))
			expect_lttng_options(example, line->str);
		g_auto(GStrv) uses =
			all_matches("(?:^|\\|\\s+|sudo )(tracewalk (?:'[^']*'|\"[^\"]*\"|[^'\"|&>])*)", line->str);
		for (char **use = uses; *use; use++) {
			/* A process substitution is one word. */
			g_autoptr(GRegex) substitution = g_regex_new("<\\(.*?\\)", 0, 0, NULL);
			g_autofree char *plain = g_regex_replace_literal(substitution, *use, -1, 0, "pipe", 0, NULL);
			expect_options(example, plain);
		}
	}
}
