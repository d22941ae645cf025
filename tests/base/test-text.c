/* Escaping, quoting and suggestions. */
#include <criterion/criterion.h>

#include "base/text.h"
#include "tests/support/run.h"

Test(text, escapes_what_a_terminal_would_act_on)
{
	static const char *const cases[][2] = {
		{ "plain é 漢 🙂 \\", "plain é 漢 🙂 \\" },
		{ "\x1b[2J\a\x7f", "\\x1b[2J\\x07\\x7f" },
		{ "a\nb\tc\r", "a\\nb\\tc\\r" },
		{ "\xc2\x9b", "\\u009b" },
		{ "\x9b\xff", "\\x9b\\xff" },
		{ "\xe6\xbc", "\\xe6\\xbc" },
		{ "\xc0\xaf \xed\xa0\x80", "\\xc0\\xaf \\xed\\xa0\\x80" },
		{ "\xe2\x80\xaex\xe2\x80\xac \xe2\x80\xa8", "\\u202ex\\u202c \\u2028" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *safe = tw_text_safe(cases[i][0]);
		cr_expect_str_eq(safe, cases[i][1]);
	}
}

Test(text, keeps_to_the_length_given)
{
	g_autoptr(GString) text = g_string_new(NULL);
	tw_text_append_safe(text, "a\0é", 3);
	cr_expect_str_eq(text->str, "a\\x00\\xc3");
}

Test(text, a_shell_reads_back_a_quoted_word)
{
	test_require_program("bash");
	static const char *const words[] = {
		"demo/kernel", "", "a b", "it's", "$(id) `id` *", "~", "\x1b]0;x\a'\\", "\377a", "two\nlines",
	};
	for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
		g_autofree char *quoted = tw_shell_quote(words[i]);
		g_autofree char *safe = tw_text_safe(quoted);
		cr_expect_str_eq(quoted, safe);
		cr_expect_eq(g_str_equal(quoted, words[i]), i == 0);
		g_autofree char *command = g_strconcat("printf %s ", quoted, NULL);
		g_autoptr(TestRun) run = TEST_RUN("bash", "-c", command);
		cr_expect_str_eq(run->out, words[i]);
	}
}

Test(text, suggests_only_names_that_are_close)
{
	static const char *const names[] = { "print", "count", "info", "bookmark", NULL };
	cr_expect_str_eq(tw_nearest_name("pirnt", names), "print");
	cr_expect_str_eq(tw_nearest_name("INFO", names), "info");
	cr_expect_str_eq(tw_nearest_name("bookmarks", names), "bookmark");
	cr_expect_str_eq(tw_nearest_name("book", names), "bookmark");
	cr_expect_null(tw_nearest_name("zebra", names));
	cr_expect_null(tw_nearest_name("", names));
}
