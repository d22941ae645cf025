/* Text in cells: clipping, wide and combining characters, and bytes that must not reach the terminal. */
#include <criterion/criterion.h>
#include <locale.h>

#include "ui/canvas.h"
#include "ui/scale.h"
#include "ui/text.h"

static void use_utf8(void)
{
	cr_assert(setlocale(LC_CTYPE, "C.UTF-8"));
}

TestSuite(canvas, .init = use_utf8);

/* `cells` has a bar after each cell. */
static void expect_cells(const Canvas *canvas, const char *cells)
{
	g_autoptr(GString) text = g_string_new(NULL);
	for (int x = 0; x < canvas->width; x++)
		g_string_append_printf(text, "%s|", canvas_cell(canvas, x, 0)->text);
	cr_assert_str_eq(text->str, cells, "got %s", text->str);
}

Test(canvas, wide_characters_take_two_cells_and_marks_none)
{
	g_autoptr(Canvas) canvas = canvas_new(5, 1, true);
	cr_assert_eq(canvas_text(canvas, 0, 0, ROLE_TEXT, "日e\u0301x"), 4);
	expect_cells(canvas, "日||e\u0301|x| |");
}

Test(canvas, half_a_wide_character_is_never_left)
{
	g_autoptr(Canvas) canvas = canvas_new(6, 1, true);
	canvas_text(canvas, -1, 0, ROLE_TEXT, "日本語字");
	expect_cells(canvas, " |本||語|| |");
	canvas_text(canvas, 2, 0, ROLE_TEXT, "ab");
	expect_cells(canvas, " | |a|b| | |");
}

Test(canvas, controls_and_bad_bytes_become_escapes)
{
	static const char *const cases[][2] = {
		{ "\033[2J", "\\x1b[2J" },     { "a\n", "a\\n" },
		{ "\xff", "\\xff" },           { "\xc2\x9b", "\\u009b" },
		{ "\xe2\x80\x8f", "\\u200f" }, { "\u0301", "\\u0301" },
		{ "\xe6\x97", "\\xe6\\x97" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(Canvas) canvas = canvas_new(12, 1, true);
		g_autoptr(GString) shown = g_string_new(NULL);
		const int end = canvas_text(canvas, 0, 0, ROLE_TEXT, cases[i][0]);
		for (int x = 0; x < end; x++)
			g_string_append(shown, canvas_cell(canvas, x, 0)->text);
		cr_assert_str_eq(shown->str, cases[i][1]);
	}
}

Test(canvas, an_ascii_terminal_gets_only_ascii)
{
	g_autoptr(Canvas) canvas = canvas_new(6, 1, false);
	canvas_text(canvas, 0, 0, ROLE_TEXT, "é");
	expect_cells(canvas, "\\|u|0|0|e|9|");
}

Test(canvas, a_part_clips_and_long_text_gets_an_ellipsis)
{
	g_autoptr(Canvas) canvas = canvas_new(7, 1, true);
	const Canvas part = canvas_part(canvas, (Rect){ 1, 0, 2, 5 });
	canvas_text(&part, -1, 0, ROLE_TEXT, "abcdef");
	canvas_text(&part, 0, 1, ROLE_TEXT, "below");
	canvas_text_within(canvas, 4, 0, 3, ROLE_TEXT, "wxyz");
	expect_cells(canvas, " |b|c| |w|x|…|");
}

Test(canvas, wrapping_prefers_spaces_and_loses_nothing)
{
	g_auto(GStrv) lines = text_wrap("one two three abcdefghijk", 7, TW_CHARSET_UTF8);
	g_autofree char *joined = g_strjoinv("|", lines);
	cr_assert_str_eq(joined, "one two|three|abcdefg|hijk");
}

Test(canvas, columns_and_times_agree_over_the_widest_range)
{
	const TwRange range = { TW_TIME_MIN + 1, TW_TIME_MAX - 1 };
	for (int column = 0; column < 77; column++) {
		const TwTime first = scale_time(range, 77, column);
		cr_assert_eq(scale_column(range, 77, first), column);
		cr_assert_eq(scale_column(range, 77, first - 1), column - 1);
	}
}
