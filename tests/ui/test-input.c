/* Decoding what terminals send. */
#include <criterion/criterion.h>
#include <string.h>

#include "ui/input.h"

static void describe(GString *text, const Input *input)
{
	static const char *const actions[] = { "press", "double", "drag", "release", "wheel-up", "wheel-down" };
	g_string_append(text, text->len > 0 ? " " : "");
	if (input->kind == INPUT_KEY)
		key_append_name(text, input->key);
	else if (input->kind == INPUT_BACKGROUND)
		g_string_append(text, input->is_light ? "light" : "dark");
	else if (input->kind == INPUT_PASTE)
		g_string_append_printf(text, "paste(%s)", input->paste);
	else
		g_string_append_printf(text, "%s(%d,%d)", actions[input->mouse.action], input->mouse.x,
		                       input->mouse.y);
}

static void drain(GString *text, GByteArray *bytes, bool timed_out)
{
	for (Input *input = input_decode(bytes, timed_out); input; input = input_decode(bytes, timed_out)) {
		describe(text, input);
		input_free(input);
	}
}

/* However the bytes are split between reads. */
static void expect_inputs(const char *sent, const char *expected)
{
	for (size_t piece = 1; piece <= strlen(sent); piece++) {
		g_autoptr(GByteArray) bytes = g_byte_array_new();
		g_autoptr(GString) text = g_string_new(NULL);
		for (size_t at = 0; at < strlen(sent); at += piece) {
			g_byte_array_append(bytes, (const uint8_t *)sent + at, (guint)MIN(piece, strlen(sent) - at));
			drain(text, bytes, false);
		}
		drain(text, bytes, true);
		cr_assert_str_eq(text->str, expected, "got %s, not %s", text->str, expected);
		cr_assert_eq(bytes->len, 0);
	}
}

Test(input, characters_and_controls)
{
	expect_inputs("jµ \r\t\x7f\x06", "j µ Space Enter Tab Backspace Ctrl-f");
	expect_inputs("\xff"
	              "a\xc3"
	              "b",
	              "a b");
}

Test(input, named_keys_of_several_terminals)
{
	expect_inputs("\033[A\033OB\033[1;5C\033[Z\033[5~\033[1~\033[8~\033OP\033[[B\033[24~",
	              "Up Down Ctrl-Right Shift-Tab PgUp Home End F1 F2 F12");
}

Test(input, escape_and_alt)
{
	expect_inputs("\033", "Esc");
	expect_inputs("\033x\033\033[A", "Alt-x Esc Up");
}

Test(input, unknown_sequences_are_not_typed)
{
	expect_inputs("\033[?62;4c\033[99999999999999999999~j\033[1;", "j");
}

Test(input, mouse)
{
	expect_inputs("\033[<0;300;2M\033[<32;5;2M\033[<0;5;2m\033[<65;1;1M\033[<2;1;1M",
	              "press(299,1) drag(4,1) release(4,1) wheel-down(0,0)");
	expect_inputs("\033[M !\"\033[M#!\"", "press(0,1) release(0,1)");
}

Test(input, a_paste_is_one_input)
{
	expect_inputs("\033[200~q\n\033[A\033[201~j", "paste(q\n\033[A) j");
}

Test(input, answers_about_the_background)
{
	expect_inputs("j\033]11;rgb:ffff/ffff/dddd\033\\k", "j light k");
	expect_inputs("\033]11;rgb:00/2b/ff\ak", "dark k");
	expect_inputs("\033]11;\a\033]11;rgb:\033\\", "dark dark");
	expect_inputs("\033]11;rgb:ff\033[A", "dark Up");
	expect_inputs("\033]", "Alt-]");
}
