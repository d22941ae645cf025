/* Text from a trace stays text: in Babeltrace's form, on a terminal, in JSON and in CSV. */
#include "export/escape.h"
#include "export/csv.h"
#include "export/json.h"
#include "tests/export/expect.h"

typedef void (*Write)(TwOutput *output, TwBytes text);

static void expect(Write write, TwAudience reader, TwBytes text, const char *expected)
{
	g_autoptr(TwOutput) output = tw_output_new_in_memory(reader);
	write(output, text);
	expect_written(output, expected);
}

Test(escape, strings_as_in_babeltrace)
{
	expect(tw_output_quoted, TW_AUDIENCE_PROGRAM, (TwBytes){ 0 }, "\"\"");
	expect(tw_output_quoted, TW_AUDIENCE_PROGRAM, BYTES("a\\\"'?\a\b\t\n\v\f\r\033\001\177\xc2\x9b\xff"),
	       "\"a\\\\\\\"\\'\\?\\a\\b\\t\\n\\v\\f\\r\\e\\x01\\x7f\xc2\x9b\xff\"");
}

Test(escape, a_name_cannot_forge_a_line)
{
	expect(tw_output_bare, TW_AUDIENCE_PROGRAM, BYTES("a\nb\rc\t\"\xff"), "a\\nb\\rc\t\"\xff");
}

Test(escape, a_terminal_gets_no_control_code)
{
	const TwBytes text = BYTES("é\033[2J\xc2\x9b\x9b\u2028\xe2\x82");
	expect(tw_output_bare, TW_AUDIENCE_TERMINAL, text, "é\\e[2J\\xc2\\x9b\\x9b\\xe2\\x80\\xa8\\xe2\\x82");
	expect(tw_output_quoted, TW_AUDIENCE_TERMINAL, text,
	       "\"é\\e[2J\\xc2\\x9b\\x9b\\xe2\\x80\\xa8\\xe2\\x82\"");
	expect(tw_csv_text, TW_AUDIENCE_TERMINAL, BYTES("a\r\033"), "\"a\\r\\e\"");
	/* The second byte of this letter is CSI to a terminal of 8 bits. */
	expect(tw_output_quoted, TW_AUDIENCE_ASCII_TERMINAL, BYTES("Û"), "\"\\xc3\\x9b\"");
	expect(tw_json_string, TW_AUDIENCE_ASCII_TERMINAL, BYTES("Û😀"), "\"\\u00db\\ud83d\\ude00\"");
}

Test(escape, json_is_valid_for_any_bytes)
{
	expect(tw_json_string, TW_AUDIENCE_PROGRAM, BYTES("\"\\\n\t\v\0\177\xc2\x9bé😀"),
	       "\"\\\"\\\\\\n\\t\\u000b\\u0000\\u007f\\u009bé😀\"");
	/* Overlong, a surrogate, and cut short. */
	expect(tw_json_string, TW_AUDIENCE_PROGRAM, BYTES("\xc0\x80|\xed\xa0\x80|\xe2\x82"),
	       "\"\\ufffd\\ufffd|\\ufffd\\ufffd\\ufffd|\\ufffd\\ufffd\"");
}

Test(escape, csv_is_quoted_and_never_a_formula)
{
	const char *const cases[][2] = {
		{ "plain", "plain" },   { "", "" },
		{ "a,b", "\"a,b\"" },   { "say \"x\"", "\"say \"\"x\"\"\"" },
		{ "a\nb", "\"a\nb\"" }, { "a;=1", "\"a;=1\"" },
		{ "=1+1", "'=1+1" },    { "+1", "'+1" },
		{ "-1", "'-1" },        { "@SUM(1,2)", "\"'@SUM(1,2)\"" },
		{ " =1", "' =1" },      { "\t=1", "\"'\t=1\"" },
		{ "a\xff", "a\\xff" },
	};
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		expect(tw_csv_text, TW_AUDIENCE_PROGRAM, tw_bytes_of(cases[i][0]), cases[i][1]);
}
