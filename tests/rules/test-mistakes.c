/* Every mistake in a provider is told with its file, line and cause. */
#include <criterion/criterion.h>

#include "tests/rules/fixture.h"
#include "tests/support/files.h"
#include "tests/support/run.h"
#include "tests/support/sandbox.h"

/* What follows is on line 4. */
#define RULE "rules:\n- on: app:a\n  "
#define ROWS "rules: [{on: app:a, clear: x}]\nrows:\n- "

Test(mistakes, name_the_line_and_the_cause)
{
	static const struct {
		const char *text;
		const char *message;
	} cases[] = {
		{ "rule: []", "2: unknown key 'rule'; did you mean 'rules'?" },
		{ "needs: app:a", "1: 'rules' is missing" },
		{ "rules:\n- set: {x: 1}", "3: this rule names no event" },
		{ "rules:\n- on: app:a", "3: this rule does nothing" },
		{ "needs: app:aa\n" RULE "clear: x", "2: the traces have no event 'app:aa'; did you mean 'app:a'?" },
		{ "rules:\n- {on: zzz, clear: x}", "3: the traces have no event 'zzz'" },
		{ "rules:\n- {if: zzz == 1, clear: x}", "3: for this rule, no event has a field 'zzz'" },
		{ RULE "psuh: {x: 1}", "4: unknown key 'psuh'; did you mean 'push'?" },
		{ RULE "set: x", "4: 'set' must be a map" },
		{ RULE "set:", "4: 'set' names no key" },
		{ RULE "set: {x: }", "4: 'x' has no value; to take its value away, use 'clear'" },
		{ RULE "set:\n    x: 1\n    y: '{txet}'",
		  "6: for this rule, no event has a field 'txet'; did you mean 'text'?" },
		{ RULE "set:\n    x: {n} items", "5: did not find expected key while parsing a block mapping; text "
		                                 "with punctuation may need quotes" },
		{ RULE "if: ! n\n  clear: x", "4: text that begins with '!' needs quotes" },
		{ RULE "set: {x: '{n'}", "4: in '{n': a '}' is missing" },
		{ RULE "set: {x: 'n}'}", "4: in 'n}': a '}' closes nothing" },
		{ RULE "set: {x: '{}'}", "4: in '{}': expected a field or a value" },
		{ RULE "set: {x: '{state(a/b}'}", "4: in '{state(a/b}': a ')' is missing" },
		{ RULE "set: {x: '{symbl(n)}'}", "4: unknown function 'symbl'; did you mean 'symbol'?" },
		{ RULE "set: {x: '{p | q}'}", "4: for this rule, no event has a field 'p'" },
		{ RULE "add: {x: n}", "4: 'n' is no number to add" },
		{ RULE "clear: a//b", "4: in 'a//b': a key cannot be empty" },
		{ RULE "clear: a/*/b", "4: in 'a/*/b': a key in a rule has no wildcards" },
		{ RULE "clear: $me/b", "4: '$me' is not under 'define'" },
		{ "define: {worker: w}\n" RULE "clear: $wroker",
		  "5: unknown abbreviation 'wroker'; did you mean 'worker'?" },
		{ RULE "if: n = 1\n  clear: x", "4: in 'n = 1': " },
		{ RULE "if: n == {m}\n  clear: x", "4: in 'n == {m}': braces are not needed" },
		{ RULE "if: text == 1\n  clear: x", "4: for this rule, text is text, but 1 is a number" },
		{ RULE "clear: x\nkeep: 'a/{tid}'", "5: in 'a/{tid}': 'keep' takes *" },
		{ ROWS "states: a/b", "4: 'a/b' is not FOLDER/*/KEY" },
		{ ROWS "title: x", "4: these rows need 'states', 'stacks' or 'graphs'" },
		{ ROWS "states: a/*/b\n  graphs: a/*/c", "5: rows are of one kind" },
		{ ROWS "states: a/*/b\n- graphs: a/*/c", "5: other rows are called 'a' too" },
		{ ROWS "states: a/*/b\n  label: a/*/c", "5: 'label' must be the last part of a key" },
		{ ROWS "states: a/*/b\n  spans: app:a", "5: 'spans' needs a 'label'" },
		{ ROWS "states: a/*/b\n  colors: {}", "5: unknown key 'colors'; did you mean 'colours'?" },
		{ ROWS "states: a/*/b\n  colours: {x: blokced}",
		  "5: unknown role 'blokced'; did you mean 'blocked'?" },
	};
	g_autoptr(TwTraceset) traceset = open_traceset(write_app_trace("1 a"));
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		const char *path = write_provider(cases[i].text);
		g_autoptr(GError) error = NULL;
		cr_assert_not(tw_traceset_add_provider(traceset, path, &error), "%s", cases[i].text);
		g_autofree char *expected = g_strconcat(path, ":", cases[i].message, NULL);
		cr_expect(g_str_has_prefix(error->message, expected), "%s\ngave %s", cases[i].text, error->message);
	}
}

Test(mistakes, neither_nesting_nor_abbreviations_can_run_away)
{
	g_autoptr(TwTraceset) traceset = open_traceset(write_app_trace("1 a"));
	g_autoptr(GString) nested = g_string_new(RULE "if: '");
	g_autoptr(GString) doubled = g_string_new("rules: []\ndefine:\n  a0: xx\n");
	for (int i = 0; i < 100; i++) {
		g_string_append(nested, "state({");
		g_string_append_printf(doubled, "  a%d: $a%d$a%d\n", i + 1, i, i);
	}
	g_autoptr(GError) error = NULL;
	cr_assert_not(
		tw_traceset_add_provider(traceset, write_provider(g_string_append(nested, "'")->str), &error));
	cr_expect(g_str_has_suffix(error->message, "nested too deeply"), "%s", error->message);
	g_clear_error(&error);
	cr_assert_not(tw_traceset_add_provider(traceset, write_provider(doubled->str), &error));
	cr_expect(g_str_has_suffix(error->message, "more than 8192 bytes"), "%s", error->message);
}

Test(mistakes, a_near_miss_of_an_events_name_is_a_warning)
{
	const char *provider = write_provider("rules:\n"
	                                      "- {on: shop:request_begin, add: {n: 1}}\n"
	                                      "- {on: shop:request_edn, add: {n: -1}}\n"
	                                      "- {on: never_recorded, clear: n}\n");
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("state", test_demo(), "--provider", provider, "--key", "n", "--at", "end");
	cr_expect_eq(run->status, 0);
	cr_expect_not_null(strstr(run->out, "300"));
	cr_expect_not_null(
		strstr(run->err,
	           "mine.yaml:4: the traces have no event 'shop:request_edn'; did you mean 'shop:request_end'?"),
		"%s", run->err);
	cr_expect_null(strstr(run->err, "never_recorded"));
}

Test(mistakes, a_near_miss_of_a_key_in_rows_is_a_warning)
{
	const char *provider = write_provider("rules:\n"
	                                      "- {on: shop:request_begin, set: {jobs/1/state: busy}}\n"
	                                      "rows:\n"
	                                      "- states: jobs/*/stat\n"
	                                      "- states: threads/*/syscall\n");
	g_autoptr(TestRun) run =
		TEST_TRACEWALK("state", test_demo(), "--provider", provider, "--key", "jobs/*", "--at", "end");
	cr_expect_eq(run->status, 0);
	cr_expect(strstr(run->err, "mine.yaml:5: no rule sets 'stat'; did you mean 'state'?"), "%s", run->err);
	cr_expect_null(strstr(run->err, "syscall"));
}
