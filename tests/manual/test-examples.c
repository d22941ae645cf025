/* Follows each page from top to bottom, doing what its examples show. */
#include <criterion/criterion.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/manual/reader.h"
#include "tests/manual/shell.h"
#include "tests/screens/screen.h"
#include "tests/support/files.h"
#include "tests/support/sandbox.h"

static void type_word(Screen *screen, const char *word)
{
	static const char *const named[] = { "Enter", "Esc", "Tab", "Down", "Up", NULL };
	g_autoptr(GString) keys = g_string_new(word);
	if (g_strv_contains(named, word))
		g_string_append_c(g_string_prepend_c(g_string_ascii_down(keys), '<'), '>');
	else
		g_string_replace(keys, "<", "<lt>", 0);
	screen_run(screen, keys->str);
}

/* A page has less room than a screen, so it closes up the columns. */
static char *closed_up(const char *text)
{
	g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);
	return g_regex_replace_literal(spaces, text, -1, 0, " ", 0, NULL);
}

static void follow_keys(Screen *screen, const Example *example)
{
	g_auto(GStrv) words = bold_parts(example->lead);
	for (char **word = words; *word; word++)
		type_word(screen, *word);
	g_autofree char *text = closed_up(screen_text(screen));
	g_auto(GStrv) lines = all_matches("^ *(.+)$", example->text);
	for (char **line = lines; *line; line++) {
		g_autofree char *part = closed_up(*line);
		g_autofree char *shown = g_strdup_printf("...%s...", part);
		g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
		bool is_there = false;
		for (char **row = rows; *row; row++)
			is_there = is_there || is_as_shown(shown, *row);
		cr_expect(is_there, "%s: \"%s\" is not in:\n%s", example->place, *line, screen_text(screen));
	}
}

static void follow_prompt(const Example *example)
{
	g_autoptr(Screen) screen = screen_open((ScreenOptions){ 0 });
	g_autofree char *line = g_strchomp(g_strdup(example->text));
	type_word(screen, line);
	type_word(screen, "Enter");
	/* The last line is the key bar, unless it has an error. */
	cr_expect(strstr(screen_line(screen, -1), "? help"), "%s gives:\n%s", example->place,
	          screen_text(screen));
}

static void follow_page(const Page *page)
{
	reader_begin(page);
	g_autoptr(Screen) screen = NULL;
	for (guint i = 0; i < page->examples->len; i++) {
		const Example *example = g_ptr_array_index(page->examples, i);
		if (example->kind != EXAMPLE_SCREEN)
			g_clear_pointer(&screen, screen_free);
		else if (!screen)
			screen = screen_open((ScreenOptions){ 0 });

		if (example->kind == EXAMPLE_SCREEN)
			follow_keys(screen, example);
		else if (example->kind == EXAMPLE_PROMPT)
			follow_prompt(example);
		else if (example->kind == EXAMPLE_FILE)
			reader_save(example);
		else if (example->kind == EXAMPLE_SHELL)
			shell_run(example, NULL);
	}
}

Test(examples, commands_and_keys_give_what_the_pages_show)
{
	reader_install(TEST_PROGRAM);
	for (guint i = 0; i < all_pages()->len; i++)
		follow_page(g_ptr_array_index(all_pages(), i));
}

static void follow_recordings(const Page *page, const TestDaemons *daemons, const char *shop)
{
	cr_assert_eq(chdir(test_folder()), 0);
	cr_assert_eq(symlink(shop, "shop"), 0);
	for (guint i = 0; i < page->examples->len; i++) {
		const Example *example = g_ptr_array_index(page->examples, i);
		if (example->kind == EXAMPLE_FILE)
			test_write_text(example->path, example->text);
		else if (example->kind == EXAMPLE_LTTNG)
			shell_run(example, daemons);
	}
	TEST_LTTNG_OK("destroy", "--all", "--no-wait");
}

Test(examples, recordings_work_with_the_real_daemons)
{
	/* The checkout may be out of reach once the daemons run. */
	const GPtrArray *pages = all_pages();
	const char *folder = test_folder();
	const char *shop = test_path(folder, "shop");
	test_copy(TEST_BUILD_ROOT "/tests/manual/shop", shop);
	cr_assert(chmod(folder, 0755) == 0 && chmod(shop, 0755) == 0);

	g_autoptr(TestDaemons) daemons = test_daemons_start();
	reader_install(test_tracewalk());
	for (guint i = 0; i < pages->len; i++)
		follow_recordings(g_ptr_array_index(pages, i), daemons, shop);
}

Test(examples, what_cannot_be_run_here_has_valid_options)
{
	const GPtrArray *pages = all_pages();
	test_enter_lttng_home();
	for (guint i = 0; i < pages->len; i++) {
		const Page *page = g_ptr_array_index(pages, i);
		for (guint j = 0; j < page->examples->len; j++) {
			const Example *example = g_ptr_array_index(page->examples, j);
			if (example->kind == EXAMPLE_ELSEWHERE)
				shell_parse(example);
		}
	}
}

static bool is_used_later(const Page *page, guint index)
{
	const Example *file = g_ptr_array_index(page->examples, index);
	g_autofree char *name = g_path_get_basename(file->path);
	/* A log format is used by its name alone. */
	if (strstr(file->path, "/logs/"))
		*strrchr(name, '.') = '\0';
	for (guint i = index + 1; i < page->examples->len; i++) {
		const Example *example = g_ptr_array_index(page->examples, i);
		if ((example->kind == EXAMPLE_SHELL || example->kind == EXAMPLE_LTTNG) && strstr(example->text, name))
			return true;
	}
	return false;
}

Test(examples, none_escapes_these_tests)
{
	for (guint i = 0; i < all_pages()->len; i++) {
		const Page *page = g_ptr_array_index(all_pages(), i);
		g_auto(GStrv) loose =
			all_matches("\\n\\n(?:\\t+|    )((?:tracewalk|lttng|ssh|trace-cmd) .*)", page->prose);
		cr_expect_null(loose[0], "%s: put this in a fenced block: %s", page->name, loose[0]);
		for (guint j = 0; j < page->examples->len; j++) {
			const Example *example = g_ptr_array_index(page->examples, j);
			cr_expect(example->kind != EXAMPLE_FILE || is_used_later(page, j), "%s: no command uses %s",
			          example->place, example->path);
		}
	}
}

Test(examples, the_provider_that_is_explained_is_the_one_that_is_shipped)
{
	const Example *example = g_ptr_array_index(page_named("tracewalk-providers.5")->examples, 0);
	g_autofree char *shipped = test_read_file(TEST_SOURCE_ROOT "/data/providers/demo.yaml");
	cr_assert_str_eq(strstr(shipped, "version:"), example->text);
}

Test(examples, output_must_be_as_shown_but_for_the_dots)
{
	cr_expect(is_as_shown("a ... c\n...\nz\n", "a b c\nd\ne\nz\n"));
	cr_expect(is_as_shown("...\n(z)\n", "y\n(z)\n"));
	cr_expect_not(is_as_shown("a ... c\n", "a b\nb c\n"));
	cr_expect_not(is_as_shown("a.c\n", "abc\n"));
	cr_expect_not(is_as_shown("a\n", "a\nb\n"));
	cr_expect_not(is_as_shown("", "a\n"));
}
