/* What a wrong expression is told, and where it is pointed at. */
#include "tests/filter/fixture.h"

typedef struct {
	const char *filter; /* With the faulty part in backquotes. */
	const char *message;
} Case;

static void check(const Case *cases, size_t count)
{
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < count; i++) {
		g_auto(GStrv) parts = g_strsplit(cases[i].filter, "`", 3);
		g_autofree char *text = g_strjoinv("", parts);
		g_autofree char *expected =
			g_strdup_printf("column %ld: %s", g_utf8_strlen(parts[0], -1) + 1, cases[i].message);
		g_autoptr(GError) error = NULL;
		TwTextPart fault;
		cr_assert_null(tw_expression_parse(text, &subject.vocabulary, &fault, &error), "%s", text);
		cr_expect(g_error_matches(error, TW_ERROR, TW_ERROR_USAGE));
		cr_expect(g_str_has_prefix(error->message, expected), "%s: %s", text, error->message);
		cr_expect(fault.offset == strlen(parts[0]) && fault.length == strlen(parts[1]), "%s: %zu+%zu", text,
		          fault.offset, fault.length);
	}
}

Test(errors, unknown_names_get_suggestions)
{
	static const Case cases[] = {
		{ "text == \"é\" && `methd` == 1", "no event has a field 'methd'; did you mean 'method'?" },
		{ "`nmae` == \"x\"", "no event has a field 'nmae'; did you mean 'name'?" },
		{ "`paylod`.u == 1", "no event has a field or scope 'paylod'; did you mean 'payload'?" },
		{ "items[0].`lne` > 1", "no event has a field 'lne' in 'items[0]'; did you mean 'len'?" },
		{ "choice.`zzz` > 1", "no event has a field 'zzz' in 'choice'; it has number, pair, x" },
		{ "context.`u` == 1", "no event has a field 'u' in 'context'" },
		{ "u[`1`] == 1", "'u' has no element 1 in any event" },
		{ "`payload` == 1", "'payload' is a scope" },
		{ "`stat`(\"a\")", "there is no function 'stat'; did you mean 'state'?" },
		{ "name == `tick`", "no event has a field 'tick'; for the text write \"tick\"" },
		{ "not `zebra`", "no event has a field 'zebra'; to search for text, put it in quotes" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(errors, comparisons_that_cannot_hold)
{
	static const Case cases[] = {
		{ "u == `\"1\"`", "u is a number, but \"1\" is text" },
		{ "comm == `5`", "comm is text, but 5 is a number; put it in quotes" },
		{ "tid in (1, `\"a\"`)", "tid is a number, but \"a\" is text" },
		{ "u ~ `\"1\"`", "u is a number" },
		{ "method == `\"PUTT\"`", "'method' has no label \"PUTT\"; did you mean 'PUT'?" },
		{ "method != `\"DELETE\"`", "'method' has no label \"DELETE\"; it has GET, PUT, WRITE" },
		{ "method < `\"PUT\"`", "labels have no order" },
		{ "loglevel < `\"warnign\"`", "'loglevel' has no label \"warnign\"; did you mean 'warning'?" },
		{ "`items` == 1", "'items' is an array; pick an element, as in items[0]" },
		{ "`items[0]` == 1", "'items[0]' is a structure; pick a member, as in items[0].len" },
		{ "`d` & 1", "& needs integers" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

Test(errors, malformed_text)
{
	static const Case cases[] = {
		{ "u `=` 1", "'=' is not an operator; did you mean '=='?" },
		{ "u == 1 `|` ok", "'|' is not an operator; did you mean '||'?" },
		{ "u == 1 &&``", "expected a field or a value at the end" },
		{ "text == `\"abc`", "this string lacks its closing \"" },
		{ "text == `/`etc", "expected a field or a value, not '/'; text needs quotes" },
		{ "`(`u == 1", "this '(' is never closed" },
		{ "u == 1`)`", "this ')' closes nothing" },
		{ "tid in `1`", "expected a list in parentheses" },
		{ "u in (1, 2``", "expected ',' or ')' at the end" },
		{ "1 < u `<` 3", "comparisons do not chain" },
		{ "ok && `5`", "a number is not a condition" },
		{ "u == `09`", "'09' begins with 0, so it is octal" },
		{ "u == `0xfg`", "'0xfg' is not a number" },
		{ "u == `5parsecs`", "bad duration '5parsecs': unknown unit" },
		{ "d == `1e999`", "'1e999' is too large" },
		{ "text ~ `\"(a\"`", "bad regular expression: missing" },
		{ "text ~ `\"(*UTF)a\"`", "a regular expression cannot begin with (*" },
		{ "time > `25:00` && ok", "bad time '25:00'" },
		{ "time > `@nowhere`", "no bookmark 'nowhere'" },
		{ "time > ``", "expected a time at the end" },
		{ "items[`-1`].len > 0", "expected an index from 0" },
	};
	check(cases, G_N_ELEMENTS(cases));
}

static char *repeated(const char *piece, size_t count, const char *end)
{
	GString *text = g_string_new(NULL);
	for (size_t i = 0; i < count; i++)
		g_string_append(text, piece);
	return g_string_free(g_string_append(text, end), FALSE);
}

Test(errors, depth_and_size_are_bounded)
{
	static const Case cases[] = { { "(", "nested" }, { "!", "nested" }, { "ok || ", "at most 65536 bytes" } };
	g_auto(Subject) subject = open_sample();
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *text = repeated(cases[i].filter, 20000, "u > 1");
		g_autoptr(GError) error = NULL;
		cr_assert_null(tw_expression_parse(text, &subject.vocabulary, NULL, &error));
		cr_expect(strstr(error->message, cases[i].message), "%s", error->message);
	}
	g_autofree char *flat = repeated("ok || ", 10000, "n > 1");
	g_autofree char *events = matching_events(&subject, flat);
	cr_assert_str_eq(events, "137");
}

Test(errors, carets_line_up_under_what_is_shown)
{
	g_autofree char *wide = tw_expression_point_at("\"日\t\" = 1", (TwTextPart){ 7, 1 });
	cr_assert_str_eq(wide, "\"日\\t\" = 1\n       ^\n");
	g_autofree char *end = tw_expression_point_at("u ==", (TwTextPart){ 4, 0 });
	cr_assert_str_eq(end, "u ==\n    ^\n");
	g_autofree char *text = repeated("ok || ", 100, "oops");
	g_autofree char *cut = tw_expression_point_at(text, (TwTextPart){ 600, 4 });
	g_autofree char *expected = g_strdup_printf("...%s\n%63s^^^^\n", text + 540, "");
	cr_assert_str_eq(cut, expected);
}
